package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// visitor works the game through its devices.
type visitor struct {
	app
	t       testing.TB
	device  *headless.Device
	profile *profile.Profile
}

// home returns an empty folder for settings and scores.
func home(t testing.TB) *vfs.Stack {
	mount := vfs.Dir(t.TempDir())
	mount.Writable = true
	return vfs.New(mount)
}

func visit(t testing.TB, files *vfs.Stack, args string) *visitor {
	t.Helper()
	return visitWith(t, prepareLogging(t, files, args, failOnWrite{t}))
}

func visitWith(t testing.TB, l launch) *visitor {
	t.Helper()
	rt, device := openLaunch(t, l)
	a, err := assemble(rt, l)
	must(t, err)
	t.Cleanup(a.match.Close)
	v := &visitor{a, t, device, l.profile}
	device.SetPads(driver.Pad{ID: 1}, driver.Pad{ID: 2})
	device.Resize(rules.ScreenWidth, rules.ScreenHeight)
	device.SetDrawing(false)
	v.frames(2)
	return v
}

func (v *visitor) frames(n int) {
	for range n {
		v.engine.Frame()
	}
}

// ticks lets time pass, and draws only the end of it.
func (v *visitor) ticks(n int) {
	for range n {
		v.engine.StepPlayer()
	}
	v.frames(1)
}

func (v *visitor) keys(keys ...input.Key) {
	for _, key := range keys {
		v.device.TapKey(key)
		v.frames(2)
	}
}

// buttons taps buttons of the first gamepad.
func (v *visitor) buttons(buttons ...input.PadButton) {
	for _, button := range buttons {
		pad := driver.Pad{ID: 1}
		pad.Buttons[button] = true
		v.setPad(pad, 1)
		v.setPad(driver.Pad{ID: 1}, 1)
	}
}

func (v *visitor) setPad(pad driver.Pad, frames int) {
	v.device.SetPads(pad, driver.Pad{ID: 2})
	v.frames(frames)
}

// reach waits for a page, for as long as a transition may take.
func (v *visitor) reach(page string) {
	v.t.Helper()
	for range 40 {
		if v.menus.Page() == page {
			v.frames(2)
			return
		}
		v.frames(1)
	}
	v.t.Fatalf("the page is %q, want %q", v.menus.Page(), page)
}

// endWith puts the session in a phase, as play would have, with the players' scores.
func (v *visitor) endWith(phase rules.Phase, scores ...int) {
	s := v.game.Session
	s.Phase = phase
	s.Since = 0
	for i, score := range scores {
		s.Pilots[i].Score = score
	}
}

func times[T input.Key | input.PadButton](n int, press T) []T { return slices.Repeat([]T{press}, n) }

// bindings returns what a player's action is bound to, as text, without the number of their gamepad.
func (v *visitor) bindings(player int, action engine.Action) string {
	text := fmt.Sprint(v.engine.Actions.BindingsOn(rules.Devices(player), action))
	return strings.ReplaceAll(text, fmt.Sprintf("pad%d:", player+1), "pad:")
}

// hold keeps a key down for some frames.
func (v *visitor) hold(key input.Key, frames int) {
	v.device.PressKey(key)
	v.frames(frames)
	v.device.ReleaseKey(key)
	v.frames(2)
}
