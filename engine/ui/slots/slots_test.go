package slots_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/slots"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// screen notes where each text of a frame is written.
type screen struct {
	runtime.IRuntime
	texts  []string
	places []geom.Vec
}

func (s *screen) DrawText(text string, at geom.Vec, _ runtime.TextStyle) {
	if len(s.texts) == 0 || s.texts[len(s.texts)-1] != text { // Its shadow comes first.
		s.texts = append(s.texts, strings.Clone(text))
		s.places = append(s.places, at)
	}
}

func TestSavingReplacingAndLoading(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "slot2.save.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	g := enginetest.New(t, runtime.Config{Width: 500, Height: 200})
	g.SetDrawing(false)
	e := engine.New(g.Runtime, 1)
	saves := vfs.Dir(folder)
	saves.Writable = true
	page := slots.New(e, components.NewRegistry(g.Runtime.Assets()), saves, 2)
	page.Describe = func(saved *ecs.World) string { return strconv.Itoa(saved.Len()) + " things" }
	shown, loads := &screen{IRuntime: g.Runtime}, 0
	u := ui.New(shown, ui.DefaultTheme(1))
	e.Add(engine.Overlay, "page", func() {
		shown.texts = nil
		shown.places = nil
		u.Begin(geom.R(0, 0, 500, 200))
		if page.Show(u) {
			loads++
		}
		u.End()
	})
	g.RunEngine(e)
	find := func(text string) geom.Vec {
		t.Helper()
		i := slices.IndexFunc(shown.texts, func(s string) bool { return strings.Contains(s, text) })
		if i < 0 {
			t.Fatalf("no %q in %q", text, shown.texts)
		}
		return shown.places[i].Add(geom.V(2, 2))
	}
	click := func(text string) {
		t.Helper()
		g.Click(find(text))
		g.Step(1)
	}

	e.World.Spawn(geom.At(1, 2))
	g.Step(61)
	e.Paused = true
	find("2  Cannot be read")
	page.LoadOnly = true
	click("Save")
	click("Load")
	find("1  Empty")
	page.LoadOnly = false
	click("Save")
	find("1  1 things  0:00:01")
	saved := e.World.Checksum()

	e.World.Spawn(geom.At(3, 4))
	click("Save")
	find("1  1 things")
	click("Load")
	if loads != 1 || e.World.Checksum() != saved {
		t.Errorf("after %d loads, the world is not the saved one", loads)
	}
	e.World.Spawn(geom.At(3, 4))
	click("Save")
	click("Replace?")
	find("1  2 things")
}
