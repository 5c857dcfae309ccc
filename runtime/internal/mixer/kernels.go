package mixer

const (
	unitStep = 1 << 32
	// maxWindow is the most frames that a block reads, with the spline's neighbours.
	maxWindow = blockFrames*maxPitch + 4

	splineBits = 10
)

// A spline holds the Catmull-Rom weights of four frames in a row, for each
// position between the middle two.
type spline [1 << splineBits][4]float32

func (s *spline) fill() {
	for i := range s {
		t := (float32(i) + 0.5) / float32(len(s))
		s[i] = [4]float32{((2-t)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((4-3*t)*t + 1) * t / 2, (t - 1) * t * t / 2}
	}
}

// A slope is a pair of gains and what each gains a frame.
type slope struct{ left, right, leftStep, rightStep float32 }

// add sums a block of v, whose gains go in a straight line between two values.
func (m *Mixer) add(v *voice, from, to [2]float32) {
	g := slope{from[0], from[1], (to[0] - from[0]) / blockFrames, (to[1] - from[1]) / blockFrames}
	mono := v.clip.Channels == 1
	if v.step == unitStep && v.fraction == 0 {
		src := m.window(v, v.frame, blockFrames)
		if mono {
			v.output.sum.addMono((*[blockFrames]float32)(src), g)
		} else {
			v.output.sum.addStereo((*block)(src), g)
		}
		return
	}
	position := uint64(v.fraction)
	count := int((position+v.step*(blockFrames-1))>>32) + 4
	src := m.window(v, v.frame-1, count)
	if mono {
		v.output.sum.addPitchedMono(src, position, v.step, &m.spline, g)
	} else {
		v.output.sum.addPitchedStereo(src, position, v.step, &m.spline, g)
	}
}

func (b *block) addMono(src *[blockFrames]float32, g slope) {
	for i, x := range src {
		b[2*i] += x * g.left
		b[2*i+1] += x * g.right
		g.left, g.right = g.left+g.leftStep, g.right+g.rightStep
	}
}

func (b *block) addStereo(src *block, g slope) {
	for i := 0; i < len(b); i += 2 {
		b[i] += src[i] * g.left
		b[i+1] += src[i+1] * g.right
		g.left, g.right = g.left+g.leftStep, g.right+g.rightStep
	}
}

func (b *block) addPitchedMono(src []float32, position, step uint64, s *spline, g slope) {
	for i := 0; i < len(b); i += 2 {
		at := int(position >> 32)
		x, w := src[at:at+4:at+4], &s[uint32(position)>>(32-splineBits)]
		y := x[0]*w[0] + x[1]*w[1] + (x[2]*w[2] + x[3]*w[3])
		b[i] += y * g.left
		b[i+1] += y * g.right
		g.left, g.right = g.left+g.leftStep, g.right+g.rightStep
		position += step
	}
}

func (b *block) addPitchedStereo(src []float32, position, step uint64, s *spline, g slope) {
	for i := 0; i < len(b); i += 2 {
		at := 2 * int(position>>32)
		x, w := src[at:at+8:at+8], &s[uint32(position)>>(32-splineBits)]
		w0, w1, w2, w3 := w[0], w[1], w[2], w[3]
		b[i] += (x[0]*w0 + x[2]*w1 + (x[4]*w2 + x[6]*w3)) * g.left
		b[i+1] += (x[1]*w0 + x[3]*w1 + (x[5]*w2 + x[7]*w3)) * g.right
		g.left, g.right = g.left+g.leftStep, g.right+g.rightStep
		position += step
	}
}
