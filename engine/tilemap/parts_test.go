package tilemap_test

import (
	"image/color"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/parallax"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func TestASleepingCrateFallsWhenItsFloorIsBroken(t *testing.T) {
	floors := func(_, y int) tiled.GID { return tiled.GID(y % 3 / 2) }
	g := newGame(t, fstest.MapFS{"a.tmx": mapFile(layer(`name="Walls"`, 6, floors))})
	physics.Install(g.Engine)
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"})
	g.World.Spawn(geom.At(20, 10), physics.Dynamic(collide.Box(6, 6)))
	g.Add(engine.Tick, "break", func() {
		if g.Ticks() == 150 {
			g.Set("Walls", 2, 2, 0)
		}
	})
	g.SyncTest = true
	crates := ecs.NewQuery(g.World, ecs.With[physics.Body]())
	restsAfter := func(ticks int, y float32) uint64 {
		t.Helper()
		for range ticks {
			g.Step(engine.Input{})
		}
		at, body := ecs.Get[geom.Transform](g.World, crates.At(0)), ecs.Get[physics.Body](g.World, crates.At(0))
		if geom.Abs(at.Position.Y-y) > 0.6 || !body.Asleep || g.Err() != nil {
			t.Fatalf("at tick %d it is at %v, want y = %v; asleep: %t; %v", g.Ticks(), at.Position, y, body.Asleep, g.Err())
		}
		return g.World.Checksum()
	}
	restsAfter(140, 13)
	before := g.save()
	fallen := restsAfter(160, 37)
	if !g.resume(before) {
		t.Fatal("the save is not exact")
	}
	g.WorldReplaced()
	restsAfter(5, 13)
	if restsAfter(155, 37) != fallen {
		t.Error("it fell differently after a load")
	}
}

func TestEachViewShowsItsPartOfTheMapOverTheBackdrop(t *testing.T) {
	only := func(column int, g tiled.GID) func(x, y int) tiled.GID {
		return func(x, _ int) tiled.GID {
			if x == column {
				return g
			}
			return 0
		}
	}
	g := newGame(t, fstest.MapFS{"a.tmx": mapFile(layer(`name="Ground"`, 40, only(5, 1)) + layer(`name="Walls"`, 40, only(30, 2)))})
	camera.Install(g.Engine)
	parallax.Install(g.Engine, sprite.SystemOf(g.World))
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Among: "Walls"})
	g.World.Spawn(parallax.Layer{Look: runtime.Look{Sprite: must(g.rt.LoadSprite("a.tmx#3"))(t)}, RepeatX: true, RepeatY: true})
	g.World.Spawn(geom.At(44, 100), camera.View{Shared: true, Viewport: geom.R(0, 0, 0.5, 1)})
	g.World.Spawn(geom.At(244, 100), camera.View{Shared: true, Viewport: geom.R(0.5, 0, 0.5, 1)})
	g.Step(engine.Input{})
	g.Step(engine.Input{})
	picture := g.shot()
	for x, want := range map[int]color.RGBA{2: blue, 10: red, 22: blue, 30: green} {
		if got := picture.RGBAAt(x, 16); got != want {
			t.Errorf("column %d is %v, want %v", x, got, want)
		}
	}
}

// raft spawns a map of one red tile, with a green sprite that rides below it. Each tick moves both by what step returns.
func (g game) raft(step func() float32) {
	g.Background = runtime.RGB(0)
	g.World.Spawn(geom.At(0, 0), tilemap.Map{Source: g.load("raft.tmx")})
	g.World.Spawn(geom.At(4, 20), sprite.Centered(must(g.rt.LoadSprite("raft.tmx#2"))(g.t)))
	placed := ecs.NewQuery1[geom.Transform](g.World)
	g.Add(engine.Tick, "drift", func() {
		for _, row := range placed.All() {
			row.Get().Position.X += step()
		}
	})
}

func raftFiles() fstest.MapFS {
	return fstest.MapFS{"raft.tmx": mapFile(layer(`name="Deck"`, 1, all(1)))}
}

// filmRaft runs frames, and returns the first column of the map and of its rider in each.
func (g game) filmRaft(frames int) (raft, rider []int) {
	leftEdge := func(row int, want color.RGBA) int {
		picture := g.rt.Screenshot()
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, row) == want {
				return x
			}
		}
		return -1
	}
	for range frames {
		g.Frame()
		raft = append(raft, leftEdge(4, red))
		rider = append(rider, leftEdge(20, green))
	}
	return raft, rider
}

func TestAMapGlidesWithItsRiderAfterARollback(t *testing.T) {
	g := newGame(t, raftFiles())
	g.raft(func() float32 { return g.Input().Pointer.X })
	for g.Ticks() < 3 {
		g.Frame()
	}
	g.Paused = true
	rollback := g.StartRollback(8)
	inputs := engine.Inputs{Players: g.Players()}
	for range 8 {
		rollback.Step(&inputs)
	}
	g.Frame()

	inputs.Of[0].Pointer.X = 3
	for tick := range uint64(8) {
		rollback.Revise(rollback.Final()+1+tick, &inputs)
	}
	rollback.Settle(0)
	raft, rider := g.filmRaft(25)
	if !slices.Equal(raft, rider) || raft[0] > 8 || raft[24] != 24 {
		t.Errorf("from 0 to 24 the map is drawn at %v, and its rider at %v", raft, rider)
	}
}

func TestAMapJumpsOnlyWhereItsRiderDoes(t *testing.T) {
	g := newGame(t, raftFiles())
	g.device.SetFrameTime(time.Second / 240)
	sprite.SystemOf(g.World).JumpDistance = 200
	g.raft(func() float32 {
		if g.Ticks() == 4 {
			return 24
		}
		return 0
	})
	raft, rider := g.filmRaft(24)
	if !slices.Equal(raft, rider) || !slices.Contains(raft, 12) {
		t.Errorf("from 0 to 24 the map is drawn at %v, and its rider at %v", raft, rider)
	}
}
