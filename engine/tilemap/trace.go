package tilemap

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	// traceMargin is how far outside a patch the surface is followed, to learn how its edges go on, in pixels.
	traceMargin = 2
	// hair is how far to either side of an edge the tracer looks for solid, in pixels.
	hair = 1.0 / 32
)

// tracer finds the outline of the union of some solids. It cuts each side where
// other solids meet it, and keeps the stretches that face open space. So there
// is no edge between two tiles, and nothing to catch on.
type tracer struct {
	solids []solid
	// index holds the solids while sides are cut, and then the edges while they are linked.
	index collide.Index
	edges []tracedEdge
	near  []int32
	cuts  []geom.Vec
}

type tracedEdge struct {
	collide.Edge
	direction geom.Vec
	// inPatch is false for one in the margin. merged means that another has been lengthened to take its place.
	inPatch, merged bool
}

// trace returns the surface within a square.
func (t *tracer) trace(square geom.Rect) []collide.Edge {
	t.edges = t.edges[:0]
	for i := range t.solids {
		t.index.Set(int32(i), t.solids[i].bounds.Move(t.solids[i].origin), 1, 0)
	}
	t.index.Truncate(len(t.solids))
	for i := range t.solids {
		for side := range t.solids[i].sides() {
			if t.solids[i].covered>>side&1 == 0 {
				t.traceSide(int32(i), side, square)
			}
		}
	}
	t.indexEdges()
	t.merge()
	t.indexEdges()
	var edges []collide.Edge
	for i := range t.edges {
		if e := &t.edges[i]; e.inPatch {
			e.Before, e.After = t.onward(e, true), t.onward(e, false)
			edges = append(edges, e.Edge)
		}
	}
	return edges
}

func boundsOf(from, to geom.Vec) geom.Rect {
	return geom.Rect{Min: from, Max: from}.Union(geom.Rect{Min: to, Max: to})
}

func (t *tracer) traceSide(owner int32, side int, square geom.Rect) {
	s, area := &t.solids[owner], square.Grow(traceMargin)
	from, to := s.side(side)
	direction := to.Sub(from).Unit()
	bounds := boundsOf(from, to).Grow(2 * hair).Intersect(area)
	if bounds.Empty() || from == to || s.oneWay && direction.X < 0.1 {
		return
	}
	t.near = t.index.AppendNear(t.near[:0], bounds, geom.Vec{}, 1)
	t.cuts = append(t.cuts[:0], from, to)
	t.cutAtBorders(from, to, square)
	t.cutAtBorders(from, to, area)
	for _, other := range t.near {
		if other != owner && !t.solids[other].oneWay {
			t.cutAt(&t.solids[other], from, to)
		}
	}
	slices.SortStableFunc(t.cuts, func(p, q geom.Vec) int { return cmp.Compare(p.Sub(from).Dot(direction), q.Sub(from).Dot(direction)) })
	t.cuts = slices.Compact(t.cuts)
	out := direction.Perp().Scale(-hair)
	for i, end := range t.cuts[1:] {
		middle := t.cuts[i].Lerp(end, 0.5)
		// A stretch that an earlier solid has too is left to that one.
		hidden := slices.ContainsFunc(t.near, func(other int32) bool {
			return other != owner && t.solids[other].holds(middle.Add(out)) || other < owner && t.solids[other].holds(middle.Sub(out))
		})
		if !hidden && area.Contains(middle) {
			e := collide.Edge{From: t.cuts[i], To: end, OneWay: s.oneWay}
			t.edges = append(t.edges, tracedEdge{Edge: e, direction: direction, inPatch: square.Contains(middle)})
		}
	}
}

// cutAtBorders adds the points at which a side crosses the lines that bound r. Neighbouring patches get the very same points.
func (t *tracer) cutAtBorders(from, to geom.Vec, r geom.Rect) {
	for _, border := range [...]geom.Vec{r.Min, r.Max} {
		if f := (border.X - from.X) / (to.X - from.X); f > 0 && f < 1 {
			t.cuts = append(t.cuts, geom.V(border.X, geom.Lerp(from.Y, to.Y, f)))
		}
		if f := (border.Y - from.Y) / (to.Y - from.Y); f > 0 && f < 1 {
			t.cuts = append(t.cuts, geom.V(geom.Lerp(from.X, to.X, f), border.Y))
		}
	}
}

// cutAt adds the points at which another solid's sides cross a side, or end on it.
func (t *tracer) cutAt(other *solid, from, to geom.Vec) {
	direction, length := to.Sub(from).Unit(), to.Sub(from).Len()
	for side := range other.sides() {
		p, q := other.side(side)
		asideP, asideQ := direction.Cross(p.Sub(from)), direction.Cross(q.Sub(from))
		switch {
		case geom.Abs(asideP) < hair:
		case asideP > 0 != (asideQ > 0) && geom.Abs(asideQ) >= hair:
			p = p.Lerp(q, asideP/(asideP-asideQ))
		default:
			continue
		}
		if along := direction.Dot(p.Sub(from)); along > 0 && along < length {
			t.cuts = append(t.cuts, p)
		}
	}
}

func (t *tracer) indexEdges() {
	for i := range t.edges {
		t.index.Set(int32(i), boundsOf(t.edges[i].From, t.edges[i].To), 1, 0)
	}
	t.index.Truncate(len(t.edges))
}

// edgesNear sets near to the edges that may have an end within a flaw's length of p.
func (t *tracer) edgesNear(p geom.Vec) {
	t.near = t.index.AppendNear(t.near[:0], boundsOf(p, p).Grow(collide.MinEdge), geom.Vec{}, 1)
}

// merge makes one edge of each straight run, such as the tops of a row of tiles.
func (t *tracer) merge() {
	for i := range t.edges {
		e := &t.edges[i]
		for !e.merged {
			t.edgesNear(e.To)
			next := slices.IndexFunc(t.near, func(j int32) bool {
				f := &t.edges[j]
				straight := f.direction.Sub(e.direction).Len() < 1e-5
				return f != e && !f.merged && f.From == e.To && straight && f.OneWay == e.OneWay && f.inPatch == e.inPatch
			})
			if next < 0 {
				break
			}
			f := &t.edges[t.near[next]]
			e.To = f.To
			f.merged = true
		}
	}
	t.edges = slices.DeleteFunc(t.edges, func(e tracedEdge) bool { return e.merged })
}

// onward returns the direction in which the surface goes on from the end of e,
// or backwards from its start. Of several ways it takes the one that bends most
// towards open space. It steps over flaws.
func (t *tracer) onward(e *tracedEdge, backwards bool) (way geom.Vec) {
	end, heading := e.To, e.direction
	if backwards {
		end, heading = e.From, heading.Scale(-1)
	}
	out, best := e.direction.Perp().Scale(-1), float32(-geom.Turn)
	t.edgesNear(end)
	for _, j := range t.near {
		f := &t.edges[j]
		start, direction := f.From, f.direction
		if backwards {
			start, direction = f.To, direction.Scale(-1)
		}
		if f == e || f.IsFlaw() || f.OneWay && !e.OneWay || start.Sub(end).Len() >= collide.MinEdge {
			continue
		}
		bend := geom.Atan2(direction.Dot(out), direction.Dot(heading))
		if direction.Dot(heading) < -0.9999 {
			bend = -geom.Turn / 2 // round the tip of a line, and back along its other side
		}
		if bend > best {
			way, best = direction, bend
		}
	}
	return way
}
