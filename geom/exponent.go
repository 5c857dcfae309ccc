package geom

import "math"

// Exp returns e to the power x.
func Exp(x float32) float32 { return float32(exp(float64(x))) }

// Exp2 returns 2 to the power x.
func Exp2(x float32) float32 { return Pow(2, x) }

// Expm1 returns e to the power x, minus 1. It stays accurate near 0.
func Expm1(x float32) float32 { return float32(expm1(float64(x))) }

// Log returns the natural logarithm of x.
func Log(x float32) float32 { return float32(log(float64(x))) }

// Log2 returns the binary logarithm of x.
func Log2(x float32) float32 { return float32(log(float64(x)) / math.Ln2) }

// Log10 returns the decimal logarithm of x.
func Log10(x float32) float32 { return float32(log(float64(x)) / math.Ln10) }

// Log1p returns the natural logarithm of 1 + x. It stays accurate near 0.
func Log1p(x float32) float32 { return float32(log1p(float64(x))) }

// Pow returns x to the power y, with the special cases of [math.Pow].
func Pow(x, y float32) float32 {
	base, power := float64(x), float64(y)
	if power == 0 || base == 1 || base == -1 && math.IsInf(power, 0) {
		return 1
	}
	if base < 0 && !math.IsInf(base, -1) && power != math.Floor(power) {
		return float32(math.NaN())
	}
	size := exp(float64(power * log(math.Abs(base))))
	if math.Signbit(base) && math.Abs(math.Mod(power, 2)) == 1 {
		return float32(-size)
	}
	return float32(size)
}

// Cbrt returns the cube root of x.
func Cbrt(x float32) float32 {
	return float32(math.Copysign(exp(log(float64(Abs(x)))/3), float64(x)))
}

// Hypot returns the length of the vector (x, y). Unlike [Vec.Len], it neither overflows nor underflows on the way.
func Hypot(x, y float32) float32 {
	a, b := float64(x), float64(y)
	if math.IsInf(a, 0) || math.IsInf(b, 0) {
		return float32(math.Inf(1))
	}
	return float32(math.Sqrt(float64(a*a) + float64(b*b)))
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float32) float32 { return float32((expm1(float64(x)) - expm1(-float64(x))) / 2) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float32) float32 { return float32((exp(float64(x)) + exp(-float64(x))) / 2) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float32) float32 {
	fall := expm1(float64(-2 * float64(Abs(x))))
	return float32(math.Copysign(fall/(fall+2), float64(x)))
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float32) float32 {
	size := float64(Abs(x))
	if math.IsInf(size, 1) {
		return x
	}
	square := float64(size * size)
	return float32(math.Copysign(log1p(size+square/(1+math.Sqrt(1+square))), float64(x)))
}

// Acosh returns the inverse hyperbolic cosine of x, or NaN below 1.
func Acosh(x float32) float32 {
	if x < 1 {
		return float32(math.NaN())
	}
	wide := float64(x)
	return float32(log(wide + math.Sqrt(float64(wide*wide)-1)))
}

// Atanh returns the inverse hyperbolic tangent of x, or NaN outside -1 to 1.
func Atanh(x float32) float32 { return float32((log1p(float64(x)) - log1p(-float64(x))) / 2) }
