package engine

import (
	"slices"
	"time"

	"github.com/sortie/sortie/runtime"
)

const (
	// mispredictedFade is how long a sound takes to go when its cause turns out not to have happened.
	mispredictedFade = 60 * time.Millisecond
	// soundLeeway is how many ticks a correction may move a sound by, for it still to count as the same one.
	soundLeeway = 4
)

type soundOp uint8

const (
	playSound soundOp = iota
	stopVoice
	fadeOutVoice
	pauseVoice
	resumeVoice
	stopSounds
	pauseSounds
	resumeSounds
	playGenerator
	seekMusic
	fadeLayer
	rumble
)

// soundCall is a call that must not be made twice. Two are the same call if they are equal.
type soundCall struct {
	op    soundOp
	sound runtime.SoundID
	loop  bool
	voice runtime.Voice
	// time is a fade or a position, and index a layer or a player.
	time   time.Duration
	index  int
	volume float32
}

// madeCall is a call that a tick has made.
type madeCall struct {
	soundCall
	tick   uint64
	result runtime.Voice
	// committed means that the part of the call that cannot be taken back has been done.
	committed bool
}

// tickSounds is what one run of a tick did to the sound.
type tickSounds struct {
	calls []madeCall
	music tickMusic
}

// soundFilter stands in for the runtime's Audio during a tick that may be undone. A call that an earlier
// run of the tick has made is not made again, one that is new is made late, and one that
// the repeat leaves out is taken back. Calls that only set a level pass straight through.
type soundFilter struct {
	runtime.Audio

	tick    uint64
	current *tickSounds
	// repeating is true from beginRepeats to endRepeats, and recalled then holds
	// the calls of the undone ticks that have not been made again.
	repeating bool
	recalled  []madeCall
	// added counts the calls that the repeats have made and the undone ticks had not.
	added int
	music musicFilter
}

func (f *soundFilter) beginTick(rt runtime.IRuntime, tick uint64, record *tickSounds) {
	f.Audio = rt.RouteAudio(f)
	f.tick = tick
	f.current = record
	record.calls = record.calls[:0]
	f.beginMusicTick()
}

func (f *soundFilter) endTick(rt runtime.IRuntime) { rt.RouteAudio(f.Audio) }

func (f *soundFilter) beginRepeats() {
	f.repeating = true
	f.recalled = f.recalled[:0]
	f.added = 0
	f.music.beginRepeats()
}

// recall is given each tick that is being undone, in order.
func (f *soundFilter) recall(record *tickSounds) {
	f.recalled = append(f.recalled, record.calls...)
	f.music.recall(&record.music)
}

func (f *soundFilter) endRepeats(audio runtime.Audio) {
	for _, call := range slices.Backward(f.recalled) {
		call.takeBack(audio)
	}
	f.music.endRepeats(audio)
	f.repeating = false
}

// once notes a call, and reports whether it is new, and so has to be made.
func (f *soundFilter) once(call soundCall) (made *madeCall, isNew bool) {
	entry := madeCall{soundCall: call}
	i := f.findRecalled(call)
	if i >= 0 {
		entry = f.recalled[i]
		f.recalled = slices.Delete(f.recalled, i, i+1)
	} else if f.repeating {
		f.added++
	}
	entry.tick = f.tick
	f.current.calls = append(f.current.calls, entry)
	return &f.current.calls[len(f.current.calls)-1], i < 0
}

// findRecalled returns the index of the same call in the nearest undone tick, or -1.
func (f *soundFilter) findRecalled(call soundCall) int {
	if !f.repeating {
		return -1
	}
	best, nearest := -1, uint64(soundLeeway+1)
	for i, old := range f.recalled {
		if apart := max(old.tick, f.tick) - min(old.tick, f.tick); old.soundCall == call && apart < nearest {
			best, nearest = i, apart
		}
	}
	return best
}

func (f *soundFilter) isNew(call soundCall) bool {
	_, isNew := f.once(call)
	return isNew
}

func (f *soundFilter) PlaySound(id runtime.SoundID) runtime.Voice {
	return f.PlaySoundWith(id, 1, runtime.SoundOptions{})
}

func (f *soundFilter) PlaySoundWith(id runtime.SoundID, volume float32, options runtime.SoundOptions) runtime.Voice {
	call, isNew := f.once(soundCall{op: playSound, sound: id, loop: options.Loop})
	if isNew {
		call.result = f.Audio.PlaySoundWith(id, volume, options)
	}
	return call.result
}

func (f *soundFilter) PlayGenerator(g runtime.Generator, volume float32, options runtime.SoundOptions) runtime.Voice {
	call, isNew := f.once(soundCall{op: playGenerator})
	if isNew {
		call.result = f.Audio.PlayGenerator(g, volume, options)
	}
	return call.result
}

// StopVoice only pauses the voice until the tick is final, so that it can go on if the stop was mispredicted.
func (f *soundFilter) StopVoice(v runtime.Voice) {
	if f.isNew(soundCall{op: stopVoice, voice: v}) {
		f.Audio.PauseVoice(v)
	}
}

// FadeOutVoice waits until the tick is final, because a fade cannot be called off.
func (f *soundFilter) FadeOutVoice(v runtime.Voice, fade time.Duration) {
	f.once(soundCall{op: fadeOutVoice, voice: v, time: fade})
}

func (f *soundFilter) PauseVoice(v runtime.Voice) {
	if f.isNew(soundCall{op: pauseVoice, voice: v}) {
		f.Audio.PauseVoice(v)
	}
}

func (f *soundFilter) ResumeVoice(v runtime.Voice) {
	if f.isNew(soundCall{op: resumeVoice, voice: v}) {
		f.Audio.ResumeVoice(v)
	}
}

func (f *soundFilter) StopSounds() {
	if f.isNew(soundCall{op: stopSounds}) {
		f.Audio.StopSounds()
	}
}

func (f *soundFilter) PauseSounds() {
	if f.isNew(soundCall{op: pauseSounds}) {
		f.Audio.PauseSounds()
	}
}

func (f *soundFilter) ResumeSounds() {
	if f.isNew(soundCall{op: resumeSounds}) {
		f.Audio.ResumeSounds()
	}
}

// takeBack undoes a call, as far as that can be done.
func (c madeCall) takeBack(audio runtime.Audio) {
	switch c.op {
	case playSound, playGenerator:
		audio.FadeOutVoice(c.result, mispredictedFade)
	case stopVoice, pauseVoice:
		audio.ResumeVoice(c.voice)
	case resumeVoice:
		audio.PauseVoice(c.voice)
	case pauseSounds:
		audio.ResumeSounds()
	case resumeSounds:
		audio.PauseSounds()
	}
}

// commit does what had to wait for the tick to be final.
func (s *tickSounds) commit(audio runtime.Audio) {
	for i := range s.calls {
		call := &s.calls[i]
		switch {
		case call.committed:
		case call.op == stopVoice:
			audio.StopVoice(call.voice)
		case call.op == fadeOutVoice:
			audio.FadeOutVoice(call.voice, call.time)
		}
		call.committed = true
	}
}
