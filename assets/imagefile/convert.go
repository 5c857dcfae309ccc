package imagefile

import (
	"image"
	"image/draw"
)

func toNRGBA(src image.Image, canvas image.Rectangle) *image.NRGBA {
	dst := image.NewNRGBA(canvas)
	draw.Draw(dst, canvas, src, image.Point{}, draw.Src)
	return dst
}
