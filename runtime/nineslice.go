package runtime

import (
	"image"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/sheet"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// NineSlice is a picture that covers an area of any size. Its corners keep their size,
// its edges stretch one way, and its middle stretches both ways.
type NineSlice struct {
	Sprite SpriteID
	// Source, if not zero, is the part of the sprite to use.
	Source Region
	// These are the widths of the borders that do not stretch, in the sprite's pixels.
	Left, Top, Right, Bottom uint16
	// Scale enlarges the borders. 0 means 1.
	Scale float32
	Tint  Tint
}

// NineSliceOf returns the Aseprite slice of that name, in the first frame that has it.
// A slice that has no centre stretches as a whole.
func NineSliceOf(from *assets.Sheet, name string) (NineSlice, bool) {
	index := slices.IndexFunc(from.Slices, func(s sheet.Slice) bool { return s.Name == name })
	if index < 0 {
		return NineSlice{}, false
	}
	for _, key := range from.Slices[index].Keys {
		if key.Frame >= len(from.Frames) {
			break
		}
		bounds := key.Bounds.Intersect(image.Rectangle{Max: from.Frames[key.Frame].Size})
		if bounds.Empty() {
			continue
		}
		center := key.Center.Intersect(bounds)
		if center.Empty() {
			center = bounds
		}
		return NineSlice{
			Sprite: from.Sprites[key.Frame],
			Source: Region{uint16(bounds.Min.X), uint16(bounds.Min.Y), uint16(bounds.Dx()), uint16(bounds.Dy())},
			Left:   uint16(center.Min.X - bounds.Min.X),
			Top:    uint16(center.Min.Y - bounds.Min.Y),
			Right:  uint16(bounds.Max.X - center.Max.X),
			Bottom: uint16(bounds.Max.Y - center.Max.Y),
		}, true
	}
	return NineSlice{}, false
}

// sliceAxis is the four cuts of a nine-slice along one axis, in the sprite and where it is drawn.
type sliceAxis struct{ source, target [4]float32 }

func newSliceAxis(length float32, near, far uint16, scale, from, to float32) sliceAxis {
	first := min(float32(near), length)
	last := min(float32(far), length-first)
	// Borders that do not fit shrink together, and so do those that leave no middle to stretch.
	if borders := first + last; borders*scale > to-from || borders == length {
		scale = (to - from) / borders
	}
	return sliceAxis{
		source: [...]float32{0, first, length - last, length},
		target: [...]float32{from, from + first*scale, to - last*scale, to},
	}
}

func (g *graphics) DrawNineSlice(slice NineSlice, area geom.Rect) {
	whole := *g.recordToDraw(slice.Sprite)
	if area.Empty() || !area.Overlaps(g.visible) || slice.Source.Width != 0 && !whole.crop(slice.Source) {
		return
	}
	if slice.Scale <= 0 {
		slice.Scale = 1
	}
	x := newSliceAxis(whole.frame.X, slice.Left, slice.Right, slice.Scale, area.Min.X, area.Max.X)
	y := newSliceAxis(whole.frame.Y, slice.Top, slice.Bottom, slice.Scale, area.Min.Y, area.Max.Y)
	// Cuts that lie between pixels leave no seam, whatever the zoom.
	grid := g.pixelGrid()
	for i := range x.target {
		corner := grid.snap(geom.V(x.target[i], y.target[i]))
		x.target[i] = corner.X
		y.target[i] = corner.Y
	}
	if whole.isPlain() {
		g.drawPlainSlices(&whole, &x, &y, slice.Tint)
		return
	}
	for row := range 3 {
		for column := range 3 {
			from := sliceCell(&x.source, &y.source, column, row)
			to := sliceCell(&x.target, &y.target, column, row)
			if from.Empty() || to.Empty() {
				continue
			}
			size := from.Size()
			look := Look{
				Source: Region{uint16(from.Min.X), uint16(from.Min.Y), uint16(size.X), uint16(size.Y)},
				Origin: whole.origin.Scale(-1),
				Tint:   slice.Tint,
			}
			g.drawRecord(whole, &look, &geom.Transform{Position: to.Min, Scale: geom.V(to.Size().X/size.X, to.Size().Y/size.Y)})
		}
	}
}

// isPlain reports whether each pixel of the frame is one texel, stored upright.
func (r *spriteRecord) isPlain() bool {
	return !r.rotated && r.size == r.frame && geom.FromPoint(r.region.Rectangle().Size()) == r.size
}

func (g *graphics) drawPlainSlices(whole *spriteRecord, x, y *sliceAxis, tint Tint) {
	for row := range 3 {
		var region driver.Region
		region.Y0 = whole.region.Y0 + uint16(y.source[row])
		region.Y1 = whole.region.Y0 + uint16(y.source[row+1])
		for column := range 3 {
			region.X0 = whole.region.X0 + uint16(x.source[column])
			region.X1 = whole.region.X0 + uint16(x.source[column+1])
			to := sliceCell(&x.target, &y.target, column, row)
			if !to.Empty() && region.X0 < region.X1 && region.Y0 < region.Y1 {
				g.addQuad(whole.surface, &driver.Quad{Position: to.Min, Size: to.Size(), Region: region, Color: tint.packed()})
			}
		}
	}
}

func sliceCell(x, y *[4]float32, column, row int) geom.Rect {
	return geom.Rect{Min: geom.V(x[column], y[row]), Max: geom.V(x[column+1], y[row+1])}
}
