package anim_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"log"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// The frames last 3, 6 and 3 ticks.
const hero = `{"frames": [
	{"frame": {"x": 0, "w": 1, "h": 1}, "duration": 50},
	{"frame": {"x": 1, "w": 1, "h": 1}, "duration": 100},
	{"frame": {"x": 2, "w": 1, "h": 1}, "duration": 50}],
"meta": {"frameTags": [
	{"name": "walk", "from": 0, "to": 2, "direction": "pingpong"},
	{"name": "fall", "from": 1, "to": 2, "direction": "reverse", "repeat": "1"}]}}`

func heroFiles() fstest.MapFS {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 3, 1))); err != nil {
		log.Panic(err)
	}
	return fstest.MapFS{"hero.json": {Data: []byte(hero)}, "hero.png": {Data: data.Bytes()}}
}

type fixture struct {
	*anim.System
	world   *ecs.World
	manager *assets.Manager
	actors  *ecs.Map2[anim.Player, sprite.Sprite]
	id      assets.ID[assets.Sheet]
}

func load(t testing.TB, files fstest.MapFS) fixture {
	t.Helper()
	w := ecs.NewWorld()
	m := assets.NewManager(files)
	id, err := assets.Load[assets.Sheet](m, "hero.json")
	if err != nil {
		t.Fatal(err)
	}
	return fixture{anim.NewSystem(w, m), w, m, ecs.NewMap2[anim.Player, sprite.Sprite](w), id}
}

func (f fixture) spawn(p anim.Player) ecs.Entity {
	p.Sheet = f.id
	return f.actors.Spawn(p, sprite.Sprite{})
}

// watch runs ticks, and notes for each the frame that shows, a dot once it is done, or x once it is gone.
func (f fixture) watch(e ecs.Entity, ticks int) (film string) {
	for range ticks {
		f.Tick()
		sheet, _ := assets.Get(f.manager, f.id)
		p, look := f.actors.Get(e)
		switch {
		case p == nil:
			film += "x"
		case p.Done:
			film += "."
		default:
			film += fmt.Sprint(slices.Index(sheet.Sprites, look.Sprite))
		}
	}
	return film
}

func TestFramesLastTheirTime(t *testing.T) {
	for want, p := range map[string]anim.Player{
		"00011111122200011111": {},
		"00011111122211111100": {Tag: "walk"},
		"222111111...........": {Tag: "fall"},
		"000111111222........": {Once: true},
		"000111111222xxxxxxxx": {Despawn: true},
		"00111200111200111200": {Speed: 2},
		"22211111100022211111": {Speed: -1},
		"21110021110021110021": {Speed: -2, Ticks: 11},
		"11111122211111100011": {Speed: -1, Tag: "walk"},
		"222111111000........": {Speed: -1, Once: true},
		"11000xxxxxxxxxxxxxxx": {Speed: -1, Despawn: true, Ticks: 5},
		"111111222...........": {Speed: -1, Tag: "fall", Ticks: 500},
		"11111111111111111111": {Ticks: 4, Paused: true},
	} {
		f := load(t, heroFiles())
		if got := f.watch(f.spawn(p), len(want)); got != want {
			t.Errorf("%+v plays\n%s, want\n%s", p, got, want)
		}
	}
}

func TestPlayRestartsOnlyForAnotherTag(t *testing.T) {
	f := load(t, heroFiles())
	e := f.spawn(anim.Player{Tag: "walk"})
	p, look := f.actors.Get(e)
	if look.Sprite == 0 {
		t.Error("no picture before the first tick")
	}
	film := f.watch(e, 2)
	p.Play("walk")
	film += f.watch(e, 2)
	p.Play("fall")
	film += f.watch(e, 4)
	if film != "00012221" || p.Frame != 1 {
		t.Errorf("got %s, ending on frame %d", film, p.Frame)
	}
}

func TestATagLostInAReloadIsReportedOnce(t *testing.T) {
	files := heroFiles()
	f := load(t, files)
	var logged strings.Builder
	f.Log = slog.New(slog.NewTextHandler(&logged, nil))
	e := f.spawn(anim.Player{Tag: "walk"})
	var film string
	for _, tag := range []string{"walk", "run", "walk"} {
		files["hero.json"].Data = []byte(strings.Replace(hero, "walk", tag, 1))
		f.manager.Touch("hero.json")
		f.manager.ApplyReloads()
		film += f.watch(e, 2)
	}
	if film != "00..01" || strings.Count(logged.String(), "sheet=hero.json tag=walk") != 1 {
		t.Errorf("played %s and logged %q", film, logged.String())
	}
}

func TestADoorOpensShutsAndOpensAgain(t *testing.T) {
	f := load(t, heroFiles())
	e := f.spawn(anim.Player{Once: true})
	for _, want := range []string{"000111111222..", "222111111000..", "000111111222.."} {
		if got := f.watch(e, len(want)); got != want {
			t.Errorf("plays %s, want %s", got, want)
		}
		p, _ := f.actors.Get(e)
		p.Speed = -cmp.Or(p.Speed, 1)
	}
}

func TestAnUnknownTagIsReportedOnceWithTheNearestName(t *testing.T) {
	f := load(t, heroFiles())
	f.manager.SetLog(slog.New(slog.DiscardHandler))
	inPrefab := anim.Player{Sheet: f.id, Tag: "fal"}
	f.manager.Warn(fmt.Errorf("hero.prefab.json:2:3: %w", inPrefab.CheckResources(f.manager)))
	f.spawn(inPrefab)
	f.spawn(anim.Player{Tag: "wlak"})
	f.watch(f.spawn(anim.Player{Tag: "wlak"}), 3)
	const want = `[hero.prefab.json:2:3: hero.json has no animation "fal"; did you mean "fall"? hero.json has no animation "wlak"; did you mean "walk"?]`
	if got := fmt.Sprint(f.manager.Warnings()); got != want {
		t.Errorf("warned %s", got)
	}
}

func crowd(t testing.TB, count int) fixture {
	f := load(t, heroFiles())
	for i := range count {
		f.spawn(anim.Player{Tag: []string{"walk", ""}[i/3%2], Ticks: float64(i % 17)})
	}
	return f
}

func TestATickAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(10, crowd(t, 100).Tick); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkTick(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			f := crowd(b, n)
			for b.Loop() {
				f.Tick()
			}
		})
	}
}

func Example() {
	rt, _, err := headless.New(runtime.Config{Files: heroFiles()})
	if err != nil {
		log.Panic(err)
	}
	defer rt.Close()
	sheet, err := assets.Load[assets.Sheet](rt.Assets(), "hero.json")
	if err != nil {
		log.Panic(err)
	}
	e := engine.New(rt, 1)
	anim.Install(e)
	sprite.Install(e)
	faller := e.World.Spawn(anim.Player{Sheet: sheet, Tag: "fall", Despawn: true}, sprite.Sprite{})

	for e.World.Alive(faller) {
		e.Step(engine.Input{})
	}
	fmt.Println("gone on tick", e.Ticks())
	// Output: gone on tick 10
}
