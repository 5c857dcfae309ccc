package tiled_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

func anyGrid(t *rapid.T) tiled.Grid {
	g := tiled.Grid{
		Orientation: tiled.Orientation(rapid.IntRange(0, 3).Draw(t, "orientation")),
		Width:       2 * rapid.IntRange(4, 20).Draw(t, "half width"),
		Height:      2 * rapid.IntRange(4, 20).Draw(t, "half height"),
	}
	switch g.Orientation {
	case tiled.Isometric:
		g.Left = float32(rapid.IntRange(0, 99).Draw(t, "left"))
	case tiled.Hexagonal:
		g.Side = rapid.IntRange(1, 6).Draw(t, "side")
	}
	if g.Orientation >= tiled.Staggered {
		g.StaggerX = rapid.Bool().Draw(t, "stagger x")
		g.StaggerEven = rapid.Bool().Draw(t, "stagger even")
	}
	return g
}

func anyCell(t *rapid.T) image.Point {
	return image.Pt(rapid.IntRange(-9, 9).Draw(t, "x"), rapid.IntRange(-9, 9).Draw(t, "y"))
}

func TestEveryPointOfAnOutlineIsInItsCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, cell := anyGrid(t), anyCell(t)
		outline := g.AppendOutline(nil, cell)
		for i, corner := range outline {
			onSide := corner.Lerp(outline[(i+1)%len(outline)], rapid.Float32Range(0, 1).Draw(t, "along"))
			if p := onSide.Lerp(g.Center(cell), 0.01); g.CellAt(p) != cell {
				t.Fatalf("%v is in %v, want %v", p, g.CellAt(p), cell)
			}
		}
	})
}

func TestNeighborsShareASideAndDiagonalsACorner(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, cell := anyGrid(t), anyCell(t)
		outline := g.AppendOutline(nil, cell)
		shared := func(other image.Point) int {
			return len(slices.DeleteFunc(g.AppendOutline(nil, other), func(p geom.Vec) bool { return !slices.Contains(outline, p) }))
		}
		neighbors := g.AppendNeighbors(nil, cell)
		if len(neighbors) != len(outline) || g.FromLattice(g.ToLattice(cell)) != cell {
			t.Fatalf("%v has the neighbours %v, and is %v on the lattice", cell, neighbors, g.ToLattice(cell))
		}
		for _, other := range neighbors {
			if shared(other) != 2 {
				t.Fatalf("%v and its neighbour %v share %d corners", cell, other, shared(other))
			}
		}
		for i, other := range g.AppendDiagonals(nil, cell) {
			if shared(other) != 1 || g.Distance(other, neighbors[i]) != 1 || g.Distance(other, neighbors[(i+1)%4]) != 1 {
				t.Fatalf("%v is not diagonal %d of %v", other, i, cell)
			}
		}
	})
}

func TestDistanceIsThatOfABreadthFirstSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, start := anyGrid(t), anyCell(t)
		steps := map[image.Point]int{start: 0}
		for queue := []image.Point{start}; steps[queue[0]] < 4; queue = queue[1:] {
			for _, next := range g.AppendNeighbors(nil, queue[0]) {
				if _, seen := steps[next]; !seen {
					steps[next] = steps[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		for cell, want := range steps {
			if got := g.Distance(start, cell); got != want {
				t.Fatalf("from %v to %v is %d steps, want %d", start, cell, got, want)
			}
		}
	})
}

func TestRowsHoldEachCellInAnAreaOnceFromTheTopDown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, bounds := anyGrid(t), image.Rectangle{Min: anyCell(t), Max: anyCell(t)}.Canon()
		area := geom.Around(g.Center(anyCell(t)).Add(geom.V(3, 1)), geom.V(float32(rapid.IntRange(1, 200).Draw(t, "width")), 50))
		visits := map[image.Point]int{}
		top := float32(math.Inf(-1))
		for _, row := range g.AppendRows(nil, area, bounds) {
			for i := range row.Count {
				cell := row.First.Add(row.Step.Mul(i))
				if g.Corner(cell).Y < top || !cell.In(bounds) {
					t.Fatalf("%v is out of order, or outside %v", cell, bounds)
				}
				top = g.Corner(cell).Y
				visits[cell]++
			}
		}
		for i := range bounds.Dx() * bounds.Dy() {
			cell := bounds.Min.Add(image.Pt(i%bounds.Dx(), i/bounds.Dx()))
			if geom.Around(g.Center(cell), g.Size()).Overlaps(area) && visits[cell] != 1 {
				t.Fatalf("%v was visited %d times", cell, visits[cell])
			}
			for _, corner := range g.AppendOutline(nil, cell) {
				if !g.Area(bounds).Grow(0.01).Contains(corner) {
					t.Fatalf("%v has a corner at %v, outside %v", cell, corner, g.Area(bounds))
				}
			}
		}
	})
}
