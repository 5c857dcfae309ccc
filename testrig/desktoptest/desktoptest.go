// Package desktoptest runs the conformance suite on an X display, together with
// the cases that need to look at a window from outside.
package desktoptest

import (
	"bytes"
	"errors"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/runtime/runtimetest"
	"github.com/sortie/sortie/testrig/xtest"
)

// Test tests a windowed backend.
func Test(t *testing.T, run func(runtime.Config, func(runtime.IRuntime) error) error, extra ...runtimetest.Case) {
	display := xtest.Inside(t)
	if display == nil {
		return
	}
	var player *xtest.Player
	property := func(name string) string { return player.Run("xprop", "-id", player.ID, name) }
	runtimetest.Test(t, runtimetest.Backend{
		Run: func(config runtime.Config, game func(runtime.IRuntime) error) error {
			return run(config, func(rt runtime.IRuntime) error {
				// Ebitengine shows its window after the first frames.
				for range 3 {
					rt.UpdateWindow()
				}
				return game(rt)
			})
		},
		Player: func() runtimetest.Player { player = display.Player(runtimetest.Title); return player },
		Extra: append(extra,
			runtimetest.Case{Name: "the window shows the picture", Run: func(t *runtimetest.Trial) {
				texture, err := t.NewTexture(runtimetest.Pattern(160, 120))
				t.Must(err)
				t.DrawTexture(texture, geom.At(0, 0), 0)
				for _, size := range [][2]int{{500, 300}, {160, 140}, {320, 240}} {
					t.SetWindowSize(size[0], size[1])
					t.Until("the capture matches", func() bool {
						t.SetOverlayTarget()
						t.DrawText("Overlay", geom.V(4, 4), runtime.TextStyle{})
						t.ResetTarget()
						want := t.WindowScreenshot()
						return want.Rect.Dx() == size[0] && runtimetest.Difference(player.Capture(player.ID), want, 3) == 0
					})
				}
			}},
			runtimetest.Case{Name: "a window of the picture's size", Run: func(t *runtimetest.Trial) {
				texture, err := t.NewTexture(runtimetest.Pattern(30, 30))
				t.Must(err)
				draw := func() {
					t.ClearWindow(runtime.RGB(0x203040))
					t.DrawTexture(texture, geom.At(10.5, 10.5), runtime.Opacity(0.5))
					t.DrawLine(geom.V(50, 20), geom.V(150, 20), 1, runtime.RGB(0xffffff))
				}
				want := t.Shot(draw)
				t.SetWindowSize(160, 120)
				// A backend may draw straight to such a window, but not just after the picture was read.
				for range 130 {
					draw()
					t.Frame()
				}
				t.Until("the capture matches", func() bool {
					draw()
					return runtimetest.Difference(player.Capture(player.ID), want, 2) == 0
				})
				t.Frame()
				t.CheckPicture("read after it was shown", t.Screenshot(), want, 0, 0)
				t.SetWindowSize(320, 240)
				t.Until("the size is back", func() bool { return t.WindowPixels().X == 320 })
			}},
			runtimetest.Case{Name: "the window manager ends fullscreen", Run: func(t *runtimetest.Trial) {
				for range 2 {
					t.SetFullscreen(true)
					t.Until("the window fills the screen", func() bool { return t.WindowPixels().X > 320 })
					t.Check(t.IsFullscreen(), "not fullscreen")
					player.Run("wmctrl", "-i", "-r", player.ID, "-b", "remove,fullscreen")
					t.Until("the game is told", func() bool { return slices.Contains(t.Events(), input.Event{Kind: input.FullscreenLeft}) })
					t.Check(!t.IsFullscreen(), "still fullscreen")
					t.Until("the size is back", func() bool { return t.WindowPixels().X == 320 })
				}
			}},
			runtimetest.Case{Name: "the clipboard", Run: func(t *runtimetest.Trial) {
				const text = "Größe K7M2P"
				err := t.SetClipboard(text)
				if !t.Capabilities().Clipboard {
					t.Check(errors.Is(err, errors.ErrUnsupported), "with no clipboard, copying gives %v", err)
					return
				}
				t.Must(err)
				got, err := t.ClipboardText()
				t.Check(got == text, "the clipboard holds %q: %v", got, err)
			}},
			runtimetest.Case{Name: "title, icon and resizing", Run: func(t *runtimetest.Trial) {
				var icon bytes.Buffer
				t.Must(png.Encode(&icon, runtimetest.Pattern(23, 23)))
				t.AddFile("icon.png", icon.Bytes())
				t.Must(t.SetIcon("icon.png"))
				t.SetTitle("Größe")
				t.SetResizable(false)
				t.SetCursorVisible(false)
				t.Until("the window manager knows", func() bool {
					return strings.Contains(property("_NET_WM_NAME"), "Gr") && strings.Contains(property("_NET_WM_ICON"), "23 x 23") &&
						strings.Contains(property("WM_NORMAL_HINTS"), "maximum size: 320 by 240")
				})
				t.SetResizable(true)
				t.SetCursorVisible(true)
			}},
		),
	})
}

// TestLayout checks that, on a French keyboard, keys keep their positions and change their labels and text.
func TestLayout(t *testing.T, run func(runtime.Config, func(runtime.IRuntime) error) error) {
	display := xtest.Inside(t)
	if display == nil {
		return
	}
	display.Run("setxkbmap", "fr")
	err := run(runtime.Config{Title: "Layout", Width: 64, Height: 64}, func(rt runtime.IRuntime) error {
		frame := func() { rt.UpdateWindow(); rt.PollEvents() }
		for range 3 {
			frame()
		}
		display.Player("Layout").TapKey(input.KeyW)
		var pressed bool
		var typed string
		for deadline := time.Now().Add(xtest.Patience); (!pressed || typed == "") && time.Now().Before(deadline); frame() {
			pressed = pressed || rt.KeyWentDown(input.KeyW)
			typed += string(rt.TypedText())
		}
		if label := rt.KeyLabel(input.KeyW); !pressed || typed != "z" || label != "Z" {
			t.Errorf("the key above S: seen as KeyW %v, typed %q, labelled %q", pressed, typed, label)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// TestHost plays one of the examples in which another program hosts a runtime.
func TestHost(t *testing.T, backend string) {
	display := xtest.Start(t)
	program := display.Command(xtest.Build(t, backend, "github.com/sortie/sortie/examples/host-"+backend))
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	defer program.Process.Kill() //nolint:errcheck // It has usually ended.
	player := display.Player("Sortie in a host")
	shows := func(x, y int, want runtime.Color) func() bool {
		return func() bool {
			picture := player.Capture(player.ID)
			return color.NRGBAModel.Convert(picture.At(x, y)) == color.NRGBA(want) &&
				color.NRGBAModel.Convert(picture.At(390, 290)) == color.NRGBA{0, 0, 255, 255}
		}
	}
	player.MoveMouse(geom.V(100, 200))
	xtest.Eventually(t, "the square is under the mouse, on the host's blue", shows(107, 207, runtime.RGB(0xff0000)))
	player.PressKey(input.KeySpace)
	xtest.Eventually(t, "the square turns green", shows(93, 193, runtime.RGB(0x00ff00)))
	player.ReleaseKey(input.KeySpace)
	if backend == "glfw" {
		player.TapKey(input.KeyEscape)
	} else {
		player.RequestClose()
	}
	if err := program.Wait(); err != nil {
		t.Errorf("the host ended with %v", err)
	}
}
