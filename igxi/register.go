package igxi

import (
	"image"
	"image/color"
	"io"
	"math"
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
