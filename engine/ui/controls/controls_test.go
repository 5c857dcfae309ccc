package controls_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

const jump, fire engine.Action = 0, 1

func newActions() *engine.Actions {
	var actions engine.Actions
	actions.Define("Jump", engine.Key(input.KeySpace), engine.Button(input.PadSouth))
	actions.Define("Fire", engine.Key(input.KeyX), engine.Key(input.KeyC), engine.Button(input.PadNorth))
	return &actions
}

// rig shows a page, and notes where each text was last written.
type rig struct {
	*runtime.Runtime
	t       *testing.T
	device  *headless.Device
	u       *ui.UI
	page    *controls.Page
	texts   map[string]geom.Vec
	changes int
}

func (r *rig) DrawText(text string, at geom.Vec, _ runtime.TextStyle) {
	if r.texts != nil {
		r.texts[strings.Clone(text)] = at
	}
}

func newRig(t *testing.T) *rig {
	rt, device, err := headless.New(runtime.Config{Width: 400, Height: 300})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	device.SetDrawing(false)
	r := &rig{Runtime: rt, t: t, device: device, page: controls.NewPage(newActions()), texts: map[string]geom.Vec{}}
	r.u = ui.New(r, ui.DefaultTheme(1))
	r.frames(2)
	return r
}

func (r *rig) frames(n int) {
	for range n {
		r.PollEvents()
		clear(r.texts)
		r.u.Begin(geom.R(0, 0, 400, 300))
		if r.page.Show(r.u) {
			r.changes++
		}
		r.u.End()
		r.UpdateWindow()
	}
}

func (r *rig) keys(keys ...input.Key) {
	for _, key := range keys {
		r.device.TapKey(key)
		r.frames(4)
	}
}

func (r *rig) buttons(buttons ...input.PadButton) {
	for _, button := range buttons {
		var pad driver.Pad
		pad.Buttons[button] = true
		r.device.SetPads(pad)
		r.frames(3)
		r.device.SetPads(driver.Pad{})
		r.frames(3)
	}
}

func (r *rig) find(text string) geom.Vec {
	r.t.Helper()
	at, ok := r.texts[text]
	if !ok {
		r.t.Fatalf("%q is not among %v", text, r.texts)
	}
	return at
}

func (r *rig) click(at geom.Vec, button input.MouseButton) {
	r.device.MoveMouse(at)
	r.device.PressMouse(button)
	r.frames(2)
	r.device.ReleaseMouse(button)
	r.frames(4)
}

func (r *rig) tap(at geom.Vec) {
	r.device.SetTouches(input.Touch{Position: at})
	r.frames(2)
	r.device.SetTouches()
	r.frames(4)
}

func (r *rig) expect(changes int, want string) {
	r.t.Helper()
	if got := fmt.Sprint(r.page.Actions.Bindings(jump), r.page.Actions.Bindings(fire)); got != want || r.changes != changes {
		r.t.Errorf("after %d changes, got %s; want %d, and %s", r.changes, got, changes, want)
	}
}

func TestByKeyboard(t *testing.T) {
	r := newRig(t)
	r.keys(input.KeyEnter, input.KeyX)
	r.expect(1, "[key:X pad:South] [key:Space key:C pad:North]")
	r.keys(input.KeyEnter, input.KeyEscape, input.KeyDelete)
	r.find("Jump: needs at least one")
	r.keys(input.KeyArrowDown, input.KeyDelete, input.KeyEnter, input.KeyEnter)
	r.expect(3, "[key:X pad:South] [key:Enter pad:North]")
}

func TestByGamepad(t *testing.T) {
	r := newRig(t)
	r.buttons(input.PadRight, input.PadRight, input.PadSouth, input.PadEast, input.PadSouth)
	r.frames(310)
	r.buttons(input.PadDown)
	r.expect(1, "[pad:East key:Space] [key:X key:C pad:North]")
	r.buttons(input.PadDown, input.PadSouth)
	r.expect(2, "[key:Space pad:South] [key:X key:C pad:North]")
}

func TestByMouse(t *testing.T) {
	r := newRig(t)
	r.click(r.find("Space"), input.MouseLeft)
	r.click(r.find("Cancel"), input.MouseLeft)
	r.click(r.find("C"), input.MouseLeft)
	r.click(r.find("Restore the defaults"), input.MouseLeft)
	r.expect(1, "[key:Space pad:South] [key:X mouse:Left pad:North]")
}

func TestByTouch(t *testing.T) {
	r := newRig(t)
	r.tap(r.find("C"))
	r.tap(r.find("Clear"))
	r.expect(1, "[key:Space pad:South] [key:X pad:North]")
	r.texts = nil
	if n := testing.AllocsPerRun(5, func() { r.frames(1) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestPromptsFollowTheDeviceAndRebinding(t *testing.T) {
	r := newRig(t)
	prompts := controls.Prompts{Actions: r.page.Actions}
	expect := func(want string) {
		t.Helper()
		if got := fmt.Sprintln(prompts.Label(r, fire)); got != want+"\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("X false")
	r.buttons(input.PadStart)
	expect("Y true")
	r.page.Actions.Rebind(fire, engine.Axis(input.AxisRightX, 1), engine.Key(input.KeyShiftLeft))
	expect("R stick → true")
	r.keys(input.KeyQ)
	expect("L Shift false")
}

func TestAPromptShowsItsKeyBeforeItsText(t *testing.T) {
	r := newRig(t)
	prompts := controls.Prompts{Actions: r.page.Actions}
	clear(r.texts)
	r.u.Begin(geom.R(0, 0, 400, 300))
	prompts.Show(r.u, jump, "to leap")
	r.u.End()
	if key, text := r.find("Space"), r.find("to leap"); key.X >= text.X {
		t.Errorf("the key is at %v and the text at %v", key, text)
	}
}

func TestNoChangeLeavesAnActionEmptyOrAKeyWithTwo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := controls.NewPage(newActions()).Table
		for range 12 {
			slot := controls.Slot{Row: rapid.IntRange(0, 1).Draw(t, "row"), Column: rapid.IntRange(0, 1).Draw(t, "column")}
			key := rapid.SampledFrom([]input.Key{input.KeyNone, input.KeyX, input.KeyC, input.KeySpace, input.KeyEscape}).Draw(t, "key")
			if key == input.KeyNone {
				_ = table.Clear(slot) // What follows checks that it refused when it had to.
			} else if _, err := table.Bind(slot, engine.Key(key)); errors.Is(err, controls.ErrReserved) != (key == input.KeyEscape) {
				t.Fatalf("%v: %v", key, err)
			}
			seen := map[engine.Binding]bool{}
			for s := range table.Slots {
				b, ok := table.At(s)
				if !ok && s.Column%controls.PadColumn == 0 || ok && seen[b] {
					t.Fatalf("%+v has %v, of %v", s, b, seen)
				}
				seen[b] = ok
			}
		}
	})
}

// claimCounter counts the claims that keep a browser from acting on its shortcuts.
type claimCounter struct {
	runtime.Input
	claims int
}

func (c *claimCounter) ClaimKeys() { c.claims++ }

func TestACaptureClaimsTheKeysOnlyWhileItIsActive(t *testing.T) {
	rt, _, err := headless.New(runtime.Config{Width: 64, Height: 64})
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	in := &claimCounter{Input: rt}
	var capture controls.Capture
	capture.Step(in)
	capture.Start()
	capture.Step(in)
	if in.claims != 1 {
		t.Errorf("an idle step and a waiting one claimed the keys %d times", in.claims)
	}
}
