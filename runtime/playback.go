package runtime

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime/internal/mixer"
)

// audio implements [Audio]: it turns IDs into what the mixer plays, and keeps
// the mixer in step with reloads and unloads.
type audio struct {
	resources *assets.Manager
	warn      func(key any, message string)
	mixer     *mixer.Mixer
	cancels   [2]func()

	// mu keeps a resource's observer, on any goroutine, from running between
	// the look-up of that resource and the start of its voice.
	mu     sync.Mutex
	music  currentMusic
	closed bool
	buses  map[string]mixer.Bus
	// random chooses among the variants of sound sets, and lastVariant holds each set's latest choice.
	random      *rand.Rand
	lastVariant map[SoundID]int
}

var _ Audio = (*audio)(nil)

// newAudio returns audio over m's sounds and music. warn is to log once for each key.
func newAudio(m *assets.Manager, warn func(key any, message string)) *audio {
	a := &audio{resources: m, warn: warn, mixer: mixer.New(), lastVariant: map[SoundID]int{}}
	a.buses = map[string]mixer.Bus{"master": mixer.Master, "music": mixer.Music, "effects": mixer.Effects}
	// A fixed seed keeps a headless runtime's sound the same from run to run.
	a.random = rand.New(rand.NewPCG(1, 1))
	a.cancels = [2]func(){assets.Observe(m, a.soundChanged), assets.Observe(m, a.musicChanged)}
	return a
}

// source returns the mix: 48 kHz stereo float32, little-endian. It may be read
// on any goroutine. Give it to the speaker as it is, for its ReadRealTime and Forecast methods.
func (a *audio) source() io.Reader { return a.mixer }

// updateAudio logs music that has turned out to be damaged. Call it once a frame.
func (a *audio) updateAudio() {
	type damaged MusicID
	for _, f := range a.mixer.Failures() {
		id := MusicID(f.Tag)
		a.warn(damaged(id), fmt.Sprintf("music %q stopped early: %v", assets.NameOf(a.resources, id), f.Err))
	}
}

func (a *audio) closeAudio() {
	for _, cancel := range a.cancels {
		cancel()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
	a.mixer.Close()
}

func (a *audio) soundChanged(id SoundID, _ assets.Change) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if sound, ok := assets.Get(a.resources, id); ok {
		a.mixer.ReplaceClip(uint32(id), clipOf(sound))
	} else {
		a.mixer.Stop(mixer.Tagged(mixer.Effects, uint32(id)), 0)
		delete(a.lastVariant, id)
	}
}

func clipOf(sound *assets.Sound) mixer.Clip {
	return mixer.Clip{Samples: sound.Samples(), Channels: sound.Channels()}
}

// playable returns the resource behind id, and warns if there is none. a.mu is held.
func playable[T any](a *audio, id assets.ID[T]) (*T, bool) {
	resource, ok := assets.Get(a.resources, id)
	if !ok {
		a.warn(id, fmt.Sprintf("%s %d is not loaded, so it stays silent: load it, and play the ID that you get", id.Type().Name(), id))
	}
	return resource, ok && !a.closed
}

func (a *audio) PlaySound(id SoundID) Voice { return a.PlaySoundWith(id, 1, SoundOptions{}) }

func (a *audio) PlaySoundWith(id SoundID, volume float32, o SoundOptions) Voice {
	a.mu.Lock()
	defer a.mu.Unlock()
	sound, ok := playable(a, id)
	if !ok {
		return 0
	}
	options := a.voiceOptions(volume, o)
	options.Tag = uint32(id)
	options.Set = uint32(id)
	if set := sound.Set(); set != nil {
		variant := a.vary(id, set, &options)
		if sound, ok = playable(a, variant); !ok {
			return 0
		}
	}
	return Voice(a.mixer.Play(clipOf(sound), options))
}

// voiceOptions needs a.mu to be held.
func (a *audio) voiceOptions(volume float32, o SoundOptions) mixer.Options {
	return mixer.Options{
		Volume: volume, Pan: o.Pan, Pitch: cmp.Or(o.Pitch, 1), FadeIn: o.FadeIn,
		Loop: o.Loop, Priority: o.Priority, Limit: o.Limit, Output: a.outputNamed(o.Bus), Routed: o.Bus != "",
	}
}

// vary chooses a set's next variant, and applies the set to the options. a.mu is held.
func (a *audio) vary(id SoundID, set *assets.SoundSet, o *mixer.Options) SoundID {
	count := len(set.Variants)
	choice := a.random.IntN(count)
	if last, played := a.lastVariant[id]; played && count > 1 {
		choice = (last + 1 + a.random.IntN(count-1)) % count
	}
	a.lastVariant[id] = choice
	o.Tag = uint32(set.Variants[choice])
	o.Gain = set.Volume
	o.Limit = cmp.Or(o.Limit, set.Limit)
	o.Tuning = float32(math.Pow(1+float64(set.Pitch), 2*a.random.Float64()-1))
	if !o.Routed && set.Bus != "" {
		o.Output = a.outputNamed(set.Bus)
		o.Routed = true
	}
	return set.Variants[choice]
}

func (a *audio) PlayGenerator(g Generator, volume float32, o SoundOptions) Voice {
	if g == nil {
		panic("runtime: PlayGenerator of nil; give it a value with a Generate method")
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return 0
	}
	o.Limit = 0
	return Voice(a.mixer.Generate(g, a.voiceOptions(volume, o)))
}

func (a *audio) StopSounds()   { a.mixer.Stop(mixer.All(mixer.Effects), 0) }
func (a *audio) PauseSounds()  { a.mixer.SetPaused(mixer.All(mixer.Effects), true) }
func (a *audio) ResumeSounds() { a.mixer.SetPaused(mixer.All(mixer.Effects), false) }

func (v Voice) selection() mixer.Selection { return mixer.One(mixer.ID(v)) }

func (a *audio) StopVoice(v Voice)                        { a.mixer.Stop(v.selection(), 0) }
func (a *audio) FadeOutVoice(v Voice, fade time.Duration) { a.mixer.Stop(v.selection(), fade) }
func (a *audio) PauseVoice(v Voice)                       { a.mixer.SetPaused(v.selection(), true) }
func (a *audio) ResumeVoice(v Voice)                      { a.mixer.SetPaused(v.selection(), false) }
func (a *audio) IsVoicePlaying(v Voice) bool              { return a.mixer.Status(mixer.ID(v)).Playing() }
func (a *audio) HasVoiceEnded(v Voice) bool               { return !a.mixer.Status(mixer.ID(v)).Active }
func (a *audio) SetVoiceVolume(v Voice, volume float32)   { a.mixer.SetVolume(v.selection(), volume) }
func (a *audio) SetVoicePan(v Voice, pan float32)         { a.mixer.SetPan(v.selection(), pan) }
func (a *audio) SetVoicePitch(v Voice, pitch float32)     { a.mixer.SetPitch(v.selection(), pitch) }

func (a *audio) SetMasterVolume(volume float32)  { a.mixer.SetBusVolume(mixer.Master, volume) }
func (a *audio) SetMusicVolume(volume float32)   { a.mixer.SetBusVolume(mixer.Music, volume) }
func (a *audio) SetEffectsVolume(volume float32) { a.mixer.SetBusVolume(mixer.Effects, volume) }
func (a *audio) MasterVolume() float32           { return a.mixer.BusVolume(mixer.Master) }
func (a *audio) MusicVolume() float32            { return a.mixer.BusVolume(mixer.Music) }
func (a *audio) EffectsVolume() float32          { return a.mixer.BusVolume(mixer.Effects) }
