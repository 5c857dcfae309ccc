package netplay

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"runtime/debug"

	"github.com/sortie/sortie/engine"
)

// maxIdentityLength is the most characters of a game's or a build's identity that are compared.
const maxIdentityLength = 128

// identity is what two machines must have in common to play together.
type identity struct {
	game, build string
	// actions and systems are hashes of the names of the actions and of the Tick systems.
	actions, systems uint64
}

func identityOf(e *engine.Engine, options Options) (identity, error) {
	game := options.Game
	if game == "" {
		var err error
		if game, err = engine.Fingerprint(e.Runtime.Assets().Files()); err != nil {
			return identity{}, fmt.Errorf("identifying the game's data: %w", err)
		}
	}
	var systems []string
	for system := range e.Systems() {
		if system.Phase == engine.Tick {
			systems = append(systems, system.Name)
		}
	}
	return identity{
		game:    plainText(game, maxIdentityLength),
		build:   plainText(cmp.Or(options.Build, commit()), maxIdentityLength),
		actions: hashNames(e.Actions.Names()),
		systems: hashNames(systems),
	}, nil
}

// commit returns the commit that the program was built from, or "" if the build did not record one.
func commit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}

func hashNames(names []string) uint64 {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q", names)
	return hash.Sum64()
}

// objection returns why a newcomer cannot play in a match with this identity, in words for the newcomer, or "".
func (id identity) objection(newcomer identity) string {
	switch {
	case id.build != newcomer.build && id.build != "" && newcomer.build != "":
		return fmt.Sprintf("they have build %s, and this is %s", id.build, newcomer.build)
	case id.actions != newcomer.actions:
		return "they have another build, with other actions"
	case id.systems != newcomer.systems:
		return "they have another build, with other rules"
	case id.game != newcomer.game:
		return fmt.Sprintf("they have other game data or another mod (%s, and this is %s)", id.game, newcomer.game)
	}
	return ""
}

func (w *writer) identity(id identity) {
	w.text(id.game)
	w.text(id.build)
	w.fixed(id.actions, 64)
	w.fixed(id.systems, 64)
}

func (r *reader) identity() identity {
	return identity{game: r.text(maxIdentityLength), build: r.text(maxIdentityLength), actions: r.fixed(64), systems: r.fixed(64)}
}
