package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// Errors of playback.
var (
	// ErrOtherGame means that a replay was recorded with other game data, other actions or from another start.
	ErrOtherGame = errors.New("the replay is from another game")
	// ErrDiverged means that playback did not do what was recorded. The error names the tick.
	ErrDiverged = errors.New("the replay went differently")
)

// Replay is a seed and the input of each tick, with checksums by which playback knows that it is faithful.
type Replay struct {
	// Seed is what to give [New] for playback.
	Seed uint64
	// Game identifies the game's data. See [Fingerprint].
	Game string
	// Setup is for whatever else the game needs to start the same way, such as the difficulty.
	Setup map[string]string

	actions    []string
	start, end uint64 // the tick counts before the first tick and after the last
	changes    []change
	// checksums holds the world's at the start, and then after every so many ticks.
	checksums []uint32
	every     uint64
}

// change is the input from a tick on.
type change struct {
	tick  uint64
	input Input
}

// Ticks returns the tick counts at which the replay starts and ends.
func (r *Replay) Ticks() (start, end uint64) { return r.start, r.end }

// Record starts a replay of the ticks from now on, which grows as they run. If
// the world is rewound, so is the replay. Game identifies the game's data. The
// world's checksum is kept every so many ticks: with 1, playback can name the
// very tick that differs; a larger number saves time in a very large world.
func (e *Engine) Record(game string, every int) *Replay {
	if every < 1 {
		panic("engine: Record needs a checksum every 1 or more ticks")
	}
	r := &Replay{Seed: e.seed, Game: game, actions: e.Actions.Names(), every: uint64(every)}
	r.restart(e)
	e.Remove(AfterTick, "record")
	e.Add(AfterTick, "record", func() { r.record(e) })
	return r
}

func (r *Replay) restart(e *Engine) {
	r.start, r.end, r.changes, r.checksums = e.Ticks(), e.Ticks(), nil, []uint32{uint32(e.World.Checksum())}
}

func (r *Replay) record(e *Engine) {
	tick := e.Ticks()
	if tick <= r.start || tick > r.end+1 {
		// The world has jumped to where these inputs do not lead.
		r.restart(e)
		return
	}
	r.end, r.changes = tick, r.changes[:r.changesBefore(tick)]
	r.checksums = r.checksums[:1+(tick-1-r.start)/r.every]
	in := *e.input
	if in.Releases = 0; in != r.inputAt(tick) {
		r.changes = append(r.changes, change{tick, in})
	}
	if (tick-r.start)%r.every == 0 {
		r.checksums = append(r.checksums, uint32(e.World.Checksum()))
	}
}

func (r *Replay) changesBefore(tick uint64) int {
	n, _ := slices.BinarySearchFunc(r.changes, tick, func(c change, tick uint64) int { return cmp.Compare(c.tick, tick) })
	return n
}

// inputAt returns a tick's input. Presses belong only to the tick of their change.
func (r *Replay) inputAt(tick uint64) Input {
	n := r.changesBefore(tick + 1)
	if n == 0 {
		return Input{}
	}
	last := r.changes[n-1]
	if last.tick != tick {
		last.input.Presses = 0
	}
	return last.input
}

// Play makes the replay the engine's Controller, and stops the engine at its
// end or, with [ErrDiverged], at the first checksum that differs. The world must
// be as it was when recording began, and game what Record was given; if not,
// Play changes nothing and returns [ErrOtherGame].
func (e *Engine) Play(r *Replay, game string) error {
	switch {
	case r.Game != game:
		return fmt.Errorf("%w: it was recorded with game data %q, and this is %q", ErrOtherGame, r.Game, game)
	case !slices.Equal(r.actions, e.Actions.Names()):
		return fmt.Errorf("%w: its actions are %q, and this game's are %q", ErrOtherGame, r.actions, e.Actions.Names())
	case r.start != e.Ticks():
		return fmt.Errorf("%w: it starts at tick %d, and this game is at tick %d", ErrOtherGame, r.start, e.Ticks())
	case r.checksums[0] != uint32(e.World.Checksum()):
		return fmt.Errorf("%w: the world differs before the first tick; start with seed %d and the same set-up", ErrOtherGame, r.Seed)
	}
	e.Controller = func(Input) Input { return r.inputAt(e.Ticks() + 1) }
	e.Remove(AfterTick, "play")
	e.Add(AfterTick, "play", func() {
		if err := r.verify(e); err != nil || e.Ticks() >= r.end {
			e.Stop(err)
		}
	})
	if r.start == r.end {
		e.Stop(nil)
	}
	return nil
}

func (r *Replay) verify(e *Engine) error {
	tick := e.Ticks()
	played := tick - r.start
	switch {
	case tick < r.start || tick > r.end || played%r.every != 0 || r.checksums[played/r.every] == uint32(e.World.Checksum()):
		return nil
	case r.every == 1:
		return fmt.Errorf("%w: tick %d is the first that differs", ErrDiverged, tick)
	}
	return fmt.Errorf("%w: the first tick that differs is one of %d to %d", ErrDiverged, tick-r.every+1, tick)
}

// Fingerprint returns a short hash of the names and contents of all the files, to identify a game's data.
func Fingerprint(files fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		contents, err := fs.ReadFile(files, name)
		hash.Write(binary.AppendUvarint(append([]byte(name), 0), uint64(len(contents))))
		hash.Write(contents)
		return err
	})
	return fmt.Sprintf("%.8x", hash.Sum(nil)), err
}
