package geom

import "math"

// erfSplit is where the series for erf gives way to the continued fraction for erfc.
const erfSplit = 2

// Erf returns the error function of x.
func Erf(x float32) float32 {
	if Abs(x) < erfSplit {
		return float32(erfNear(float64(x)))
	}
	return float32(1 - erfc(float64(x)))
}

// Erfc returns 1 minus the error function of x. It stays accurate for large x.
func Erfc(x float32) float32 { return float32(erfc(float64(x))) }

// Erfinv returns the inverse of [Erf], or NaN outside -1 to 1.
func Erfinv(x float32) float32 {
	wide := float64(x)
	if Abs(x) < 1e-4 {
		// The function is straight here, and 1 - x would lose the digits of x.
		return float32(wide * (math.SqrtPi / 2))
	}
	return float32(math.Copysign(erfcinv(1-math.Abs(wide)), wide))
}

// Erfcinv returns the inverse of [Erfc], or NaN outside 0 to 2.
func Erfcinv(x float32) float32 {
	if x > 1 {
		return float32(-erfcinv(2 - float64(x)))
	}
	return float32(erfcinv(float64(x)))
}

func erfNear(x float64) float64 {
	square := float64(x * x)
	sum := 1.0
	for n := 65.0; n > 1; n -= 2 {
		sum = 1 + float64(sum*2*square/n)
	}
	return float64(sum * x * exp(-square) * (2 / math.SqrtPi))
}

func erfc(x float64) float64 {
	switch {
	case x <= -erfSplit:
		return 2 - erfc(-x)
	case x < erfSplit:
		return 1 - erfNear(x)
	}
	fraction := x
	for n := 20.0; n > 0; n -= 0.5 {
		fraction = x + n/fraction
	}
	return exp(-float64(x*x)) / (fraction * math.SqrtPi)
}

// erfcinv solves log(erfc(x)) = log(tail), for a tail of at most 1, by Newton's method from above.
func erfcinv(tail float64) float64 {
	wanted := log(tail)
	x := math.Sqrt(0 - wanted)
	if tail == 0 {
		return x
	}
	for range 6 {
		value := erfc(x)
		slope := exp(-float64(x*x)) * (2 / math.SqrtPi) / value
		x += (log(value) - wanted) / slope
	}
	return x
}

// Gamma returns the gamma function of x, with the special cases of [math.Gamma].
func Gamma(x float32) float32 {
	switch {
	case x == 0:
		return 1 / x
	case x < 0 && x == Floor(x):
		return float32(math.NaN())
	}
	size, sign := lgamma(float64(x))
	return float32(math.Copysign(exp(size), float64(sign)))
}

// Lgamma returns the natural logarithm of the size of [Gamma](x), and its sign, which is -1 or 1.
func Lgamma(x float32) (logarithm float32, sign int) {
	size, sign := lgamma(float64(x))
	return float32(size), sign
}

func lgamma(x float64) (logarithm float64, sign int) {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return x, 1
	case x == 1 || x == 2:
		return 0, 1
	case x <= 0 && x == math.Floor(x):
		return math.Inf(1), 1
	case x < 0:
		// Γ(x) Γ(1-x) = π / sin(πx)
		sin, _ := sincos(float64(math.Remainder(x, 2) * math.Pi))
		reflected, _ := lgamma(1 - x)
		return log(math.Pi/math.Abs(sin)) - reflected, int(math.Copysign(1, sin))
	}
	// Stirling's series is accurate from 16 up, and Γ(x+1) = x Γ(x) leads there.
	product := 1.0
	for ; x < 16; x++ {
		product = float64(product * x)
	}
	square := float64(x * x)
	correction := (1.0/12 - (1.0/360-(1.0/1260-(1.0/1680)/square)/square)/square) / x
	return float64((x-0.5)*log(x)) - x + log(math.Sqrt(Turn)/product) + correction, 1
}
