package bc

// shapeSums estimates how well each shape would serve a block, without fitting lines.
type shapeSums struct {
	// rows[y][mask] sums the pixels of row y that are in mask.
	rows  [4][16]moments
	alpha bool
}

// moments are the sums of channels and of their products, three to a word.
type moments struct{ sums, squares, products, withAlpha, alpha uint64 }

const (
	momentBits = 21
	momentMask = 1<<momentBits - 1
)

func thirds(v uint64) (a, b, c int64) {
	return int64(v & momentMask), int64(v >> momentBits & momentMask), int64(v >> (2 * momentBits))
}

func (s *shapeSums) load(pixels *[16]pixel, alpha bool) {
	s.alpha = alpha
	join := func(a, b, c uint64) uint64 { return a | b<<momentBits | c<<(2*momentBits) }
	for i, p := range pixels {
		r, g, b, a := uint64(p[0]), uint64(p[1]), uint64(p[2]), uint64(p[3])
		sums, squares, products := join(r, g, b), join(r*r, g*g, b*b), join(r*g, r*b, g*b)
		withAlpha, alpha := sums*a, join(a, a*a, 1)
		row, bit := &s.rows[i/4], 1<<(i%4)
		for mask := range bit {
			from, to := &row[mask&15], &row[(mask|bit)&15]
			to.sums = from.sums + sums
			to.squares = from.squares + squares
			to.products = from.products + products
			to.withAlpha = from.withAlpha + withAlpha
			to.alpha = from.alpha + alpha
		}
	}
}

// estimate returns about the squared error of a line through the pixels in mask,
// in two parts: their distance from it, and their spread along it, of which a
// share is lost between the stops.
func (s *shapeSums) estimate(mask uint16) (across, along int64) {
	w, x, y, z := &s.rows[0][mask&15], &s.rows[1][mask>>4&15], &s.rows[2][mask>>8&15], &s.rows[3][mask>>12]
	r, g, b := thirds(w.sums + x.sums + y.sums + z.sums)
	rr, gg, bb := thirds(w.squares + x.squares + y.squares + z.squares)
	rg, rb, gb := thirds(w.products + x.products + y.products + z.products)
	a, aa, n := thirds(w.alpha + x.alpha + y.alpha + z.alpha)
	rr = rr*n - r*r
	gg = gg*n - g*g
	bb = bb*n - b*b
	rg = rg*n - r*g
	rb = rb*n - r*b
	gb = gb*n - g*b
	// The minors of the covariance sum to the products of pairs of its eigenvalues.
	// Where one eigenvalue is most of the trace, dividing by that leaves the others.
	trace, minors := rr+gg+bb, rr*(gg+bb)+gg*bb-rg*rg-rb*rb-gb*gb
	if s.alpha {
		ra, ga, ba := thirds(w.withAlpha + x.withAlpha + y.withAlpha + z.withAlpha)
		aa = aa*n - a*a
		ra = ra*n - r*a
		ga = ga*n - g*a
		ba = ba*n - b*a
		minors = minors + aa*trace - ra*ra - ga*ga - ba*ba
		trace += aa
	}
	scale := 16 / float32(n*trace+1)
	return int64(float32(minors) * scale), int64(float32(trace*trace) * scale)
}

// A ranking lists shapes from the likeliest, each in the low 6 bits of its estimate.
type ranking [4]int64

func (r *ranking) add(estimate int64, shape int) {
	v := estimate<<6 | int64(shape)
	for i := 0; i < len(r) && v < r[len(r)-1]; i++ {
		r[i], v = min(r[i], v), max(r[i], v)
	}
}

func (r *ranking) shape(i int) int { return int(r[i] & 63) }

// rank orders the shapes of a number of subsets, for lines of eight stops and of four.
// Only the first 16 shapes of three subsets can have eight.
func (s *shapeSums) rank(subsets int) (eight, four ranking) {
	const worst = 1 << 62
	eight = ranking{worst, worst, worst, worst}
	four = eight
	for i := range shapes[subsets-1] {
		var across, along int64
		for _, mask := range shapes[subsets-1][i].masks[:subsets] {
			a, b := s.estimate(mask)
			across += a
			along += b
		}
		if subsets == 2 || i < 16 {
			eight.add(across+along>>7, i)
		}
		four.add(across+along>>4, i)
	}
	return eight, four
}
