package slots_test

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/slots"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// autosaving is a game with autosaves, which shows Continue and the slots while it is paused.
type autosaving struct {
	*enginetest.Game
	t        *testing.T
	e        *engine.Engine
	page     *slots.Page
	registry *scene.Registry
	saves    *vfs.Mount
	shown    *screen
}

func startAutosaving(t *testing.T, folder string) *autosaving {
	g := &autosaving{Game: enginetest.New(t, runtime.Config{Width: 500, Height: 300}), t: t, saves: vfs.Dir(folder)}
	g.SetDrawing(false)
	g.saves.Writable = true
	g.e = engine.New(g.Runtime, 1)
	g.registry = components.NewRegistry(g.Runtime.Assets())
	g.page = slots.New(g.e, g.registry, g.saves, 1)
	g.page.Autosave()
	g.shown = &screen{IRuntime: g.Runtime}
	u := ui.New(g.shown, ui.DefaultTheme(1))
	g.e.Add(engine.Overlay, "page", func() {
		g.shown.texts = nil
		g.shown.places = nil
		if g.e.Paused {
			u.Begin(geom.R(0, 0, 500, 300))
			g.page.Continue(u)
			g.page.Show(u)
			u.End()
		}
	})
	g.RunEngine(g.e)
	return g
}

func (g *autosaving) play(seconds int) {
	g.e.Paused = false
	g.e.TicksPerFrame = engine.TickRate
	g.Step(seconds)
	g.e.TicksPerFrame = 0
}

func (g *autosaving) pause() {
	g.e.Paused = true
	g.Step(2)
}

// expect checks how many seconds of play the latest and the earlier autosave hold. 0 stands for no file.
func (g *autosaving) expect(when string, latest, earlier uint64) {
	g.t.Helper()
	for file, want := range map[string]uint64{"auto.save.json": latest, "earlier.save.json": earlier} {
		var seconds uint64
		saved := ecs.NewWorld()
		_, err := g.registry.LoadGame(saved, g.saves, file)
		if err == nil {
			seconds = ecs.Resource[engine.Clock](saved).Ticks / engine.TickRate
		} else if !errors.Is(err, fs.ErrNotExist) {
			g.t.Fatal(err)
		}
		if seconds != want {
			g.t.Errorf("%s, %s holds %d seconds, want %d", when, file, seconds, want)
		}
	}
}

func (g *autosaving) shows(text string) bool {
	return slices.ContainsFunc(g.shown.texts, func(s string) bool { return strings.Contains(s, text) })
}

func TestEachWayOfLeavingAutosaves(t *testing.T) {
	g := startAutosaving(t, t.TempDir())
	g.play(5)
	g.pause()
	g.expect("in a game that has just begun", 0, 0)
	if g.shows("Continue") {
		t.Error("there is nothing to continue")
	}
	g.play(20)
	g.pause()
	g.expect("after a pause", 25, 0)
	g.play(1)
	g.page.Checkpoint(7)
	g.play(1)
	g.page.Checkpoint(7)
	g.expect("after a checkpoint", 26, 0)
	g.SetFocused(false)
	g.Step(1)
	g.expect("without the focus", 27, 0)
	g.play(1)
	g.RequestClose()
	g.Step(1)
	g.expect("with the window closed", 28, 0)
}

func TestAnotherGameKeepsTheEarlierAutosave(t *testing.T) {
	folder := t.TempDir()
	first := startAutosaving(t, folder)
	first.play(40)
	first.pause()

	continued := startAutosaving(t, folder)
	continued.pause()
	continued.Tap(input.KeyEnter)
	continued.play(5)
	continued.pause()
	continued.expect("after Continue", 45, 0)

	fresh := startAutosaving(t, folder)
	fresh.play(21)
	fresh.pause()
	fresh.play(1)
	fresh.pause()
	fresh.expect("in a new game", 22, 45)
	if !fresh.shows("Auto  0:00:22") || !fresh.shows("Earlier  0:00:45") {
		t.Errorf("the page shows %q", fresh.shown.texts)
	}
	fresh.e.WorldReplaced()
	fresh.play(1)
	fresh.pause()
	fresh.expect("in a world that has been replaced", 23, 22)
}

func TestAnAutosaveFromALaterVersionIsKept(t *testing.T) {
	folder := t.TempDir()
	const later = `{"version": 99}`
	if err := os.WriteFile(filepath.Join(folder, "auto.save.json"), []byte(later), 0o600); err != nil {
		t.Fatal(err)
	}
	g := startAutosaving(t, folder)
	g.pause()
	if g.shows("Continue") || !g.shows("Auto  Cannot be read") {
		t.Errorf("the page shows %q", g.shown.texts)
	}
	g.play(20)
	g.pause()
	if kept, err := fs.ReadFile(g.saves, "earlier.save.json"); string(kept) != later {
		t.Errorf("the earlier file holds %q: %v", kept, err)
	}
}

func TestAFailedAutosaveIsLogged(t *testing.T) {
	var logged strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	g := startAutosaving(t, t.TempDir())
	g.saves.Writable = false
	g.play(20)
	g.pause()
	if !strings.Contains(logged.String(), "auto.save.json") {
		t.Errorf("the log has %q", logged.String())
	}
}
