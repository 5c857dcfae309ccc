package touch_test

import (
	"image"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

const speed = 3

// hero is what the ticks have made of the player's input.
type hero struct {
	At                  geom.Vec
	Jumps, Held, Clicks int
}

type game struct {
	*enginetest.Game
	engine      *engine.Engine
	controls    *touch.Controls
	hero        *hero
	jump, pause engine.Action
}

// start runs a game on a screen of 800 by 360 pixels, with a stick and two buttons.
func start(t *testing.T) *game {
	t.Helper()
	g := &game{Game: enginetest.New(t, runtime.Config{Width: 320, Height: 180, WindowWidth: 800, WindowHeight: 360})}
	e := engine.New(g.Runtime, 1)
	e.Background = runtime.RGB(0x3d7a58)
	g.engine = e
	steer := e.Actions.DefineDirections()
	g.jump = e.Actions.Define("Jump", engine.Key(input.KeySpace), engine.TouchButton(input.PadSouth))
	g.pause = e.Actions.Define("Pause", engine.TouchButton(input.PadStart))
	click := e.Actions.Define("click", engine.Mouse(input.MouseLeft))
	g.hero = ecs.SetResource(e.World, hero{})
	e.Add(engine.Tick, "play", func() {
		in := e.Input()
		g.hero.At = g.hero.At.Add(in.Steering(steer).Scale(speed))
		g.hero.Jumps += count(in.Pressed(g.jump))
		g.hero.Held += count(in.Held(g.jump))
		g.hero.Clicks += count(in.Pressed(click))
	})
	g.controls = touch.Install(e)
	g.SetDrawing(false)
	g.RunEngine(e)
	g.Step(1)
	return g
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

// pixel returns where a button is in the window.
func (g *game) pixel(button input.PadButton) geom.Vec {
	return g.Runtime.Viewport().Apply(g.controls.Center(button))
}

func (g *game) drawn() bool {
	g.Step(1)
	return g.Runtime.DrawStats().Triangles > 0
}

func TestThreeFingersSteerPressAndPoint(t *testing.T) {
	g := start(t)
	g.SyncTest(g.engine)
	g.PressTouch(0, geom.V(200, 200))
	g.MoveTouch(0, geom.V(300, 200))
	g.PressTouch(1, g.pixel(input.PadSouth))
	g.PressTouch(2, geom.V(500, 100))
	g.Step(10)
	if want := (hero{At: geom.V(10*speed, 0), Jumps: 1, Held: 10, Clicks: 1}); *g.hero != want {
		t.Errorf("the ticks saw %+v, want %+v", *g.hero, want)
	}
	if got := g.Runtime.MousePosition(); got != geom.V(210, 50) {
		t.Errorf("the mouse is at %v, and not under the third finger", got)
	}
	// The stick has been pulled along, so turning round takes no more than its width.
	g.MoveTouch(0, geom.V(190, 200))
	g.CancelTouch(1)
	g.Step(10)
	if want := (hero{Jumps: 1, Held: 10, Clicks: 1}); *g.hero != want {
		t.Errorf("after turning round the ticks saw %+v, want %+v", *g.hero, want)
	}
}

func TestExactlyOneTickSeesEachTap(t *testing.T) {
	for _, frame := range []time.Duration{time.Second / 240, time.Second / 60, time.Second / 20} {
		g := start(t)
		g.SetFrameTime(frame)
		for range 7 {
			g.PressTouch(0, g.pixel(input.PadSouth))
			g.ReleaseTouch(0)
			g.Step(9)
		}
		if want := (hero{Jumps: 7, Held: 7}); *g.hero != want {
			t.Errorf("with frames of %v the ticks saw %+v, want %+v", frame, *g.hero, want)
		}
	}
}

func TestDraggingMovesAsFarAsTheFinger(t *testing.T) {
	for _, frame := range []time.Duration{time.Second / 144, time.Second / 60, time.Second / 20} {
		g := start(t)
		g.SetFrameTime(frame)
		g.controls.Left.DragSpeed = speed
		g.Step(1)
		g.PressTouch(0, geom.V(500, 200))
		for _, to := range []geom.Vec{{X: 503, Y: 199}, {X: 620, Y: 120}, {X: 580, Y: 140}} {
			g.MoveTouch(0, to)
			g.Step(3)
		}
		g.Step(90)
		if want := geom.V(40, -30); g.hero.At.Sub(want).Len() > 0.2 {
			t.Errorf("with frames of %v the hero went %v, want %v", frame, g.hero.At, want)
		}
	}
}

func TestTheyShowOnlyWhileAFingerIsInUse(t *testing.T) {
	g := start(t)
	if g.drawn() {
		t.Error("they show before any touch")
	}
	for name, use := range map[string]func(){
		"a key":     func() { g.TapKey(input.KeyA) },
		"a gamepad": func() { g.SetPads(driver.Pad{Buttons: [input.PadButtonCount]bool{true}}) },
		"the mouse": func() { g.Click(geom.V(5, 5)) },
	} {
		g.Touch(geom.V(200, 20))
		if !g.drawn() {
			t.Error("they do not show after a touch")
		}
		use()
		if g.drawn() {
			t.Errorf("they still show after %s was used", name)
		}
	}
}

func TestHiddenAndPausedControlsLeaveFingersAlone(t *testing.T) {
	g := start(t)
	g.controls.Hidden = true
	g.Step(1)
	g.Touch(g.controls.Center(input.PadSouth))
	if want := (hero{Clicks: 1}); *g.hero != want || g.drawn() {
		t.Errorf("with hidden controls the ticks saw %+v, want %+v and nothing drawn", *g.hero, want)
	}
	g.controls.Hidden = false
	g.engine.Paused = true
	g.Step(1)
	g.PressTouch(0, g.pixel(input.PadSouth))
	g.PressTouch(1, g.pixel(input.PadStart))
	g.Step(1)
	if in := g.engine.FrameInput(); in.Held(g.jump) || !in.Pressed(g.pause) {
		t.Error("in a pause Start should work, and nothing else")
	}
}

func TestAMenuKeepsItsTapsAndTheStickKeepsItsFinger(t *testing.T) {
	g := start(t)
	u, chosen := ui.New(g.Runtime, ui.DefaultTheme(1)), 0
	g.engine.Add(engine.Overlay, "menu", func() {
		u.Begin(geom.R(10, 10, 100, 100))
		chosen += count(u.Button("Map"))
		u.End()
	})
	g.Step(2)
	g.PressTouch(0, geom.V(150, 300))
	g.MoveTouch(0, geom.V(250, 300))
	g.Step(1)
	g.Touch(u.LastArea().Center())
	g.PressTouch(1, g.Runtime.Viewport().Apply(u.LastArea().Center()))
	g.ReleaseTouch(1)
	g.Step(2)
	if want := (hero{At: geom.V(5*speed, 0)}); *g.hero != want || chosen != 2 {
		t.Errorf("the menu took %d of 2 taps, and the ticks saw %+v, want %+v", chosen, *g.hero, want)
	}
	g.PressTouch(1, g.Runtime.Viewport().Apply(u.LastArea().Center()))
	g.Step(2)
	g.CancelTouch(1)
	g.Step(2)
	if chosen != 2 {
		t.Error("a cancelled touch chose from the menu")
	}
}

func TestButtonsHaveAFingersSizeInsideTheSafeArea(t *testing.T) {
	g := start(t)
	g.Resize(2400, 1080)
	g.SetDensity(3)
	g.SetSafeArea(image.Rect(140, 0, 2260, 1020))
	g.Step(2)
	center := g.pixel(input.PadSouth)
	if want := geom.V(2260-3*58, 1020-3*66); center.Sub(want).Len() > 0.01 {
		t.Errorf("the button is at %v, want %v", center, want)
	}
	g.PressTouch(0, center.Add(geom.V(3*40, 0)))
	g.Step(1)
	if g.hero.Jumps != 1 {
		t.Error("a finger on the rim did not press it")
	}
}

func TestSavedBindingsKeepTheControls(t *testing.T) {
	for _, file := range []string{
		`{"version": 1, "actions": {"jump": ["key:J"]}}`,
		`{"version": 2, "actions": {"jump": []}}`,
	} {
		g := start(t)
		if err := g.engine.Actions.Load(fstest.MapFS{"keys.json": {Data: []byte(file)}}, "keys.json"); err != nil {
			t.Fatal(err)
		}
		g.Touch(g.controls.Center(input.PadSouth))
		if g.hero.Jumps != 1 {
			t.Errorf("after loading %s the button does nothing", file)
		}
	}
}

func TestOnlyAChosenButtonIsSaved(t *testing.T) {
	g := start(t)
	actions := g.engine.Actions
	mount := vfs.Dir(t.TempDir())
	mount.Writable = true
	files := vfs.New(mount)
	saved := func() string {
		if err := actions.Save(files, "keys.json"); err != nil {
			t.Fatal(err)
		}
		data, _ := fs.ReadFile(files, "keys.json")
		return string(data)
	}
	actions.RebindOn(engine.RightKeys, g.jump, engine.Key(input.KeyK))
	if text := saved(); strings.Contains(text, "touch:") {
		t.Errorf("the default button was saved: %s", text)
	}
	actions.Rebind(g.jump, engine.TouchButton(input.PadEast))
	if text := saved(); !strings.Contains(text, "touch:East") || actions.Load(files, "keys.json") != nil {
		t.Errorf("the chosen button was not saved, or does not load: %s", text)
	}
	g.Step(1)
	g.Touch(g.controls.Center(input.PadSouth))
	g.Touch(g.controls.Center(input.PadEast))
	if g.hero.Jumps != 1 || actions.TouchLabel(g.jump) != "Jump" {
		t.Errorf("%d jumps, want one, by the chosen button", g.hero.Jumps)
	}
	var trigger engine.Binding
	if trigger.UnmarshalText([]byte("touch:LeftTrigger+")) == nil {
		t.Error("the screen has no trigger to bind")
	}
}

func TestARebindingPageLeavesThemAloneAndPromptsNameThem(t *testing.T) {
	g := start(t)
	table := controls.Table{Actions: g.engine.Actions, Rows: []engine.Action{g.jump}, Players: []engine.Devices{engine.AllDevices}}
	if b, filled := table.At(controls.Slot{Column: 1}); filled {
		t.Errorf("the second slot for keys has %v", b)
	}
	if _, err := table.Bind(controls.Slot{Column: 1}, engine.Key(input.KeyJ)); err != nil {
		t.Fatal(err)
	}
	g.controls.Button(input.PadSouth).Label = "Hop"
	g.Touch(g.controls.Center(input.PadSouth))
	prompts := controls.Prompts{Actions: g.engine.Actions}
	if label, _ := prompts.Label(g.Runtime, g.jump); label != "Hop" || g.hero.Jumps != 1 {
		t.Errorf("the prompt is %q, after %d jumps", label, g.hero.Jumps)
	}
}

func TestThePictureAndTheMenusKeepClearOfANotch(t *testing.T) {
	g := start(t)
	g.SetSafeArea(image.Rect(40, 0, 760, 342))
	g.Step(1)
	picture := func() geom.Rect {
		size := g.Runtime.LogicalSize()
		return g.Runtime.Viewport().ApplyRect(geom.R(0, 0, float32(size.X), float32(size.Y)))
	}
	if got, want := picture(), geom.R(96, 0, 608, 342); got != want {
		t.Errorf("the picture is at %v, want %v", got, want)
	}
	// A picture of the window's own shape fills it, and leaves the rest to the menus.
	g.Runtime.SetLogicalSize(400, 180)
	safe := ui.New(g.Runtime, ui.DefaultTheme(1)).SafeArea()
	if picture() != geom.R(0, 0, 800, 360) || safe != geom.R(20, 0, 360, 171) {
		t.Errorf("the picture is at %v, and the menus keep to %v", picture(), safe)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g := start(t)
	g.PressTouch(0, geom.V(200, 200))
	g.PressTouch(1, g.pixel(input.PadSouth))
	g.Step(5)
	if allocations := testing.AllocsPerRun(20, func() { g.Step(1) }); allocations > 0 {
		t.Errorf("%v allocations in a frame", allocations)
	}
}

func TestPictures(t *testing.T) {
	g := start(t)
	g.SetDrawing(true)
	actions := g.engine.Actions
	actions.Define("Throw", engine.TouchButton(input.PadEast))
	actions.Define("Use", engine.TouchButton(input.PadWest))
	actions.Define("Inventory", engine.TouchButton(input.PadNorth))
	g.Step(1)
	g.PressTouch(0, g.pixel(input.PadEast))
	g.Step(1)
	g.CheckImage("testdata/landscape.png", g.Runtime.WindowScreenshot())

	g.ReleaseTouch(0)
	g.Resize(360, 720)
	g.SetSafeArea(image.Rect(0, 44, 360, 690))
	g.Step(1)
	g.PressTouch(0, geom.V(80, 600))
	g.MoveTouch(0, geom.V(110, 570))
	g.Step(1)
	g.CheckImage("testdata/portrait.png", g.Runtime.WindowScreenshot())
}
