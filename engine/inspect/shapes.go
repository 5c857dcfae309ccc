package inspect

import (
	"iter"
	"math/bits"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The most shapes, joints and cells of terrain that are drawn in a frame.
const (
	maxShapes = 10_000
	maxCells  = 1 << 17
)

// layerColors gives a shape the colour of its lowest layer. The first is also the terrain's.
var layerColors = [...]uint32{0x5fd68b, 0xff6fb5, 0xffa24d, 0x5ee0ff, 0xc79bff, 0xf4f47a}

type pen struct {
	thickness float32
	color     runtime.Color
}

type shapeQueries struct {
	colliders *ecs.Query2[geom.Transform, collide.Collider]
	bodies    *ecs.Query3[geom.Transform, physics.Body, physics.Compound]
	joints    *ecs.Query1[physics.Joint]
}

func newShapeQueries(w *ecs.World) shapeQueries {
	return shapeQueries{
		colliders: ecs.NewQuery2[geom.Transform, collide.Collider](w),
		bodies:    ecs.NewQuery3[geom.Transform, physics.Body, physics.Compound](w, ecs.Optional[physics.Compound]()),
		joints:    ecs.NewQuery1[physics.Joint](w),
	}
}

// placedShape is a collider, or a fixture of a body, in the world.
type placedShape struct {
	entity ecs.Entity
	shape  collide.Shape
	at     geom.Vec
	layer  collide.Layers
	// turns means that it turns with its entity, and faint that it is asleep or a sensor.
	turns, faint bool
}

func (q *shapeQueries) placedShapes() iter.Seq[placedShape] {
	return func(yield func(placedShape) bool) {
		for e, row := range q.colliders.All() {
			transform, c := row.Get()
			shape, at := c.Placed(*transform)
			if !yield(placedShape{entity: e, shape: shape, at: at, layer: c.Layer, turns: c.Turns}) {
				return
			}
		}
		for e, row := range q.bodies.All() {
			transform, body, compound := row.Get()
			for f := range body.Fixtures(compound) {
				shape, at := f.Placed(*transform)
				if !yield(placedShape{entity: e, shape: shape, at: at, layer: max(f.Layer, 1), turns: true, faint: body.Asleep || f.Sensor}) {
					return
				}
			}
		}
	}
}

// outline draws round a shape that is at a position.
func (in *Inspector) outline(shape collide.Shape, at geom.Vec, toWindow geom.Matrix, p pen) {
	perQuarter := int(min(geom.Sqrt(max(shape.Radius*toWindow.X.Len(), 0)), 12))
	var piece collide.Convex
	for i := range shape.Pieces() {
		piece.Set(&shape, i, at, geom.V(1, 0))
		for from, to := range piece.Lines(perQuarter) {
			in.rt.DrawLine(toWindow.Apply(from), toWindow.Apply(to), p.thickness, p.color)
		}
	}
}

func (in *Inspector) drawShapes() {
	toWindow, visible := in.toWindow(), in.toWorld().ApplyRect(in.picture())
	thickness := 2 * in.ui.Theme.Border
	if terrain := in.terrain(); terrain != nil {
		in.drawTerrain(terrain, visible, toWindow, pen{thickness, runtime.RGB(layerColors[0])})
	}
	drawn := 0
	for placed := range in.stage.placedShapes() {
		if !placed.shape.Bounds(placed.at).Grow(1).Overlaps(visible) {
			continue
		}
		drawn++
		if drawn > maxShapes {
			in.notice.show("Only the first 10,000 shapes are drawn", false)
			break
		}
		p := pen{thickness, runtime.RGB(0xffffff)}
		if placed.layer != 0 {
			p.color = runtime.RGB(layerColors[bits.TrailingZeros32(uint32(placed.layer))%len(layerColors)])
		}
		if placed.faint {
			p.color = p.color.Fade(0.5)
		}
		in.outline(placed.shape, placed.at, toWindow, p)
		if s := placed.shape; placed.turns && s == collide.Circle(s.Radius).Rotated(s.Angle) {
			// A spoke shows how a disc turns.
			in.rt.DrawLine(toWindow.Apply(placed.at), toWindow.Apply(placed.at.Add(geom.Polar(s.Radius, s.Angle))), p.thickness, p.color)
		}
	}
	in.drawJoints(visible, toWindow, pen{thickness, runtime.RGB(0xffffff)})
}

func (in *Inspector) terrain() collide.Terrain {
	if in.options.Terrain != nil {
		return in.options.Terrain()
	}
	if system := physics.SystemOf(in.world); system != nil {
		return system.Terrain
	}
	return nil
}

// drawTerrain draws the terrain's surface. One-way platforms are fainter.
func (in *Inspector) drawTerrain(terrain collide.Terrain, visible geom.Rect, toWindow geom.Matrix, p pen) {
	size := terrain.CellSize()
	if !(visible.Size().X/size.X*visible.Size().Y/size.Y <= maxCells) {
		return
	}
	for edge := range collide.Edges(terrain, visible) {
		color := p.color
		if edge.OneWay {
			color = color.Fade(0.5)
		}
		in.rt.DrawLine(toWindow.Apply(edge.From), toWindow.Apply(edge.To), p.thickness, color)
	}
}

// drawJoints draws each joint's anchors, a line between them, and fainter lines from them to their bodies.
func (in *Inspector) drawJoints(visible geom.Rect, toWindow geom.Matrix, p pen) {
	drawn := 0
	for e, row := range in.stage.joints.All() {
		j := row.Get()
		if !j.B.IsZero() {
			e = j.B
		}
		bodyA, anchorA := in.anchor(j.A, j.AnchorA)
		bodyB, anchorB := in.anchor(e, j.AnchorB)
		if !j.Attached && j.Kind != physics.DistanceJoint && j.Kind != physics.RopeJoint && j.Kind != physics.DragJoint {
			anchorA = anchorB // It has yet to be worked out.
		}
		if j.A.IsZero() {
			bodyA = anchorA
		}
		if drawn == maxShapes || !geom.Around(anchorA, geom.V(1, 1)).Union(geom.Around(anchorB, geom.V(1, 1))).Overlaps(visible) {
			continue
		}
		drawn++
		in.rt.DrawLine(toWindow.Apply(anchorA), toWindow.Apply(anchorB), p.thickness, p.color)
		for _, end := range [...][2]geom.Vec{{bodyA, anchorA}, {bodyB, anchorB}} {
			in.rt.DrawLine(toWindow.Apply(end[0]), toWindow.Apply(end[1]), p.thickness, p.color.Fade(0.35))
			in.rt.FillCircle(toWindow.Apply(end[1]), 1.5*p.thickness, p.color)
		}
	}
}

// anchor returns where a body and a point of it are. Without a body the point is one of the world.
func (in *Inspector) anchor(body ecs.Entity, local geom.Vec) (position, point geom.Vec) {
	at := ecs.Get[geom.Transform](in.world, body)
	if at == nil {
		return local, local
	}
	return at.Position, at.Position.Add(local.Rotate(at.Rotation))
}
