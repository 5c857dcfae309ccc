package tween

import "github.com/sortie/sortie/geom"

// Ease is the shape of a change over time. An In curve starts gently, an Out
// curve ends gently, and an InOut curve does both.
type Ease uint8

// The curves. Back overshoots once, Elastic swings about its end, and Bounce rebounds from it.
const (
	Linear Ease = iota
	InSine
	OutSine
	InOutSine
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InQuint
	OutQuint
	InOutQuint
	InBack
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
)

// EnumNames returns the names that files use.
func (Ease) EnumNames() []string {
	names := []string{"Linear"}
	for _, family := range [...]string{"Sine", "Quad", "Cubic", "Quint", "Back", "Elastic", "Bounce"} {
		names = append(names, "In"+family, "Out"+family, "InOut"+family)
	}
	return names
}

// String returns the constant's name.
func (e Ease) String() string {
	if int(e) >= len(easeNames) {
		e = Linear
	}
	return easeNames[e]
}

var easeNames = Linear.EnumNames()

// At returns how far a change has come at time t. It is exactly 0 up to t = 0,
// and exactly 1 from t = 1. An Ease that is none of the constants is Linear.
func (e Ease) At(t float32) float32 {
	switch {
	case !(t > 0):
		return 0
	case t >= 1:
		return 1
	case e == Linear || e > InOutBounce:
		return t
	}
	in := e - (e-InSine)%3
	switch {
	case e == in:
		return in.rise(t)
	case e == in+1:
		return 1 - in.rise(1-t)
	case t < 0.5:
		return geom.Mul(in.rise(t+t), 0.5)
	}
	return 1 - geom.Mul(in.rise(2-(t+t)), 0.5)
}

// rise is an In curve, of which the others are reflections.
func (e Ease) rise(t float32) float32 {
	square := geom.Mul(t, t)
	switch e {
	case InSine:
		_, cos := geom.Sincos(geom.Mul(t, geom.Turn/4))
		return 1 - cos
	case InQuad:
		return square
	case InCubic:
		return geom.Mul(square, t)
	case InQuint:
		return geom.Mul(square*square, t)
	case InBack:
		const pull = 1.7 // the curve dips a tenth below 0
		return geom.Mul(square, geom.Mul(pull+1, t)-pull)
	case InElastic:
		_, cos := geom.Sincos(geom.Mul(1-t, 3.25*geom.Turn))
		return geom.Mul(square*square*t, cos)
	}
	return height(1 - t)
}

// height returns the height at time t of a ball that is dropped from 1 at time 0, keeps half of its
// speed at each bounce, and lands for the fourth time at time 1.
func height(t float32) float32 {
	const fall = 1 / (1 + 1 + 0.5 + 0.25)
	fromTop := t / fall
	speed := float32(1)
	for range 3 {
		if fromTop > speed {
			fromTop -= geom.Mul(speed, 1.5)
			speed = geom.Mul(speed, 0.5)
		}
	}
	return geom.Mul(speed-fromTop, speed+fromTop)
}
