package netplay

import (
	"math"
	"math/bits"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
)

// A pointer travels as a whole number of steps, from -maxPointerSteps to maxPointerSteps.
const (
	pointerStepsPerPixel = 16
	maxPointerSteps      = 1 << 23
)

// sendable returns in as every machine will read it, after previous.
func sendable(in, previous *engine.Input) engine.Input {
	out := in.Normalized()
	out.Pointer = geom.V(fromSteps(toSteps(out.Pointer.X)), fromSteps(toSteps(out.Pointer.Y)))
	for a := range engine.Action(engine.MaxActions) {
		if out.Held(a) && !previous.Held(a) {
			// The engine works this press out again, so it need not be sent.
			out.Presses &^= 1 << a
		}
	}
	return out
}

func toSteps(pixels float32) int64 {
	return int64(min(max(math.Round(float64(pixels)*pointerStepsPerPixel), -maxPointerSteps), maxPointerSteps))
}

func fromSteps(steps int64) float32 {
	return float32(min(max(steps, -maxPointerSteps), maxPointerSteps)) / pointerStepsPerPixel
}

// input writes how in differs from previous. That is one bit if the player has changed nothing.
func (w *writer) input(in, previous *engine.Input) {
	if !w.flag(*in != previous.Continued()) {
		return
	}
	next := 0
	for a, strength := range in.Strengths {
		if strength != previous.Strengths[a] {
			w.nextAction(a, &next)
			w.strength(strength)
		}
	}
	w.flag(false)
	if !w.flag(in.Presses != 0 || in.Pointer != previous.Pointer || in.Command.Kind != 0) {
		return
	}
	next = 0
	for rest := in.Presses; rest != 0; rest &= rest - 1 {
		w.nextAction(bits.TrailingZeros64(rest), &next)
	}
	w.flag(false)
	w.signed(toSteps(in.Pointer.X) - toSteps(previous.Pointer.X))
	w.signed(toSteps(in.Pointer.Y) - toSteps(previous.Pointer.Y))
	w.number(uint64(in.Command.Kind))
	if in.Command.Kind != 0 {
		for _, v := range in.Command.Values {
			w.signed(int64(v))
		}
	}
}

// nextAction writes one of a rising list of actions, as its distance from next. A clear flag ends the list.
func (w *writer) nextAction(action int, next *int) {
	w.flag(true)
	w.number(uint64(action - *next))
	*next = action + 1
}

func (w *writer) strength(strength uint8) {
	if w.flag(strength == 0 || strength == math.MaxUint8) {
		w.flag(strength != 0)
	} else {
		w.fixed(uint64(strength), 8)
	}
}

// input turns in from the previous input into the one that the message holds.
func (r *reader) input(in *engine.Input) {
	*in = in.Continued()
	if !r.flag() {
		return
	}
	for a := r.nextAction(0); a >= 0; a = r.nextAction(a + 1) {
		in.Strengths[a] = r.strength()
	}
	if !r.flag() {
		return
	}
	for a := r.nextAction(0); a >= 0; a = r.nextAction(a + 1) {
		in.Presses |= 1 << a
	}
	in.Pointer.X = fromSteps(toSteps(in.Pointer.X) + r.signed(2*maxPointerSteps))
	in.Pointer.Y = fromSteps(toSteps(in.Pointer.Y) + r.signed(2*maxPointerSteps))
	in.Command.Kind = uint8(r.number(math.MaxUint8))
	if in.Command.Kind != 0 {
		for i := range in.Command.Values {
			in.Command.Values[i] = int32(r.signed(-math.MinInt32))
		}
	}
}

// nextAction returns the next of a list of actions, which is at least next, or -1 at its end.
func (r *reader) nextAction(next int) int {
	if !r.flag() {
		return -1
	}
	action := next + r.count(engine.MaxActions)
	if action >= engine.MaxActions {
		r.bad = true
		return -1
	}
	return action
}

func (r *reader) strength() uint8 {
	switch {
	case !r.flag():
		return uint8(r.fixed(8))
	case r.flag():
		return math.MaxUint8
	}
	return 0
}
