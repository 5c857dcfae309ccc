package geom

import "math"

// Turn is a full turn in radians.
const Turn = 2 * math.Pi

const (
	circleSteps = 1024
	circleStep  = Turn / circleSteps
	// roundingBias, added to a float64, leaves the nearest integer in the low bits.
	roundingBias = 3 << 51
)

// circle holds the cosine and sine at each step round the unit circle.
var circle = func() (table [circleSteps]Vec) {
	const quarter = circleSteps / 4
	for i := range quarter {
		// The last bits of package math vary by processor; float32 drops them.
		sin, cos := math.Sincos(float64(i) * circleStep)
		v := Vec{float32(cos), float32(sin)}
		for q := range 4 {
			table[i+q*quarter] = v
			v = v.Perp()
		}
	}
	return table
}()

// Sincos returns the sine and cosine of angle to within 5e-6. It is several
// times faster than [math.Sincos] and the same on every processor.
func Sincos(angle float32) (sin, cos float32) {
	step := float64(float64(angle)*(1/circleStep)) + roundingBias
	near := &circle[math.Float64bits(step)%circleSteps]
	rest := float32(float64(angle) - float64((step-roundingBias)*circleStep))
	return near.Y + float32(near.X*rest), near.X - float32(near.Y*rest)
}

// Atan2 returns the angle of the direction (x, y), from -π to π, to within
// 1e-6. It is the same on every processor.
func Atan2(y, x float32) float32 {
	ax, ay := float64(Abs(x)), float64(Abs(y))
	if ax == 0 && ay == 0 {
		return 0
	}
	// Halving the angle twice leaves a tangent under 0.2, where four terms of the series suffice.
	t := min(ax, ay) / max(ax, ay)
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	tt := float64(t * t)
	angle := float64(4 * t * (1 - float64(tt*(1.0/3-float64(tt*(1.0/5-float64(tt/7)))))))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// AngleBetween returns the shortest turn, from -π to π, that leads from a to b.
func AngleBetween(a, b float32) float32 {
	d := b - a
	if -math.Pi <= d && d <= math.Pi {
		return d
	}
	return float32(math.Remainder(float64(d), Turn))
}

// Sin returns the sine of angle, as [Sincos] does.
func Sin(angle float32) float32 {
	sin, _ := Sincos(angle)
	return sin
}

// Cos returns the cosine of angle, as [Sincos] does.
func Cos(angle float32) float32 {
	_, cos := Sincos(angle)
	return cos
}

// Tan returns the tangent of angle.
func Tan(angle float32) float32 {
	sin, cos := sincos(float64(angle))
	return float32(sin / cos)
}

// Asin returns the angle, from -π/2 to π/2, whose sine is x, or NaN outside -1 to 1.
func Asin(x float32) float32 {
	sin := float64(x)
	return float32(atan(sin / math.Sqrt(1-float64(sin*sin))))
}

// Acos returns the angle, from 0 to π, whose cosine is x, or NaN outside -1 to 1.
func Acos(x float32) float32 {
	cos := float64(x)
	return float32(2 * atan(math.Sqrt((1-cos)/(1+cos))))
}

// Atan returns the angle, from -π/2 to π/2, whose tangent is x.
func Atan(x float32) float32 { return float32(atan(float64(x))) }
