package engine

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/textfile"
)

const replayVersion = 1

// replayFile is a replay as JSON. The seed is text, because many JSON tools round large numbers.
type replayFile struct {
	Version       int               `json:"sortieReplay"`
	Seed          uint64            `json:"seed,string"`
	Game          string            `json:"game"`
	Setup         map[string]string `json:"setup,omitempty"`
	Actions       []string          `json:"actions"`
	Start         uint64            `json:"start"`
	End           uint64            `json:"end"`
	Inputs        []changeEntry     `json:"inputs"`
	ChecksumEvery uint64            `json:"checksumEvery"`
	Checksums     []byte            `json:"checksums"`
}

type changeEntry struct {
	Tick      uint64   `json:"tick"`
	Strengths []byte   `json:"strengths,omitempty"`
	Presses   uint64   `json:"presses,omitempty,string"`
	Pointer   geom.Vec `json:"pointer,omitzero"`
}

// Save writes the replay to a file, atomically. See [vfs.UserDir] and [vfs.Disk].
func (r *Replay) Save(files vfs.WriteFS, name string) error { return files.WriteFile(name, r.Write) }

// Write writes the replay as JSON.
func (r *Replay) Write(w io.Writer) error {
	file := replayFile{
		Version: replayVersion, Seed: r.Seed, Game: r.Game, Setup: r.Setup,
		Actions: r.actions, Start: r.start, End: r.end, ChecksumEvery: r.every,
	}
	for _, c := range r.changes {
		file.Inputs = append(file.Inputs, changeEntry{c.tick, bytes.TrimRight(c.input.Strengths[:], "\x00"), c.input.Presses, c.input.Pointer})
	}
	for _, sum := range r.checksums {
		file.Checksums = binary.LittleEndian.AppendUint32(file.Checksums, sum)
	}
	return json.NewEncoder(w).Encode(file)
}

// LoadReplay reads what [Replay.Save] wrote.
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
	// The version is checked first, because a later one may not fit the struct.
	if err = textfile.JSON(name, text, &file); file.Version > replayVersion {
		return nil, fmt.Errorf("%s: the replay is of version %d, and this program reads up to %d", name, file.Version, replayVersion)
	} else if err != nil {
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
	case f.Version != replayVersion:
		return nil, errors.New(`not a replay: it has no "sortieReplay" version`)
	case f.End < f.Start || f.ChecksumEvery == 0:
		return nil, errors.New(`"end" is before "start", or "checksumEvery" is 0`)
	case len(f.Checksums) < 4 || len(f.Checksums)%4 != 0 || uint64(len(f.Checksums)/4-1) != (f.End-f.Start)/f.ChecksumEvery:
		return nil, fmt.Errorf(`"checksums" has %d bytes, which does not fit %d ticks`, len(f.Checksums), f.End-f.Start)
	}
	r := &Replay{Seed: f.Seed, Game: f.Game, Setup: f.Setup, actions: f.Actions, start: f.Start, end: f.End, every: f.ChecksumEvery}
	for sums := f.Checksums; len(sums) > 0; sums = sums[4:] {
		r.checksums = append(r.checksums, binary.LittleEndian.Uint32(sums))
	}
	previous := f.Start
	for i, entry := range f.Inputs {
		if entry.Tick <= previous || entry.Tick > f.End || len(entry.Strengths) > MaxActions {
			return nil, fmt.Errorf(`"inputs" entry %d: tick %d is out of order or range, or it has over %d strengths`, i+1, entry.Tick, MaxActions)
		}
		c := change{entry.Tick, Input{Presses: entry.Presses, Pointer: entry.Pointer}}
		copy(c.input.Strengths[:], entry.Strengths)
		r.changes, previous = append(r.changes, c), entry.Tick
	}
	return r, nil
}
