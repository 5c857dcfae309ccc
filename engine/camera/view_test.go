package camera_test

import (
	"image"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/parallax"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// splitGame is an engine with a camera, sprites, and a hero with a view for each of some players.
type splitGame struct {
	*engine.Engine
	cameras *camera.System
	sprites *sprite.System
	heroes  []ecs.Entity
	square  runtime.SpriteID
}

func newSplitGame(t *testing.T, width, height, players int) *splitGame {
	rt, _, err := headless.New(runtime.Config{Width: width, Height: height})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rt.Close() })
	g := &splitGame{Engine: engine.New(rt, 1), square: newSquare(t, rt)}
	g.TicksPerFrame = 1
	g.Background = runtime.RGB(0x000040)
	g.Add(engine.Tick, "walk", func() {
		for i, hero := range g.heroes {
			ecs.Get[geom.Transform](g.World, hero).Position.X += 0.7 * float32(i+1)
		}
	})
	g.cameras = camera.Install(g.Engine)
	g.sprites = sprite.Install(g.Engine)
	for player := range players {
		g.heroes = append(g.heroes, g.World.Spawn(geom.At(1000*float32(player), 500), sprite.Centered(g.square), camera.For(player)))
		g.cameras.Watch = g.cameras.Watch.With(player)
	}
	return g
}

func (g *splitGame) view(player int) *camera.View {
	return ecs.Get[camera.View](g.World, g.heroes[player])
}

func (g *splitGame) panes() (panes []geom.Rect) {
	for _, shot := range g.cameras.Shots() {
		panes = append(panes, shot.Pane)
	}
	return panes
}

func TestLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		width, height int
		stacked       bool
		want          []geom.Rect
	}{
		"one":     {102, 62, false, []geom.Rect{geom.R(0, 0, 102, 62)}},
		"two":     {102, 62, false, []geom.Rect{geom.R(0, 0, 50, 62), geom.R(52, 0, 50, 62)}},
		"stacked": {102, 62, true, []geom.Rect{geom.R(0, 0, 102, 30), geom.R(0, 32, 102, 30)}},
		"tall":    {62, 102, false, []geom.Rect{geom.R(0, 0, 62, 50), geom.R(0, 52, 62, 50)}},
		"three":   {102, 62, false, []geom.Rect{geom.R(0, 0, 50, 30), geom.R(52, 0, 50, 30), geom.R(0, 32, 102, 30)}},
	} {
		g := newSplitGame(t, test.width, test.height, len(test.want))
		g.cameras.Stacked = test.stacked
		g.Frame()
		if !slices.Equal(g.panes(), test.want) {
			t.Errorf("%s: the panes are %v, want %v", name, g.panes(), test.want)
		}
	}
}

func TestAnyNumberOfViewsShareThePictureWithoutOverlap(t *testing.T) {
	for players := 1; players <= engine.MaxPlayers; players++ {
		for _, stacked := range []bool{false, true} {
			g := newSplitGame(t, 101, 61, players)
			g.cameras.Border = 0
			g.cameras.Stacked = stacked
			g.Frame()
			var area float32
			for i, pane := range g.panes() {
				area += pane.Size().X * pane.Size().Y
				if slices.ContainsFunc(g.panes()[:i], pane.Overlaps) {
					t.Errorf("%d players: panes overlap: %v", players, g.panes())
				}
			}
			if area != 101*61 {
				t.Errorf("%d players: %v do not fill the picture", players, g.panes())
			}
		}
	}
}

func TestEachViewLooksAsAGameOfItsSizeDoes(t *testing.T) {
	build := func(width int, watch engine.PlayerSet) *image.RGBA {
		g := newSplitGame(t, width, 60, 2)
		g.cameras.Watch = watch
		g.cameras.Snap = true
		g.view(1).Zoom = 2
		parallax.Install(g.Engine, g.sprites)
		look := runtime.Look{Sprite: g.square, Tint: runtime.RGB(0x00ff00).Tint()}
		g.World.Spawn(parallax.Layer{Look: look, Factor: geom.V(0.5, 0.25), Gap: geom.V(7, 9), RepeatX: true, RepeatY: true})
		for range 9 {
			g.Frame()
		}
		return g.Runtime.Screenshot()
	}
	split := build(102, 0b11)
	for player, left := range []int{0, 52} {
		alone := build(50, 1<<player)
		if alone.RGBAAt(25, 30).R != 255 {
			t.Errorf("player %d's hero is not in the middle", player)
		}
		for i := range 50 * 60 {
			if x, y := i%50, i/50; alone.RGBAAt(x, y) != split.RGBAAt(left+x, y) {
				t.Fatalf("player %d, at (%d, %d): %v alone, and %v on the split screen", player, x, y, alone.RGBAAt(x, y), split.RGBAAt(left+x, y))
			}
		}
	}
}

func TestWhatIsShownChangesNoChecksum(t *testing.T) {
	play := func(width int, watch engine.PlayerSet) uint64 {
		g := newSplitGame(t, 100, 60, 2)
		g.Runtime.SetLogicalSize(width, 60)
		g.SyncTest = true
		g.cameras.Watch = watch
		g.view(1).Lag = 5
		g.view(1).Bounds = geom.R(990, 490, 400, 400)
		for range 30 {
			g.Frame()
		}
		if g.Err() != nil {
			t.Error(g.Err())
		}
		return g.World.Checksum()
	}
	if first, second, both := play(100, 0b01), play(300, 0b10), play(100, 0b11); first != second || first != both {
		t.Errorf("checksums %x, %x and %x", first, second, both)
	}
}

func TestViewsAreThoseOfTheSeats(t *testing.T) {
	g := newSplitGame(t, 102, 60, 3)
	g.cameras.Watch = 0
	g.Frame()
	if shots := g.cameras.Shots(); len(shots) != 1 || shots[0].Entity != g.heroes[0] {
		t.Errorf("one seat shows %+v", shots)
	}
	g.Actions.Seat(2, engine.RightKeys)
	g.Frame()
	if shots := g.cameras.Shots(); len(shots) != 2 || shots[1].Player != 2 {
		t.Errorf("two seats show %+v", shots)
	}
	g.view(0).Hidden = true
	g.World.Despawn(g.heroes[2])
	g.heroes = g.heroes[:2]
	g.Frame()
	if shots := g.cameras.Shots(); len(shots) != 1 || !shots[0].Entity.IsZero() || shots[0].Camera.Center != geom.V(51, 30) {
		t.Errorf("with no view left it shows %+v, not the world's camera", shots)
	}
}

func TestBoundsHoldAtTheSizeThatIsDrawn(t *testing.T) {
	g := newSplitGame(t, 102, 60, 2)
	g.view(1).Bounds = geom.R(995, 0, 400, 505)
	g.view(1).Lag = 50
	g.Frame()
	shot := g.cameras.Shots()[1]
	if left, bottom := shot.ToWorld(shot.Pane.Min).X, shot.ToWorld(shot.Pane.Max).Y; left != 995 || bottom != 505 {
		t.Errorf("the view reaches left to %v and down to %v", left, bottom)
	}
}

func TestInsetsAndPicking(t *testing.T) {
	g := newSplitGame(t, 202, 100, 2)
	g.World.Spawn(camera.Minimap(geom.R(0, 0, 2000, 1000), geom.R(0, 0.8, 0.198, 0.2)))
	g.World.Spawn(camera.View{Player: 1, Inset: true, Viewport: geom.R(0.5, 0, 0.5, 0.25)})
	g.Frame()
	if want := []geom.Rect{geom.R(0, 0, 100, 100), geom.R(102, 0, 100, 100), geom.R(0, 80, 40, 20), geom.R(152, 0, 50, 25)}; !slices.Equal(g.panes(), want) {
		t.Fatalf("the panes are %v, want %v", g.panes(), want)
	}
	for player, pixel := range []geom.Vec{{X: 50, Y: 50}, {X: 152, Y: 50}} {
		if point, ok := g.cameras.ToWorld(pixel); !ok || g.sprites.Pick(point) != g.heroes[player] {
			t.Errorf("%v is %v, where player %d is not", pixel, point, player)
		}
	}
	if point, _ := g.cameras.ToWorld(geom.V(10, 95)); point.Sub(geom.V(500, 750)).Len() > 0.01 {
		t.Errorf("the minimap has %v a quarter of the way across and up", point)
	}
	if _, ok := g.cameras.ToWorld(geom.V(101, 50)); ok {
		t.Error("the border is in a view")
	}
}

func TestMenusAreDrawnOnceAndTheRestInEachView(t *testing.T) {
	g := newSplitGame(t, 102, 60, 2)
	var widths []float32
	for name, order := range map[string]engine.Order{"world": engine.WorldOrder, "menu": engine.MenuOrder, "tool": engine.ToolOrder} {
		g.AddAt(engine.Draw, order, name, func() { widths = append(widths, g.Runtime.Pane().Size().X) })
	}
	g.Frame()
	if want := []float32{50, 50, 102, 50, 50}; !slices.Equal(widths, want) {
		t.Errorf("the systems drew in widths of %v, want %v", widths, want)
	}
	if n := testing.AllocsPerRun(20, func() { widths = widths[:0]; g.Frame() }); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}

func TestViewsInterpolateAndKeepTheirTargetsStill(t *testing.T) {
	g := newSplitGame(t, 102, 60, 2)
	g.TicksPerFrame = 0
	g.Speed = 0.37
	g.view(0).Lag = 3
	// A second view of the same hero must not disturb the first.
	g.World.Spawn(camera.View{Camera: camera.Camera{Target: g.heroes[1]}, Player: 5})
	onScreen := func(player int) geom.Vec {
		shown, _ := g.sprites.Shown(g.heroes[player], g.Alpha())
		return g.cameras.Shots()[player].Matrix().Apply(shown.Position)
	}
	for range 200 {
		g.Frame()
	}
	for range 20 {
		before := g.cameras.Shots()[1].Camera.Center.X
		g.Frame()
		if step := g.cameras.Shots()[1].Camera.Center.X - before; geom.Abs(step-1.4*0.37) > 0.01 {
			t.Fatalf("the view moved by %v in a frame", step)
		}
	}
	g.cameras.Snap = true
	g.Frame()
	want := [...]geom.Vec{onScreen(0), onScreen(1)}
	for range 60 {
		g.Frame()
		if got := [...]geom.Vec{onScreen(0), onScreen(1)}; got != want || got[0] != got[0].Round() {
			t.Fatalf("the heroes have gone from %v to %v on the screen", want, got)
		}
	}
}

func TestCutIsNotInterpolatedInAView(t *testing.T) {
	g := newSplitGame(t, 102, 60, 1)
	g.TicksPerFrame = 0
	g.Speed = 0.37
	g.Add(engine.Tick, "cut", g.cameras.Cut)
	for range 20 {
		g.Frame()
		if shown := g.cameras.Current().Camera.Center; g.Ticks() > 0 && shown != g.view(0).Center {
			t.Fatalf("it shows %v, not %v", shown, g.view(0).Center)
		}
	}
}

// newSquare returns a white sprite of 4 by 4 pixels.
func newSquare(t *testing.T, rt runtime.IRuntime) runtime.SpriteID {
	pixels := image.NewGray(image.Rect(0, 0, 4, 4))
	for i := range pixels.Pix {
		pixels.Pix[i] = 255
	}
	texture, err := rt.NewTexture(pixels)
	if err != nil {
		t.Fatal(err)
	}
	square, err := rt.NewSprite(assets.Sprite{Texture: texture})
	if err != nil {
		t.Fatal(err)
	}
	return square
}

func TestAViewMovesJustAsTheWorldsCameraDoes(t *testing.T) {
	film := func(lag float32, inView bool) (frames []runtime.Camera) {
		g := newSplitGame(t, 100, 60, 0)
		g.TicksPerFrame = 0
		g.Speed = 0.41
		g.cameras.Snap = true
		hero := g.World.Spawn(geom.At(50, 30))
		g.cameras.Camera.Target = hero
		g.cameras.Camera.Lag = lag
		if inView {
			g.World.Spawn(camera.View{Camera: *g.cameras.Camera})
			g.World.Spawn(camera.View{Camera: *g.cameras.Camera, Hidden: true})
		}
		g.AddBefore(engine.Tick, "camera", "stumble", func() {
			at := ecs.Get[geom.Transform](g.World, hero)
			switch tick := g.Ticks(); {
			case tick%17 == 0:
				at.Position.X += 5
				sprite.Jump(g.World, hero)
			case tick%23 == 0:
				at.Position.X -= 20
			case tick%40 < 25 && tick > 2:
				at.Position.X += 0.7
			}
		})
		for range 1000 {
			g.Frame()
			frames = append(frames, g.cameras.Current().Camera)
		}
		return frames
	}
	for _, lag := range []float32{0, 0.6, 4} {
		want := film(lag, false)
		for frame, got := range film(lag, true) {
			if got != want[frame] {
				t.Fatalf("with a lag of %v, frame %d shows %v, want %v", lag, frame, got, want[frame])
			}
		}
	}
}
