package engine_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/asefile"
)

type walker struct {
	At    geom.Vec
	Jumps int
}

// walk starts a game whose state depends on every part of the input, and on rounding.
func walk(t testing.TB, seed uint64) *engine.Engine {
	e, _ := start(t, seed)
	turn, jump := e.Actions.Define("turn"), e.Actions.Define("jump")
	w := ecs.SetResource(e.World, walker{})
	e.Add(engine.Tick, "walk", func() {
		in := e.Input()
		w.At = w.At.Add(geom.Polar(e.Random().Range(1, 2), in.Strength(turn)+w.At.Angle())).Lerp(in.Pointer, 0.01)
		if in.Pressed(jump) {
			w.Jumps++
		}
	})
	e.TicksPerFrame = 7
	return e
}

func mash(seed uint64) func(engine.Input) engine.Input {
	random, in := engine.Random{State: seed}, engine.Input{}
	return func(engine.Input) engine.Input {
		in.Presses = 0
		if random.Chance(0.2) {
			in.Set(engine.Action(random.IntN(2)), random.Float32())
			in.Presses, in.Pointer = uint64(random.IntN(4)), geom.V(random.Float32(), 3)
		}
		return in
	}
}

func record(t testing.TB, every int) (*engine.Replay, uint64) {
	e := walk(t, 1<<63+5)
	r := e.Record("walk", every)
	r.Setup = map[string]string{"level": "easy"}
	e.Controller, e.StopAt = mash(1), 200
	if err := e.Run(); err != nil {
		t.Fatal(err)
	}
	return r, e.World.Checksum()
}

func play(t testing.TB, r *engine.Replay, game string, meddle func(*engine.Engine)) (uint64, error) {
	e := walk(t, r.Seed)
	e.Add(engine.Tick, "meddle", func() { meddle(e) })
	if err := e.Play(r, game); err != nil {
		return 0, err
	}
	err := e.Run()
	return e.World.Checksum(), err
}

func leaveAlone(*engine.Engine) {}

func TestReplayRepeatsTheGame(t *testing.T) {
	recorded, want := record(t, 1)
	saved := filepath.Join(t.TempDir(), "walk.replay")
	if err := recorded.Save(vfs.Disk{}, saved); err != nil {
		t.Fatal(err)
	}
	if os.Getenv("SORTIE_UPDATE") != "" {
		saved = "testdata/walk-v2.replay"
		if err := recorded.Save(vfs.Disk{}, saved); err != nil {
			t.Fatal(err)
		}
	}
	for path, wantWarnings := range map[string][]error{saved: nil, "testdata/walk-v2.replay": nil, "testdata/walk-v1.replay": {engine.ErrUnverified}} {
		r, err := engine.LoadReplay(vfs.Disk{}, path)
		if err != nil {
			t.Fatal(err)
		}
		e := walk(t, r.Seed)
		err = errors.Join(e.Play(r, "walk"), e.Run())
		if got := e.World.Checksum(); err != nil || got != want || r.Setup["level"] != "easy" {
			t.Errorf("%s: checksum %x, want %x; set-up %v: %v", path, got, want, r.Setup, err)
		}
		if got := e.Runtime.Assets().Warnings(); !slices.Equal(got, wantWarnings) {
			t.Errorf("%s: warnings %v", path, got)
		}
	}
}

func TestAConvertedReplayHasTheNewPlayersAndCommands(t *testing.T) {
	r, err := engine.LoadReplay(vfs.Disk{}, "testdata/walk-v1.replay")
	if err != nil {
		t.Fatal(err)
	}
	var want []engine.Input
	r.Convert([]string{"turn"}, func(_ uint64, old engine.Inputs) engine.Inputs {
		in := engine.Inputs{Players: 0b101}
		in.Of[2].Command = engine.Command{Kind: old.Of[0].Strengths[1]}
		in.Of[2].Strengths[0] = old.Of[0].Strengths[0] / 2
		want = append(want, in.Of[2])
		return in
	})
	var file bytes.Buffer
	if err := r.Write(&file); err != nil {
		t.Fatal(err)
	}
	if r, err = engine.ParseReplay("r", file.Bytes()); err != nil {
		t.Fatal(err)
	}
	e, _ := start(t, r.Seed)
	e.Actions.Define("turn")
	var got []engine.Input
	e.Add(engine.Tick, "watch", func() { got = append(got, *e.InputOf(2)) })
	if err := errors.Join(e.Play(r, "walk"), e.Run()); err != nil || len(got) != 200 || !slices.Equal(got, want) {
		t.Errorf("played %d ticks, with other inputs than the converted ones: %v", len(got), err)
	}
}

func TestFingerprintCoversWhatTheSimulationReads(t *testing.T) {
	fingerprint := func(name, contents string, also ...string) string {
		files := fstest.MapFS{"rules.json": {Data: []byte("{\n}")}}
		files[name] = &fstest.MapFile{Data: []byte(contents)}
		sum, err := engine.Fingerprint(files, also...)
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	plain := fingerprint("rules.json", "{\n}")
	for _, name := range []string{"ship.PNG", "music/title.flac", "font.ttf", "crt.kage", ".DS_Store", ".git/config", "maps/Thumbs.db"} {
		if fingerprint(name, "x") != plain {
			t.Errorf("%s changes the fingerprint", name)
		}
	}
	if fingerprint("rules.json", "\ufeff{\r\n}") != plain {
		t.Error("saving a file on Windows changes the fingerprint")
	}
	for _, changed := range []string{fingerprint("rules.json", "[]"), fingerprint("maps/1.tmx", "x"), fingerprint("maps/1.png", "x", "maps/*.png")} {
		if changed == plain {
			t.Error("a file that the simulation reads is left out")
		}
	}
}

func TestFingerprintCoversTheTimingOfAnAsepriteFileButNotItsPixels(t *testing.T) {
	fingerprint := func(millis int, level byte, also ...string) string {
		frame := asefile.Frame{Millis: millis, Chunks: []asefile.Chunk{asefile.Plain("ink"), asefile.Cel{}.Raw(1, 1, level)}}
		file := asefile.File{Width: 1, Height: 1, Depth: 8, Frames: []asefile.Frame{frame}}
		sum, _ := engine.Fingerprint(fstest.MapFS{"hero.ase": {Data: file.Bytes()}}, also...)
		return sum
	}
	plain := fingerprint(100, 1)
	if fingerprint(100, 2) != plain || fingerprint(50, 1) == plain || fingerprint(100, 2, "*.ase") == fingerprint(100, 1, "*.ase") {
		t.Error("only a change of timing, or of pixels that are asked for, should change it")
	}
}

func TestOnlyAFormerFingerprintIsNotCompared(t *testing.T) {
	present, _ := engine.Fingerprint(fstest.MapFS{})
	for recorded, want := range map[string]error{"0123456789abcdef": nil, "0123456789abcdef0123": engine.ErrOtherGame, "walk": engine.ErrOtherGame} {
		r, _ := record(t, 1)
		r.Game = recorded
		if _, err := play(t, r, present, leaveAlone); !errors.Is(err, want) {
			t.Errorf("recorded with %q: %v", recorded, err)
		}
	}
}

func TestPlaybackNamesTheFirstTickThatDiffers(t *testing.T) {
	for every, want := range map[int]string{1: "tick 77 is the first", 10: "one of 71 to 80"} {
		r, _ := record(t, every)
		_, err := play(t, r, "walk", func(e *engine.Engine) {
			if e.Ticks() == 77 {
				e.Random().Uint64()
			}
		})
		if !errors.Is(err, engine.ErrDiverged) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReplayFromOtherDataSaysSo(t *testing.T) {
	r, _ := record(t, 1)
	if _, err := play(t, r, "modded", leaveAlone); !errors.Is(err, engine.ErrOtherGame) || !strings.Contains(err.Error(), "game data") {
		t.Errorf("other data: %v", err)
	}
	r.Seed++
	if _, err := play(t, r, "walk", leaveAlone); !errors.Is(err, engine.ErrOtherGame) {
		t.Errorf("other seed: %v", err)
	}
	a, _ := engine.Fingerprint(fstest.MapFS{"d/a": {Data: []byte("bc")}})
	b, _ := engine.Fingerprint(fstest.MapFS{"d/ab": {Data: []byte("c")}})
	if a == b || len(a) != 20 {
		t.Errorf("fingerprints %s and %s", a, b)
	}
}

func TestRecordingFollowsARewind(t *testing.T) {
	e := walk(t, 3)
	r := e.Record("walk", 1)
	var earlier ecs.Snapshot
	e.Controller = mash(1)
	frames(e, 5)
	e.World.Snapshot(&earlier)
	frames(e, 10)
	e.World.Restore(&earlier)
	e.Controller = mash(2)
	frames(e, 3)
	if got, err := play(t, r, "walk", leaveAlone); err != nil || got != e.World.Checksum() {
		t.Errorf("checksum %x, want %x: %v", got, e.World.Checksum(), err)
	}
}

func FuzzReadReplay(f *testing.F) {
	fixture, err := os.ReadFile("testdata/walk-v1.replay")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(fixture)
	f.Add([]byte(`{"sortieReplay": 2, "end": 2, "checksumEvery": 1, "players": [{"tick": 1, "bits": 3}],
		"inputs": [{"tick": 2, "player": 1, "command": {"Kind": 1}}], "then": [{"world": "{}", "start": 9, "end": 9}]}`))
	f.Add(fixture[:len(fixture)/2])
	f.Add([]byte(`{"sortieReplay": 1, "end": 18446744073709551615, "checksumEvery": 1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := engine.ParseReplay("r", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "r:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		var written bytes.Buffer
		if err := r.Write(&written); err != nil {
			t.Fatal(err)
		}
		if _, err := engine.ParseReplay("r", written.Bytes()); err != nil {
			t.Errorf("what was written does not read: %v", err)
		}
	})
}

func TestReplayOfAPointerThatIsNoPlainNumber(t *testing.T) {
	for _, x := range []float64{math.Copysign(0, -1), math.NaN(), math.Inf(1)} {
		e := walk(t, 1)
		recorded := e.Record("walk", 1)
		e.Step(engine.Input{Pointer: geom.V(float32(x), 0)})
		var file bytes.Buffer
		if err := recorded.Write(&file); err != nil {
			t.Fatalf("at %v: %v", x, err)
		}
		r, err := engine.ParseReplay("r", file.Bytes())
		if err == nil {
			_, err = play(t, r, "walk", leaveAlone)
		}
		if err != nil {
			t.Errorf("at %v: %v", x, err)
		}
	}
}
