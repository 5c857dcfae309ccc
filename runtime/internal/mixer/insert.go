package mixer

// maxSample is far over full scale. A game's own signal is cut off there.
const maxSample = 1 << 16

// An Effect changes a bus's signal, on the goroutine that mixes.
type Effect interface {
	// Process changes interleaved stereo at [Rate] in place.
	Process(stereo []float32)
}

// An insert runs a bus's effect. It changes from one to another by way of the unchanged signal.
type insert struct {
	effect Effect
	wet    ramp
	// next is the effect to fade in once this one has faded out, if changing is set.
	next     Effect
	changing bool
}

func (in *insert) set(e Effect, blocks int) {
	if blocks == 0 {
		*in = insert{effect: e}
		in.wet.set(1, 0)
		return
	}
	in.next = e
	in.changing = true
	in.wet.set(0, blocks)
}

func (in *insert) active() bool { return in.effect != nil || in.changing }

func (in *insert) process(b *block) {
	if in.changing && (in.effect == nil || in.wet.value == 0) {
		*in = insert{effect: in.next}
		in.wet.set(1, rampBlocks)
	}
	if in.effect == nil {
		return
	}
	wet := float32(in.wet.value)
	in.wet.advance()
	step := (float32(in.wet.value) - wet) / float32(len(b))
	dry := *b
	in.effect.Process(b[:])
	b.sanitize()
	if wet == 1 && step == 0 {
		return
	}
	for i, x := range &dry {
		b[i] = x + (b[i]-x)*(wet+step*float32(i))
	}
}

// sanitize silences samples that would spoil all that they are mixed with, such as NaN.
func (b *block) sanitize() {
	for i, x := range b {
		if !(x >= -maxSample && x <= maxSample) {
			b[i] = 0
		}
	}
}
