package runtime

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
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
}

type currentMusic struct {
	id     MusicID
	voice  mixer.ID
	loop   bool
	length time.Duration
}

var _ Audio = (*audio)(nil)

// newAudio returns audio over m's sounds and music. warn is to log once for each key.
func newAudio(m *assets.Manager, warn func(key any, message string)) *audio {
	a := &audio{resources: m, warn: warn, mixer: mixer.New()}
	a.cancels = [2]func(){assets.Observe(m, a.soundChanged), assets.Observe(m, a.musicChanged)}
	return a
}

// source returns the mix: 48 kHz stereo float32, little-endian. It may be read
// on any goroutine. Give it to the speaker as it is, for its ReadRealTime method.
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
	}
}

func (a *audio) musicChanged(id MusicID, _ assets.Change) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if music, ok := assets.Get(a.resources, id); !ok {
		a.mixer.Stop(mixer.Tagged(mixer.Music, uint32(id)), 0)
	} else if id == a.music.id {
		a.music.length = music.Duration()
		a.mixer.ReplaceTrack(a.music.voice, trackOf(music, a.music.loop))
	}
}

func clipOf(sound *assets.Sound) mixer.Clip {
	return mixer.Clip{Samples: sound.Samples(), Channels: sound.Channels()}
}

func trackOf(music *assets.Music, loop bool) mixer.Track {
	return mixer.Track{Channels: music.Channels(), Open: func() (mixer.Reader, error) {
		d, err := music.Open()
		if err != nil {
			return nil, err
		}
		return pcm.NewReader(d, loop), nil
	}}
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
	return Voice(a.mixer.Play(clipOf(sound), mixer.Options{
		Tag: uint32(id), Volume: volume, Pan: o.Pan, Pitch: cmp.Or(o.Pitch, 1),
		FadeIn: o.FadeIn, Loop: o.Loop, Priority: o.Priority,
	}))
}

func (a *audio) StopSounds()   { a.mixer.Stop(mixer.All(mixer.Effects), 0) }
func (a *audio) PauseSounds()  { a.mixer.SetPaused(mixer.All(mixer.Effects), true) }
func (a *audio) ResumeSounds() { a.mixer.SetPaused(mixer.All(mixer.Effects), false) }

func (a *audio) PlayMusic(id MusicID, loop bool) Voice { return a.CrossFadeMusic(id, loop, 0) }

func (a *audio) CrossFadeMusic(id MusicID, loop bool, fade time.Duration) Voice {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.FadeOutMusic(fade)
	music, ok := playable(a, id)
	if !ok {
		return 0
	}
	voice := a.mixer.Stream(trackOf(music, loop), mixer.Options{Tag: uint32(id), Volume: 1, Pitch: 1, FadeIn: fade})
	a.music = currentMusic{id, voice, loop, music.Duration()}
	return Voice(voice)
}

func (a *audio) StopMusic()                      { a.FadeOutMusic(0) }
func (a *audio) FadeOutMusic(fade time.Duration) { a.mixer.Stop(mixer.All(mixer.Music), fade) }
func (a *audio) PauseMusic()                     { a.mixer.SetPaused(mixer.All(mixer.Music), true) }
func (a *audio) ResumeMusic()                    { a.mixer.SetPaused(mixer.All(mixer.Music), false) }

// current returns the current track, which is zero if there is none.
func (a *audio) current() (currentMusic, mixer.Status) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if status := a.mixer.Status(a.music.voice); status.Active {
		return a.music, status
	}
	return currentMusic{}, mixer.Status{}
}

func (a *audio) IsMusicPlaying() bool {
	_, status := a.current()
	return status.Playing()
}

func (a *audio) CurrentMusic() MusicID {
	music, _ := a.current()
	return music.id
}

func (a *audio) MusicPosition() time.Duration {
	music, status := a.current()
	if music.length == 0 {
		return 0
	}
	return pcm.Info{Rate: mixer.Rate, Frames: status.Frame}.Duration() % music.length
}

func (v Voice) selection() mixer.Selection { return mixer.One(mixer.ID(v)) }

func (a *audio) StopVoice(v Voice)                        { a.mixer.Stop(v.selection(), 0) }
func (a *audio) FadeOutVoice(v Voice, fade time.Duration) { a.mixer.Stop(v.selection(), fade) }
func (a *audio) PauseVoice(v Voice)                       { a.mixer.SetPaused(v.selection(), true) }
func (a *audio) ResumeVoice(v Voice)                      { a.mixer.SetPaused(v.selection(), false) }
func (a *audio) IsVoicePlaying(v Voice) bool              { return a.mixer.Status(mixer.ID(v)).Playing() }
func (a *audio) SetVoiceVolume(v Voice, volume float32)   { a.mixer.SetVolume(v.selection(), volume) }
func (a *audio) SetVoicePan(v Voice, pan float32)         { a.mixer.SetPan(v.selection(), pan) }
func (a *audio) SetVoicePitch(v Voice, pitch float32)     { a.mixer.SetPitch(v.selection(), pitch) }

func (a *audio) SetMasterVolume(volume float32)  { a.mixer.SetBusVolume(mixer.Master, volume) }
func (a *audio) SetMusicVolume(volume float32)   { a.mixer.SetBusVolume(mixer.Music, volume) }
func (a *audio) SetEffectsVolume(volume float32) { a.mixer.SetBusVolume(mixer.Effects, volume) }
func (a *audio) MasterVolume() float32           { return a.mixer.BusVolume(mixer.Master) }
func (a *audio) MusicVolume() float32            { return a.mixer.BusVolume(mixer.Music) }
func (a *audio) EffectsVolume() float32          { return a.mixer.BusVolume(mixer.Effects) }
