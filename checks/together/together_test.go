package together

import (
	"bytes"
	"image"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/inspect"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const tiled, ldtk = "crypt.tmx", "crypt.ldtk"

// The story ends with the change of level, and a little play in the next one.
const (
	wallBreaksBy = 90
	leavingTick  = 330
	storyTicks   = 380
)

type rig struct {
	*game
	player *enginetest.Game
	files  fstest.MapFS
}

func configFor(t *testing.T) (runtime.Config, fstest.MapFS) {
	files, err := gameFiles()
	if err != nil {
		t.Fatal(err)
	}
	return runtime.Config{Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540, Files: files}, files
}

func newRig(t *testing.T, first, second string) rig {
	config, files := configFor(t)
	player := enginetest.New(t, config)
	g, err := newGame(player.Runtime, first, second)
	if err != nil {
		t.Fatal(err)
	}
	g.Actions.Seat(1, engine.RightKeys)
	return rig{g, player, files}
}

// playUntil plays the story: both heroes walk right, where one pushes a crate and the other breaks the wall and backs away.
func (r rig) playUntil(tick uint64) {
	for r.Ticks() < tick && !r.Stopped() {
		var in engine.Inputs
		in.Players = 0b11
		switch now := r.Ticks(); {
		case now < 55:
			in.Of[0].Set(r.steer.Right, 1)
			in.Of[1].Set(r.steer.Right, 1)
		case now == 60:
			in.Of[0].Set(r.strike, 1)
		case now > wallBreaksBy && now < 120:
			in.Of[0].Set(r.steer.Left, 1)
		case now == leavingTick:
			in.Of[0].Command.Kind = leaveCommand
		}
		r.StepAll(&in)
	}
}

// agentsThrough counts the agents that are on the heroes' side of the wall, and those of them that have a body.
func (g *game) agentsThrough() (all, withBody int) {
	for agent := range ecs.NewQuery1[nav.Agent](g.World).All() {
		if g.position(agent).X > cracked.X {
			continue
		}
		all++
		if ecs.Has[physics.Body](g.World, agent) {
			withBody++
		}
	}
	return all, withBody
}

func TestTheStoryPassesTheSyncTest(t *testing.T) {
	for _, levels := range [][2]string{{tiled, ldtk}, {ldtk, tiled}} {
		t.Run(levels[0], func(t *testing.T) {
			r := newRig(t, levels[0], levels[1])
			r.player.SyncTest(r.Engine)
			across := cracked.Add(geom.V(20, 0))
			before := cracked.Sub(geom.V(10, 0))

			r.playUntil(55)
			if _, blocked := r.bodies.Cast(physics.Probe{From: geom.V(72, 60), To: geom.V(72, 80)}); blocked {
				t.Error("the crate has not been pushed out of its place")
			}
			if through, _ := r.agentsThrough(); through != 0 || r.lights.CanSee(before, across) {
				t.Errorf("the wall stands, but light or %d agents pass it", through)
			}

			r.playUntil(leavingTick)
			if through, withBody := r.agentsThrough(); through != 6 || withBody != 1 {
				t.Errorf("%d agents came through the gap, %d of them with a body; want 6 and 1", through, withBody)
			}
			if !r.lights.CanSee(before, across) || !r.sequences.Flags().Has("thanked") {
				t.Error("the gap lets no light through, or the sequence has not ended")
			}

			count := r.World.Len()
			r.playUntil(storyTicks)
			if through, _ := r.agentsThrough(); through != 0 || r.World.Len() != count || r.Err() != nil {
				t.Errorf("the next level has %d entities, want %d; %d agents have passed its wall; error: %v", r.World.Len(), count, through, r.Err())
			}
		})
	}
}

func TestASaveGoesOnTheSameInAnotherEngine(t *testing.T) {
	original := newRig(t, ldtk, tiled)
	for tick := uint64(0); tick < storyTicks; tick += 33 {
		original.playUntil(tick)
		var file bytes.Buffer
		if err := original.registry.WriteGame(original.World, &file, objectio.JSON); err != nil {
			t.Fatal(err)
		}
		other := newRig(t, ldtk, tiled)
		loaded, err := other.registry.ParseGame(other.World, "slot.save.json", file.Bytes())
		if err != nil || !loaded.Exact {
			t.Fatalf("the save of tick %d loads as %+v, with error %v", tick, loaded, err)
		}
		other.Draw()
		original.playUntil(tick + 33)
		other.playUntil(tick + 33)
		if difference := original.World.Diff(other.World); difference != nil {
			t.Fatalf("after the save of tick %d: %v", tick, difference)
		}
	}
}

func TestAGuestJoinsAfterTheWallIsBroken(t *testing.T) {
	config, _ := configFor(t)
	var games []*game
	build := func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		g, err := newGame(rt, tiled, ldtk)
		games = append(games, g)
		return g.Engine, netplay.Install(g.Engine, link, netplay.Options{Registry: g.registry}), err
	}
	n := netplaytest.New(t, 1, netplay.Conditions{RoundTrip: 120 * time.Millisecond, Loss: 0.05})
	hold := func(m *netplaytest.Machine, key input.Key, d time.Duration) {
		m.PressKey(key)
		n.Run(d)
		m.ReleaseKey(key)
	}
	host := n.Add(config, build)
	hold(host, input.KeyArrowRight, 2*time.Second)
	hold(host, input.KeySpace, time.Second/2)
	guest := n.Add(config, build)
	hold(host, input.KeyArrowLeft, time.Second)
	hold(guest, input.KeyArrowRight, 2*time.Second)
	if through, _ := games[1].agentsThrough(); through == 0 || games[1].heroes.Count() != 2 {
		t.Errorf("the guest has %d heroes, and %d agents through the gap", games[1].heroes.Count(), through)
	}

	host.Engine.Send(0, engine.Command{Kind: leaveCommand})
	hold(guest, input.KeyArrowDown, time.Second/2)
	n.Add(config, build)
	hold(guest, input.KeySpace, time.Second)
	n.CheckAgreement()
	if through, _ := games[2].agentsThrough(); through != 0 || games[2].heroes.Count() != 3 {
		t.Errorf("in the next level there are %d heroes, and %d agents past the wall", games[2].heroes.Count(), through)
	}
}

func TestLookingInTheInspectorChangesNothing(t *testing.T) {
	r := newRig(t, ldtk, tiled)
	inspector := inspect.Install(r.Engine, inspect.Options{})
	r.playUntil(150)
	r.player.RunEngine(r.Engine)
	inspector.SetOpen(true)
	inspector.SetPaused(true)
	r.player.Step(1)
	want := r.World.Checksum()
	r.player.SetDrawing(false)
	for _, entity := range slices.Collect(r.World.All()) {
		inspector.Select(entity)
		r.player.Step(1)
	}
	if r.World.Checksum() != want {
		t.Error("the world has changed")
	}
}

func TestRepaintingTheTilesetReachesBothViews(t *testing.T) {
	for _, level := range []string{tiled, ldtk} {
		r := newRig(t, level, level)
		r.playUntil(150)
		r.player.RunEngine(r.Engine)
		// Each view follows a hero, and these points show the floor near them.
		greenFloors := func() (count int) {
			r.player.Step(1)
			picture := r.Runtime.Screenshot()
			for _, p := range []image.Point{{65, 110}, {225, 110}} {
				if c := picture.RGBAAt(p.X, p.Y); c.G > 100 && c.R < 50 {
					count++
				}
			}
			return count
		}
		before := greenFloors()
		r.files["tiles.aseprite"].Data = tileset([3]byte{0, 200, 0})
		r.Runtime.Assets().Touch("tiles.aseprite")
		r.Runtime.Assets().ApplyReloads()
		if after := greenFloors(); before != 0 || after != 2 {
			t.Errorf("in %s, %d views had a green floor and then %d; want 0 and 2", level, before, after)
		}
		if cell := r.level.CellAt("Walls", cracked); r.level.Terrain().Cells().Blocked(cell.X, cell.Y) {
			t.Errorf("in %s the broken wall is back", level)
		}
	}
}

func TestBodiesPathsAndSightAgreeOnEveryGrid(t *testing.T) {
	for _, grid := range []string{
		`"orthogonal"`,
		`"isometric"`,
		`"staggered" staggeraxis="y" staggerindex="odd"`,
		`"hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8"`,
	} {
		t.Run(grid, func(t *testing.T) {
			r := newRig(t, ldtk, tiled)
			level, _, _ := bytes.Cut(r.files[tiled].Data, []byte("<objectgroup"))
			level = bytes.Replace(level, []byte(`"orthogonal"`), []byte(grid), 1)
			level = bytes.Replace(level, []byte(`name="Walls"`), []byte(`name="Walls" offsetx="5" offsety="-3"`), 1)
			r.files[tiled].Data = slices.Concat(level, []byte("</map>"))
			r.World.Add(ecs.NewQuery1[tilemap.Map](r.World).At(0), geom.At(-300, 37))
			r.Step(engine.Input{Command: engine.Command{Kind: leaveCommand}})

			inCell := func(x, y int) geom.Vec { return r.level.Center("Walls", image.Pt(x, y)) }
			goal := inCell(4, 3)
			walker := r.World.Spawn(geom.AtPoint(inCell(12, 3)), physics.Kinematic(collide.Circle(2)), physics.TopDown(),
				nav.Agent{Radius: 2, Speed: 2, Within: 3, Manual: true, Mode: nav.ToGoal, Goal: goal})
			play := func(ticks int) nav.Status {
				for range ticks {
					r.Step(engine.Input{})
				}
				return ecs.Get[nav.Agent](r.World, walker).Status
			}
			status := play(5)
			_, blocked := r.bodies.Cast(physics.Probe{From: r.position(walker), To: goal, Except: walker})
			if seen := r.lights.CanSee(r.position(walker), goal); status != nav.NoPath || !blocked || seen {
				t.Errorf("behind the wall: status %v, blocked %t, seen %t", status, blocked, seen)
			}
			for y := 4; y <= 6; y++ {
				r.level.Set("Walls", 8, y, 0)
			}
			if status := play(200); status != nav.Arrived {
				t.Errorf("with a gap: status %v at %v, bound for %v", status, r.position(walker), goal)
			}
		})
	}
}
