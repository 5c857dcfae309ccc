package mixer

import "math"

// The limits of a voice's settings.
const (
	maxVolume = 16
	minPitch  = 1.0 / 8
	maxPitch  = 8
)

// A voice is one playing of a clip or a track. A track's voice loops over the
// ring that its stream fills, so the two are rendered alike.
type voice struct {
	id  ID
	tag uint32
	// set is the tag by which voices are counted for a limit.
	set uint32
	// kind is Music or Effects, and output the bus that it plays on.
	kind   Bus
	output *bus
	// layer counts from 0 among the voices of a track, which share one ID.
	layer     int
	generator Generator
	priority  int
	clip      Clip
	loop      bool
	stream    *stream

	frame    int64  // counted from the start, through every loop
	fraction uint32 // of a frame
	step     uint64 // frames of the clip to one of output, in 32.32 fixed point
	// tuning multiplies every pitch that it is given.
	tuning float32

	volume, pan ramp
	fade        ramp       // in and out
	level       ramp       // of a layer, or the Gain of a clip
	gate        ramp       // closed while paused or starved
	gain        [2]float32 // at the end of the last block
	farPan      float64    // the pan that farGain is for
	farGain     float32    // of the side that it is panned away from

	heard    bool // some of it has been mixed
	paused   bool
	starved  bool
	stopping bool
	finished bool
}

func (v *voice) setPitch(pitch float32) {
	if v.generator != nil {
		pitch = 1
	}
	v.step = uint64(clamp(pitch*v.tuning, minPitch, maxPitch, 1) * unitStep)
}

// change moves one of v's levels: at once if nobody could hear the jump.
func (v *voice) change(level *ramp, target float64) {
	if v.heard {
		level.set(target, rampBlocks)
	} else {
		level.set(target, 0)
	}
}

// stop fades v out. It can hurry a fade that is under way, but not prolong it.
func (v *voice) stop(blocks int) {
	if !v.heard || v.gate.value == 0 {
		v.finished = true
	}
	if !v.stopping || blocks < v.fade.blocks {
		v.fade.set(0, blocks)
	}
	v.stopping = true
}

// leaving reports whether v will be gone within a ramp, so that its place is free.
func (v *voice) leaving() bool { return v.stopping && v.fade.blocks <= rampBlocks }

// gains returns the left and right gain for v's levels as they stand.
func (v *voice) gains() [2]float32 {
	level := v.level.value * v.volume.value * v.gate.value
	if v.fade.value < 1 {
		// Opposite fades of this shape sum to constant power.
		level *= math.Sin(v.fade.value * math.Pi / 2)
	}
	gain := [2]float32{float32(level), float32(level)}
	pan := v.pan.value
	if pan != v.farPan {
		v.farPan = pan
		v.farGain = float32(math.Sin((1 - math.Abs(pan)) * math.Pi / 2))
	}
	if pan > 0 {
		gain[0] *= v.farGain
	} else if pan < 0 {
		gain[1] *= v.farGain
	}
	return gain
}

// render adds v's next block to its bus.
func (m *Mixer) render(v *voice) {
	open := 1.0
	if v.paused || v.starved {
		open = 0
	}
	if open != v.gate.target {
		v.change(&v.gate, open)
	}
	if open == 0 && v.gate.value == 0 {
		v.finished = v.stopping
		return
	}

	lastBlock := v.generator != nil && !v.generate()
	v.output.fed = true
	if !v.heard {
		v.heard = true
		v.gain = v.gains()
	}
	v.volume.advance()
	v.level.advance()
	v.pan.advance()
	v.fade.advance()
	v.gate.advance()
	from, to := v.gain, v.gains()
	v.gain = to
	if from != [2]float32{} || to != [2]float32{} {
		m.add(v, from, to)
	}

	position := uint64(v.fraction) + v.step*blockFrames
	v.frame += int64(position >> 32)
	v.fraction = uint32(position)
	switch {
	case v.stopping && v.fade.blocks == 0, lastBlock:
		v.finished = true
	case v.stream != nil:
		// A further layer goes on in silence until its track ends, as a seek may bring it back.
		over := v.stream.consume(v.frame)
		v.finished = over && v.layer == 0
	default:
		v.finished = !v.loop && v.frame >= v.clip.frames()
	}
}

// generate has a generated voice fill its clip, which is one block long, and reports whether there is more to come.
func (v *voice) generate() bool {
	b := (*block)(v.clip.Samples)
	*b = block{}
	more := v.generator.Generate(b[:])
	b.sanitize()
	return more
}

// window returns count frames of v's clip from first on. Outside the clip they
// are its repeats, or silence.
func (m *Mixer) window(v *voice, first int64, count int) []float32 {
	samples, channels := v.clip.Samples, v.clip.Channels
	if v.loop {
		frames := v.clip.frames()
		first = (first + frames) % frames
	}
	start, size := int(first)*channels, count*channels
	if start >= 0 && start+size <= len(samples) {
		return samples[start : start+size]
	}
	w := m.scratch[:size]
	if !v.loop {
		clear(w)
		copy(w[max(-start, 0):], samples[max(start, 0):])
		return w
	}
	for n := copy(w, samples[start:]); n < size; {
		n += copy(w[n:], samples)
	}
	return w
}
