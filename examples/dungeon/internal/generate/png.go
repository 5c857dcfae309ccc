package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// addLitPicture adds a picture, whose name has no extension yet, and its normal map unless it is flat.
func (f files) addLitPicture(name string, picture *px.Canvas) error {
	if !picture.Flat() {
		if err := f.addPNG(name+"_n.png", picture.NormalMap()); err != nil {
			return err
		}
	}
	return f.addPNG(name+".png", picture.Image())
}

func (f files) addPNG(name string, picture *image.NRGBA) error {
	var encoded bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&encoded, indexed(picture)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	f[name] = encoded.Bytes()
	return nil
}

// indexed returns a picture with a palette, which makes a smaller file, or the same picture if it has over 256 colours.
func indexed(picture *image.NRGBA) image.Image {
	out := image.NewPaletted(picture.Rect, nil)
	indexes := map[color.NRGBA]int{}
	for i := range out.Pix {
		c := picture.NRGBAAt(i%out.Stride, i/out.Stride)
		index, known := indexes[c]
		if !known {
			index = len(out.Palette)
			indexes[c] = index
			out.Palette = append(out.Palette, c)
		}
		if index > 255 {
			return picture
		}
		out.Pix[i] = uint8(index)
	}
	return out
}
