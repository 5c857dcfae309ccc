package touch

import (
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// roomySide is the shorter side, in the desktop's units, below which the controls shrink so as to fit.
const roomySide = 320

// screen is the measurements of the window, in its pixels.
type screen struct {
	window, safe geom.Rect
	// unit is the pixels in one unit of a control's size or offset.
	unit                float32
	toPixels, toLogical geom.Matrix
}

func (s *screen) measure(rt runtime.Window) {
	s.window = geom.FromRectangle(image.Rectangle{Max: rt.WindowPixels()})
	s.safe = geom.FromRectangle(rt.SafeArea())
	density := s.window.Max.X / float32(max(rt.WindowSize().X, 1))
	room := s.safe.Size()
	s.unit = min(density, min(room.X, room.Y)/roomySide)
	s.toPixels = rt.Viewport()
	s.toLogical, _ = s.toPixels.Invert()
}

// place returns the pixel at an offset from a corner of the safe area.
func (s *screen) place(offset geom.Vec) geom.Vec {
	corner := s.safe.Min
	if offset.X < 0 {
		corner.X = s.safe.Max.X
	}
	if offset.Y < 0 {
		corner.Y = s.safe.Max.Y
	}
	return corner.Add(offset.Scale(s.unit))
}
