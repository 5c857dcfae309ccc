package light

import (
	"image"

	"github.com/sortie/sortie/geom"
)

const (
	// beamSize is the side, in pixels, of the picture of a beam, which has a black rim of one pixel.
	beamSize   = 192
	beamRadius = beamSize/2 - 1
	// spreadSteps is how many widths of cone there are, which bounds the number of pictures.
	spreadSteps  = 120
	penumbraSize = 128
)

// beam identifies the picture of a light: white where it is brightest, and facing right.
type beam struct {
	falloff Falloff
	// spread is the width of a cone, in steps. It is 0 for a light that shines all round.
	spread uint8
}

func beamOf(l *Light) beam {
	b := beam{falloff: min(l.Falloff, Flat)}
	if l.Kind == KindCone && l.Spread < geom.Turn {
		b.spread = uint8(max(geom.Round(l.Spread/geom.Turn*spreadSteps), 1))
	}
	return b
}

// at returns the brightness at a point, which is measured in radii from the light.
func (b beam) at(p geom.Vec) float32 {
	brightness := b.falloff.at(p.Len())
	if b.spread == 0 || brightness == 0 {
		return brightness
	}
	const softShare, widestFade = 0.6, 0.35
	half := float32(b.spread) / spreadSteps * geom.Turn / 2
	return brightness * smoothstep((half-geom.Abs(p.Angle()))/min(softShare*half, widestFade))
}

func (b beam) picture() image.Image {
	img := image.NewGray(image.Rect(0, 0, beamSize, beamSize))
	for i := range img.Pix {
		p := geom.V(float32(i%beamSize)+0.5, float32(i/beamSize)+0.5).Sub(geom.V(beamSize/2, beamSize/2))
		img.Pix[i] = uint8(255*b.at(p.Scale(1.0/beamRadius)) + 0.5)
	}
	return img
}

// penumbraPicture returns the picture that shadows are textured with.
func penumbraPicture() image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, penumbraSize, penumbraSize))
	for y := range penumbraSize {
		for x := range penumbraSize {
			img.Pix[img.PixOffset(x, y)+3] = uint8(255*smoothstep(1-float32(x)/(float32(y)+0.5)) + 0.5)
		}
	}
	return img
}
