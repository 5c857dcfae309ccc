package geom

import "math"

const (
	eulerGamma = 0.57721566490153286
	// besselFar is where the asymptotic series of orders 0 and 1 becomes accurate.
	besselFar = 25
)

// J0 returns the Bessel function of the first kind, of order 0.
func J0(x float32) float32 { return Jn(0, x) }

// J1 returns the Bessel function of the first kind, of order 1.
func J1(x float32) float32 { return Jn(1, x) }

// Y0 returns the Bessel function of the second kind, of order 0.
func Y0(x float32) float32 { return Yn(0, x) }

// Y1 returns the Bessel function of the second kind, of order 1.
func Y1(x float32) float32 { return Yn(1, x) }

// Jn returns the Bessel function of the first kind, of order n. Its time grows with n.
func Jn(n int, x float32) float32 {
	order := max(n, -n)
	size := float64(Abs(x))
	var value float64
	switch {
	case math.IsNaN(size):
		return x
	case size == 0 && n == 0:
		return 1
	case size == 0 || math.IsInf(size, 1):
		return 0
	case size > besselFar && size > float64(order):
		j0, _ := besselAsymptotic(0, size)
		j1, _ := besselAsymptotic(1, size)
		value = besselUpwards(order, size, j0, j1)
	default:
		value, _, _ = besselDownwards(order, size)
	}
	if order%2 == 1 && (n < 0) != (x < 0) {
		value = -value
	}
	return float32(value)
}

// Yn returns the Bessel function of the second kind, of order n, or NaN below 0. Its time grows with n.
func Yn(n int, x float32) float32 {
	order := max(n, -n)
	wide := float64(x)
	var y0, y1 float64
	switch {
	case x < 0 || math.IsNaN(wide):
		return float32(math.NaN())
	case math.IsInf(wide, 1):
		return 0
	case x == 0:
		y0, y1 = math.Inf(-1), math.Inf(-1)
	case x > besselFar:
		_, y0 = besselAsymptotic(0, wide)
		_, y1 = besselAsymptotic(1, wide)
	default:
		_, y0, y1 = besselDownwards(0, wide)
	}
	value := besselUpwards(order, wide, y0, y1)
	if order%2 == 1 && n < 0 {
		value = -value
	}
	return float32(value)
}

// besselUpwards returns a Bessel function of the given order from those of orders 0 and 1.
func besselUpwards(order int, x, current, next float64) float64 {
	for n := 1; n <= order; n++ {
		if math.IsInf(next, 0) {
			return next
		}
		current, next = next, float64(float64(2*n)/x*next)-current
	}
	return current
}

// besselAsymptotic returns J and Y of order 0 or 1 by Hankel's series.
func besselAsymptotic(order, x float64) (j, y float64) {
	// The terms go in turn to p, q, -p and -q.
	var sums [4]float64
	term := 1.0
	for k := range 20 {
		sums[k%4] += term
		odd := float64(2*k + 1)
		term = term * (float64(4*order) - float64(odd*odd)) / (float64(8*(k+1)) * x)
	}
	p, q := sums[0]-sums[2], sums[1]-sums[3]
	sin, cos := sincos(x - float64((order+0.5)*(math.Pi/2)))
	scale := math.Sqrt(x * (math.Pi / 2))
	return (float64(p*cos) - float64(q*sin)) / scale, (float64(p*sin) + float64(q*cos)) / scale
}

// besselDownwards returns J of the given order by Miller's recurrence, and Y0
// and Y1 by Neumann's series over the values of J that it passes.
func besselDownwards(order int, x float64) (j, y0, y1 float64) {
	var above, total float64
	current := 1.0
	for n := 2*max(order, int(x)) + 30; n > 0; n-- {
		if n == order {
			j = current
		}
		half := float64(n / 2)
		signed := current
		if n/2%2 == 1 {
			signed = -current
		}
		if n%2 == 0 {
			total += current + current
			y0 -= 2 * signed / half
		} else if n > 1 {
			y1 -= signed * float64(n) / (half * (half + 1))
		}
		current, above = float64(float64(2*n)/x*current)-above, current
		// Only ratios matter, so scale everything down before it overflows.
		if size := math.Abs(current); size > 1e100 {
			for _, value := range [...]*float64{&current, &above, &total, &j, &y0, &y1} {
				*value /= size
			}
		}
	}
	if order == 0 {
		j = current
	}
	total += current
	logarithm := log(x/2) + eulerGamma
	y0 += float64(logarithm * current)
	y1 += float64((logarithm-1)*above) - current/x
	return j / total, y0 / total * (2 / math.Pi), y1 / total * (2 / math.Pi)
}
