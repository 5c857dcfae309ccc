package nav_test

import (
	"container/heap"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/geom"
)

// newMap returns rooms of 16 cells with doors, a maze with passages of one cell, or open ground with a tenth of it rocks.
func newMap(t testing.TB, kind string, side int) *nav.Grid {
	g, r := newGrid(t, squares, image.Rect(0, 0, side, side)), rand.New(rand.NewPCG(7, 7))
	for i := range side * side {
		x, y := i%side, i/side
		if kind == "maze" || kind == "rooms" && (x%16 == 0 || y%16 == 0) || kind == "open" && r.IntN(10) == 0 {
			g.Set(image.Pt(x, y), nav.Blocked)
		}
	}
	for i := 0; kind == "rooms" && i < side*side/256; i++ {
		corner := image.Pt(i%(side/16), i/(side/16)).Mul(16)
		for _, along := range []image.Point{{1, 0}, {0, 1}} {
			if door := corner.Add(along.Mul(1 + r.IntN(14))); r.IntN(5) > 0 {
				g.Set(door, nav.Plain)
				g.Set(door.Add(along), nav.Plain)
			}
		}
	}
	for trail := []image.Point{{1, 1}}; kind == "maze" && len(trail) > 0; {
		here := trail[len(trail)-1]
		g.Set(here, nav.Plain)
		ways := slices.DeleteFunc([]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, func(way image.Point) bool {
			next := here.Add(way.Mul(2))
			return !next.In(g.Bounds()) || g.Cost(next) != nav.Blocked
		})
		if len(ways) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		way := ways[r.IntN(len(ways))]
		g.Set(here.Add(way), nav.Plain)
		trail = append(trail, here.Add(way.Mul(2)))
	}
	return g
}

// openCells returns cells that are all joined to each other.
func openCells(g *nav.Grid, count int) []image.Point {
	r, side := rand.New(rand.NewPCG(3, 3)), g.Bounds().Dx()
	var cells []image.Point
	for len(cells) < count {
		cell := image.Pt(r.IntN(side), r.IntN(side))
		if g.Cost(cell) != nav.Blocked && g.Reachable(g.Center(cell), at(side/2+1, side/2+1), 1) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// plainAStar is the yardstick: A* as a textbook has it, on container/heap. It has the same
// costs and estimate, prefers the deeper of two equal nodes, and keeps its arrays between searches.
type plainAStar struct {
	side    int
	blocked []bool
	costs   []int
	parents []int
	closed  []bool
	open    plainHeap
	path    []image.Point
}

type plainNode struct{ cell, cost, total int }

type plainHeap []plainNode

func (h plainHeap) Len() int      { return len(h) }
func (h plainHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h plainHeap) Less(i, j int) bool {
	return h[i].total < h[j].total || h[i].total == h[j].total && h[i].cost > h[j].cost
}
func (h *plainHeap) Push(node any) { *h = append(*h, node.(plainNode)) }
func (h *plainHeap) Pop() any {
	node := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return node
}

func newPlainAStar(g *nav.Grid) *plainAStar {
	side := g.Bounds().Dx()
	p := &plainAStar{side: side, costs: make([]int, side*side), parents: make([]int, side*side), closed: make([]bool, side*side)}
	for i := range side * side {
		p.blocked = append(p.blocked, g.Cost(image.Pt(i%side, i/side)) == nav.Blocked)
	}
	return p
}

func (p *plainAStar) isOpen(x, y int) bool {
	return x >= 0 && y >= 0 && x < p.side && y < p.side && !p.blocked[y*p.side+x]
}

func (p *plainAStar) find(from, to image.Point) float32 {
	clear(p.costs)
	clear(p.closed)
	start, goal := from.Y*p.side+from.X, to.Y*p.side+to.X
	p.open = append(p.open[:0], plainNode{cell: start})
	for len(p.open) > 0 {
		node := heap.Pop(&p.open).(plainNode)
		if p.closed[node.cell] {
			continue
		}
		p.closed[node.cell] = true
		if node.cell == goal {
			p.path = p.path[:0]
			for cell := goal; cell != start; cell = p.parents[cell] {
				p.path = append(p.path, image.Pt(cell%p.side, cell/p.side))
			}
			slices.Reverse(p.path)
			return float32(node.cost) / 29
		}
		x, y := node.cell%p.side, node.cell/p.side
		for _, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			nextX, nextY, cost := x+step.X, y+step.Y, node.cost+29
			if !p.isOpen(nextX, nextY) {
				continue
			}
			if step.X != 0 && step.Y != 0 {
				if !p.isOpen(nextX, y) || !p.isOpen(x, nextY) {
					continue
				}
				cost = node.cost + 41
			}
			next := nextY*p.side + nextX
			if p.closed[next] || p.costs[next] != 0 && p.costs[next] <= cost {
				continue
			}
			p.costs[next] = cost
			p.parents[next] = node.cell
			apartX, apartY := max(nextX-to.X, to.X-nextX), max(nextY-to.Y, to.Y-nextY)
			heap.Push(&p.open, plainNode{next, cost, cost + 29*max(apartX, apartY) + 12*min(apartX, apartY)})
		}
	}
	return -1
}

// BenchmarkPath runs both searches by turns between the same cells. It takes the best time
// of each for each pair, so that other work on the machine does not change the ratio.
func BenchmarkPath(b *testing.B) {
	for _, side := range []int{160, 512} {
		for _, kind := range []string{"rooms", "maze", "open"} {
			b.Run(fmt.Sprintf("%s/%d", kind, side), func(b *testing.B) {
				const pairs = 32
				g := newMap(b, kind, side)
				cells, plain := openCells(g, pairs+1), newPlainAStar(g)
				var path []image.Point
				var points []geom.Vec
				var cost float32
				searches := []func(from, to image.Point){
					func(from, to image.Point) { path, cost, _ = g.AppendCells(path[:0], from, to, 1) },
					func(from, to image.Point) {
						if want := plain.find(from, to); cost != want {
							b.Fatalf("the path costs %v, and the yardstick's %v", cost, want)
						}
					},
					func(from, to image.Point) { points, _ = g.AppendPath(points[:0], g.Center(to), g.Center(from), 5) },
				}
				best := slices.Repeat([]time.Duration{math.MaxInt64}, pairs*len(searches))
				for b.Loop() {
					for i := range best {
						began := time.Now()
						searches[i%len(searches)](cells[i/len(searches)], cells[i/len(searches)+1])
						best[i] = min(best[i], time.Since(began))
					}
				}
				var means [3]float64
				for i, took := range best {
					means[i%len(searches)] += took.Seconds() * 1e6 / pairs
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(means[0], "µs/cells")
				b.ReportMetric(means[2], "µs/smooth")
				b.ReportMetric(means[1], "µs/plain")
				b.ReportMetric(means[1]/means[0], "x")
			})
		}
	}
}

func BenchmarkUnreachable(b *testing.B) {
	g := newMap(b, "open", 512)
	cells := openCells(g, 2)
	for _, wall := range squares.AppendNeighbors(nil, cells[1]) {
		g.Set(wall, nav.Blocked)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, _, ok := g.AppendCells(nil, cells[0], cells[1], 1); ok {
			b.Fatal("found a way in")
		}
	}
}

// BenchmarkChange blocks a cell and opens it again, with a field that follows each.
func BenchmarkChange(b *testing.B) {
	for _, side := range []int{160, 512} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			g := newMap(b, "rooms", side)
			cells, field := openCells(g, 1000), g.NewField(5)
			field.SetGoals(g.Center(cells[0]))
			field.Cost(at(1, 1))
			for i := 0; b.Loop(); i++ {
				g.Set(cells[1+i/2%999], nav.Cost(i%2))
				field.Cost(at(1, 1))
			}
		})
	}
}

// newHorde fills rooms with agents that chase a wandering beacon or, if mixed, of which half go from place to place.
func newHorde(t testing.TB, side, count int, mixed bool) *world {
	g := newMap(t, "rooms", side)
	w, cells := onGrid(t, g), openCells(g, count+1)
	w.e.World.Spawn(geom.AtPoint(g.Center(cells[count])), nav.Agent{Radius: 5, Speed: 2.5, Ghost: true}, nav.Beacon{})
	for i, cell := range cells[:count] {
		a := nav.Agent{Radius: 6, Speed: 1.5, Mode: nav.ToBeacon}
		if mixed && i%2 == 0 {
			a.Mode = nav.Stand
		}
		w.e.World.Spawn(geom.AtPoint(g.Center(cell)), a)
	}
	agents := ecs.NewQuery1[nav.Agent](w.e.World)
	w.e.Add(engine.Tick, "wander", func() {
		for _, row := range agents.All() {
			if a := row.Get(); a.Mode == nav.Stand || a.Mode == nav.ToGoal && a.Status == nav.Arrived {
				a.GoTo(g.Center(cells[w.e.Random().IntN(min(count, 8+count/8))]))
			}
		}
	})
	return w
}

// BenchmarkAgents plays the same 600 ticks again and again, and takes the best time of each.
func BenchmarkAgents(b *testing.B) {
	for _, c := range []struct {
		side, count int
		mixed       bool
	}{{64, 200, false}, {64, 2000, false}, {512, 2000, false}, {512, 2000, true}, {512, 20000, false}} {
		b.Run(fmt.Sprintf("side=%d/agents=%d/mixed=%t", c.side, c.count, c.mixed), func(b *testing.B) {
			w := newHorde(b, c.side, c.count, c.mixed)
			w.tick(600)
			var start ecs.Snapshot
			w.e.World.Snapshot(&start)
			best := slices.Repeat([]time.Duration{math.MaxInt64}, 600)
			for b.Loop() {
				w.e.World.Restore(&start)
				for i := range best {
					began := time.Now()
					w.tick(1)
					best[i] = min(best[i], time.Since(began))
				}
			}
			var total time.Duration
			for _, took := range best {
				total += took
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total.Seconds()*1e3/float64(len(best)), "ms/tick")
			// The first tick makes up for the rewind.
			b.ReportMetric(slices.Max(best[1:]).Seconds()*1e3, "ms/worst")
		})
	}
}
