package geom

import "math"

// The twins of package math work in float64 and round once, at the end. These
// are the series that they share. Each uses only operations that IEEE 754
// defines exactly, and rounds every product before it is added.

// expm1Near returns e^x - 1, for x from -0.5 to 0.5.
func expm1Near(x float64) float64 {
	sum := 1.0
	for n := 14.0; n > 1; n-- {
		sum = 1 + float64(sum*x/n)
	}
	return float64(sum * x)
}

func exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	// Beyond this the result is 0 or infinite, even as a float64.
	x = min(max(x, -800), 800)
	doublings := math.Round(x / math.Ln2)
	rest := x - float64(doublings*math.Ln2)
	return math.Ldexp(1+expm1Near(rest), int(doublings))
}

func expm1(x float64) float64 {
	if math.Abs(x) <= 0.5 {
		return expm1Near(x)
	}
	return exp(x) - 1
}

func log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case math.IsNaN(x) || math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction += fraction
		exponent--
	}
	// log(f) = 2 atanh((f-1)/(f+1))
	s := (fraction - 1) / (fraction + 1)
	return float64(2*oddSeries(s, float64(s*s))) + float64(float64(exponent)*math.Ln2)
}

func log1p(x float64) float64 {
	sum := 1 + x
	if sum == 1 || math.IsInf(x, 1) {
		return x
	}
	// The quotient corrects for what was lost in rounding the sum.
	return float64(log(sum) * (x / (sum - 1)))
}

// oddSeries returns x(1 + ratio/3 + ratio²/5 + ...), for x from -0.2 to 0.2.
// That is atanh(x) when ratio is x², and atan(x) when it is -x².
func oddSeries(x, ratio float64) float64 {
	sum := 0.0
	for n := 21.0; n > 0; n -= 2 {
		sum = 1/n + float64(ratio*sum)
	}
	return float64(x * sum)
}

func atan(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.Copysign(math.Pi/2, x) - atan(1/x)
	}
	// Halving the angle twice leaves a tangent under 0.2.
	for range 2 {
		x /= 1 + math.Sqrt(1+float64(x*x))
	}
	return float64(4 * oddSeries(x, -float64(x*x)))
}

// sincos is slower than [Sincos], and as accurate as a float64 angle allows.
func sincos(angle float64) (sin, cos float64) {
	rest := math.Remainder(angle, math.Pi/2)
	square := float64(rest * rest)
	sin, cos = 1, 1
	for n := 16.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*square/(n*(n+1)))
		cos = 1 - float64(cos*square/(n*(n-1)))
	}
	sin = float64(sin * rest)
	switch math.Round((math.Remainder(angle, Turn) - rest) / (math.Pi / 2)) {
	case 0:
		return sin, cos
	case 1:
		return cos, -sin
	case -1:
		return -cos, sin
	}
	return -sin, -cos
}
