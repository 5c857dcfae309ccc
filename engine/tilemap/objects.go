package tilemap

import (
	"cmp"
	"image"
	"slices"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// objectIndex finds the objects of a layer that can be seen.
type objectIndex struct {
	objects []drawable // in drawing order
	// buckets holds each object under the square that its top left corner is in.
	buckets map[image.Point][]int32
	large   []int32 // the objects that are larger than a bucket
	found   []int32
}

type drawable struct {
	*tiled.Object
	bounds geom.Rect
	// foot is the y at which a tile stands.
	foot float32
}

const bucketSide = 256

var bucketGrid = tiled.Grid{Width: bucketSide, Height: bucketSide}

func newObjectIndex(l *tiled.Layer, tiles []tile) *objectIndex {
	index := &objectIndex{buckets: map[image.Point][]int32{}}
	for i := range l.Objects {
		switch o := &l.Objects[i]; {
		case o.Shape == tiled.TextShape:
			index.objects = append(index.objects, drawable{o, o.Bounds().Grow(o.Text.Size), 0})
		case o.Shape == tiled.TileShape && o.Tile.Number() < len(tiles) && tiles[o.Tile.Number()].shown != 0:
			t := &tiles[o.Tile.Number()]
			_, scale := t.fit(o.Size)
			margin := t.set.Offset.Mul(scale).Len()
			if o.Tile&tiled.FlipDiagonal != 0 {
				margin += geom.Abs(o.Size.X - o.Size.Y)
			}
			index.objects = append(index.objects, drawable{o, o.Bounds().Grow(margin), o.Bounds().Max.Y})
		}
	}
	if l.TopDown {
		slices.SortStableFunc(index.objects, func(a, b drawable) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	}
	for i, o := range index.objects {
		if size := o.bounds.Size(); max(size.X, size.Y) <= bucketSide {
			bucket := bucketGrid.CellAt(o.bounds.Min)
			index.buckets[bucket] = append(index.buckets[bucket], int32(i))
		} else {
			index.large = append(index.large, int32(i))
		}
	}
	return index
}

// within returns the indices, in order, of the objects that reach into area.
func (index *objectIndex) within(area geom.Rect) []int32 {
	index.found = index.found[:0]
	test := func(list ...int32) {
		for _, i := range list {
			if index.objects[i].bounds.Overlaps(area) {
				index.found = append(index.found, i)
			}
		}
	}
	near := bucketGrid.CellsIn(area)
	if int64(near.Dx())*int64(near.Dy()) >= int64(len(index.buckets)) {
		for i := range index.objects {
			test(int32(i))
		}
		return index.found
	}
	test(index.large...)
	for y := near.Min.Y - 1; y < near.Max.Y; y++ {
		for x := near.Min.X - 1; x < near.Max.X; x++ {
			test(index.buckets[image.Pt(x, y)]...)
		}
	}
	slices.Sort(index.found)
	return index.found
}

func (r *Renderer) drawObjects(v layerView) {
	index := r.objects[v.Layer]
	if index == nil {
		index = newObjectIndex(v.Layer, v.table.tiles)
		r.objects[v.Layer] = index
	}
	for _, i := range index.within(v.area) {
		switch o := index.objects[i].Object; {
		case !o.Visible || v.Decorates != nil && isOverChangedCell(o, v.Decorates):
		case o.Shape == tiled.TextShape:
			r.drawText(v, o)
		default:
			t := &v.table.tiles[o.Tile.Number()]
			r.batch.setFoot(v.origin.Y + index.objects[i].foot)
			*r.batch.add(t.shown, v.color.Fade(o.Opacity).Tint()) = t.asObject(o, v.origin)
		}
	}
}

func isOverChangedCell(o *tiled.Object, l *tiled.Layer) bool {
	cell := l.Grid.CellAt(o.Position.Add(o.Size.Scale(0.5)).Sub(l.Offset))
	return l.Differs(cell.X, cell.Y)
}

// drawText draws upright and in the built-in font: Tiled names fonts of the author's own machine.
func (r *Renderer) drawText(v layerView, o *tiled.Object) {
	r.batch.flush()
	t := o.Text
	style := runtime.TextStyle{Size: t.Size, Tint: runtime.Color(t.Color).Fade(v.Opacity * o.Opacity).Tint()}
	if t.Wrap {
		style.Wrap = o.Size.X
	}
	at := v.origin.Add(o.Position)
	switch t.HAlign {
	case "center":
		style.Align = runtime.AlignCenter
		at.X += o.Size.X / 2
	case "right":
		style.Align = runtime.AlignRight
		at.X += o.Size.X
	}
	switch t.VAlign {
	case "center":
		style.Middle = true
		at.Y += o.Size.Y / 2
	case "bottom":
		at.Y += o.Size.Y - r.batch.canvas.MeasureText(t.Text, style).Y
	}
	r.batch.canvas.DrawText(t.Text, at, style)
}
