package igxi

import (
	"math"
	"sync"

	"github.com/sortie/sortie/igxi/internal/blocks"
)

// A lightVolume is a level in the form in which texels can be averaged: linear
// light, multiplied by alpha. Products are rounded by conversions, which keeps
// the compiler from fusing them with sums on some machines and not on others.
type lightVolume struct {
	shape  raster // the size and depth; it has pixels only in the level that filtering starts from
	texels []light
	data   bool // the channels are averaged as they are stored
}

type light struct{ r, g, b, a float32 }

func (l light) plus(v light, weight float32) light {
	return light{l.r + float32(v.r*weight), l.g + float32(v.g*weight), l.b + float32(v.b*weight), l.a + float32(v.a*weight)}
}

// hiddenWeight is the weight of a clear texel's colour. It is too small to tint
// a visible neighbour, yet lets a clear area keep its colour, where 0 would
// leave black for a GPU to blend into the edges.
const hiddenWeight = 1.0 / (1 << 40)

func srgbToLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func linearToSRGB(v float64) float64 {
	if v <= 0.04045/12.92 {
		return v * 12.92
	}
	return float64(1.055*math.Pow(v, 1/2.4)) - 0.055
}

// linearOf[channelBytes] maps each stored value to linear light.
var linearOf = [...]func() []float32{1: linearTable(255), 2: linearTable(65535)}

func linearTable(top int) func() []float32 {
	return sync.OnceValue(func() []float32 {
		table := make([]float32, top+1)
		for i := range table {
			table[i] = float32(srgbToLinear(float64(i) / float64(top)))
		}
		return table
	})
}

// byteOfLinear maps linear light, in 65535ths, to the nearest 8-bit sRGB value.
var byteOfLinear = sync.OnceValue(func() *[1 << 16]uint8 {
	var table [1 << 16]uint8
	for v := range 255 {
		from := int(math.Ceil(srgbToLinear((float64(v)+0.5)/255) * 65535))
		table[from] = 1
	}
	for i := range len(table) - 1 {
		table[i+1] += table[i]
	}
	return &table
})

func newLightVolume(r raster, data bool) *lightVolume { return &lightVolume{shape: r, data: data} }

// row returns a row, counting through all slices. The first level is converted
// a row at a time, into spare, as the whole would be four times its size.
func (v *lightVolume) row(y int, spare []light) []light {
	r := &v.shape
	if r.pix == nil {
		return v.texels[y*r.width:][:r.width]
	}
	linear, scale := linearOf[r.channelBytes](), 1/float32(r.top())
	convert := func(red, green, blue, coverage int) light {
		alpha := float32(float32(coverage) * scale)
		if v.data {
			return light{float32(red) * scale, float32(green) * scale, float32(blue) * scale, alpha}
		}
		weight := alpha + hiddenWeight
		return light{linear[red] * weight, linear[green] * weight, linear[blue] * weight, alpha}
	}
	at := y * r.width * 4
	if r.channelBytes == 1 {
		for x := range spare {
			p := (*[4]byte)(r.pix[at+4*x:])
			spare[x] = convert(int(p[0]), int(p[1]), int(p[2]), int(p[3]))
		}
		return spare
	}
	for x := range spare {
		spare[x] = convert(r.channel(at+4*x), r.channel(at+4*x+1), r.channel(at+4*x+2), r.channel(at+4*x+3))
	}
	return spare
}

// A tap is the texels of a level that one texel of the next covers, and by how much.
type tap struct {
	first, count int
	weights      [3]float32
}

// taps divides n texels evenly among half as many, rounding up. With an odd n
// each covers parts of two or three, so that the level is not shifted or cropped.
func taps(n int) []tap {
	all := make([]tap, (n+1)/2)
	from, to := int64(n), int64(len(all))
	for i := range all {
		start, end := int64(i)*from, int64(i+1)*from // in units of 1/to of a texel
		t := &all[i]
		t.first = int(start / to)
		for at := start / to * to; at < end; at += to {
			t.weights[t.count] = float32(min(at+to, end)-max(at, start)) / float32(from)
			t.count++
		}
	}
	return all
}

// halve returns the next level.
func (v *lightVolume) halve() *lightVolume {
	xs, ys, zs := taps(v.shape.width), taps(v.shape.height), taps(v.shape.length)
	next := &lightVolume{
		shape:  raster{width: len(xs), height: len(ys), length: len(zs), channelBytes: v.shape.channelBytes},
		texels: make([]light, len(xs)*len(ys)*len(zs)),
		data:   v.data,
	}
	blocks.Rows(len(ys)*len(zs), func() func(int) {
		spare := make([]light, v.shape.width)
		return func(row int) {
			y, z, dst := &ys[row%len(ys)], &zs[row/len(ys)], next.row(row, nil)
			for k, depthWeight := range z.weights[:z.count] {
				for j, rowWeight := range y.weights[:y.count] {
					addRow(dst, v.row((z.first+k)*v.shape.height+y.first+j, spare), xs, depthWeight*rowWeight)
				}
			}
		}
	})
	return next
}

func addRow(dst, src []light, xs []tap, weight float32) {
	for x := range xs {
		t, sum := &xs[x], dst[x]
		for i, w := range t.weights[:t.count] {
			sum = sum.plus(src[t.first+i], w*weight)
		}
		dst[x] = sum
	}
}

// raster returns a filtered level as stored values.
func (v *lightVolume) raster() raster {
	r := v.shape
	r.pix = make([]byte, len(v.texels)*4*r.channelBytes)
	top, bytes := float32(r.top()), byteOfLinear()
	round := func(v, top float32) uint16 { return uint16(min(float32(v*top), top) + 0.5) }
	blocks.Rows(r.height*r.length, func() func(int) {
		return func(y int) {
			dst := r.pix[y*r.width*4*r.channelBytes:]
			for _, l := range v.row(y, nil) {
				scale := 1 / (l.a + hiddenWeight)
				for c, value := range [...]float32{l.r, l.g, l.b, l.a} {
					var stored uint16
					switch {
					case v.data || c == 3:
						stored = round(value, top)
					case r.channelBytes == 1:
						stored = uint16(bytes[round(value*scale, 65535)])
					default:
						stored = round(float32(linearToSRGB(float64(value*scale))), top)
					}
					dst = putChannel(dst, stored, r.channelBytes)
				}
			}
		}
	})
	return r
}
