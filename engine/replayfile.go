package engine

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/textfile"
)

// replayVersion is the version that is written. Version 1 has one player and one
// stretch, and its checksums were computed in another way, so reading drops them.
const replayVersion = 2

// maxReplayTicks is the most ticks in a replay file: about 50 days of play.
const maxReplayTicks = 1 << 28

// replayFile is a replay as JSON. The seed is text, because many JSON tools round large numbers.
type replayFile struct {
	Version       int               `json:"sortieReplay"`
	Seed          uint64            `json:"seed,string"`
	Game          string            `json:"game"`
	Setup         map[string]string `json:"setup,omitempty"`
	Actions       []string          `json:"actions"`
	ChecksumEvery uint64            `json:"checksumEvery"`
	stretchEntry
	Then []stretchEntry `json:"then,omitempty"`
}

type stretchEntry struct {
	World     string        `json:"world,omitempty"`
	Start     uint64        `json:"start"`
	End       uint64        `json:"end"`
	Rosters   []rosterEntry `json:"players,omitempty"`
	Inputs    []inputEntry  `json:"inputs"`
	Checksums []byte        `json:"checksums,omitempty"`
}

type rosterEntry struct {
	Tick    uint64    `json:"tick"`
	Players PlayerSet `json:"bits"`
}

type inputEntry struct {
	Tick      uint64   `json:"tick"`
	Player    int      `json:"player,omitempty"`
	Strengths []byte   `json:"strengths,omitempty"`
	Presses   uint64   `json:"presses,omitempty,string"`
	Pointer   geom.Vec `json:"pointer,omitzero"`
	Command   Command  `json:"command,omitzero"`
}

// Save writes the replay to a file, atomically. See [vfs.UserDir] and [vfs.Disk].
func (r *Replay) Save(files vfs.WriteFS, name string) error { return files.WriteFile(name, r.Write) }

// Write writes the replay as JSON.
func (r *Replay) Write(w io.Writer) error {
	file := replayFile{
		Version: replayVersion, Seed: r.Seed, Game: r.Game, Setup: r.Setup,
		Actions: r.actions, ChecksumEvery: r.every, stretchEntry: r.stretches[0].entry(),
	}
	for _, s := range r.stretches[1:] {
		file.Then = append(file.Then, s.entry())
	}
	return json.NewEncoder(w).Encode(file)
}

func (s *stretch) entry() stretchEntry {
	entry := stretchEntry{World: string(s.world), Start: s.start, End: s.end}
	for _, c := range s.rosters {
		entry.Rosters = append(entry.Rosters, rosterEntry{c.tick, c.value})
	}
	for player, changes := range s.inputs {
		for _, c := range changes {
			entry.Inputs = append(entry.Inputs, inputEntry{
				Tick: c.tick, Player: player, Strengths: bytes.TrimRight(c.value.Strengths[:], "\x00"),
				Presses: c.value.Presses, Pointer: c.value.Pointer, Command: c.value.Command,
			})
		}
	}
	slices.SortStableFunc(entry.Inputs, func(a, b inputEntry) int { return cmp.Compare(a.Tick, b.Tick) })
	for _, sum := range s.checksums {
		entry.Checksums = binary.LittleEndian.AppendUint32(entry.Checksums, sum)
	}
	return entry
}

// LoadReplay reads what [Replay.Save] wrote, in this release or an earlier one.
func LoadReplay(files fs.FS, name string) (*Replay, error) {
	data, err := bounded.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return ParseReplay(name, data)
}

// ParseReplay is LoadReplay for a file in memory. The name begins each message.
func ParseReplay(name string, data []byte) (*Replay, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	var file replayFile
	err = textfile.JSON(name, text, &file)
	// The version is checked first, because a later one may not fit the struct.
	if file.Version > replayVersion {
		return nil, fmt.Errorf("%s: the replay is of version %d, and this program reads up to %d", name, file.Version, replayVersion)
	}
	if err != nil {
		return nil, err
	}
	r, err := file.replay()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}

func (f *replayFile) replay() (*Replay, error) {
	switch {
	case f.Version < 1:
		return nil, errors.New(`not a replay: it has no "sortieReplay" version`)
	case f.ChecksumEvery == 0:
		return nil, errors.New(`"checksumEvery" is 0`)
	}
	r := &Replay{Seed: f.Seed, Game: f.Game, Setup: f.Setup, version: f.Version, actions: f.Actions, every: f.ChecksumEvery}
	var ticks uint64
	for i, entry := range slices.Concat([]stretchEntry{f.stretchEntry}, f.Then) {
		s, err := entry.stretch(f.ChecksumEvery)
		if err == nil && i > 0 && s.world == nil {
			err = errors.New(`it has no "world"`)
		}
		if err != nil && i > 0 {
			err = fmt.Errorf(`"then" entry %d: %w`, i, err)
		}
		if err != nil {
			return nil, err
		}
		ticks += min(s.end-s.start, maxReplayTicks+1)
		if ticks > maxReplayTicks {
			return nil, fmt.Errorf("the replay is longer than the limit of %d ticks", maxReplayTicks)
		}
		if f.Version == 1 {
			s.checksums = nil
		}
		r.stretches = append(r.stretches, s)
	}
	return r, nil
}

func (f *stretchEntry) stretch(checksumEvery uint64) (*stretch, error) {
	sums := f.Checksums
	switch {
	case f.End < f.Start || f.End+1 == 0:
		return nil, errors.New(`"end" is before "start", or out of range`)
	case len(sums)%4 != 0 || len(sums) > 0 && uint64(len(sums)/4-1) != (f.End-f.Start)/checksumEvery:
		return nil, fmt.Errorf(`"checksums" has %d bytes, which does not fit %d ticks`, len(sums), f.End-f.Start)
	}
	s := &stretch{start: f.Start, end: f.End}
	if f.World != "" {
		s.world = []byte(f.World)
	}
	for sum := range slices.Chunk(sums, 4) {
		s.checksums = append(s.checksums, binary.LittleEndian.Uint32(sum))
	}
	for i, entry := range f.Rosters {
		if !canFollow(s, s.rosters, entry.Tick) {
			return nil, fmt.Errorf(`"players" entry %d: tick %d is out of order or range`, i+1, entry.Tick)
		}
		s.rosters = append(s.rosters, change[PlayerSet]{entry.Tick, entry.Players})
	}
	for i, entry := range f.Inputs {
		if err := s.addEntry(entry); err != nil {
			return nil, fmt.Errorf(`"inputs" entry %d: %w`, i+1, err)
		}
	}
	return s, nil
}

func (s *stretch) addEntry(entry inputEntry) error {
	switch {
	case entry.Player < 0 || entry.Player >= MaxPlayers:
		return fmt.Errorf("there is no player %d; they are 0 to %d", entry.Player, MaxPlayers-1)
	case !canFollow(s, s.inputs[entry.Player], entry.Tick):
		return fmt.Errorf("tick %d is out of order or range", entry.Tick)
	case len(entry.Strengths) > MaxActions:
		return fmt.Errorf("it has over %d strengths", MaxActions)
	}
	in := Input{Presses: entry.Presses, Pointer: entry.Pointer, Command: entry.Command}
	copy(in.Strengths[:], entry.Strengths)
	s.inputs[entry.Player] = append(s.inputs[entry.Player], change[Input]{entry.Tick, in.Normalized()})
	return nil
}

// canFollow reports whether a change at a tick is inside s, and later than those so far.
func canFollow[T any](s *stretch, changes []change[T], tick uint64) bool {
	return tick > s.start && tick <= s.end && (len(changes) == 0 || changes[len(changes)-1].tick < tick)
}
