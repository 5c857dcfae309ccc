package imagefile

import "image"

// levels is the range that luma and chroma span. Package image assumes JPEG's
// for both formats, which would leave a WebP washed out.
type levels struct {
	black        int32
	luma, chroma float64 // the steps from black to white, and across the chroma
}

var (
	fullLevels  = levels{0, 255, 255}
	videoLevels = levels{16, 219, 224}
)

// yCbCrReader converts by BT.601. It interpolates chroma of half resolution, as
// libjpeg and libwebp do, so that coloured edges are not blocky.
func yCbCrReader(src *image.YCbCr, l levels) func(dst []byte, y int) {
	stepX, stepY := chromaStep(src.SubsampleRatio)
	width, height := (src.Rect.Dx()+stepX-1)/stepX, (src.Rect.Dy()+stepY-1)/stepY
	// The factors have 16 bits of fraction; 4 of those for chroma are in its samples.
	scale := func(f float64) int32 { return int32(f*255/l.chroma*4096 + 0.5) }
	gain := int32(255/l.luma*65536 + 0.5)
	redCr, greenCb, greenCr, blueCb := scale(1.402), scale(0.344136), scale(0.714136), scale(1.772)
	narrowRow := make([]int32, width+2)
	cb, cr := make([]int32, width*stepX), make([]int32, width*stepX)
	return func(dst []byte, y int) {
		near, far := y/stepY, y/stepY
		if stepY == 2 {
			far = min(max(near+2*(y&1)-1, 0), height-1)
		}
		widen(cb, narrowRow, src.Cb[near*src.CStride:][:width], src.Cb[far*src.CStride:][:width])
		widen(cr, narrowRow, src.Cr[near*src.CStride:][:width], src.Cr[far*src.CStride:][:width])
		for x, luma := range src.Y[y*src.YStride:][:len(dst)/4] {
			v, b, r := (int32(luma)-l.black)*gain+1<<15, cb[x], cr[x]
			*(*[4]byte)(dst[4*x:]) = [4]byte{clamp(v + redCr*r), clamp(v - greenCb*b - greenCr*r), clamp(v + blueCb*b), 255}
		}
	}
}

// widen fills dst with 16 times the signed chroma between two rows.
func widen(dst, scratch []int32, near, far []byte) {
	n := len(near)
	for i, c := range near {
		scratch[i+1] = 3*int32(c) + int32(far[i]) - 4*128
	}
	if len(dst) != 2*n {
		step := len(dst) / n
		for i, c := range scratch[1 : n+1] {
			for j := range step {
				dst[i*step+j] = 4 * c
			}
		}
		return
	}
	scratch[0], scratch[n+1] = scratch[1], scratch[n]
	for i := range n {
		dst[2*i] = 3*scratch[i+1] + scratch[i]
		dst[2*i+1] = 3*scratch[i+1] + scratch[i+2]
	}
}

func clamp(fixed int32) byte { return byte(min(max(fixed>>16, 0), 255)) }

func chromaStep(ratio image.YCbCrSubsampleRatio) (x, y int) {
	switch ratio {
	case image.YCbCrSubsampleRatio422:
		return 2, 1
	case image.YCbCrSubsampleRatio420:
		return 2, 2
	case image.YCbCrSubsampleRatio440:
		return 1, 2
	case image.YCbCrSubsampleRatio411:
		return 4, 1
	case image.YCbCrSubsampleRatio410:
		return 4, 2
	}
	return 1, 1
}
