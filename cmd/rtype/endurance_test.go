//go:build linux && !headless

package main

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	goruntime "runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/autopilot"
	"github.com/sortie/sortie/cmd/rtype/internal/mods"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/history"
	"github.com/sortie/sortie/engine/inspect"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/testrig/soundtest"
	"github.com/sortie/sortie/testrig/xtest"
)

var endurance = flag.Duration("endure", 0, "how long TestEndurance plays; it makes at least four rounds")

// ordeal is the game in a real window, with the autopilot flying, and the means to disturb it.
type ordeal struct {
	app
	*xtest.Player
	t         *testing.T
	rt        runtime.IRuntime
	inspector *inspect.Inspector
	crt       runtime.ShaderID
	calls     chan func()
	mod       string
	files     map[string][]string // by extension
	random    *rand.Rand
	reloads   atomic.Int64 // of textures
}

// usage is what the process holds.
type usage struct {
	heapKB, residentKB, textures, textureKB, shaders, resources, goroutines, files int
}

// TestEndurance plays on the backend that the build tags choose. Each round
// resizes, goes fullscreen, loses the focus, minimises, and reloads files. Half-way, the sound server is killed.
func TestEndurance(t *testing.T) {
	display := xtest.Inside(t)
	if display == nil {
		return
	}
	socket := filepath.Join(t.TempDir(), "sound")
	server := soundtest.StartServer(t, socket)
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	o := startOrdeal(t, display)
	xtest.Eventually(t, "the game plays on the sound server", func() bool {
		return display.Run("pactl", "--server", "unix:"+socket, "list", "short", "sink-inputs") != ""
	})

	var halves [2][]usage
	half := 0
	for start := time.Now(); len(halves[1]) < 2 || time.Since(start) < *endurance; {
		if half == 0 && len(halves[0]) >= 2 && time.Since(start) >= *endurance/2 {
			must(t, server.Process.Kill())
			half = 1
		}
		o.disturbWindow()
		o.reloadFiles()
		o.playOn()
		halves[half] = append(halves[half], o.measure())
		o.do(func() {
			t.Logf("%v: tick %d, stage %d, %d texture reloads, %+v", time.Since(start).Round(time.Second),
				o.engine.Ticks(), o.game.Session.Stage, o.reloads.Load(), halves[half][len(halves[half])-1])
		})
	}
	for name, limit := range map[string]struct {
		of    func(usage) int
		slack int
	}{
		"heap, KB": {func(u usage) int { return u.heapKB }, 8 << 10}, "resident memory, KB": {func(u usage) int { return u.residentKB }, 48 << 10},
		"textures": {func(u usage) int { return u.textures }, 0}, "texture memory, KB": {func(u usage) int { return u.textureKB }, 0},
		"shaders": {func(u usage) int { return u.shaders }, 0}, "resources": {func(u usage) int { return u.resources }, 0},
		"goroutines": {func(u usage) int { return u.goroutines }, 4}, "open files": {func(u usage) int { return u.files }, 2},
	} {
		most := func(half []usage) int {
			return limit.of(slices.MaxFunc(half, func(a, b usage) int { return limit.of(a) - limit.of(b) }))
		}
		if first, second := most(halves[0]), most(halves[1]); second > first+limit.slack {
			t.Errorf("%s: at most %d in the first half, and %d in the second", name, first, second)
		}
	}
}

func startOrdeal(t *testing.T, display *xtest.Display) *ordeal {
	o := &ordeal{t: t, calls: make(chan func()), mod: filepath.Join(t.TempDir(), "mod"), files: map[string][]string{}, random: rand.New(rand.NewPCG(1, 2))}
	must(t, mods.Dump(data(), o.mod))
	must(t, fs.WalkDir(data(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			o.files[filepath.Ext(name)] = append(o.files[filepath.Ext(name)], filepath.Join(o.mod, name))
		}
		return err
	}))
	opts, err := parseOptions([]string{"-seed", "1", "-stage", "1", "-assets", o.mod}, io.Discard)
	must(t, err)
	l, err := prepare(opts, nil, nil)
	must(t, err)
	l.hostRoom = onlyLoopback(l.hostRoom)
	l.joinRoom = onlyLoopback(l.joinRoom)
	l.log = slog.New(slog.DiscardHandler) // files are damaged on purpose

	var preloading *preloader
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		err := auto.Run(l.config(), func(rt runtime.IRuntime) (err error) {
			o.app, err = assemble(rt, l)
			if err != nil {
				return err
			}
			e, pilot := o.engine, autopilot.New(o.engine, o.game)
			o.rt = rt
			preloading = installPreloader(e, o.view)
			o.inspector = inspect.Install(e, inspect.Options{Registry: o.game.Registry})
			e.AddController("autopilot", pilot.Control)
			assets.Observe(rt.Assets(), func(runtime.TextureID, assets.Change) { o.reloads.Add(1) })
			e.Add(engine.Frame, "ordeal", func() {
				select {
				case call := <-o.calls:
					call()
				default:
				}
			})
			return e.Run()
		})
		if err != nil {
			panic(err) // the test is waiting for a frame
		}
	}()
	o.Player = display.Player(title)
	o.Run("xdotool", "mousemove", "1279", "799") // where it points at no menu, however the window changes
	t.Cleanup(func() { o.do(o.rt.CloseWindow); <-ended })
	o.until("the data is loaded", func() bool { return preloading.done() })
	o.do(func() {
		for range history.DefaultTicks { // which the inspector keeps
			o.engine.StepPlayer()
		}
		o.crt, err = o.rt.LoadShader("shaders/crt.kage")
	})
	must(t, err)
	return o
}

// do calls f between two frames.
func (o *ordeal) do(f func()) {
	done := make(chan struct{})
	select {
	case o.calls <- func() { f(); close(done) }:
		<-done
	case <-time.After(xtest.Patience):
		panic("the game has stopped showing frames")
	}
}

func (o *ordeal) until(what string, condition func() bool) {
	o.t.Helper()
	xtest.Eventually(o.t, what, func() (ok bool) { o.do(func() { ok = condition() }); return ok })
}

func (o *ordeal) resize(width, height int) {
	o.t.Helper()
	xtest.Eventually(o.t, "the window is resized", func() (ok bool) {
		o.Resize(width, height)
		o.do(func() { size := o.rt.WindowPixels(); ok = size.X == width && size.Y == height })
		return ok
	})
}

func (o *ordeal) setFullscreen(on bool) {
	o.t.Helper()
	// The inspector keeps the keyboard until its own key is up.
	for range 3 {
		o.do(func() {})
	}
	o.TapKey(input.KeyF11)
	o.until("the game takes F11", func() bool { return o.rt.IsFullscreen() == on })
	o.until("the window follows", func() bool { return (o.rt.WindowPixels().X == 1280) == on })
}

func (o *ordeal) disturbWindow() {
	for _, effect := range []runtime.ShaderID{0, o.crt, o.crt, 0} {
		o.do(func() { o.rt.SetScreenShader(effect) })
		o.resize(40+o.random.IntN(1100), 30+o.random.IntN(650))
	}
	o.setFullscreen(true)
	o.TapKey(input.KeyF1)
	o.until("the inspector is open", o.inspector.IsOpen)
	o.TapKey(input.KeyF1)
	o.until("the inspector is closed", func() bool { return !o.inspector.IsOpen() })
	o.setFullscreen(false)
	o.resize(960, 540)
	for _, away := range []func(bool){func(away bool) { o.SetFocused(!away) }, o.SetMinimized} {
		away(true)
		o.until("the focus is lost", func() bool { return !o.rt.IsFocused() })
		away(false)
		o.until("the focus is back", func() bool { return o.rt.IsFocused() && !o.rt.IsMinimized() })
	}
}

// reloadFiles cuts a file of each kind short, as an editor does while it saves, and then writes it whole.
func (o *ordeal) reloadFiles() {
	before, whole := o.reloads.Load(), map[string][]byte{}
	for _, kind := range strings.Fields(".png .png .igxi .igxi .igxi .json .json .json .json .tmj .wav .opus .ttf .kage") {
		name := o.files[kind][o.random.IntN(len(o.files[kind]))]
		if whole[name] == nil {
			contents, err := os.ReadFile(name)
			must(o.t, err)
			whole[name] = contents
			must(o.t, os.WriteFile(name, contents[:len(contents)/2], 0o600))
		}
	}
	time.Sleep(300 * time.Millisecond)
	for name, contents := range whole {
		must(o.t, os.WriteFile(name, contents, 0o600))
	}
	o.until("a texture is reloaded", func() bool { return o.reloads.Load() > before })
}

// playOn goes on from a pause or an ending, and lets the game run: for ten seconds in a long test.
func (o *ordeal) playOn() {
	var page string
	xtest.Eventually(o.t, "the game goes on", func() bool {
		previous := page
		o.do(func() { page = o.menus.Page() })
		if page == "flight" {
			return true
		} else if page != previous && page != "pause" {
			o.t.Log("at the page", page)
		}
		o.TapKey(input.KeyEnter)
		time.Sleep(200 * time.Millisecond)
		return false
	})
	var end uint64
	var position time.Duration
	o.do(func() {
		end = o.engine.Ticks() + uint64(min(max(endurance.Seconds(), 30), 600))
		position = o.rt.MusicPosition()
	})
	o.until("the ticks pass", func() bool { return o.engine.Ticks() >= end || o.engine.Paused })
	o.until("the music moves on", func() bool { return !o.rt.IsMusicPlaying() || o.rt.MusicPosition() != position })
}

func (o *ordeal) measure() (u usage) {
	o.do(func() {
		for _, sprite := range loadedSprites(o.rt.Assets()) {
			o.rt.SpriteBounds(sprite) // uploads what a reload has left for later
		}
		stats := o.rt.DrawStats()
		debug.FreeOSMemory()
		u = usage{
			heapKB: int(liveHeap() >> 10), textures: stats.Textures, textureKB: stats.TextureBytes >> 10, shaders: stats.Shaders,
			resources: len(o.rt.Assets().Resources()), goroutines: goruntime.NumGoroutine(),
		}
	})
	sizes, err := os.ReadFile("/proc/self/statm")
	must(o.t, err)
	_, err = fmt.Sscan(string(sizes), new(int), &u.residentKB)
	must(o.t, err)
	files, err := os.ReadDir("/proc/self/fd")
	must(o.t, err)
	u.residentKB = u.residentKB * os.Getpagesize() >> 10
	u.files = len(files)
	return u
}
