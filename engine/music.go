package engine

import (
	"time"

	"github.com/sortie/sortie/runtime"
)

// correctionFade is how long the music takes to change when a rollback has changed what should be playing.
const correctionFade = 200 * time.Millisecond

// musicState is what the ticks have asked of the music. The zero value is silence.
type musicState struct {
	track runtime.MusicID
	// options are those that it was started with, but for the fade and the position.
	options runtime.MusicOptions
	paused  bool
}

// tickMusic is what one run of a tick did to the music.
type tickMusic struct {
	before, after musicState
	// changed means that the tick made a call that changes the music.
	changed bool
}

// musicFilter is the part of a soundFilter that deals with music, which is a state and not a series
// of events. Repeated ticks only work out what should be playing, and the music changes
// once, at their end, if that is not what the undone ticks had come to.
type musicFilter struct {
	// state is the music as the running tick sees it.
	state musicState
	voice runtime.Voice
	// undone is what the undone ticks had come to. It is set if recalled is.
	undone   musicState
	recalled bool
	// touched means that an undone or repeated tick changed the music.
	touched bool
}

func (m *musicFilter) beginRepeats() {
	m.recalled = false
	m.touched = false
}

func (m *musicFilter) recall(record *tickMusic) {
	if !m.recalled {
		m.state = record.before
		m.undone = record.before
		m.recalled = true
	}
	if record.changed {
		m.undone = record.after
		m.touched = true
	}
}

// differs reports whether the repeats have come to other music than the undone ticks.
func (m *musicFilter) differs() bool { return m.touched && m.state != m.undone }

func (m *musicFilter) endRepeats(audio runtime.Audio) {
	if !m.differs() {
		return
	}
	if m.state.track == 0 {
		audio.FadeOutMusic(correctionFade)
		return
	}
	if m.state.track != audio.CurrentMusic() {
		options := m.state.options
		options.Fade = correctionFade
		m.voice = audio.PlayMusicWith(m.state.track, options)
	}
	if m.state.paused {
		audio.PauseMusic()
	} else {
		audio.ResumeMusic()
	}
}

func (f *soundFilter) beginMusicTick() {
	state := &f.music.state
	if !f.repeating {
		// A menu may have changed the music, or a track may have ended. Only a track that a tick started is known not to loop.
		track := f.Audio.CurrentMusic()
		if track != state.track {
			state.options = runtime.MusicOptions{Loop: track != 0}
		}
		state.track = track
		state.paused = track != 0 && !f.Audio.IsMusicPlaying()
	} else if !f.music.touched {
		*state = f.current.music.before
	}
	f.current.music = tickMusic{before: *state}
}

// changeMusic notes the music that the running tick asks for, and reports whether to make the change now.
func (f *soundFilter) changeMusic(to musicState) (now bool) {
	f.music.state = to
	f.music.touched = true
	f.current.music.after = to
	f.current.music.changed = true
	return !f.repeating
}

func (f *soundFilter) PlayMusic(id runtime.MusicID, loop bool) runtime.Voice {
	return f.CrossFadeMusic(id, loop, 0)
}

func (f *soundFilter) CrossFadeMusic(id runtime.MusicID, loop bool, fade time.Duration) runtime.Voice {
	return f.PlayMusicWith(id, runtime.MusicOptions{Loop: loop, Fade: fade})
}

func (f *soundFilter) PlayMusicWith(id runtime.MusicID, options runtime.MusicOptions) runtime.Voice {
	to := musicState{track: id, options: options}
	to.options.Fade = 0
	to.options.From = 0
	if f.changeMusic(to) {
		f.music.voice = f.Audio.PlayMusicWith(id, options)
	}
	return f.music.voice
}

func (f *soundFilter) SeekMusic(position time.Duration) {
	if f.isNew(soundCall{op: seekMusic, time: position}) {
		f.Audio.SeekMusic(position)
	}
}

func (f *soundFilter) SetMusicLayerVolume(layer int, volume float32, fade time.Duration) {
	if f.isNew(soundCall{op: fadeLayer, index: layer, volume: volume}) {
		f.Audio.SetMusicLayerVolume(layer, volume, fade)
	}
}

func (f *soundFilter) StopMusic() { f.FadeOutMusic(0) }

func (f *soundFilter) FadeOutMusic(fade time.Duration) {
	if f.changeMusic(musicState{}) {
		f.Audio.FadeOutMusic(fade)
	}
}

func (f *soundFilter) PauseMusic() {
	to := f.music.state
	to.paused = to.track != 0
	if f.changeMusic(to) {
		f.Audio.PauseMusic()
	}
}

func (f *soundFilter) ResumeMusic() {
	to := f.music.state
	to.paused = false
	if f.changeMusic(to) {
		f.Audio.ResumeMusic()
	}
}

func (f *soundFilter) CurrentMusic() runtime.MusicID { return f.music.state.track }

func (f *soundFilter) IsMusicPlaying() bool { return f.music.state.track != 0 && !f.music.state.paused }
