package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
)

const (
	// NoDelay is the InputDelay that gives a press to the very next tick.
	NoDelay = -1
	// MaxInputDelay is the longest InputDelay, in ticks.
	MaxInputDelay = 15
	// MaxNameLength is the most characters of a name that are kept.
	MaxNameLength = 32
	// DefaultTimeout is the Timeout that is used if none is given.
	DefaultTimeout = time.Second
)

// Reasons for a session to end. Its link may give others.
var (
	// ErrRefused means that the match is played with another build, or other game data. The error says which.
	ErrRefused = errors.New("this game cannot play with theirs")
	// ErrWorld means that a world could not be sent, or did not load as it was sent. The error gives the cause.
	ErrWorld = errors.New("the game in progress could not be shared")
)

// Options configure a session. The zero value suits most games.
type Options struct {
	// Registry knows every component and resource of the world, which is sent to those who join as a saved game.
	// The default is the one that the game has made for its runtime's assets.
	Registry *scene.Registry
	// Game identifies the game's data; a machine with other data is refused.
	// The default is the [engine.Fingerprint] of the runtime's files.
	Game string
	// Build identifies the game's code, such as "1.4.2". Actions and Tick systems are always compared by name.
	// The default is the commit that the program was built from, which is compared if both sides know theirs.
	Build string
	// Name is what the others call this machine. It is cut to [MaxNameLength], and loses any control characters.
	Name string
	// Spectator watches without playing.
	Spectator bool

	// MaxPlayers is the most players; anyone beyond it watches until a place is free.
	// The default is [engine.MaxPlayers]. Only that of the machine that starts the match counts.
	MaxPlayers int
	// Wait is the number of players that the first tick waits for. Only that of the machine that starts the match counts.
	Wait int

	// InputDelay is the ticks from a press to the tick that has it, or [NoDelay]. A longer delay makes
	// corrections smaller. The default adapts to the round trip, from 0 when alone up to 3.
	InputDelay int
	// Timeout is how long another player may be silent before the match goes on without them. The default is [DefaultTimeout].
	Timeout time.Duration

	// Check, if set, is called when a world from another machine has been loaded. It
	// returns an error, which ends the session, if that world has values that the game cannot run on.
	Check func() error
	// OnEnd is called when the session ends other than by Close. The world is then at the last
	// final tick, and the engine is offline. The default stops the engine with the error.
	OnEnd func(err error)
}

// withDefaults panics if an option is out of range.
func (o Options) withDefaults(e *engine.Engine) Options {
	o.Registry = cmp.Or(o.Registry, scene.RegistryOf(e.Runtime.Assets()))
	o.MaxPlayers = cmp.Or(o.MaxPlayers, engine.MaxPlayers)
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	switch {
	case o.Registry == nil:
		panic("netplay: Install needs a registry; make one with components.NewRegistry, and register the game's components in it")
	case o.MaxPlayers < 1 || o.MaxPlayers > engine.MaxPlayers || o.Wait < 0 || o.Wait > o.MaxPlayers:
		panic(fmt.Sprintf("netplay: give a MaxPlayers from 1 to %d, and a Wait of at most that", engine.MaxPlayers))
	case o.InputDelay < NoDelay || o.InputDelay > MaxInputDelay || o.Timeout < 0:
		panic(fmt.Sprintf("netplay: give an InputDelay of at most %d ticks, and a Timeout that is not negative", MaxInputDelay))
	}
	return o
}
