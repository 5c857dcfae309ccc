package ui_test

import (
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// rig shows widgets in a column 200 wide, whose rows are 23 apart.
type rig struct {
	*ui.UI
	*headless.Device
	rt      *runtime.Runtime
	widgets func()
}

func newRig(t testing.TB) *rig {
	rt, device, err := headless.New(runtime.Config{Width: 200, Height: 140})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	device.MoveMouse(geom.V(-1, -1))
	return &rig{UI: ui.New(rt, ui.DefaultTheme(1)), Device: device, rt: rt}
}

func (r *rig) frames(n int) {
	for range n {
		r.rt.PollEvents()
		r.Begin(geom.R(0, 0, 200, 140))
		r.widgets()
		r.End()
		r.rt.UpdateWindow()
	}
}

func (r *rig) keys(keys ...input.Key) {
	for _, key := range keys {
		r.TapKey(key)
		r.frames(1)
	}
}

func (r *rig) chord(modifier input.Key, keys ...input.Key) {
	r.PressKey(modifier)
	r.keys(keys...)
	r.ReleaseKey(modifier)
}

func (r *rig) pad(buttons ...input.PadButton) {
	for _, b := range buttons {
		var p driver.Pad
		p.Buttons[b] = true
		r.SetPads(p)
		r.frames(1)
		r.SetPads(driver.Pad{})
		r.frames(1)
	}
}

func (r *rig) click(x, y float32) {
	r.MoveMouse(geom.V(x, y))
	r.PressMouse(input.MouseLeft)
	r.ReleaseMouse(input.MouseLeft)
	r.frames(2)
}

func (r *rig) write(text string) {
	r.Type(text)
	r.frames(1)
}

type options struct {
	plays, backs, level int
	volume              float32
	shake               bool
	name                string
}

func (r *rig) menu() *options {
	o := &options{volume: 0.5}
	r.widgets = func() {
		if r.Button("Play") {
			o.plays++
		}
		r.Slider("Volume", &o.volume, 0, 1, 0.25)
		r.Toggle("Shake", &o.shake)
		r.Choice("Level", &o.level, "Easy", "Normal", "Hard")
		r.TextField("Name", &o.name, "")
		r.Label(r.Join("Played ", r.Int(o.plays), " times, which is far too long a line to fit"))
		if r.Pressed(ui.Back) {
			o.backs++
		}
	}
	r.frames(1)
	return o
}

func TestMenuByGamepadAlone(t *testing.T) {
	r := newRig(t)
	o := r.menu()
	r.pad(input.PadSouth, input.PadDown, input.PadRight, input.PadDown, input.PadSouth, input.PadDown, input.PadLeft, input.PadDown)
	r.pad(input.PadSouth, input.PadUp, input.PadUp, input.PadRight, input.PadDown, input.PadDown, input.PadSouth)
	r.pad(input.PadDown, input.PadSouth, input.PadEast)
	if want := (options{plays: 2, backs: 1, level: 2, volume: 0.75, shake: true, name: "B-"}); *o != want {
		t.Errorf("got %+v, want %+v", *o, want)
	}
}

func TestMenuByMouse(t *testing.T) {
	r := newRig(t)
	o := r.menu()
	r.click(100, 10)
	r.click(190, 33)
	r.click(20, 56)
	r.click(80, 79)
	r.click(100, 102)
	r.write("Zoë")
	r.click(100, 10)
	if want := (options{plays: 2, level: 2, volume: 1, shake: true, name: "Zoë"}); *o != want {
		t.Errorf("got %+v, want %+v", *o, want)
	}
}

func TestHeldDirectionsRepeat(t *testing.T) {
	for name, hold := range map[string]func(*rig){
		"key":     func(r *rig) { r.PressKey(input.KeyArrowRight) },
		"stick":   func(r *rig) { r.SetPads(driver.Pad{Axes: [input.PadAxisCount]float32{input.AxisLeftX: 1}}) },
		"binding": func(r *rig) { r.Held = ui.Right },
	} {
		r := newRig(t)
		var value float32
		r.widgets = func() { r.Slider("", &value, 0, 100, 1) }
		r.frames(1)
		hold(r)
		r.frames(15)
		if value != 1 {
			t.Errorf("%s: %v steps before the delay is over", name, value)
		}
		r.frames(45)
		if value < 10 || value > 13 {
			t.Errorf("%s: %v steps in a second", name, value)
		}
	}
}

func TestEditingKeys(t *testing.T) {
	r := newRig(t)
	text := "old"
	r.widgets = func() { r.TextField("", &text, "") }
	expect := func(want string) {
		t.Helper()
		if text != want {
			t.Fatalf("got %q, want %q", text, want)
		}
	}
	r.keys(input.KeyEnter)
	r.write("one twe\u0301o three")
	r.chord(input.KeyControlLeft, input.KeyBackspace)
	expect("one twe\u0301o ")
	r.keys(input.KeyArrowLeft, input.KeyArrowLeft, input.KeyBackspace, input.KeyHome, input.KeyDelete)
	expect("ne two ")
	r.chord(input.KeyShiftLeft, input.KeyArrowRight, input.KeyArrowRight)
	r.chord(input.KeyControlLeft, input.KeyX, input.KeyEnd, input.KeyV, input.KeyV)
	expect(" two nene")
	r.keys(input.KeyEscape)
	expect("old")
}

func TestAnyKeysKeepTextValid(t *testing.T) {
	r := newRig(t)
	keys := []input.Key{
		input.KeyArrowLeft, input.KeyArrowRight, input.KeyHome, input.KeyEnd, input.KeyBackspace, input.KeyDelete,
		input.KeyEnter, input.KeyShiftLeft, input.KeyControlLeft, input.KeyA, input.KeyX, input.KeyV,
	}
	text := ""
	r.widgets = func() { r.TextField("", &text, "") }
	rapid.Check(t, func(t *rapid.T) {
		r.Type(rapid.StringN(0, 3, -1).Draw(t, "text"))
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 0, 6).Draw(t, "keys") {
			r.TapKey(key)
		}
		r.frames(1)
		if !utf8.ValidString(text) || len(text) > ui.MaxText {
			t.Fatalf("text is %q", text)
		}
	})
}

func TestNumberDragsTypesAndTabs(t *testing.T) {
	r := newRig(t)
	x, y := 1.0, 2.0
	r.widgets = func() {
		r.Number("", &x, 0.1)
		r.Number("", &y, 1)
	}
	r.MoveMouse(geom.V(50, 10))
	r.PressMouse(input.MouseLeft)
	r.frames(1)
	r.MoveMouse(geom.V(43, 10))
	r.frames(1)
	r.ReleaseMouse(input.MouseLeft)
	r.frames(1)
	if x != 0.3 || r.Typing() {
		t.Fatalf("after a drag x = %v, typing = %v", x, r.Typing())
	}
	r.click(50, 10)
	r.TapKey(input.KeyTab) // as a backend that puts keys before text has it
	r.write("-4.5")
	r.write("16777217")
	r.click(50, 130)
	if x != -4.5 || y != 16777217 {
		t.Errorf("after typing x = %v, y = %v", x, y)
	}
}

func TestListMakesOnlyVisibleRowsAndFollowsFocus(t *testing.T) {
	r := newRig(t)
	first, end, chosen, show := 0, 0, -1, -1
	r.widgets = func() {
		first, end = r.BeginList("list", r.Rest(), 5_000_000, show)
		for i := first; i < end; i++ {
			r.Push(i)
			if r.Item(r.Int(i), "", false) {
				chosen = i
			}
			r.Pop()
		}
		r.EndScroll()
	}
	for range 20 {
		r.keys(input.KeyArrowDown)
		r.frames(1)
	}
	r.keys(input.KeyEnter)
	if chosen != 20 || end-first > 10 {
		t.Errorf("chose %d among rows %d to %d", chosen, first, end)
	}
	show = 4_999_999
	r.click(50, 130)
	if chosen != show {
		t.Errorf("the bottom row is %d", chosen)
	}
}

func TestScrollFollowsWheel(t *testing.T) {
	r := newRig(t)
	chosen := -1
	r.widgets = func() {
		r.BeginScroll("page", r.Rest())
		for i := range 30 {
			if r.Button("b") {
				chosen = i
			}
		}
		r.EndScroll()
	}
	r.MoveMouse(geom.V(50, 10))
	r.frames(1)
	r.TurnWheel(geom.V(0, -2))
	r.click(50, 10)
	if chosen != 6 {
		t.Errorf("two notches down, the top button is %d", chosen)
	}
}

func TestBlockedInputDoesNothing(t *testing.T) {
	r := newRig(t)
	o := r.menu()
	r.TapKey(input.KeyEnter)
	r.rt.PollEvents()
	r.rt.BlockInput(input.AllDevices)
	r.Begin(geom.R(0, 0, 200, 140))
	r.widgets()
	r.End()
	if o.plays != 0 {
		t.Error("a blocked key pressed the button")
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	r := newRig(t)
	r.menu()
	r.click(100, 102)
	r.write("typing, and at some length")
	if n := testing.AllocsPerRun(10, func() { r.frames(1) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestThePressThatOpensAMenuDoesNotWorkIt(t *testing.T) {
	r := newRig(t)
	o := r.menu()
	for _, key := range []input.Key{input.KeyEscape, input.KeyEnter} {
		r.rt.PollEvents()
		r.rt.UpdateWindow() // a frame of play, with no menu
		r.keys(key)
	}
	r.Reset() // as when a scene is entered that shares its UI with the last
	r.keys(input.KeyEscape)
	if o.backs+o.plays != 0 {
		t.Errorf("it went back %d times and played %d times", o.backs, o.plays)
	}
	r.keys(input.KeyEscape)
	if o.backs != 1 {
		t.Errorf("the next press went back %d times", o.backs)
	}
}
