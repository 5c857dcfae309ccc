package nav_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"image"
	"io/fs"
	"log/slog"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

type world struct {
	*enginetest.Game
	e      *engine.Engine
	system *nav.System
	level  *tilemap.Level
}

func newWorld(t testing.TB, files fs.FS) *world {
	w := &world{Game: enginetest.New(t, runtime.Config{Width: 8, Height: 8, Files: files, Log: slog.New(slog.DiscardHandler)})}
	w.e = engine.New(w.Runtime, 1)
	w.system = nav.Install(w.e)
	return w
}

func onGrid(t testing.TB, g *nav.Grid) *world {
	w := newWorld(t, nil)
	w.system.Grid = g
	return w
}

const wallTile = 1

// onMap loads a Tiled map in which "#" is a wall, "m" is mud and "~" is not walkable.
func onMap(t testing.TB, mudCost string, rows ...string) *world {
	tiles, err := fs.ReadFile(data.Files, "tiles.png")
	if err != nil {
		t.Fatal(err)
	}
	cells := strings.NewReplacer(".", "0,", "#", "1,", "m", "2,", "~", "3,").Replace(strings.Join(rows, ""))
	const soft = `{"name": "solid", "type": "bool", "value": false}`
	text := fmt.Sprintf(`{"orientation": "orthogonal", "width": %d, "height": %d, "tilewidth": 16, "tileheight": 16,
		"tilesets": [{"firstgid": 1, "name": "t", "image": "tiles.png", "imagewidth": 128, "imageheight": 128, "tilewidth": 16, "tileheight": 16, "tiles": [
			{"id": 1, "properties": [%[4]s, {"name": "cost", "type": "float", "value": %[5]s}]},
			{"id": 2, "properties": [%[4]s, {"name": "walkable", "type": "bool", "value": false}]}]}],
		"layers": [{"type": "tilelayer", "name": "walls", "width": %[1]d, "height": %[2]d, "data": [%[3]s]}]}`,
		len(rows[0]), len(rows), strings.TrimSuffix(cells, ","), soft, mudCost)
	w := newWorld(t, fstest.MapFS{"tiles.png": {Data: tiles}, "map.tmj": {Data: []byte(text)}})
	source, err := assets.Load[assets.TileMap](w.Runtime.Assets(), "map.tmj")
	if err != nil {
		t.Fatal(err)
	}
	w.level = tilemap.Install(w.e).Level
	w.e.World.Spawn(tilemap.Map{Source: source, Terrain: "walls"})
	return w
}

func (w *world) tick(count int) {
	for range count {
		w.e.Step(engine.Input{})
	}
}

func (w *world) agent(e ecs.Entity) *nav.Agent { return ecs.Get[nav.Agent](w.e.World, e) }

func (w *world) position(e ecs.Entity) *geom.Vec {
	return &ecs.Get[geom.Transform](w.e.World, e).Position
}

func (w *world) send(from, to geom.Vec, a nav.Agent) ecs.Entity {
	a.GoTo(to)
	return w.e.World.Spawn(geom.AtPoint(from), a)
}

// await ticks until an agent has a status, and returns how long that took.
func (w *world) await(t *testing.T, e ecs.Entity, status nav.Status, limit int) int {
	t.Helper()
	for ticks := 1; ticks <= limit; ticks++ {
		w.tick(1)
		if w.agent(e).Status == status {
			return ticks
		}
	}
	t.Fatalf("after %d ticks the agent is at %v: %+v", limit, *w.position(e), w.agent(e))
	return 0
}

var small = nav.Agent{Radius: 5, Speed: 2}

func TestAnAgentArrivesOnAnyMapWithoutEnteringAWall(t *testing.T) {
	eachTrial(t, 210, func(t *testing.T, m *trial) {
		w := onGrid(t, m.Grid)
		a := nav.Agent{Radius: []float32{2, 5, 5, 11}[m.IntN(4)], Speed: []float32{1.5, 4, 30}[m.IntN(3)], Acceleration: []float32{0, 0, 0.5}[m.IntN(3)]}
		from, to := m.Center(m.cell()), m.Center(m.cell())
		if m.clearance(from) < a.Radius || m.clearance(to) < a.Radius {
			return
		}
		e := w.send(from, to, a)
		if m.IntN(2) == 0 {
			w.e.World.Spawn(geom.AtPoint(to), nav.Beacon{})
			w.agent(e).Seek("")
		}
		if !m.Reachable(from, to, a.Radius) {
			w.await(t, e, nav.NoPath, 1)
			return
		}
		for ticks := 0; w.agent(e).Status != nav.Arrived; ticks++ {
			w.tick(1)
			p := *w.position(e)
			if ticks > 3000 || ticks > 20 && m.clearance(p) < min(a.Radius, 5)*0.9 {
				t.Fatalf("tick %d: at %v, %v from a wall, on the way to %v: %+v", ticks, p, m.clearance(p), to, w.agent(e))
			}
		}
		w.tick(60)
		if miss := w.position(e).Sub(to).Len(); a.Radius <= 5 && miss > 0.1 {
			t.Errorf("it stopped %v from its goal: %+v", miss, w.agent(e))
		}
	})
}

func TestSpeedAccelerationAndWithin(t *testing.T) {
	w := onGrid(t, newGrid(t, squares, image.Rect(0, 0, 30, 30)))
	steady := w.send(geom.V(20, 20), geom.V(220, 20), nav.Agent{Radius: 5, Speed: 2, Within: 50})
	if ticks := w.await(t, steady, nav.Arrived, 200); ticks != 76 || *w.position(steady) != geom.V(170, 20) {
		t.Errorf("at %v after %d ticks", *w.position(steady), ticks)
	}
	gentle := w.send(geom.V(20, 200), geom.V(220, 200), nav.Agent{Radius: 5, Speed: 3, Acceleration: 0.1})
	manual := w.send(geom.V(20, 400), geom.V(220, 400), nav.Agent{Radius: 5, Speed: 3, Manual: true})
	for range 150 {
		before := w.agent(gentle).Velocity
		w.tick(1)
		if change := w.agent(gentle).Velocity.Sub(before).Len(); change > 0.1001 || w.position(gentle).X > 220.2 {
			t.Fatalf("at %v its velocity changed by %v", *w.position(gentle), change)
		}
	}
	if a := w.agent(gentle); a.Status != nav.Arrived || a.Velocity != (geom.Vec{}) || w.position(gentle).X < 219.8 {
		t.Errorf("at %v: %+v", *w.position(gentle), a)
	}
	if *w.position(manual) != geom.V(20, 400) || w.agent(manual).Velocity.Sub(geom.V(3, 0)).Len() > 1e-4 {
		t.Errorf("the manual agent is at %v: %+v", *w.position(manual), w.agent(manual))
	}
}

func TestAnAgentThatIsKnockedFarFromItsGoalGoesBack(t *testing.T) {
	w := onGrid(t, drawn(t, "........", "#######.", "........"))
	e := w.send(at(0, 0), at(2, 0), small)
	w.await(t, e, nav.Arrived, 20)
	w.position(e).X += 10
	w.tick(5)
	if w.position(e).X != at(2, 0).X+10 {
		t.Errorf("after a nudge it has moved to %v", *w.position(e))
	}
	*w.position(e) = at(2, 2)
	w.position(e).X -= 20
	w.await(t, e, nav.Moving, 1)
	w.await(t, e, nav.Arrived, 150)
	if *w.position(e) != at(2, 0) {
		t.Errorf("it is at %v", *w.position(e))
	}
}

func TestAFollowerKeepsUpAndNeverArrivesThroughAWall(t *testing.T) {
	w := onGrid(t, drawn(t,
		"........",
		"#######.",
		"........"))
	target := w.e.World.Spawn(geom.AtPoint(at(0, 2)))
	a := nav.Agent{Radius: 5, Speed: 2, Within: 40}
	a.Follow(target)
	e := w.e.World.Spawn(geom.AtPoint(at(0, 0)), a)
	w.await(t, e, nav.Arrived, 200)
	if w.position(e).Y < 32 {
		t.Fatalf("it arrived at %v", *w.position(e))
	}
	*w.position(target) = at(0, 0)
	w.await(t, e, nav.Moving, 1)
	w.await(t, e, nav.Arrived, 200)
	w.e.World.Despawn(target)
	w.await(t, e, nav.Idle, 1)
}

func TestSeekersGoToTheNearestBeaconOfTheirName(t *testing.T) {
	w := onGrid(t, drawn(t,
		"..........",
		"########..",
		".........."))
	w.e.World.Spawn(geom.AtPoint(at(0, 2)), nav.Beacon{Name: "hero"})
	nearest := w.e.World.Spawn(geom.AtPoint(at(6, 0)), nav.Beacon{Name: "hero"})
	w.e.World.Spawn(geom.AtPoint(at(1, 0)), nav.Beacon{Name: "exit"})
	e := w.e.World.Spawn(geom.AtPoint(at(0, 0)), nav.Agent{Radius: 5, Speed: 2, Mode: nav.ToBeacon, Beacon: "hero"})
	for _, want := range []geom.Vec{at(6, 0), at(0, 2)} {
		w.tick(1)
		w.await(t, e, nav.Arrived, 200)
		if w.position(e).Sub(want).Len() > 0.1 {
			t.Fatalf("at %v, want %v", *w.position(e), want)
		}
		w.e.World.Despawn(nearest)
	}
	w.agent(e).Seek("nobody")
	w.await(t, e, nav.NoPath, 1)
}

// worstOverlap returns the deepest overlap of two agents, as a part of the distance at which they touch.
func (w *world) worstOverlap(agents []ecs.Entity) (worst float32) {
	for i, a := range agents {
		for _, b := range agents[:i] {
			worst = max(worst, 1-w.position(a).Sub(*w.position(b)).Len()/(w.agent(a).Radius+w.agent(b).Radius))
		}
	}
	return worst
}

func TestCrowds(t *testing.T) {
	room := func(door int) *nav.Grid {
		g := newGrid(t, squares, image.Rect(0, 0, 40, 40))
		for y := range 40 {
			if y < 20 || y >= 20+door {
				g.Set(image.Pt(20, y), nav.Blocked)
			}
		}
		return g
	}
	open := func() *nav.Grid { return newGrid(t, squares, image.Rect(0, 0, 40, 40)) }
	middle := geom.V(320, 320)
	for name, c := range map[string]struct {
		grid         *nav.Grid
		count, ticks int
		overlap      float32
		trip         func(i int) (from, to geom.Vec)
	}{
		"head on": {open(), 2, 100, 0.001, func(i int) (from, to geom.Vec) { return at(10+10*i, 9), at(20-10*i, 9) }},
		"across a circle": {open(), 40, 400, 0.1, func(i int) (from, to geom.Vec) {
			spoke := geom.Polar(200, geom.Turn*float32(i)/40)
			return middle.Add(spoke), middle.Sub(spoke)
		}},
		"through a door to one goal": {room(2), 100, 1000, 0.2, func(i int) (from, to geom.Vec) { return at(2+i%10, 2+i/10), at(32, 8) }},
		"both ways through a door": {room(2), 40, 600, 0.15, func(i int) (from, to geom.Vec) {
			return at(5+i%2*29, 10+i/2), at(36-i%2*33, 10+i/2)
		}},
		"past each other in a passage": {drawn(t, ".........."), 2, 200, 0.1, func(i int) (from, to geom.Vec) { return at(9*i, 0), at(9-9*i, 0) }},
	} {
		w := onGrid(t, c.grid)
		var agents []ecs.Entity
		for i := range c.count {
			from, to := c.trip(i)
			agents = append(agents, w.send(from, to, nav.Agent{Radius: 6, Speed: 2}))
		}
		// usual is the mean of each tick's deepest overlap, while any agent is on its way.
		var usual float32
		last := 0
		for tick := range c.ticks {
			w.tick(1)
			usual += w.worstOverlap(agents)
			for _, e := range agents {
				if w.agent(e).Status != nav.Arrived {
					last = tick
				}
			}
		}
		usual /= float32(last + 1)
		t.Logf("%s: all there after %d ticks, overlapping by %.2f", name, last+1, usual)
		for _, e := range agents {
			a := w.agent(e)
			if a.Status != nav.Arrived || a.Velocity.Len() > 0.01 || w.position(e).Sub(a.Goal).Len() > 20*geom.Sqrt(float32(c.count)) {
				t.Errorf("%s: one is at %v: %+v", name, *w.position(e), a)
				break
			}
		}
		if usual > c.overlap {
			t.Errorf("%s: two overlapped by %.2f", name, usual)
		}
	}
}

func TestAHeapSpreadsOutAndGhostsStay(t *testing.T) {
	w := onGrid(t, newGrid(t, squares, image.Rect(0, 0, 40, 40)))
	var agents []ecs.Entity
	for i := range 60 {
		agents = append(agents, w.e.World.Spawn(geom.At(300, 300), nav.Agent{Radius: 4 + 20*float32(i/59), Speed: 2}))
	}
	ghost := w.e.World.Spawn(geom.At(300, 300), nav.Agent{Radius: 4, Speed: 2, Ghost: true})
	nan := float32(math.NaN())
	w.send(geom.V(nan, 1e30), geom.V(nan, 0), nav.Agent{Radius: nan, Speed: nan, Route: nav.Route{Next: -5}})
	w.tick(200)
	if worst := w.worstOverlap(agents); !(worst < 0.02) || *w.position(ghost) != geom.V(300, 300) {
		t.Errorf("two overlap by %v, and the ghost is at %v", worst, *w.position(ghost))
	}
}

var twoDoors = []string{
	"....#....",
	".........",
	"....#....",
	"....#....",
	"....#....",
	".........",
}

func TestPathsFollowTheLevel(t *testing.T) {
	w := onMap(t, "9", twoDoors...)
	w.SyncTest(w.e)
	closed := map[uint64]image.Point{5: {4, 1}, 20: {4, 5}}
	w.e.Prepend(engine.Tick, "doors", func() {
		if door, ok := closed[w.e.Ticks()]; ok {
			w.level.Set("walls", door.X, door.Y, wallTile)
		}
		if w.e.Ticks() == 60 {
			w.level.Set("walls", 4, 3, 0)
		}
	})
	w.e.World.Spawn(geom.AtPoint(at(8, 0)), nav.Beacon{})
	walker := w.send(at(0, 1), at(8, 1), small)
	seeker := w.e.World.Spawn(geom.AtPoint(at(0, 0)), nav.Agent{Radius: 5, Speed: 2, Mode: nav.ToBeacon})
	expect := func(want nav.Status) {
		t.Helper()
		if a, b := w.agent(walker).Status, w.agent(seeker).Status; a != want || b != want {
			t.Fatalf("tick %d: the statuses are %v and %v, want %v", w.e.Ticks(), a, b, want)
		}
	}
	w.tick(4)
	expect(nav.Moving)
	w.tick(1)
	if path := w.agent(walker).Path(); len(path) < 2 || path[0].Y < 64 {
		t.Errorf("in the tick in which its door shuts, its path is %v", path)
	}
	w.tick(15)
	expect(nav.NoPath)
	w.tick(40)
	expect(nav.Moving)
	w.tick(120)
	expect(nav.Arrived)
}

func TestTilePropertiesAndWarnings(t *testing.T) {
	w := onMap(t, "2.5", ".m~#")
	for x, want := range []nav.Cost{nav.Plain, 3, nav.Blocked, nav.Blocked, nav.Blocked} {
		if got := w.system.Grid.Cost(image.Pt(x, 0)); got != want {
			t.Errorf("cell %d costs %d, want %d", x, got, want)
		}
	}
	for want, w := range map[string]*world{`tile 2 of the map has a "cost" of 2.5`: w, "nothing to walk on": newWorld(t, nil)} {
		w.send(at(0, 0), at(1, 0), small)
		w.tick(2)
		if err := errors.Join(w.Runtime.Assets().Warnings()...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASearchTakesAsManyTicksAsItsBudgetNeeds(t *testing.T) {
	w := onGrid(t, drawn(t, strings.Repeat(".", 100)))
	w.system.PathBudget, w.system.FieldBudget = 10, 20
	first, second := w.send(at(0, 0), at(99, 0), small), w.send(at(99, 0), at(50, 0), small)
	w.e.World.Spawn(geom.AtPoint(at(70, 0)), nav.Beacon{})
	seeker := w.e.World.Spawn(geom.AtPoint(at(60, 0)), nav.Agent{Radius: 5, Speed: 2, Mode: nav.ToBeacon})
	for _, e := range []ecs.Entity{seeker, first, second} {
		if ticks := w.await(t, e, nav.Moving, 50); ticks != 5 {
			t.Errorf("%v set off after %d more ticks, want 5", e, ticks)
		}
	}
}

// newBusyWorld has searches under way in most ticks, on a map that keeps changing.
func newBusyWorld(t *testing.T) *world {
	var rows []string
	for range 4 {
		for _, row := range twoDoors {
			rows = append(rows, strings.Repeat(strings.Replace(row, ".", "m", 1), 3))
		}
	}
	w := onMap(t, "4", rows...)
	w.system.PathBudget, w.system.FieldBudget = 25, 150
	random := w.e.Random()
	anywhere := func() geom.Vec { return geom.V(random.Range(0, 27*16), random.Range(0, 24*16)) }
	leader := w.e.World.Spawn(geom.AtPoint(anywhere()), nav.Agent{Radius: 5, Speed: 3}, nav.Beacon{})
	for i := range 14 {
		a := nav.Agent{Radius: float32(4 + i%5*i%2*7), Speed: 2, Mode: nav.Mode(1 + i%3), Goal: anywhere(), Target: leader}
		w.e.World.Spawn(geom.AtPoint(anywhere()), a)
	}
	agents := ecs.NewQuery1[nav.Agent](w.e.World)
	w.e.Prepend(engine.Tick, "stir", func() {
		for _, row := range agents.All() {
			if a := row.Get(); a.Mode == nav.Stand || a.Mode == nav.ToGoal && random.Chance(0.02) {
				a.GoTo(anywhere())
			}
		}
		if x, y := random.IntN(27), random.IntN(24); random.Chance(0.3) {
			w.level.Set("walls", x, y, wallTile-min(w.level.At("walls", x, y), wallTile))
		}
	})
	return w
}

func TestRollbackAndColdCachesChangeNothing(t *testing.T) {
	plain, tested := newBusyWorld(t), newBusyWorld(t)
	tested.SyncTest(tested.e)
	registry := components.NewRegistry(plain.Runtime.Assets())
	var loaded *world
	midPath, midField := 0, 0
	for tick := range 300 {
		if tick%13 == 0 {
			var file bytes.Buffer
			if err := registry.WriteGame(plain.e.World, &file, objectio.JSON); err != nil {
				t.Fatal(err)
			}
			loaded = newBusyWorld(t)
			if result, err := components.NewRegistry(loaded.Runtime.Assets()).ParseGame(loaded.e.World, "a.save.json", file.Bytes()); err != nil || !result.Exact {
				t.Fatal(err, result)
			}
			searches := ecs.Resource[nav.Searches](plain.e.World)
			if searches.Path.Work > 0 {
				midPath++
			}
			if len(searches.Fields) > 0 && searches.Fields[0].Pending {
				midField++
			}
		}
		// Asking the grid from outside the ticks must not matter either.
		tested.system.Grid.AppendPath(nil, at(1, 1), at(25, 20), float32(tick%20))
		plain.tick(1)
		for _, other := range []*world{tested, loaded} {
			other.tick(1)
			if difference := plain.e.World.Diff(other.e.World); difference != nil {
				t.Fatalf("tick %d: %v", tick, difference)
			}
		}
	}
	if midPath < 5 || midField < 5 {
		t.Errorf("only %d and %d saves were made in mid-search", midPath, midField)
	}
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	w := newHorde(t, 64, 60, true)
	door := w.system.Grid.CellAt(at(20, 20))
	play := func() {
		for i := range 100 {
			w.system.Grid.Set(door, nav.Cost(i/10%2))
			w.tick(1)
		}
	}
	for range 20 {
		play()
	}
	// A route may yet be longer than any before it, so this takes the usual count and not the worst.
	if allocs := testing.AllocsPerRun(10, play); allocs != 0 {
		t.Errorf("%v allocations in 100 ticks", allocs)
	}
}

// The number is what amd64 gives. CI also runs this test on arm64 and in WebAssembly.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	sum := fnv.New64a()
	for _, shape := range shapes {
		g := newGrid(t, shape, image.Rect(0, 0, 24, 24))
		w := onGrid(t, g)
		w.system.PathBudget = 200
		random := w.e.Random()
		cell := func() image.Point { return image.Pt(random.IntN(24), random.IntN(24)) }
		for i := range 120 {
			g.Set(cell(), nav.Cost(i%2*3))
		}
		leader := w.send(g.Center(cell()), g.Center(cell()), small)
		ecs.Add(w.e.World, leader, nav.Beacon{})
		var agents []ecs.Entity
		for i := range 40 {
			a := nav.Agent{Radius: random.Range(3, 9), Speed: random.Range(1, 5), Acceleration: float32(i%2) / 3, Within: 9}
			a.Mode, a.Goal, a.Target = nav.Mode(1+i%3), g.Center(cell()), leader
			agents = append(agents, w.e.World.Spawn(geom.AtPoint(g.Center(cell())), a))
		}
		w.tick(150)
		for _, e := range agents {
			fmt.Fprint(sum, *w.position(e))
		}
	}
	const want = 0x7ca9ab6128d852fa
	if got := sum.Sum64(); got != want {
		t.Errorf("the positions hash to %#x, want %#x", got, uint64(want))
	}
}

func TestAgentsThatWeaveSpreadOutAndStillArrive(t *testing.T) {
	w := onGrid(t, newGrid(t, squares, image.Rect(0, 0, 30, 30)))
	w.e.World.Spawn(geom.At(440, 248), nav.Beacon{Name: "hero"})
	var crowd []ecs.Entity
	for range 8 {
		agent := nav.Agent{Radius: 4, Speed: 1, Within: 8, Weave: 1, Ghost: true, Mode: nav.ToBeacon, Beacon: "hero"}
		crowd = append(crowd, w.e.World.Spawn(geom.At(24, 248), agent))
	}
	w.tick(120)
	top, bottom := float32(248), float32(248)
	for _, e := range crowd {
		top = min(top, w.position(e).Y)
		bottom = max(bottom, w.position(e).Y)
	}
	if bottom-top < 24 {
		t.Errorf("the crowd is %v pixels wide", bottom-top)
	}
	for _, e := range crowd {
		w.await(t, e, nav.Arrived, 700)
	}
}
