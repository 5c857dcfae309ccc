package astc

// texelFloats holds a number for each texel or grid point; see texelBytes.
type texelFloats [256]float32

// A resampler fits fewer grid points to a row or column of texels. The format's
// bilinear infill is separable but for rounding, so a grid is fitted side by side.
type resampler struct {
	fit []float32 // points x texels: least-squares points from texels
	// loss is the upper triangle of the quadratic form that gives the squared
	// error of that fit. Both are nil if there is a point for each texel.
	loss []float32
}

func newResampler(texels, points int) resampler {
	if texels == points {
		return resampler{}
	}
	var infill [maxSide][maxSide + 1]float32
	for t := range texels {
		at := gridPosition(t, texels, points)
		infill[t][at>>4] = float32(16-at&15) / 16
		infill[t][at>>4+1] = float32(at&15) / 16
	}
	// Gauss-Jordan elimination of the normal equations, which need no pivoting.
	var rows [maxSide][2 * maxSide]float32
	for p := range points {
		for t := range texels {
			rows[p][points+t] = infill[t][p]
			for q := range points {
				rows[p][q] += mul(infill[t][p], infill[t][q])
			}
		}
	}
	for p := range points {
		for q := range points {
			if q != p {
				factor := rows[q][p] / rows[p][p]
				for i := range rows[q] {
					rows[q][i] -= mul(factor, rows[p][i])
				}
			}
		}
	}

	var r resampler
	for p := range points {
		for t := range texels {
			r.fit = append(r.fit, rows[p][points+t]/rows[p][p])
		}
	}
	for t := range texels {
		for u := t; u < texels; u++ {
			var kept float32
			for p := range points {
				kept += mul(infill[t][p], r.fit[p*texels+u])
			}
			if u == t {
				r.loss = append(r.loss, 1-kept)
			} else {
				r.loss = append(r.loss, -2*kept)
			}
		}
	}
	return r
}

func dot(a, b []float32) (sum float32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += mul(x, b[i])
	}
	return sum
}

// apply fits each of the lines of src, and writes the result transposed.
func (r *resampler) apply(dst, src *texelFloats, lines, texels, points int) {
	for line := range lines {
		row := src[line*texels:][:texels]
		for p := range points {
			if r.fit == nil {
				dst[uint8(p*lines+line)] = row[p]
			} else {
				dst[uint8(p*lines+line)] = dot(row, r.fit[p*texels:])
			}
		}
	}
}

// downsample returns the points of g that come closest to the texels' values.
func (e *encoder) downsample(g *grid, values *texelFloats) []float32 {
	if g.full {
		return values[:len(e.texels)]
	}
	e.across[g.width].apply(&e.scratch[0], values, e.height, e.width, g.width)
	e.down[g.height].apply(&e.scratch[1], &e.scratch[0], g.width, e.height, g.height)
	return e.scratch[1][:g.width*g.height]
}

// sideLosses is the squared error that each number of points along one side
// of a grid would cause.
type sideLosses [maxSide + 1]float32

// add measures a field whose lines, of the given length, are the slices across
// that side: columns for the width, rows for the height.
func (s *sideLosses) add(field *texelFloats, lines, length int, resamplers *[maxSide + 1]resampler) {
	var buffer [maxSide * (maxSide + 1) / 2]float32
	products := buffer[:0]
	for t := range lines {
		line := field[t*length:][:length]
		for u := t; u < lines; u++ {
			products = append(products, dot(line, field[u*length:]))
		}
	}
	for points := 2; points < lines; points++ {
		s[points] += dot(products, resamplers[points].loss)
	}
}
