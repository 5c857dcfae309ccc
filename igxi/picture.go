package igxi

import (
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
)

func init() { image.RegisterFormat("igxi", Magic, Decode, DecodeConfig) }

// Decode returns the largest level of the first layer of a file, in its most
// faithful format, as [Image.Picture] does. Package image calls it for IGXI files.
func Decode(r io.Reader) (image.Image, error) {
	img, err := readStream(r, Options{AllFormats: true, MipCount: 1, LayerCount: 1})
	if err != nil {
		return nil, err
	}
	return img.Picture(Finest(img.Formats), 0, 0)
}

// DecodeConfig returns the size and colour model of what [Decode] would return.
func DecodeConfig(r io.Reader) (image.Config, error) {
	info, err := readInfo(r)
	if err != nil {
		return image.Config{}, err
	}
	rows := int64(info.Height) * int64(info.Length)
	if rows > math.MaxInt {
		return image.Config{}, failf(ErrSize, "%d rows are more than this machine can address", rows)
	}
	config := image.Config{ColorModel: color.NRGBAModel, Width: info.Width, Height: int(rows)}
	if Finest(info.Formats).ChannelBytes() > 1 {
		config.ColorModel = color.NRGBA64Model
	}
	return config, nil
}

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

// FromNRGBA returns src as a 2D image in RGBA8 with one level. It shares the
// pixels of src, unless that is a part of a wider image.
func FromNRGBA(src *image.NRGBA) *Image {
	width, height := src.Rect.Dx(), src.Rect.Dy()
	pix := src.Pix
	if src.Stride != width*4 {
		pix = make([]byte, 0, width*height*4)
		for y := range height {
			pix = append(pix, src.Pix[y*src.Stride:][:width*4]...)
		}
	}
	return flatImage(width, height, RGBA8, pix[:width*height*4])
}

// FromImage returns any picture as a 2D image with one level: in RGBA16 if it
// has 16 bits a channel, and otherwise as [FromNRGBA] does.
func FromImage(src image.Image) *Image {
	bounds := src.Bounds()
	switch src := src.(type) {
	case *image.NRGBA:
		return FromNRGBA(src)
	case *image.NRGBA64, *image.RGBA64, *image.Gray16, *image.Alpha16:
		pix := make([]byte, 0, bounds.Dx()*bounds.Dy()*8)
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				c := color.NRGBA64Model.Convert(src.At(x, y)).(color.NRGBA64)
				pix = binary.LittleEndian.AppendUint64(pix, uint64(c.R)|uint64(c.G)<<16|uint64(c.B)<<32|uint64(c.A)<<48)
			}
		}
		return flatImage(bounds.Dx(), bounds.Dy(), RGBA16, pix)
	}
	// Package draw would premultiply on the way, and so round translucent colours.
	dst := image.NewNRGBA(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			dst.Set(x, y, src.At(x, y))
		}
	}
	return FromNRGBA(dst)
}

func flatImage(width, height int, f Format, data []byte) *Image {
	return &Image{
		Header:  Header{Width: width, Height: height, Length: 1, Layers: 1, Mips: 1, Type: Type2D},
		Formats: []Format{f},
		Data:    [][][]byte{{data}},
	}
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
	if int64(width)*int64(height)*int64(length) > MaxTexels {
		return nil, image.Rectangle{}, failf(ErrSize, "%dx%dx%d is more than the %d texels that can be decoded", width, height, length, MaxTexels)
	}
	return data, image.Rect(0, 0, width, height*length), nil
}

// MaxTexels is the most texels in one layer that can become a picture: 16384x16384,
// or on a 32-bit machine 8192x8192. Loading and saving have no such limit.
const MaxTexels = min(1<<28, math.MaxInt>>5+1)
