package runtime

import (
	"image"
	"math"
	"math/bits"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
	"github.com/sortie/sortie/runtime/driver"
)

const (
	// minRuns is the fewest runs in a frame that are worth regrouping.
	minRuns = 16
	// A run of more than maxShapes pays for its own draw call. It is taken to cover its whole clip.
	maxShapes = 48
	// lookBack is how many of the latest groups a run may join.
	lookBack = 256
	// gridSide is the number of cells along the longer side of a target, at most.
	gridSide = 64
)

// regrouper saves the draw calls of a frame that keeps switching between a few
// settings. A run joins an earlier one with the same settings if it overlaps
// nothing that was drawn between them, so the picture stays the same.
type regrouper struct {
	// top holds, for each cell of the target, the last group that draws in it.
	top [gridSide][gridSide]int32
	// A group is a chain of runs, linked through next. marks holds a hash of each one's settings.
	groups []group
	marks  []uint32
	next   []int32
	cells  []cellRange
	merged []driver.Run
}

type group struct{ first, last int32 }

// cellRange includes both its ends.
type cellRange struct{ x0, y0, x1, y1 uint8 }

// regroup rewrites the runs of f, which have all ended. It adds copies of the shapes that it moves.
func (r *regrouper) regroup(f *driver.Frame) {
	if len(f.Runs) < minRuns {
		return
	}
	kept := f.Runs[:0]
	for rest := f.Runs; len(rest) > 0; {
		// No texture but the target changes within a pass.
		n, extent := passLength(rest), 0
		for i := range n {
			extent = max(extent, rest[i].Clip.Max.X, rest[i].Clip.Max.Y)
		}
		if n == 1 {
			kept = append(kept, rest[0])
		} else {
			r.assign(f, rest[:n], 1/float32(int(1)<<bits.Len(uint(extent-1)/gridSide)))
			kept = append(kept, r.merge(f, rest[:n])...)
		}
		rest = rest[n:]
	}
	f.Runs = kept
}

// assign puts each run in the earliest group that can take it. Scale is the cells in a pixel.
func (r *regrouper) assign(f *driver.Frame, runs []driver.Run, scale float32) {
	clear(r.top[:])
	r.groups = r.groups[:0]
	r.marks = r.marks[:0]
	r.next = resize.Scratch(r.next, len(runs))
	for i := range runs {
		run := &runs[i]
		at, mark := len(r.groups), uint32(0)
		if r.cover(f, run, scale) {
			mark = markOf(run)
			at = r.find(runs, run, mark)
		}
		if at == len(r.groups) {
			r.groups = append(r.groups, group{first: int32(i)})
			r.marks = append(r.marks, mark)
		} else {
			r.next[r.groups[at].last] = int32(i)
		}
		r.groups[at].last = int32(i)
		r.next[i] = -1
		for _, c := range r.cells {
			for y := c.y0; y <= c.y1; y++ {
				for x := c.x0; x <= c.x1; x++ {
					r.top[y%gridSide][x%gridSide] = int32(at)
				}
			}
		}
	}
}

// find returns the first group with run's settings that nothing in r.cells comes after, or the number of groups.
func (r *regrouper) find(runs []driver.Run, run *driver.Run, mark uint32) int {
	lowest := int32(max(len(r.groups)-lookBack, 0))
	for _, c := range r.cells {
		for y := c.y0; y <= c.y1; y++ {
			for x := c.x0; x <= c.x1; x++ {
				lowest = max(lowest, r.top[y%gridSide][x%gridSide])
			}
		}
	}
	for at := int(lowest); at < len(r.marks); at++ {
		if r.marks[at] == mark && sameSettings(&runs[r.groups[at].first], run) {
			return at
		}
	}
	return len(r.groups)
}

// markOf is never 0, the mark of a group that takes no more runs.
func markOf(run *driver.Run) uint32 {
	mark := uint32(run.Kind) | uint32(run.Blend)<<2 | uint32(run.Filter)<<4 | uint32(run.Shader)<<5
	for _, v := range [...]uint32{
		uint32(run.Source), uint32(run.Layer), uint32(run.Region.X0)<<16 | uint32(run.Region.Y0), uint32(run.Uniforms.Start + run.Inputs.Start),
		uint32(run.Clip.Min.X<<16 | run.Clip.Min.Y), math.Float32bits(run.View.Origin.X), math.Float32bits(run.View.Origin.Y + run.View.X.X),
	} {
		mark = bits.RotateLeft32(mark, 13)*0x9e3779b1 + v
	}
	return mark<<1 | 1
}

// cover sets r.cells to where run may draw, and reports whether it is one that can share a group.
func (r *regrouper) cover(f *driver.Frame, run *driver.Run, scale float32) bool {
	r.cells = r.cells[:0]
	clip := geom.FromRectangle(image.Rectangle{Min: run.Clip.Min, Max: run.Clip.Max.Sub(image.Pt(1, 1))})
	// Bounds that are not numbers give the whole clip.
	add := func(bounds geom.Rect) {
		lower := func(v, lo, hi float32) uint8 {
			if v > lo {
				lo = min(v, hi)
			}
			return uint8(lo * scale)
		}
		upper := func(v, lo, hi float32) uint8 {
			if v < hi {
				hi = max(v, lo)
			}
			return uint8(hi * scale)
		}
		r.cells = append(r.cells, cellRange{
			lower(bounds.Min.X, clip.Min.X, clip.Max.X), lower(bounds.Min.Y, clip.Min.Y, clip.Max.Y),
			upper(bounds.Max.X, clip.Min.X, clip.Max.X), upper(bounds.Max.Y, clip.Min.Y, clip.Max.Y),
		})
	}
	switch items := run.Items.End - run.Items.Start; {
	case run.Kind == driver.Quads && items <= maxShapes:
		for i := run.Items.Start; i < run.Items.End; i++ {
			add(inView(&run.View, quadBounds(&f.Quads[i])))
		}
	case run.Kind == driver.Triangles && run.Vertices.End-run.Vertices.Start <= 4*maxShapes:
		vertices := driver.Of(f.Vertices, run.Vertices)
		low, high := vertices[0].Position, vertices[0].Position
		for _, v := range vertices {
			low = geom.V(min(low.X, v.Position.X), min(low.Y, v.Position.Y))
			high = geom.V(max(high.X, v.Position.X), max(high.Y, v.Position.Y))
		}
		add(inView(&run.View, geom.Rect{Min: low, Max: high}))
	default:
		add(clip)
		return false
	}
	return true
}

func inView(view *geom.Matrix, bounds geom.Rect) geom.Rect {
	if *view == geom.Identity() {
		return bounds
	}
	return view.ApplyRect(bounds)
}

// merge returns a run for each group.
func (r *regrouper) merge(f *driver.Frame, runs []driver.Run) []driver.Run {
	r.merged = r.merged[:0]
	for _, g := range r.groups {
		r.merged = append(r.merged, runs[g.first])
		if g.first == g.last {
			continue
		}
		merged := &r.merged[len(r.merged)-1]
		merged.Items.Start = itemCount(f, merged.Kind)
		merged.Vertices.Start = len(f.Vertices)
		for i := g.first; i >= 0; i = r.next[i] {
			shift := uint32(len(f.Vertices) - merged.Vertices.Start)
			repeatShapes(f, merged.Kind, runs[i].Items, runs[i].Vertices, shift)
		}
		merged.Items.End = itemCount(f, merged.Kind)
		merged.Vertices.End = len(f.Vertices)
	}
	return r.merged
}
