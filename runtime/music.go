package runtime

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/runtime/internal/mixer"
)

// currentMusic is the track that was started last.
type currentMusic struct {
	id      MusicID
	options MusicOptions
	voice   mixer.ID
	// info describes the track. The voice started from the frame first, and repeats loop, both at the track's own rate.
	info  pcm.Info
	first int64
	loop  pcm.Loop
}

func (a *audio) PlayMusic(id MusicID, loop bool) Voice { return a.CrossFadeMusic(id, loop, 0) }

func (a *audio) CrossFadeMusic(id MusicID, loop bool, fade time.Duration) Voice {
	return a.PlayMusicWith(id, MusicOptions{Loop: loop, Fade: fade})
}

func (a *audio) PlayMusicWith(id MusicID, o MusicOptions) Voice {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.FadeOutMusic(o.Fade)
	if _, ok := playable(a, id); !ok {
		return 0
	}
	a.music = currentMusic{id: id, options: o}
	layers := a.cue(o.From)
	if layers == nil {
		return 0 // Another goroutine has just unloaded it.
	}
	options := mixer.Options{Tag: uint32(id), Volume: 1, Pitch: 1, FadeIn: o.Fade, Output: a.outputNamed(o.Bus), Routed: o.Bus != ""}
	a.music.voice = a.mixer.Stream(layers[0], options, layers[1:]...)
	return Voice(a.music.voice)
}

// cue returns the current track and its layers, to be played from a position. It returns nil if the track has been unloaded. a.mu is held.
func (a *audio) cue(position time.Duration) []mixer.Track {
	m := &a.music
	music, ok := assets.Get(a.resources, m.id)
	if !ok {
		return nil
	}
	m.info = music.Info()
	m.first = frameAt(position, m.info.Rate)
	m.loop = pcm.Loop{}
	if o := m.options; o.LoopStart != 0 || o.LoopEnd != 0 {
		m.info.Loop = pcm.Loop{Start: frameAt(o.LoopStart, m.info.Rate), End: frameAt(o.LoopEnd, m.info.Rate)}
		if o.LoopEnd == 0 {
			m.info.Loop.End = m.info.Frames
		}
	}
	if m.options.Loop {
		m.loop = m.info.LoopOrAll()
	}
	tracks := []mixer.Track{trackOf(music, m.first, m.loop)}
	layers := m.options.Layers[:]
	for len(layers) > 0 && layers[len(layers)-1] == 0 {
		layers = layers[:len(layers)-1]
	}
	for _, id := range layers {
		tracks = append(tracks, a.layerTrack(id))
	}
	return tracks
}

// layerTrack returns a layer of the current track, or an empty one if it cannot be played in step. a.mu is held.
func (a *audio) layerTrack(id MusicID) mixer.Track {
	type otherRate MusicID
	m := a.music // a copy, which the decoder's goroutine may read
	empty := mixer.Track{Channels: 1, Open: func() (mixer.Reader, error) {
		nothing, err := pcm.FromSamples(nil, pcm.Rate, 1)
		return pcm.NewReaderFrom(nothing, 0, m.loop), err
	}}
	if id == 0 {
		return empty
	}
	layer, ok := playable(a, id)
	if !ok {
		return empty
	}
	if rate := layer.Info().Rate; rate != m.info.Rate {
		a.warn(otherRate(id), fmt.Sprintf("the layer %q is at %d Hz and its track at %d Hz, so it stays silent: save both at one rate",
			assets.NameOf(a.resources, id), rate, m.info.Rate))
		return empty
	}
	return trackOf(layer, m.first, m.loop)
}

func frameAt(position time.Duration, rate int) int64 {
	return int64(math.Round(max(position, 0).Seconds() * float64(rate)))
}

func trackOf(music *assets.Music, first int64, loop pcm.Loop) mixer.Track {
	return mixer.Track{Channels: music.Channels(), Open: func() (mixer.Reader, error) {
		d, err := music.Open()
		if err != nil {
			return nil, err
		}
		return pcm.NewReaderFrom(d, first, loop), nil
	}}
}

func (a *audio) musicChanged(id MusicID, _ assets.Change) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var position time.Duration
	if _, loaded := assets.Get(a.resources, id); !loaded {
		a.mixer.Stop(mixer.Tagged(mixer.Music, uint32(id)), 0)
		// A track that loses a layer goes on from where it is.
		position = a.music.position(a.mixer.Status(a.music.voice))
	}
	if id == a.music.id || slices.Contains(a.music.options.Layers[:], id) {
		a.restartMusic(position)
	}
}

// restartMusic needs a.mu to be held.
func (a *audio) restartMusic(position time.Duration) {
	if !a.mixer.Status(a.music.voice).Active {
		return
	}
	if layers := a.cue(position); layers != nil {
		a.mixer.ReplaceTrack(a.music.voice, layers...)
	}
}

func (a *audio) SeekMusic(position time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.restartMusic(position)
}

func (a *audio) SetMusicLayerVolume(layer int, volume float32, fade time.Duration) {
	if layer < 0 || layer > MaxMusicLayers {
		panic(fmt.Sprintf("runtime: SetMusicLayerVolume(%d): give 0 for the track, or a layer up to %d", layer, MaxMusicLayers))
	}
	music, _ := a.current()
	a.mixer.SetLayerVolume(music.voice, layer, volume, fade)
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
	return music.position(status)
}

// position returns how far into the track its voice is.
func (m *currentMusic) position(status mixer.Status) time.Duration {
	played := m.first + status.Frame*int64(m.info.Rate)/mixer.Rate
	return pcm.Info{Rate: m.info.Rate, Frames: min(m.loop.Position(played), m.info.Frames)}.Duration()
}
