package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/runtime/runtimetest"
	"github.com/sortie/sortie/testrig/xtest"
)

func TestRealBuilds(t *testing.T) {
	display := xtest.Start(t)
	reference := xtest.Build(t, "headless", ".")
	replay, recorded := recordDemo(t)
	for _, backend := range []string{"ebiten", "glfw"} {
		program := xtest.Build(t, backend, ".")
		t.Run(backend+"/real keys", func(t *testing.T) {
			replay := filepath.Join(t.TempDir(), "keys.replay")
			played := testRealKeys(t, xtest.Start(t), program, replay)
			checkReplay(t, display.Command(reference), replay, played)
		})
		t.Run(backend+"/CRT", func(t *testing.T) { testCRT(t, xtest.Start(t), program) })
		t.Run(backend+"/replay", func(t *testing.T) { checkReplay(t, display.Command(program), replay, recorded) })
		t.Run(backend+"/no display", func(t *testing.T) { testNoDisplay(t, program) })
		t.Run(backend+"/same as headless", func(t *testing.T) {
			for _, args := range []string{"-ticks 100", "-demo -ticks 101", "-demo -ticks 2502", "-demo -ticks 4803"} {
				want, wantPicture := snapshot(t, display, reference, args)
				got, picture := snapshot(t, display, program, args)
				want.Backend = backend
				like := 1 - runtimetest.Difference(picture, wantPicture, 8)
				t.Logf("%s: %.3f%% of pixels within 8 levels", args, 100*like)
				if got != want || like < 0.99 {
					t.Errorf("got %+v, want %+v and 99%% of the picture", got, want)
				}
			}
		})
	}
}

// snapshot runs the game from a folder that has none of the game's files.
func snapshot(t *testing.T, display *xtest.Display, program, args string) (report, image.Image) {
	cmd := display.Command(program, strings.Fields(args+" -seed 7 -uncapped -report -screenshot last.png")...)
	cmd.Dir = t.TempDir()
	out, err := cmd.Output()
	must(t, err)
	return parseReport(t, out), readPNG(t, filepath.Join(cmd.Dir, "last.png"))
}

// testCRT starts the game for a player who has chosen the effect, and looks for its dark lines.
func testCRT(t *testing.T, display *xtest.Display, program string) {
	config := t.TempDir()
	must(t, os.CopyFS(config, fstest.MapFS{"ember-lance/settings.json": {Data: []byte(`{"version": 1, "screen": {"crt": true}}`)}}))
	cmd := display.Command(program)
	cmd.Env = append(slices.Clone(cmd.Env), "XDG_CONFIG_HOME="+config)
	cmd.Stderr = t.Output()
	must(t, cmd.Start())
	t.Cleanup(func() { must(t, cmd.Process.Kill()); _ = cmd.Wait() }) // its error is the kill
	window := display.Window(title)
	xtest.Eventually(t, "every second line is darker", func() bool {
		picture := display.Capture(window)
		var light [2]uint32
		for y := range 540 {
			for x := 300; x < 660; x++ {
				light[y%2] += uint32(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)
			}
		}
		return light[1] > 0 && light[1] < light[0]*8/10
	})
}

func testNoDisplay(t *testing.T, program string) {
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	out, err := cmd.CombinedOutput()
	exit, _ := errors.AsType[*exec.ExitError](err)
	if exit == nil || exit.ExitCode() != 1 || bytes.Count(out, []byte("\n")) != 1 || !strings.Contains(string(out), "headless") {
		t.Errorf("want status 1 and one line with a remedy; got %v and %q", err, out)
	}
}

// paleColumns returns the x of each pixel, in an area of the window, that has the colour of the ship's hull and the score.
func paleColumns(window image.Image, area image.Rectangle) (xs []int) {
	for x := area.Min.X; x < area.Max.X; x++ {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if color.RGBAModel.Convert(window.At(2*x, 2*y)) == (color.RGBA{0xcf, 0xdc, 0xea, 0xff}) {
				xs = append(xs, x)
			}
		}
	}
	return xs
}

func testRealKeys(t *testing.T, display *xtest.Display, program, replay string) report {
	var out bytes.Buffer
	cmd := display.Command(program, "-seed", "1", "-report", "-record", replay)
	cmd.Stdout = &out
	cmd.Stderr = t.Output()
	must(t, cmd.Start())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	t.Cleanup(func() { _ = cmd.Process.Kill() }) // it has exited already, unless the test failed
	window := display.Window(title)

	shipBetween := func(left, right int) bool {
		xs := paleColumns(display.Capture(window), image.Rect(0, 116, 130, 140))
		return len(xs) > 20 && left < xs[len(xs)/2] && xs[len(xs)/2] < right
	}
	score := func() []int { return paleColumns(display.Capture(window), image.Rect(410, 258, 474, 270)) }
	xtest.Eventually(t, "the ship is launched", func() bool {
		display.Run("xdotool", "key", "Return")
		return len(score()) > 100 && shipBetween(50, 80)
	})
	zero := score()

	display.Run("xdotool", "keydown", "Left")
	xtest.Eventually(t, "the ship has moved left", func() bool { return shipBetween(0, 35) })
	display.Run("xdotool", "keyup", "Left")

	xtest.Eventually(t, "an enemy dies and the score changes", func() bool {
		display.Run("xdotool", "key", "--delay", "80", "space", "space", "space")
		return !slices.Equal(score(), zero)
	})
	must(t, cmd.Process.Signal(os.Interrupt))
	xtest.Eventually(t, "the game closes", func() bool { return len(exited) > 0 })
	must(t, <-exited)
	r := parseReport(t, out.Bytes())
	if r.Score == 0 {
		t.Errorf("no enemy died: %+v", r)
	}
	return r
}
