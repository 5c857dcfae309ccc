package runtime

import (
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime/internal/mixer"
)

// SoundID identifies a loaded sound effect.
type SoundID = assets.ID[assets.Sound]

// MusicID identifies a loaded music track.
type MusicID = assets.ID[assets.Music]

// A Voice is one playing of a sound or a track. Zero is none. Once a voice has
// ended, calls on it do nothing; it is never given to another playing.
// One from another run or machine, as in a saved game, counts as ended.
type Voice uint64

// Transient marks a Voice as a value that differs between runs, so that the
// checksums of package ecs leave out one that a component holds.
func (Voice) Transient() {}

// MaxVoices is how many sounds play at once, besides the music.
const MaxVoices = mixer.MaxVoices

// SoundOptions say how a sound plays. The zero value plays it once, as it is.
type SoundOptions struct {
	// Pan is from -1, left only, to 1, right only.
	Pan float32
	// Pitch is the speed, from 1/8 to 8: at 2 it is an octave up. Zero means 1.
	Pitch float32
	// Loop repeats the sound, with no gap, until it is stopped.
	Loop bool
	// FadeIn is the time that it takes to reach its volume.
	FadeIn time.Duration
	// Priority decides what gives way when MaxVoices are playing: a sound that
	// is fading out, else the one of lowest priority, one that does not loop
	// before one that does, and the oldest first. A sound never displaces one
	// of higher priority.
	Priority int
	// Bus names the bus to play on. The default is that of the sound's set, or else "effects". See [Audio.Bus].
	Bus string
	// Limit, unless it is 0, is the most voices of this sound at once. The oldest gives way.
	Limit int
}

// MaxMusicLayers is the most Layers in a [MusicOptions].
const MaxMusicLayers = mixer.MaxLayers - 1

// MusicOptions say how a track plays. The zero value plays it once, from its start.
type MusicOptions struct {
	// Loop repeats the track with no gap. If its file has loop points, what comes before them is an intro that plays once.
	Loop bool
	// LoopStart and LoopEnd, if either is set, take the place of the file's loop points. A LoopEnd of 0 is the track's end.
	LoopStart, LoopEnd time.Duration
	// From is where in the track to start.
	From time.Duration
	// Fade is the time over which it takes the place of the current track.
	Fade time.Duration
	// Layers are tracks that play in step with it, to the frame. They start
	// silent: see [Audio.SetMusicLayerVolume]. Each must have the track's sample rate.
	Layers [MaxMusicLayers]MusicID
	// Bus names the bus to play on. The default is "music".
	Bus string
}

// A Generator makes a sound as it plays, such as an engine's note or a synthesiser.
type Generator = mixer.Generator

// Audio plays sound effects and music.
//
// A volume scales the signal: 0 is silent, 1 leaves it as it is, and 16 is the
// most. A value out of range is taken as the nearest in range. Stops, pauses
// and changes of volume or pan take 10 ms, so that they do not click, and a
// limiter turns the mix down when it would clip. No call waits for a decoder or
// a device.
//
// An ID that has been unloaded plays nothing, and is logged once.
type Audio interface {
	// PlaySound plays a sound once, over whatever else is playing.
	PlaySound(id SoundID) Voice
	// PlaySoundWith is PlaySound with a volume and options. It returns zero
	// if the sound does not start.
	PlaySoundWith(id SoundID, volume float32, options SoundOptions) Voice
	// PlayGenerator plays what g makes, until it says that there is no more or is stopped. G is called on another
	// goroutine, for 160 frames at a time, and must neither block nor call the runtime. Pitch and Loop have no effect.
	PlayGenerator(g Generator, volume float32, options SoundOptions) Voice
	// StopSounds stops every sound, but not the music.
	StopSounds()
	// PauseSounds pauses the sounds that are playing. New ones, such as those
	// of a pause menu, still play.
	PauseSounds()
	// ResumeSounds resumes every paused sound.
	ResumeSounds()

	// PlayMusic plays a track from its start, in place of the current one.
	PlayMusic(id MusicID, loop bool) Voice
	// CrossFadeMusic is PlayMusic with the track fading in as the current one,
	// if there is one, fades out.
	CrossFadeMusic(id MusicID, loop bool, fade time.Duration) Voice
	// PlayMusicWith is PlayMusic with options.
	PlayMusicWith(id MusicID, options MusicOptions) Voice
	// SeekMusic moves the current track and its layers to a position, without a click.
	SeekMusic(position time.Duration)
	// SetMusicLayerVolume fades a layer of the current track to a volume. Layer 0 is
	// the track itself, and layer n is Layers[n-1] of its options.
	SetMusicLayerVolume(layer int, volume float32, fade time.Duration)
	// StopMusic stops the music.
	StopMusic()
	// FadeOutMusic fades the music to silence and stops it.
	FadeOutMusic(fade time.Duration)
	// PauseMusic holds the music where it is.
	PauseMusic()
	// ResumeMusic carries on after PauseMusic.
	ResumeMusic()
	// IsMusicPlaying reports whether there is a current track that is not paused.
	IsMusicPlaying() bool
	// CurrentMusic returns the track that is playing or paused, or zero.
	CurrentMusic() MusicID
	// MusicPosition returns how far into the current track the mixer is, or
	// zero. It goes back to the loop's start each time that the track loops.
	MusicPosition() time.Duration

	// StopVoice stops a voice.
	StopVoice(v Voice)
	// FadeOutVoice fades a voice to silence and stops it.
	FadeOutVoice(v Voice, fade time.Duration)
	// PauseVoice holds a voice where it is.
	PauseVoice(v Voice)
	// ResumeVoice carries on after PauseVoice.
	ResumeVoice(v Voice)
	// IsVoicePlaying reports whether a voice has not ended, and has not been
	// paused, stopped or told to fade out. With a real device the answer
	// depends on timing, so keep it out of a simulation that must replay.
	IsVoicePlaying(v Voice) bool
	// HasVoiceEnded reports whether a voice is over, or has been stopped or told to fade out. One that is paused has not ended.
	HasVoiceEnded(v Voice) bool
	// SetVoiceVolume sets a voice's volume.
	SetVoiceVolume(v Voice, volume float32)
	// SetVoicePan moves a voice between left, -1, and right, 1.
	SetVoicePan(v Voice, pan float32)
	// SetVoicePitch sets a voice's speed, from 1/8 to 8.
	SetVoicePitch(v Voice, pitch float32)

	// Bus returns the bus with a name, and makes it on first use, feeding "effects". There are always
	// "music" and "effects", which feed "master". It panics past [MaxBuses].
	Bus(name string) Bus

	// SetMasterVolume scales everything. It starts at 1, as do the other two.
	SetMasterVolume(volume float32)
	// SetMusicVolume scales the music.
	SetMusicVolume(volume float32)
	// SetEffectsVolume scales the sounds.
	SetEffectsVolume(volume float32)
	// MasterVolume returns what SetMasterVolume set.
	MasterVolume() float32
	// MusicVolume returns what SetMusicVolume set.
	MusicVolume() float32
	// EffectsVolume returns what SetEffectsVolume set.
	EffectsVolume() float32
}
