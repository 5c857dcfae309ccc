package art

import (
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// The views of the rooms and of the village, whose ground is drawn half as high as it is wide.
var (
	roomCamera    = sculpt.Camera{Pitch: 0.62}
	villageCamera = sculpt.Camera{Yaw: math.Pi / 4, Pitch: math.Pi / 6}
)

// xyz is short for a point of a model.
func xyz(x, y, z float64) sculpt.Vec { return sculpt.V(x, y, z) }

// The functions that follow give the textures of models.

func brighter(steps int) sculpt.Texture { return func(sculpt.Vec) int { return steps } }

// coursed is stones or tiles in staggered rows. along gives the distance along a row.
func coursed(length, height float64, along func(p sculpt.Vec) float64) sculpt.Texture {
	return func(p sculpt.Vec) int {
		row := floor(p.Z / height)
		place := along(p)/length + float64(row)/2
		switch tone := (px.Noise{Seed: 4}).Cell(floor(place), row); {
		case p.Z-float64(row)*height < 1.1 || (place-math.Floor(place))*length < 1.2:
			return -1
		case tone > 0.75:
			return 1
		}
		return 0
	}
}

// alongWalls measures along any wall that is square to the axes.
func alongWalls(p sculpt.Vec) float64 { return p.X + p.Y + 0.3 }

// around measures round the Z axis, at a radius.
func around(radius float64) func(p sculpt.Vec) float64 {
	return func(p sculpt.Vec) float64 { return radius * math.Atan2(p.X, p.Y) }
}

// striped has a dark line at each interval, as between planks.
func striped(interval float64, along func(p sculpt.Vec) float64) sculpt.Texture {
	return func(p sculpt.Vec) int {
		if place := along(p) / interval; (place-math.Floor(place))*interval < 1.1 {
			return -1
		}
		return 0
	}
}

// mottled has lighter and darker spots of about a size.
func mottled(size, strength float64) sculpt.Texture {
	return func(p sculpt.Vec) int {
		return round(strength * (px.Noise{Seed: 8}.Smooth((p.X-p.Y)/size/1.4, (p.Z-0.4*(p.X+p.Y))/size*1.3) - 0.5))
	}
}
