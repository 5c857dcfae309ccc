package tilemap

import (
	"cmp"
	"image"
	"log/slog"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Canvas is the part of a runtime that a map is drawn with.
type Canvas interface {
	VisibleArea() geom.Rect
	SpriteBounds(sprite runtime.SpriteID) geom.Rect
	DrawSprites(looks []runtime.Look, at []geom.Transform)
	DrawText(text string, at geom.Vec, style runtime.TextStyle)
	MeasureText(text string, style runtime.TextStyle) geom.Vec
	SetBlend(blend runtime.Blend)
	PushState()
	PopState()
}

// batchSize is how many sprites go to the canvas at once. They stay in the processor's cache.
const batchSize = 256

// Renderer draws the part of one map that the camera sees, at a cost that does
// not depend on the size of the map.
type Renderer struct {
	// Position is where the map's pixel (0, 0) lies in the world.
	Position geom.Vec
	// NoParallax draws all layers where they were placed, whatever the view.
	NoParallax bool
	// Log is told once of each layer that the map lacks. The default is [slog.Default].
	Log *slog.Logger

	manager *assets.Manager
	id      assets.ID[assets.TileMap]
	m       *assets.TileMap // the version of the map that tiles and objects were made for
	tiles   tileTable
	objects map[*tiled.Layer]*objectIndex
	missing map[string]bool // the layers that have been logged

	canvas Canvas
	count  int
	looks  [batchSize]runtime.Look
	places [batchSize]geom.Transform
}

// NewRenderer returns a renderer for a map in manager. Once the map is unloaded it draws nothing.
func NewRenderer(manager *assets.Manager, id assets.ID[assets.TileMap]) *Renderer {
	return &Renderer{manager: manager, id: id, missing: map[string]bool{}}
}

// Draw draws the visible layers, with animated tiles as they are after elapsed.
// Of objects it draws tiles and text; the other shapes are only markers.
func (r *Renderer) Draw(canvas Canvas, elapsed time.Duration) {
	if r.refresh() {
		r.draw(canvas, nil, elapsed)
	}
}

// DrawLayer is [Renderer.Draw] for one layer or group, named as for
// [tiled.Map.Layer].
func (r *Renderer) DrawLayer(canvas Canvas, name string, elapsed time.Duration) {
	if !r.refresh() {
		return
	}
	if layer := r.m.Layer(name); layer != nil {
		r.draw(canvas, layer, elapsed)
	} else if !r.missing[name] {
		r.missing[name] = true
		cmp.Or(r.Log, slog.Default()).Warn("the map has no such layer", "map", assets.NameOf(r.manager, r.id), "layer", name)
	}
}

// refresh catches up with a reload, and reports whether there is a map.
func (r *Renderer) refresh() bool {
	m, ok := assets.Get(r.manager, r.id)
	if !ok {
		r.m = nil
		r.tiles = tileTable{}
		r.objects = nil
	} else if m != r.m {
		r.m = m
		r.tiles = newTileTable(m)
		r.objects = map[*tiled.Layer]*objectIndex{}
	}
	return ok
}

// layerView is a layer as it is seen in this frame.
type layerView struct {
	*tiled.Layer
	origin geom.Vec  // of the layer, in the world
	area   geom.Rect // that can be seen, in the layer's pixels
	color  runtime.Color
}

func (r *Renderer) draw(canvas Canvas, only *tiled.Layer, elapsed time.Duration) {
	r.canvas = canvas
	r.tiles.animate(elapsed)
	area := canvas.VisibleArea()
	for _, l := range r.m.Layers {
		if !l.Visible || l.Opacity == 0 || only != nil && !l.In(only) {
			continue
		}
		origin := r.Position.Add(l.Offset)
		if !r.NoParallax {
			origin = origin.Add(parallaxShift(r.m, l, area.Center().Sub(r.Position)))
		}
		origin = snap(origin)
		r.drawLayer(layerView{l, origin, area.Move(origin.Scale(-1)), runtime.Color(l.Tint).Fade(l.Opacity)})
	}
	r.canvas = nil
}

// parallaxShift returns how far a layer moves when the view is centred on a pixel of the map.
func parallaxShift(m *assets.TileMap, l *tiled.Layer, center geom.Vec) geom.Vec {
	return center.Sub(m.ParallaxOrigin).Mul(geom.V(1, 1).Sub(l.Parallax))
}

// snap rounds to 64ths of a pixel. With so few fractional bits sums are exact, so neighbours share their edges.
func snap(p geom.Vec) geom.Vec { return p.Scale(64).Round().Scale(1.0 / 64) }

func (r *Renderer) drawLayer(v layerView) {
	if v.Blend == "add" || v.Blend == "multiply" {
		r.canvas.PushState()
		defer r.canvas.PopState()
		if v.Blend == "add" {
			r.canvas.SetBlend(runtime.BlendAdd)
		} else {
			r.canvas.SetBlend(runtime.BlendMultiply)
		}
	}
	switch v.Kind {
	case tiled.TileLayer:
		r.drawCells(v)
	case tiled.ObjectLayer:
		r.drawObjects(v)
	case tiled.ImageLayer:
		r.drawImage(v)
	}
	r.flush()
}

// add queues a sprite, and returns its place for the caller to fill in.
func (r *Renderer) add(sprite runtime.SpriteID, tint runtime.Tint) *geom.Transform {
	if r.count == batchSize {
		r.flush()
	}
	i := r.count
	r.count++
	look := &r.looks[i]
	look.Sprite, look.Tint = sprite, tint
	look.Centered = true
	return &r.places[i]
}

func (r *Renderer) flush() {
	if r.count > 0 {
		r.canvas.DrawSprites(r.looks[:r.count], r.places[:r.count])
		r.count = 0
	}
}

// cellOf returns the cell of a grid that holds p. Far-off points, and those
// that are not numbers, give a cell outside any map.
func cellOf(p, size geom.Vec) image.Point {
	axis := func(v float32) int {
		const far = 1 << 28
		if !(v > -far) {
			return -far
		}
		return int(geom.Floor(min(v, far)))
	}
	return image.Pt(axis(p.X/size.X), axis(p.Y/size.Y))
}

// cellsOf returns the cells of a grid that area reaches into.
func cellsOf(area geom.Rect, size geom.Vec) image.Rectangle {
	return image.Rectangle{Min: cellOf(area.Min, size), Max: cellOf(area.Max.Scale(-1), size).Mul(-1)}
}

func (r *Renderer) drawCells(v layerView) {
	size, reach := r.m.CellSize(), r.tiles.reach
	cells := cellsOf(geom.Rect{Min: v.area.Min.Sub(reach.Max).Add(size), Max: v.area.Max.Sub(reach.Min)}, size).Intersect(v.Bounds)
	// Rows are drawn whole, across chunks, so that tiles larger than a cell overlap as in Tiled.
	left, right, top := cells.Min.X, cells.Max.X, cells.Min.Y
	dx, dy := 1, 1
	if r.m.Leftwards {
		left, right = right-1, left-1
		dx = -1
	}
	if r.m.Upwards {
		top = cells.Max.Y - 1
		dy = -1
	}
	const last = tiled.ChunkSize - 1
	tint, tiles := v.color.Tint(), r.tiles.tiles
	for row := range cells.Dy() {
		y := top + row*dy
		cornerY := v.origin.Y + float32(y)*size.Y
		for x := left; x != right; {
			end := min(x|last+1, right)
			if dx < 0 {
				end = max(x&^last-1, right)
			}
			chunk := v.Chunk(x, y)
			for ; chunk != nil && x != end; x += dx {
				g := chunk[y&last][x&last]
				if g.Number() >= len(tiles) || tiles[g.Number()].shown == 0 {
					continue
				}
				t := &tiles[g.Number()]
				at := r.add(t.shown, tint)
				at.Position = geom.V(v.origin.X+float32(x)*size.X+t.center.X, cornerY+t.center.Y)
				at.Scale, at.Rotation = t.scale, 0
				if g != tiled.GID(g.Number()) {
					flip(at, g, t.box)
				}
			}
			x = end
		}
	}
}

// maxRepeats bounds the copies of an image along each axis.
const maxRepeats = 1 << 10

func (r *Renderer) drawImage(v layerView) {
	sprite := r.m.LayerSprite(v.Layer)
	if sprite == 0 {
		return
	}
	size := r.canvas.SpriteBounds(sprite).Size()
	copies := cellsOf(v.area, size)
	if !v.RepeatX {
		copies.Min.X, copies.Max.X = 0, 1
	}
	if !v.RepeatY {
		copies.Min.Y, copies.Max.Y = 0, 1
	}
	for y := range min(copies.Dy(), maxRepeats) {
		for x := range min(copies.Dx(), maxRepeats) {
			center := v.origin.Add(geom.V(float32(copies.Min.X+x)+0.5, float32(copies.Min.Y+y)+0.5).Mul(size))
			*r.add(sprite, v.color.Tint()) = geom.AtPoint(center)
		}
	}
}
