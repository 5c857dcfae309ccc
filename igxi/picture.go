package igxi

import (
	"image"
	"math"
	"slices"
)

// Finest returns the format that keeps most of a picture: the one with most
// channels, then most bits for each texel, then the first. It panics if there are none.
func Finest(formats []Format) Format {
	rank := func(f Format) int {
		width, height := f.BlockSize()
		n := f.Channels()<<20 + f.BlockBytes()<<12/(width*height)
		if f.Linear() == BC7 { // the same size as BC2 and BC3, and better
			n++
		}
		return n
	}
	return slices.MaxFunc(formats, func(a, b Format) int { return rank(a) - rank(b) })
}

// NRGBA returns one layer of one level with 8 bits a channel, whatever its format.
// For RGBA8 and SRGBA8 it shares the image's bytes. The slices of a volume are
// stacked from top to bottom.
//
// Stored values get no change of colour space. One channel is grey; two are red
// and green. Floats are clamped to 0..1, integers to the range of the result,
// and snorm's -1..1 is spread over that range.
func (img *Image) NRGBA(format Format, mip, layer int) (*image.NRGBA, error) {
	data, bounds, err := img.picture(format, mip, layer)
	if err != nil {
		return nil, err
	}
	if format.Linear() == RGBA8 {
		return &image.NRGBA{Pix: data, Stride: bounds.Dx() * 4, Rect: bounds}, nil
	}
	dst := image.NewNRGBA(bounds)
	if !format.IsCompressed() {
		unpackTexels(dst.Pix, 1, data, format)
		return dst, nil
	}
	width, height, length := img.MipSize(mip)
	size := len(data) / length
	for z := range length {
		slice := &image.NRGBA{Pix: dst.Pix[z*height*dst.Stride:], Stride: dst.Stride, Rect: image.Rect(0, 0, width, height)}
		if err := decodeBlocks(slice, data[z*size:][:size], format); err != nil {
			return nil, err
		}
	}
	return dst, nil
}

// Picture is like [Image.NRGBA], but returns an [*image.NRGBA64] for a format
// with more than 8 bits a channel.
func (img *Image) Picture(format Format, mip, layer int) (image.Image, error) {
	var dst image.Image
	var err error
	if format.ChannelBytes() == 1 {
		dst, err = img.NRGBA(format, mip, layer)
	} else {
		dst, err = img.nrgba64(format, mip, layer)
	}
	if err != nil {
		return nil, err
	}
	return dst, nil
}

func (img *Image) nrgba64(format Format, mip, layer int) (*image.NRGBA64, error) {
	data, bounds, err := img.picture(format, mip, layer)
	if err != nil {
		return nil, err
	}
	dst := image.NewNRGBA64(bounds)
	unpackTexels(dst.Pix, 2, data, format)
	return dst, nil
}

func (img *Image) picture(format Format, mip, layer int) ([]byte, image.Rectangle, error) {
	data, err := img.Layer(format, mip, layer)
	if err != nil {
		return nil, image.Rectangle{}, err
	}
	width, height, length := img.MipSize(mip)
	if int64(width)*int64(height)*int64(length) > maxTexels {
		return nil, image.Rectangle{}, failf(ErrSize, "%dx%dx%d is more than the %d texels that can be decoded", width, height, length, maxTexels)
	}
	return data, image.Rect(0, 0, width, height*length), nil
}

// maxTexels is the most texels in one layer that can become a picture: 16384x16384,
// or on a 32-bit machine 8192x8192. Loading and saving have no such limit.
const maxTexels = min(1<<28, math.MaxInt>>5+1)
