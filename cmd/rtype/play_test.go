package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/runtime/runtimetest"
)

type failOnWrite struct{ t testing.TB }

func (f failOnWrite) Write(p []byte) (int, error) {
	f.t.Errorf("warning: %s", p)
	return len(p), nil
}

func open(t testing.TB, args string) (runtime.IRuntime, *headless.Device, launch) {
	t.Helper()
	return openAs(t, nil, args)
}

// openAs is open for a user whose settings and scores are in files.
func openAs(t testing.TB, files *vfs.Stack, args string) (runtime.IRuntime, *headless.Device, launch) {
	t.Helper()
	l := prepareLogging(t, files, args, failOnWrite{t})
	rt, device := openLaunch(t, l)
	return rt, device, l
}

// prepareLogging reads a command line, for a game that writes its warnings to log.
func prepareLogging(t testing.TB, files *vfs.Stack, args string, log io.Writer) launch {
	t.Helper()
	opts, err := parseOptions(strings.Fields(args), io.Discard)
	must(t, err)
	l, err := prepare(opts, files, nil)
	must(t, err)
	l.log = slog.New(slog.NewTextHandler(log, nil))
	l.hostRoom = onlyLoopback(l.hostRoom)
	l.joinRoom = onlyLoopback(l.joinRoom)
	return l
}

// onlyLoopback keeps a test, whatever keys it presses, from serving or reaching any other address.
func onlyLoopback(dial room.Dialer) room.Dialer {
	return func(ctx context.Context, where string, options ...room.Options) (*room.Link, error) {
		address := where
		if !strings.ContainsAny(where, ":/.") {
			address = options[0].Server // where is empty, or a code
		}
		if !strings.HasPrefix(strings.TrimPrefix(address, "http://"), "127.0.0.1:") {
			return nil, room.ErrUnreachable
		}
		return dial(ctx, where, options...)
	}
}

func openLaunch(t testing.TB, l launch) (runtime.IRuntime, *headless.Device) {
	t.Helper()
	rt, device, err := headless.New(l.config())
	must(t, err)
	t.Cleanup(func() { must(t, rt.Close()) })
	return rt, device
}

func start(t testing.TB, args string) (app, *headless.Device) {
	t.Helper()
	rt, device, opts := open(t, args)
	a, err := assemble(rt, opts)
	must(t, err)
	return a, device
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parseReport(t testing.TB, line []byte) (r report) {
	t.Helper()
	if err := json.Unmarshal(line, &r); err != nil || bytes.Count(line, []byte("\n")) != 1 {
		t.Fatalf("want one line of JSON, got %q: %v", line, err)
	}
	return r
}

func run(t *testing.T, args string, frameTime time.Duration) report {
	t.Helper()
	rt, device, opts := open(t, args+" -report")
	device.SetFrameTime(frameTime)
	var out bytes.Buffer
	must(t, play(rt, opts, &out))
	return parseReport(t, out.Bytes())
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.ReadFile(path)
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(file))
	must(t, err)
	return picture
}

func TestTheResultDoesNotDependOnTiming(t *testing.T) {
	first := filepath.Join(t.TempDir(), "a.png")
	second := filepath.Join(t.TempDir(), "b.png")
	fast := run(t, "-demo -seed 3 -ticks 331 -uncapped -screenshot "+first, time.Millisecond)
	paced := run(t, "-demo -seed 3 -ticks 331 -screenshot "+second, 77*time.Millisecond)
	if fast != paced || fast.Ticks != 331 || fast.State != "playing" || fast.Score == 0 {
		t.Errorf("uncapped %+v, paced %+v", fast, paced)
	}
	a, b := readPNG(t, first), readPNG(t, second)
	if a.Bounds() != image.Rect(0, 0, 480, 270) || runtimetest.Difference(a, b, 0) != 0 {
		t.Errorf("the pictures, of %v, differ", a.Bounds())
	}
}

func TestTheGIFEndsWithTheLastTick(t *testing.T) {
	dir := t.TempDir()
	run(t, fmt.Sprintf("-demo -seed 1 -uncapped -ticks 30 -gif %[1]s/a.gif -screenshot %[1]s/a.png", dir), time.Millisecond)
	file, err := os.ReadFile(dir + "/a.gif")
	must(t, err)
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	must(t, err)
	end := image.NewRGBA(animation.Image[0].Rect)
	for _, frame := range animation.Image {
		draw.Draw(end, end.Rect, frame, image.Point{}, draw.Over)
	}
	if len(animation.Image) != 10 || animation.Delay[0] != 5 {
		t.Errorf("%d frames of %d hundredths", len(animation.Image), animation.Delay[0])
	}
	// A lit stage has thousands of colours, and a GIF 255.
	const levels = 16
	last := readPNG(t, dir+"/a.png")
	ending := runtimetest.Difference(end, last, levels)
	start := runtimetest.Difference(animation.Image[0], last, levels)
	if ending > 0.001 || start < 0.05 {
		t.Errorf("%.4f of the last frame differs from the screenshot, and %.4f of the first", ending, start)
	}
}

func TestBadCommandLinesAreExplained(t *testing.T) {
	for args, want := range map[string]string{
		"-ticks -1": "-ticks", "-seed x": "-seed", "demo": `"demo"`, "-stage 0": "from 1", "-stage 2 -load x": "not both", "-assets a -assets b": "one mod",
		"-host :0 -join x": "not both", "-join x -replay y": "one machine", "-join x -stage 2": "the host", "-net fast": "-net",
	} {
		var messages strings.Builder
		if _, err := parseOptions(strings.Fields(args), &messages); err == nil || !strings.Contains(strings.Split(messages.String(), "\n")[0], want) {
			t.Errorf("%s: got %v, and %q", args, err, &messages)
		}
	}
}

func TestAShotIsHeard(t *testing.T) {
	a, device := start(t, "")
	a.engine.Runtime.SetMusicVolume(0)
	a.game.Start(rules.Setup{})
	device.RecordSound()
	loudest := func() float32 {
		for range 4 {
			a.engine.Frame()
		}
		return slices.Max(device.TakeSound())
	}
	loudest()
	quiet := loudest()
	device.TapKey(input.KeySpace)
	if shot := loudest(); quiet > 0.001 || shot < 0.1 {
		t.Errorf("the level was %v before the shot and %v after", quiet, shot)
	}
}

// The game checks only a mod's data as it starts.
func TestTheBuiltInDataLoadsWithoutWarnings(t *testing.T) {
	a, _ := start(t, "")
	must(t, a.check())
	names, err := fs.Glob(data(), "prefabs/*.json")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d prefabs: %v", len(names), err)
	}
	for _, name := range names {
		id, err := assets.Load[scene.Prefab](a.engine.Runtime.Assets(), name)
		must(t, err)
		if prefab, _ := assets.Get(a.engine.Runtime.Assets(), id); len(prefab.Warnings()) > 0 {
			t.Error(prefab.Warnings())
		}
	}
}
