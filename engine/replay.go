package engine

import (
	"cmp"
	"slices"
)

// Replay is a seed and the inputs of each tick, with checksums by which playback knows that it is faithful.
type Replay struct {
	// Seed is what to give [New] for playback.
	Seed uint64
	// Game identifies the game's data. See [Fingerprint].
	Game string
	// Setup is for whatever else the game needs to start the same way, such as the difficulty.
	Setup map[string]string

	version int
	actions []string
	// every is the number of ticks from one checksum to the next.
	every uint64
	// stretches has one entry, and one more for each time that the world was replaced.
	stretches []*stretch
}

// stretch is a run of ticks, each of which follows from the one before.
type stretch struct {
	// world is the saved game that it starts from. The first stretch may have none.
	world []byte
	// start and end are the tick counts before its first tick and after its last.
	start, end uint64
	// inputs holds the changes of each player's input, and rosters those of who is playing.
	inputs  [MaxPlayers][]change[Input]
	rosters []change[PlayerSet]
	// checksums holds the world's at the start, and then after every so many ticks. It is empty after a migration.
	checksums []uint32
}

// change is a value from a tick on.
type change[T any] struct {
	tick  uint64
	value T
}

// changesBefore returns the changes that come before a tick.
func changesBefore[T any](changes []change[T], tick uint64) []change[T] {
	n, _ := slices.BinarySearchFunc(changes, tick, func(c change[T], tick uint64) int { return cmp.Compare(c.tick, tick) })
	return changes[:n]
}

// Ticks returns the tick counts at which the replay starts and ends.
func (r *Replay) Ticks() (start, end uint64) {
	return r.stretches[0].start, r.stretches[len(r.stretches)-1].end
}

// Actions returns the names of the actions that the replay was recorded with, in order.
func (r *Replay) Actions() []string { return slices.Clone(r.actions) }

// Version returns the version of the file that the replay was read from, or the present one.
func (r *Replay) Version() int { return r.version }

// Convert migrates a replay for a game whose actions have changed. Actions are the new
// names, and convert is called for each tick in order, to turn its inputs into the
// new ones. The checksums, which cover the inputs, are dropped, and [Engine.Play] says so.
func (r *Replay) Convert(actions []string, convert func(tick uint64, old Inputs) Inputs) {
	r.actions = slices.Clone(actions)
	for i, old := range r.stretches {
		converted := &stretch{world: old.world, start: old.start, end: old.start}
		var in Inputs
		for tick := old.start + 1; tick <= old.end; tick++ {
			old.inputsAt(tick, &in)
			in = convert(tick, in)
			converted.append(&in)
		}
		r.stretches[i] = converted
	}
}

// append adds the next tick.
func (s *stretch) append(in *Inputs) {
	s.end++
	if in.Players != s.playersAt(s.end) {
		s.rosters = append(s.rosters, change[PlayerSet]{s.end, in.Players})
	}
	for n := range in.Players.All() {
		if input := in.Of[n].Normalized(); input != s.inputAt(n, s.end) {
			s.inputs[n] = append(s.inputs[n], change[Input]{s.end, input})
		}
	}
}

// truncate makes end the last tick.
func (s *stretch) truncate(end, checksumEvery uint64) {
	s.end = end
	s.rosters = changesBefore(s.rosters, end+1)
	for n := range s.inputs {
		s.inputs[n] = changesBefore(s.inputs[n], end+1)
	}
	s.checksums = s.checksums[:1+(end-s.start)/checksumEvery]
}

func (s *stretch) inputsAt(tick uint64, in *Inputs) {
	*in = Inputs{Players: s.playersAt(tick)}
	for n := range in.Players.All() {
		in.Of[n] = s.inputAt(n, tick)
	}
}

func (s *stretch) playersAt(tick uint64) PlayerSet {
	earlier := changesBefore(s.rosters, tick+1)
	if len(earlier) == 0 {
		return firstPlayer
	}
	return earlier[len(earlier)-1].value
}

// inputAt returns a player's input. Presses and commands belong only to the tick of their change.
func (s *stretch) inputAt(player int, tick uint64) Input {
	earlier := changesBefore(s.inputs[player], tick+1)
	if len(earlier) == 0 {
		return Input{}
	}
	last := &earlier[len(earlier)-1]
	if last.tick != tick {
		return last.value.Continued()
	}
	return last.value
}
