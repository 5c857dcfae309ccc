package ui_test

// These tests are of what a UI shares with the game around it: the input, the drawing state and the clipboard.

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

func TestAPressThatAMenuActsOnReachesNoTick(t *testing.T) {
	var south driver.Pad
	south.Buttons[input.PadSouth] = true
	for name, c := range map[string]struct {
		press func(*rig)
		held  func(runtime.Input) bool
	}{
		"Space":  {func(r *rig) { r.PressKey(input.KeySpace) }, func(in runtime.Input) bool { return in.IsKeyHeld(input.KeySpace) }},
		"Escape": {func(r *rig) { r.PressKey(input.KeyEscape) }, func(in runtime.Input) bool { return in.IsKeyHeld(input.KeyEscape) }},
		"pad":    {func(r *rig) { r.SetPads(south) }, func(in runtime.Input) bool { return in.IsPadHeld(0, input.PadSouth) }},
		"mouse":  {func(r *rig) { r.PressMouse(input.MouseLeft) }, func(in runtime.Input) bool { return in.IsMouseHeld(input.MouseLeft) }},
	} {
		r := newRig(t)
		r.widgets = func() {
			r.Button("Start")
			r.Pressed(ui.Back)
		}
		r.MoveMouse(geom.V(50, 10))
		r.frames(2)
		c.press(r)
		for frame := range 3 {
			r.tickBeforeMenu(func() {
				if c.held(r.rt) {
					t.Errorf("%s is held in the tick of frame %d", name, frame)
				}
			})
		}
	}
}

// tickBeforeMenu runs a frame as an engine does with a menu in its Draw phase.
func (r *rig) tickBeforeMenu(tick func()) {
	r.rt.PollEvents()
	r.rt.BeginTick()
	tick()
	r.rt.EndTick()
	r.Begin(geom.R(0, 0, 200, 140))
	r.widgets()
	r.End()
	r.rt.UpdateWindow()
}

func TestAPressThatAMenuLeavesReachesOneTick(t *testing.T) {
	r := newRig(t)
	r.widgets = func() { r.Button("Start") }
	r.frames(2)
	r.widgets = func() {}
	r.PressKey(input.KeyZ)
	r.PressKey(input.KeySpace)
	r.ReleaseKey(input.KeySpace)
	var seen []string
	for range 3 {
		r.tickBeforeMenu(func() {
			seen = append(seen, fmt.Sprint(r.rt.KeyWentDown(input.KeyZ), r.rt.KeyWentDown(input.KeySpace), r.rt.KeyWentUp(input.KeySpace)))
		})
	}
	// Only the key that the menu might have taken is late.
	if want := []string{"true false false", "false true true", "false false false"}; !slices.Equal(seen, want) {
		t.Errorf("the ticks saw %q, want %q", seen, want)
	}
}

// shaded follows the shader setting, which has no effect on a headless picture.
type shaded struct {
	*runtime.Runtime
	shader runtime.ShaderID
	saved  []runtime.ShaderID
	// drawnWith counts the texts drawn with each shader.
	drawnWith map[runtime.ShaderID]int
}

func (s *shaded) ResetShader() { s.shader = 0 }

func (s *shaded) PushState() {
	s.saved = append(s.saved, s.shader)
	s.Runtime.PushState()
}

func (s *shaded) PopState() {
	s.shader = s.saved[len(s.saved)-1]
	s.saved = s.saved[:len(s.saved)-1]
	s.Runtime.PopState()
}

func (s *shaded) DrawText(string, geom.Vec, runtime.TextStyle) { s.drawnWith[s.shader]++ }

func TestWidgetsAreDrawnWithoutTheGamesShader(t *testing.T) {
	const effect runtime.ShaderID = 7
	rt := &shaded{Runtime: newRig(t).rt, shader: effect, drawnWith: map[runtime.ShaderID]int{}}
	u := ui.New(rt, ui.DefaultTheme(1))
	u.Begin(geom.R(0, 0, 200, 140))
	u.Label("Plain")
	u.End()
	if rt.drawnWith[0] != 1 || rt.drawnWith[effect] != 0 || rt.shader != effect {
		t.Errorf("the texts by shader are %v, and End left shader %d", rt.drawnWith, rt.shader)
	}
}

func TestWidgetsIgnoreTheGamesCameraClipAndBlend(t *testing.T) {
	r := newRig(t)
	r.widgets = func() { r.Button("Start") }
	picture := func(set func()) string {
		r.rt.ClearWindow(runtime.RGB(0x808080))
		set()
		r.frames(1)
		return string(r.rt.Screenshot().Pix)
	}
	picture(func() {}) // which gives the button the focus
	want := picture(func() {})
	got := picture(func() {
		r.rt.SetClip(geom.R(0, 0, 5, 5))
		r.rt.SetCamera(runtime.Camera{Center: geom.V(900, 900), Zoom: 2})
		r.rt.SetBlend(runtime.BlendAdd)
	})
	if got != want {
		t.Error("the game's settings changed the menu's picture")
	}
}

func TestAFieldSharesTheSystemsClipboard(t *testing.T) {
	r := newRig(t)
	text := ""
	r.widgets = func() { r.TextField("", &text, "") }
	r.frames(2)
	r.click(50, 10)
	r.Copy("two\r\nlines\xff\n")
	r.chord(input.KeyControlLeft, input.KeyV, input.KeyA, input.KeyC)
	if want := "two lines"; text != want || r.Clipboard() != want {
		t.Errorf("the field holds %q and the clipboard %q, want %q", text, r.Clipboard(), want)
	}
}
