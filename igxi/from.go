package igxi

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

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
	dst := image.NewNRGBA(bounds)
	// Package draw is far quicker, but premultiplies on the way, and so would round translucent colours.
	if o, ok := src.(interface{ Opaque() bool }); ok && o.Opaque() {
		draw.Draw((*image.RGBA)(dst), bounds, src, bounds.Min, draw.Src)
		return FromNRGBA(dst)
	}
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
