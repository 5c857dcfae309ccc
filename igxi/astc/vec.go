package astc

import "math"

// mul is a*b, rounded. The encoder writes every product that may be added to
// something this way: otherwise some processors fuse the two steps, round
// differently and choose other blocks.
func mul(a, b float32) float32 { return float32(a * b) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// clamp limits x. It is faster than min and max, which must also handle NaN.
func clamp(x, lo, hi float32) float32 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

const (
	tiny     = 1e-3 // keeps a divisor from zero
	infinity = math.MaxFloat32 / 1024
)

// A vec is a colour, or a number for each channel.
type vec struct{ r, g, b, a float32 }

func (c rgba) vec() vec { return vec{float32(c.r), float32(c.g), float32(c.b), float32(c.a)} }

func splat(x float32) vec { return vec{x, x, x, x} }

func (v vec) add(u vec) vec       { return vec{v.r + u.r, v.g + u.g, v.b + u.b, v.a + u.a} }
func (v vec) sub(u vec) vec       { return vec{v.r - u.r, v.g - u.g, v.b - u.b, v.a - u.a} }
func (v vec) over(u vec) vec      { return vec{v.r / u.r, v.g / u.g, v.b / u.b, v.a / u.a} }
func (v vec) sum() float32        { return (v.r + v.g) + (v.b + v.a) }
func (v vec) array() [4]float32   { return [4]float32{v.r, v.g, v.b, v.a} }
func (v vec) rgb() vec            { return vec{v.r, v.g, v.b, 0} }
func (v vec) scale(k float32) vec { return v.times(vec{k, k, k, k}) }

func (v vec) times(u vec) vec {
	return vec{float32(v.r * u.r), float32(v.g * u.g), float32(v.b * u.b), float32(v.a * u.a)}
}

func (v vec) dot(u vec) float32 {
	return (float32(v.r*u.r) + float32(v.g*u.g)) + (float32(v.b*u.b) + float32(v.a*u.a))
}

// allChannels and oneChannel are masks to multiply by.
var (
	allChannels = vec{1, 1, 1, 1}
	oneChannel  = [4]vec{{r: 1}, {g: 1}, {b: 1}, {a: 1}}
)

// A scatter is the symmetric matrix of summed products of channels.
type scatter struct {
	squares                vec
	rg, rb, ra, gb, ga, ba float32
}

// plus returns the matrix with the products of v's channels added k times.
func (s *scatter) plus(v vec, k float32) scatter {
	u := v.scale(k)
	return scatter{
		s.squares.add(u.times(v)),
		s.rg + mul(u.r, v.g), s.rb + mul(u.r, v.b), s.ra + mul(u.r, v.a),
		s.gb + mul(u.g, v.b), s.ga + mul(u.g, v.a), s.ba + mul(u.b, v.a),
	}
}

func (s *scatter) minus(t *scatter) scatter {
	return scatter{s.squares.sub(t.squares), s.rg - t.rg, s.rb - t.rb, s.ra - t.ra, s.gb - t.gb, s.ga - t.ga, s.ba - t.ba}
}

func (s *scatter) apply(v vec) vec {
	return vec{
		v.dot(vec{s.squares.r, s.rg, s.rb, s.ra}), v.dot(vec{s.rg, s.squares.g, s.gb, s.ga}),
		v.dot(vec{s.rb, s.gb, s.squares.b, s.ba}), v.dot(vec{s.ra, s.ga, s.ba, s.squares.a}),
	}
}

// principal returns the unit direction, among the masked channels, along which
// colours vary most, and their summed squared distance along it. The direction
// never darkens, as most formats put the darker endpoint first.
func (s *scatter) principal(mask vec, iterations int) (axis vec, spread float32) {
	widest, most := 0, float32(0)
	for c, square := range s.squares.times(mask).array() {
		if square > most {
			widest = c
			most = square
		}
	}
	if most < 0.1 {
		return vec{}, 0
	}
	axis = oneChannel[widest]
	mask = mask.scale(1 / most) // keeps the numbers in range
	for range iterations {
		axis = s.apply(axis).times(mask)
	}
	length := sqrt(axis.dot(axis))
	if axis.r+axis.g+axis.b < 0 {
		length = -length
	}
	axis = axis.scale(1 / length)
	return axis, s.apply(axis).dot(axis)
}

// moments are the sums from which the best line through some texels follows.
type moments struct {
	count    float32
	sum      vec
	products scatter
}

func (m *moments) minus(n *moments) moments {
	return moments{m.count - n.count, m.sum.sub(n.sum), m.products.minus(&n.products)}
}

// scatter returns the products about the mean.
func (m *moments) scatter() scatter { return m.products.plus(m.sum, -1/m.count) }
