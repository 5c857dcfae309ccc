package nav_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/geom"
)

var squares = tiled.Grid{Width: 16, Height: 16}

var shapes = []tiled.Grid{
	squares,
	{Width: 24, Height: 12},
	{Orientation: tiled.Isometric, Width: 32, Height: 16, Left: 320},
	{Orientation: tiled.Staggered, Width: 32, Height: 16},
	{Orientation: tiled.Staggered, Width: 32, Height: 16, StaggerX: true, StaggerEven: true},
	{Orientation: tiled.Hexagonal, Width: 28, Height: 32, Side: 16},
	{Orientation: tiled.Hexagonal, Width: 32, Height: 20, Side: 18, StaggerX: true, StaggerEven: true},
}

func newGrid(t testing.TB, shape tiled.Grid, bounds image.Rectangle) *nav.Grid {
	g, err := nav.NewGrid(shape, bounds)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// drawn returns a grid of squares from rows in which "#" is a wall and a digit is a cost.
func drawn(t testing.TB, rows ...string) *nav.Grid {
	g := newGrid(t, squares, image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, c := range row {
			if c == '#' {
				g.Set(image.Pt(x, y), nav.Blocked)
			} else if c >= '1' && c <= '9' {
				g.Set(image.Pt(x, y), nav.Cost(c-'0'))
			}
		}
	}
	return g
}

func at(x, y int) geom.Vec { return squares.Center(image.Pt(x, y)) }

// trial is a random map, with a slow and separate account of its rules.
type trial struct {
	*nav.Grid
	*rand.Rand
	shape     tiled.Grid
	size      int
	diagonals bool
	walls     float64
	weighted  bool
}

func eachTrial(t *testing.T, count int, test func(*testing.T, *trial)) {
	for seed := range count {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		m := &trial{Rand: r, shape: shapes[seed%len(shapes)], size: 1 + max(r.IntN(6)-3, 0), diagonals: r.IntN(5) > 0, weighted: r.IntN(2) == 0}
		if m.shape.Orientation == tiled.Hexagonal && m.size == 2 {
			m.size = 3
		}
		m.walls = r.Float64() * 0.45 / float64(m.size*m.size)
		m.Grid = newGrid(t, m.shape, image.Rect(0, 0, 1+r.IntN(22), 1+r.IntN(22)).Add(image.Pt(r.IntN(9)-4, r.IntN(9)-4)))
		m.Origin = geom.V(100, -50)
		m.SetDiagonals(m.diagonals)
		m.change(2 * m.Bounds().Dx() * m.Bounds().Dy())
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, m) })
	}
}

func (m *trial) cell() image.Point {
	return m.Bounds().Min.Add(image.Pt(m.IntN(m.Bounds().Dx()), m.IntN(m.Bounds().Dy())))
}

func (m *trial) change(count int) {
	for range count {
		cost := nav.Plain
		if m.Float64() < m.walls {
			cost = nav.Blocked
		} else if m.weighted {
			cost = []nav.Cost{1, 1, 1, 2, 3, 9, 255}[m.IntN(7)]
		}
		m.Set(m.cell(), cost)
	}
}

// costFor returns the cost of the dearest cell that the agent covers, or 0 if it has no room.
func (m *trial) costFor(cell image.Point) (dearest float64) {
	for i := range m.size * m.size {
		covered := m.shape.FromLattice(m.shape.ToLattice(cell).Add(image.Pt(i%m.size-(m.size-1)/2, i/m.size-(m.size-1)/2)))
		if m.shape.Orientation == tiled.Hexagonal && m.shape.Distance(cell, covered) > m.size/2 {
			continue
		}
		if m.Cost(covered) == nav.Blocked {
			return 0
		}
		dearest = max(dearest, float64(m.Cost(covered)))
	}
	return dearest
}

// steps returns the cost of each step that can be taken from a cell.
func (m *trial) steps(cell image.Point) map[image.Point]float64 {
	steps, own := map[image.Point]float64{}, m.costFor(cell)
	neighbors := m.shape.AppendNeighbors(nil, cell)
	for _, next := range neighbors {
		if cost := m.costFor(next); cost > 0 {
			steps[next] = (own + cost) / 2
		}
	}
	for i, next := range m.shape.AppendDiagonals(nil, cell) {
		if cost := m.costFor(next); m.diagonals && cost > 0 && steps[neighbors[i]] > 0 && steps[neighbors[(i+1)%4]] > 0 {
			steps[next] = (own + cost) / 2 * 41 / 29
		}
	}
	return steps
}

// dijkstra returns the cost to each cell that can be reached from any of some.
func (m *trial) dijkstra(sources ...image.Point) map[image.Point]float64 {
	settled, open := map[image.Point]float64{}, map[image.Point]float64{}
	for _, source := range sources {
		if m.costFor(source) > 0 {
			open[source] = 0
		}
	}
	for len(open) > 0 {
		nearest, least := image.Point{}, math.Inf(1)
		for cell, cost := range open {
			if cost < least {
				nearest, least = cell, cost
			}
		}
		delete(open, nearest)
		settled[nearest] = least
		for next, cost := range m.steps(nearest) {
			_, done := settled[next]
			if known, seen := open[next]; !done && (!seen || least+cost < known) {
				open[next] = least + cost
			}
		}
	}
	return settled
}

func near(a float32, b float64) bool { return math.Abs(float64(a)-b) <= 1e-6*b }

func TestPathsAreAsCheapAsDijkstras(t *testing.T) {
	eachTrial(t, 280, func(t *testing.T, m *trial) {
		for range 4 {
			from := m.cell()
			costs := m.dijkstra(from)
			for range 12 {
				to := m.cell()
				path, cost, ok := m.AppendCells([]image.Point{{X: 99}}, from, to, m.size)
				want, reachable := costs[to]
				if ok != reachable || !near(cost, want) || path[0].X != 99 || ok != (len(path) > 1) {
					t.Fatalf("from %v to %v: got %v, %t, %v; want %v, %t", from, to, cost, ok, path, want, reachable)
				}
				walked := 0.0
				for i := 2; i < len(path); i++ {
					step, allowed := m.steps(path[i-1])[path[i]]
					if !allowed {
						t.Fatalf("%v has no step %d", path, i)
					}
					walked += step
				}
				if ok && (path[1] != from || path[len(path)-1] != to || !near(cost, walked)) {
					t.Fatalf("from %v to %v: %v costs %v, not %v", from, to, path, walked, cost)
				}
			}
			m.change(1 + m.IntN(30))
		}
	})
}

// A search finds no path where regions wrongly say that there is one, so this asks the regions alone.
func TestReachableFollowsEveryChange(t *testing.T) {
	eachTrial(t, 70, func(t *testing.T, m *trial) {
		m.size, m.walls = 1, 0.42
		for range 12 {
			from := m.cell()
			m.Set(from, nav.Plain)
			costs := m.dijkstra(from)
			for range 40 {
				to := m.cell()
				if _, want := costs[to]; m.Cost(to) != nav.Blocked && m.Reachable(m.Center(from), m.Center(to), 1) != want {
					t.Fatalf("from %v to %v: want %t", from, to, want)
				}
			}
			m.change(40)
		}
	})
}

func TestFieldsAreRepairedToDijkstrasCosts(t *testing.T) {
	eachTrial(t, 140, func(t *testing.T, m *trial) {
		m.size = 1
		m.walls = m.Float64() * 0.4
		goals, field := []image.Point{m.cell(), m.cell()}, m.NewField(1)
		field.SetGoals(m.Center(goals[0]), m.Center(goals[1]))
		for round := range 6 {
			m.Set(goals[0], nav.Plain)
			m.Set(goals[1], 2)
			costs := m.dijkstra(goals...)
			for i := range m.Bounds().Dx() * m.Bounds().Dy() {
				cell := m.Bounds().Min.Add(image.Pt(i%m.Bounds().Dx(), i/m.Bounds().Dx()))
				want, reachable := costs[cell]
				if got, ok := field.Cost(m.Center(cell)); m.Cost(cell) != nav.Blocked && (ok != reachable || !near(got, want)) {
					t.Fatalf("round %d, %v: got %v, %t; want %v, %t", round, cell, got, ok, want, reachable)
				}
				direction, downhill := field.Direction(m.Center(cell)), want == 0
				for next, step := range m.steps(cell) {
					leads := m.Center(next).Sub(m.Center(cell)).Unit().Dot(direction) > 0.9999
					downhill = downhill || leads && near(float32(want), costs[next]+step)
				}
				if !downhill {
					t.Fatalf("round %d: %v from %v is not the start of a cheapest way", round, direction, cell)
				}
			}
			// The last round makes more changes than a layer remembers.
			m.change([]int{1, 3, 20, 100, 12000, 0}[round])
		}
	})
}

// clearance returns the distance from a point to the nearest blocked cell, by the outlines that Tiled draws.
func (m *trial) clearance(p geom.Vec) float32 {
	least, under := float32(math.MaxFloat32), m.CellAt(p)
	if m.Cost(under) == nav.Blocked {
		return 0
	}
	for i := range 81 {
		cell := under.Add(image.Pt(i%9-4, i/9-4))
		if m.Cost(cell) != nav.Blocked {
			continue
		}
		outline := m.shape.AppendOutline(nil, cell)
		for j, from := range outline {
			side, offset := outline[(j+1)%len(outline)].Sub(from), p.Sub(m.Origin).Sub(from)
			least = min(least, offset.Sub(side.Scale(geom.Clamp(offset.Dot(side)/side.Dot(side), 0, 1))).Len())
		}
	}
	return least
}

func TestSmoothPathsKeepClearOfWallsAndAreNoLonger(t *testing.T) {
	eachTrial(t, 140, func(t *testing.T, m *trial) {
		m.size = 1
		const radius = 5
		for range 6 {
			from, to := m.cell(), m.cell()
			cells, _, want := m.AppendCells(nil, from, to, 1)
			if m.Cost(from) == nav.Blocked || m.Cost(to) == nav.Blocked {
				continue
			}
			path, ok := m.AppendPath([]geom.Vec{m.Center(from)}, m.Center(from), m.Center(to), radius)
			if ok != want || ok && path[len(path)-1] != m.Center(to) {
				t.Fatalf("from %v to %v: got %v, %t", from, to, path, ok)
			}
			var saved float32
			for i := 1; i < len(cells); i++ {
				saved += m.Center(cells[i]).Sub(m.Center(cells[i-1])).Len()
			}
			for i := 1; i < len(path); i++ {
				length := path[i].Sub(path[i-1]).Len()
				saved -= length
				for along := float32(0); along < length; along += 3 {
					if p := path[i-1].Lerp(path[i], along/length); m.clearance(p) < radius*0.97 {
						t.Fatalf("%v passes %v from a wall at %v", path, m.clearance(p), p)
					}
				}
			}
			if saved < -0.01 {
				t.Fatalf("%v is longer than %v by %v", path, cells, -saved)
			}
		}
	})
}

func TestSmoothing(t *testing.T) {
	open := newGrid(t, squares, image.Rect(0, 0, 60, 60))
	if path, _ := open.AppendPath(nil, geom.V(20, 30), geom.V(901, 333), 6); !slices.Equal(path, []geom.Vec{geom.V(901, 333)}) {
		t.Errorf("over open ground: %v", path)
	}
	open.SetDiagonals(false)
	path, _ := open.AppendPath([]geom.Vec{at(1, 1)}, at(1, 1), at(9, 5), 6)
	for i := 1; i < len(path); i++ {
		if step := path[i].Sub(path[i-1]); step.X != 0 && step.Y != 0 {
			t.Errorf("with no diagonals: %v", path)
		}
	}
	mud := drawn(t,
		"..9..",
		"..9..",
		".....")
	path, _ = mud.AppendPath([]geom.Vec{at(0, 0)}, at(0, 0), at(4, 0), 4)
	for i := 1; i < len(path); i++ {
		for step := range 50 {
			if mud.Cost(mud.CellAt(path[i-1].Lerp(path[i], float32(step)/50))) != nav.Plain {
				t.Fatalf("%v cuts through the mud", path)
			}
		}
	}
}

func TestAnAgentPassesOnlyGapsOfItsWidth(t *testing.T) {
	for gap := 1; gap <= 4; gap++ {
		g := newGrid(t, squares, image.Rect(0, 0, 21, 12))
		for y := range 12 {
			if y < 3 || y >= 3+gap {
				g.Set(image.Pt(10, y), nav.Blocked)
			}
		}
		fits := float32(8 * gap)
		if !g.Reachable(at(4, 8), at(16, 8), fits) || g.Reachable(at(4, 8), at(16, 8), fits+0.1) {
			t.Errorf("a gap of %d cells should pass a radius of %v and no more", gap, fits)
		}
		middle := float32(48 + 8*gap)
		if !g.IsClear(geom.V(80, middle), geom.V(250, middle), fits) || g.IsClear(geom.V(80, middle+2), geom.V(250, middle+2), fits) {
			t.Errorf("in a gap of %d cells only the middle line is clear", gap)
		}
	}
}

func TestEndsInWallsAndWildNumbers(t *testing.T) {
	g := drawn(t,
		"...#.###",
		"...#.###",
		"...#.###")
	if path, _ := g.AppendPath(nil, at(0, 1), geom.V(62, 24), 4); !slices.Equal(path, []geom.Vec{geom.V(44, 24)}) {
		t.Errorf("a goal in a wall gives %v, want the near side of that wall", path)
	}
	if g.Reachable(at(0, 1), at(4, 1), 4) || g.Reachable(at(4, 1), at(7, 1), 4) || !g.Reachable(at(5, 1), at(4, 0), 4) {
		t.Error("only an end within a cell of open ground counts")
	}
	for _, wild := range []float32{1e9, -3e38, float32(math.Inf(1)), float32(math.NaN())} {
		p := geom.V(wild, 8)
		if g.Reachable(p, at(0, 0), 1) || g.Reachable(at(0, 0), p, 1) || g.IsClear(at(0, 0), p, 1) || g.Reachable(at(0, 0), at(1, 1), wild) != !(wild > 0) {
			t.Errorf("%v gives a wrong answer", wild)
		}
	}
	if _, err := nav.NewGrid(squares, image.Rect(0, 0, 5000, 5000)); err == nil {
		t.Error("a grid of 25 million cells was made")
	}
}

func TestManySearchesDoNotConfuseTheirMarks(t *testing.T) {
	g := drawn(t, "......")
	var path []image.Point
	for i := range 1<<16 + 9 {
		to := 1 + i%2
		if i%(1<<16-1) == 0 {
			to = 5
		}
		var cost float32
		path, cost, _ = g.AppendCells(path[:0], image.Pt(0, 0), image.Pt(to, 0), 1)
		if cost != float32(to) {
			t.Fatalf("search %d costs %v", i, cost)
		}
	}
}

func TestAFieldIsRepairedBothNearAndFarAtOnce(t *testing.T) {
	g := drawn(t, "....."+strings.Repeat("9", 200))
	field := g.NewField(1)
	field.SetGoals(at(2, 0))
	before, _ := field.Cost(at(204, 0))
	g.Set(image.Pt(1, 0), 2)
	g.Set(image.Pt(190, 0), nav.Plain)
	if after, _ := field.Cost(at(204, 0)); after != before-8 {
		t.Errorf("the cost went from %v to %v, want 8 less", before, after)
	}
}
