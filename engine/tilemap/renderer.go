package tilemap

import (
	"cmp"
	"log/slog"
	"math"
	"slices"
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
	missing map[string]bool // the layers that have been logged
	hidden  []*tiled.Layer  // in which nothing is drawn

	m       *assets.TileMap // the version of the map that tables and objects were made for
	tables  []*tileTable    // one for each grid
	objects map[*tiled.Layer]*objectIndex

	rows  []tiled.Row
	batch batch
}

// NewRenderer returns a renderer for a map in manager, for a game that draws it itself. Once
// the map is unloaded it draws nothing. For a map that changes in play, see [Install].
func NewRenderer(manager *assets.Manager, id assets.ID[assets.TileMap]) *Renderer {
	return &Renderer{manager: manager, id: id, missing: map[string]bool{}}
}

// Draw draws the visible layers, with animated tiles as they are after elapsed.
// Of objects it draws tiles and text; the other shapes are only markers.
func (r *Renderer) Draw(canvas Canvas, elapsed time.Duration) {
	if r.refresh() {
		r.drawLayers(canvas, r.m.Layers, elapsed)
	}
}

// DrawLayer is [Renderer.Draw] for one layer or group, named as for
// [tiled.Map.Layer].
func (r *Renderer) DrawLayer(canvas Canvas, name string, elapsed time.Duration) {
	if !r.refresh() {
		return
	}
	if layer := r.m.Layer(name); layer != nil {
		r.drawLayers(canvas, withMembers(r.m.Layers, layer), elapsed)
	} else if !r.missing[name] {
		r.missing[name] = true
		cmp.Or(r.Log, slog.Default()).Warn("the map has no such layer", "map", assets.NameOf(r.manager, r.id), "layer", name)
	}
}

// withMembers returns the part of a map's layers that is one of them and, if it is a group, its members.
func withMembers(layers []*tiled.Layer, first *tiled.Layer) []*tiled.Layer {
	layers = layers[slices.Index(layers, first):]
	count := 1
	for count < len(layers) && layers[count].In(first) {
		count++
	}
	return layers[:count]
}

// refresh catches up with a reload, and reports whether there is a map.
func (r *Renderer) refresh() bool {
	m, ok := assets.Get(r.manager, r.id)
	if m != r.m {
		r.use(m)
	}
	return ok
}

// use makes m, which may be nil, the map to draw.
func (r *Renderer) use(m *assets.TileMap) {
	r.m = m
	r.tables = nil
	r.objects = map[*tiled.Layer]*objectIndex{}
}

func (r *Renderer) tableFor(grid tiled.Grid) *tileTable {
	for _, table := range r.tables {
		if table.grid == grid {
			return table
		}
	}
	table := new(newTileTable(r.m, grid))
	r.tables = append(r.tables, table)
	return table
}

// layerView is a layer as it is seen in this frame.
type layerView struct {
	*tiled.Layer
	table  *tileTable
	origin geom.Vec  // of the layer, in the world
	area   geom.Rect // that can be seen, in the layer's pixels
	color  runtime.Color
	tint   runtime.Tint // the same
}

// drawLayers draws those of some of the map's layers that are visible.
func (r *Renderer) drawLayers(canvas Canvas, layers []*tiled.Layer, elapsed time.Duration) {
	r.batch.canvas = canvas
	area := canvas.VisibleArea()
	for _, l := range layers {
		if !l.Visible || l.Opacity == 0 || l.Kind == tiled.GroupLayer || slices.ContainsFunc(r.hidden, l.In) {
			continue
		}
		origin := r.Position.Add(l.Offset)
		if !r.NoParallax {
			origin = origin.Add(parallaxShift(r.m, l, area.Center().Sub(r.Position)))
		}
		origin = snap(origin)
		table := r.tableFor(l.Grid)
		table.animate(elapsed)
		color := runtime.Color(l.Tint).Fade(l.Opacity)
		r.drawLayer(layerView{l, table, origin, area.Move(origin.Scale(-1)), color, color.Tint()})
	}
	r.batch.finish()
	r.batch.canvas = nil
}

// collect is drawLayers that adds the tiles to a list. It draws any text at once.
func (r *Renderer) collect(list *tileList, canvas Canvas, layers []*tiled.Layer, elapsed time.Duration) {
	r.batch.list = list
	r.drawLayers(canvas, layers, elapsed)
	r.batch.list = nil
}

// parallaxShift returns how far a layer moves when the view is centred on a pixel of the map.
func parallaxShift(m *assets.TileMap, l *tiled.Layer, center geom.Vec) geom.Vec {
	return center.Sub(m.ParallaxOrigin).Mul(geom.V(1, 1).Sub(l.Parallax))
}

// snap rounds to 64ths of a pixel. With so few fractional bits sums are exact, so neighbours share their edges.
func snap(p geom.Vec) geom.Vec { return p.Scale(64).Round().Scale(1.0 / 64) }

func (r *Renderer) drawLayer(v layerView) {
	switch v.Blend {
	case "add":
		r.batch.setBlend(runtime.BlendAdd)
	case "multiply":
		r.batch.setBlend(runtime.BlendMultiply)
	default:
		r.batch.setBlend(runtime.BlendAlpha)
	}
	switch v.Kind {
	case tiled.TileLayer:
		r.drawCells(v)
	case tiled.ObjectLayer:
		r.drawObjects(v)
	case tiled.ImageLayer:
		r.drawImage(v)
	}
}

// maxRepeats bounds the copies of an image along each axis.
const maxRepeats = 1 << 10

func (r *Renderer) drawImage(v layerView) {
	sprite := r.m.LayerSprite(v.Layer)
	if sprite == 0 {
		return
	}
	r.batch.setFoot(-math.MaxFloat32)
	size := r.batch.canvas.SpriteBounds(sprite).Size()
	copies := tiled.Grid{Width: int(size.X), Height: int(size.Y)}.CellsIn(v.area)
	if !v.RepeatX {
		copies.Min.X, copies.Max.X = 0, 1
	}
	if !v.RepeatY {
		copies.Min.Y, copies.Max.Y = 0, 1
	}
	for y := range min(copies.Dy(), maxRepeats) {
		for x := range min(copies.Dx(), maxRepeats) {
			center := v.origin.Add(geom.V(float32(copies.Min.X+x)+0.5, float32(copies.Min.Y+y)+0.5).Mul(size))
			*r.batch.add(sprite, v.tint) = geom.AtPoint(center)
		}
	}
}
