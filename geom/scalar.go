package geom

import "math"

// Mul returns a*b, rounded, so that it is never fused with a following addition.
func Mul(a, b float32) float32 { return float32(a * b) }

// Lerp returns the value a fraction t of the way from a to b.
func Lerp(a, b, t float32) float32 { return a + float32((b-a)*t) }

// Clamp returns x limited to the range lo to hi.
func Clamp(x, lo, hi float32) float32 { return min(max(x, lo), hi) }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Floor returns the greatest whole number that is not above x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Round returns the nearest whole number. Halves go up on both sides of zero,
// so that things which move together round together.
func Round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }

// Sqrt returns the square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
