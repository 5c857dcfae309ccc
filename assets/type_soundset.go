package assets

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	soundSetExtension = ".sound.json"
	soundSetVersion   = 1
	// maxSoundVariants is the most sounds in a set.
	maxSoundVariants = 256
)

// SoundSet makes a sound that is heard often, such as a footstep, a little different
// each time. It is played by its ID like any sound, and is written as a file NAME.sound.json.
type SoundSet struct {
	// Variants are the sounds to choose from at random. The same one never comes twice in a row.
	Variants []ID[Sound]
	// Pitch is how far the pitch may be off either way, as a share: 0.06 is about a semitone.
	Pitch float32
	// Volume scales each variant. Zero means 1.
	Volume float32
	// Limit, unless it is 0, is the most voices of the set at once. The oldest gives way.
	Limit int
	// Bus is the bus to play on, unless the call names another.
	Bus string
}

// NewSoundSet makes a Sound that stands for a set. To play it, give it an ID with [Store].
func NewSoundSet(set SoundSet) (*Sound, error) {
	switch {
	case len(set.Variants) < 1 || len(set.Variants) > maxSoundVariants:
		return nil, fmt.Errorf("it has %d variants; give 1 to %d", len(set.Variants), maxSoundVariants)
	case !(set.Pitch >= 0 && set.Pitch <= 1):
		return nil, fmt.Errorf("its pitch is %v; give a share from 0 to 1, such as 0.06 for a semitone", set.Pitch)
	case !(set.Volume >= 0) || set.Limit < 0:
		return nil, errors.New("its volume or limit is negative")
	}
	set.Variants = slices.Clone(set.Variants)
	return &Sound{set: &set}, nil
}

// Set returns the set that s stands for, or nil if s has samples of its own. Do not change it.
func (s *Sound) Set() *SoundSet { return s.set }

func isSoundSet(name string) bool { return strings.HasSuffix(strings.ToLower(name), soundSetExtension) }

func loadSoundSet(ctx *Context) (*Sound, error) {
	file := struct {
		Version  int      `json:"version"`
		Variants []string `json:"variants"`
		Pitch    float32  `json:"pitch"`
		Volume   float32  `json:"volume"`
		Limit    int      `json:"limit"`
		Bus      string   `json:"bus"`
	}{Volume: 1}
	if err := ctx.VersionedJSON(&file, soundSetVersion); err != nil {
		return nil, err
	}
	if file.Volume == 0 {
		return nil, errors.New(`"volume" is 0, so it would never be heard`)
	}
	set := SoundSet{Pitch: file.Pitch, Volume: file.Volume, Limit: file.Limit, Bus: file.Bus}
	for _, name := range file.Variants[:min(len(file.Variants), maxSoundVariants+1)] {
		if isSoundSet(name) {
			return nil, fmt.Errorf("the variant %q is itself a set; list its sounds here", name)
		}
		id, _, err := Acquire[Sound](ctx, ctx.Relative(name))
		if err != nil {
			return nil, err
		}
		set.Variants = append(set.Variants, id)
	}
	return NewSoundSet(set)
}
