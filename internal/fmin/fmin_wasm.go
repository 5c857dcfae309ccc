package fmin

import "math"

// Of returns min(a, b).
func Of(a, b float32) float32 {
	if a < b {
		return a
	}
	if b < a {
		return b
	}
	// They are equal, or one is NaN. This keeps the sign of a negative zero, and a NaN.
	return math.Float32frombits(math.Float32bits(a) | math.Float32bits(b))
}
