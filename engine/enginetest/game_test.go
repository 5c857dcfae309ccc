package enginetest_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

var small = runtime.Config{Width: 32, Height: 8}

// spy keeps the failures that would be the test's.
type spy struct {
	testing.TB
	report   strings.Builder
	cleanups []func()
}

func (s *spy) Errorf(format string, args ...any) { fmt.Fprintf(&s.report, format+"\n", args...) }
func (s *spy) Error(args ...any)                 { s.Errorf("%s", fmt.Sprint(args...)) }
func (s *spy) Fatal(args ...any)                 { s.Fatalf("%s", fmt.Sprint(args...)) }
func (s *spy) Cleanup(f func())                  { s.cleanups = append(s.cleanups, f) }
func (s *spy) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	goruntime.Goexit()
}

// failures runs a test of a game to its end, and returns what it reported.
func failures(t *testing.T, game func(runtime.IRuntime) error, test func(*enginetest.Game)) string {
	s, done := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		g := enginetest.New(s, small)
		g.Run(game)
		for _, cleanup := range s.cleanups {
			defer cleanup()
		}
		test(g)
	}()
	<-done
	return s.report.String()
}

func explode(runtime.IRuntime) error { panic("boom") }

func TestWhatFailsATest(t *testing.T) {
	step := func(g *enginetest.Game) { g.Step(2) }
	for name, c := range map[string]struct {
		game func(runtime.IRuntime) error
		test func(*enginetest.Game)
		want string
	}{
		"a good game":          {slider, step, ""},
		"a game never stepped": {explode, func(*enginetest.Game) {}, ""},
		"a game that ignores its window": {func(rt runtime.IRuntime) error {
			for {
				rt.UpdateWindow()
			}
		}, step, ""},
		"an error":                       {func(runtime.IRuntime) error { return errors.New("no level") }, step, "no level"},
		"a panic, with the game's stack": {explode, step, "enginetest_test.explode("},
		"an error on the way out":        {func(rt runtime.IRuntime) error { return errors.Join(slider(rt), errors.New("not saved")) }, step, "not saved"},
		"a warning":                      {slider, func(g *enginetest.Game) { g.Runtime.DrawSprite(99, geom.Vec{}) }, "the game logged a warning"},
		"waiting in vain":                {slider, func(g *enginetest.Game) { g.Until("the end", 5, g.Ended) }, "waiting for the end after 5 frames"},
		"stepping past the end": {slider, func(g *enginetest.Game) {
			g.Hold(5, input.KeyEscape)
			g.Step(1)
		}, "has ended"},
	} {
		if got := failures(t, c.game, c.test); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: reported %q, want %q", name, got, c.want)
		}
	}
}

func TestReferencePictures(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	file, failed := filepath.Join(dir, "a.png"), filepath.Join(dir, "a.failed.png")
	for _, c := range []struct {
		update   string
		moves    int
		fraction float64
		want     string
	}{
		{"", 3, 0, "SORTIE_UPDATE=1"},
		{"1", 3, 0, ""},
		{"", 3, 0, ""},
		{"", 4, 0, "16 pixels"},
		{"", 4, 0.1, ""},
		{"1", 4, 0.1, ""}, // it matches, so the reference stays
		{"", 3, 0, ""},
		{"1", 4, 0, ""},
		{"", 3, 0, "16 pixels"},
	} {
		t.Setenv("SORTIE_UPDATE", c.update)
		got := failures(t, slider, func(g *enginetest.Game) {
			g.Tolerance.Fraction = c.fraction
			g.Hold(c.moves, input.KeyArrowRight)
			g.CheckPicture(file)
		})
		_, err := os.Stat(failed)
		if !strings.Contains(got, c.want) || (c.want == "") != (got == "") || (c.want == "") != (err != nil) {
			t.Errorf("%+v: reported %q, and the failed picture gives %v", c, got, err)
		}
	}
	got := failures(t, slider, func(g *enginetest.Game) { g.CheckImage(file, image.NewRGBA(image.Rect(0, 0, 2, 2))) })
	if !strings.Contains(got, "2x2, and the reference 32x8") {
		t.Errorf("another size: reported %q", got)
	}
}

func TestAnEngineStepIsOneExactTick(t *testing.T) {
	g := enginetest.New(t, runtime.Config{Width: 32, Height: 8, WindowWidth: 128, WindowHeight: 100})
	e := engine.New(g.Runtime, 1)
	e.Actions.UsePointer = true
	fire := e.Actions.Define("fire", engine.Key(input.KeySpace), engine.Mouse(input.MouseLeft))
	var presses []uint64
	e.Add(engine.Tick, "fire", func() {
		if e.Input().Pressed(fire) {
			presses = append(presses, e.Ticks())
		}
	})
	g.RunEngine(e)
	g.Click(geom.V(20, 4))
	g.Tap(input.KeySpace)
	g.Tap(input.KeySpace)
	frames := g.Until("tick 10", 6, func() bool { return e.Ticks() == 10 })
	if !slices.Equal(presses, []uint64{1, 3, 4}) || frames != 6 || e.Alpha() != 1 || e.Input().Pointer != geom.V(20, 4) {
		t.Errorf("presses at %v, %d frames, alpha %v, pointer at %v", presses, frames, e.Alpha(), e.Input().Pointer)
	}
}

func TestSound(t *testing.T) {
	var file bytes.Buffer
	if err := wav.Encode(&file, slices.Repeat([]float32{0.5}, 48000), 48000, 1); err != nil {
		t.Fatal(err)
	}
	g := enginetest.New(t, runtime.Config{Width: 32, Height: 8, Files: fstest.MapFS{"hum.wav": {Data: file.Bytes()}, "tune.wav": {Data: file.Bytes()}}})
	g.Run(slider)
	hum, soundErr := g.Runtime.LoadSound("hum.wav")
	tune, musicErr := g.Runtime.LoadMusic("tune.wav")
	if err := errors.Join(soundErr, musicErr); err != nil {
		t.Fatal(err)
	}
	g.Runtime.PlaySoundWith(hum, 1, runtime.SoundOptions{Pan: -1})
	sound := g.Listen(30)
	if left, right := sound.Levels(); len(sound) != enginetest.SampleRate || left < 0.45 || right != 0 || sound.Peak() < left {
		t.Errorf("half a second has %d samples, at %v and %v", len(sound), left, right)
	}
	saved := filepath.Join(t.TempDir(), "heard.wav")
	if err := sound.Save(saved); err != nil {
		t.Fatal(err)
	}
	if data, err := os.ReadFile(saved); err != nil || !wav.Match(data) || len(data) < 2*len(sound) {
		t.Errorf("saved %d bytes: %v", len(data), err)
	}
	g.Step(40)
	if len(g.TakeSound()) != 0 || g.Listen(2).Peak() != 0 {
		t.Error("sound was kept while nobody listened, or went on after its end")
	}

	g.Runtime.PlayMusic(tune, true)
	g.Runtime.PlaySound(hum)
	g.Runtime.CrossFadeMusic(tune, true, time.Second)
	if played := g.Played(); !slices.Equal(played, []string{"hum.wav", "tune.wav", "hum.wav", "tune.wav"}) || g.Played() != nil {
		t.Errorf("played %q, or did not forget them", played)
	}
}
