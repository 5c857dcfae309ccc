package options_test

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/options"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func TestEachRowTakesEffect(t *testing.T) {
	rt, device, err := headless.New(runtime.Config{Width: 300, Height: 200, WindowWidth: 750, WindowHeight: 500})
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	device.SetDrawing(false)
	u := ui.New(rt, ui.DefaultTheme(1))
	var asked []string
	u.Translate = func(key, english string) string {
		asked = append(asked, key)
		return english
	}
	sound, screen, changes := options.DefaultSound(), options.DefaultScreen(), 0
	press := func(keys ...input.Key) {
		for _, key := range keys {
			device.TapKey(key)
			rt.PollEvents()
			u.Begin(geom.R(0, 0, 300, 200))
			soundChanged := sound.Show(u, rt)
			if screen.Show(u, rt) || soundChanged {
				changes++
			}
			u.End()
			rt.UpdateWindow()
		}
	}
	const left, down = input.KeyArrowLeft, input.KeyArrowDown
	press(left, down, left, left, down, left, left, left, down, left, down, left, down, left)
	volumes := []float32{rt.MasterVolume(), rt.MusicVolume(), rt.EffectsVolume()}
	if !slices.Equal(volumes, []float32{0.81, 0.64, 0.49}) || changes != 9 || !slices.Contains(asked, "ui.music") {
		t.Errorf("after %d changes the volumes are %v", changes, volumes)
	}
	if zoom := rt.Viewport().X.X; !rt.IsFullscreen() || zoom != geom.Floor(zoom) || device.Window().VSync {
		t.Errorf("the window is %+v, and the zoom %v", device.Window(), zoom)
	}
	device.LeaveFullscreen()
	press(input.KeyQ)
	if screen.Fullscreen || changes != 10 {
		t.Errorf("after the player left fullscreen, the settings are %+v", screen)
	}
}
