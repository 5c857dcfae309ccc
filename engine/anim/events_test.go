package anim_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/sprite"
)

// eventFiles gives the hero's frames the events a, b and c.
func eventFiles() fstest.MapFS {
	const layers = `"layers": [{"cels": [{"frame": 0, "data": "a"}, {"frame": 1, "data": "b"}, {"frame": 2, "data": "c"}]}], "frameTags"`
	files := heroFiles()
	files["hero.json"].Data = []byte(strings.Replace(hero, `"frameTags"`, layers, 1))
	return files
}

func (f fixture) spawnWithEvents(p anim.Player) ecs.Entity {
	p.Sheet = f.id
	return f.world.Spawn(p, sprite.Sprite{}, anim.Events{})
}

// listen runs ticks, and notes the events of each, or a dot for none.
func (f fixture) listen(e ecs.Entity, ticks int) (heard string) {
	for range ticks {
		f.Tick()
		events := strings.Join(slices.Collect(f.Events(e)), "")
		if events == "" {
			events = "."
		}
		heard += events
	}
	return heard
}

func TestEventsComeAsTheirFramesBegin(t *testing.T) {
	for _, c := range []struct {
		player anim.Player
		ticks  int
		want   string
	}{
		{anim.Player{}, 16, "a..b.....c..a..b"},
		{anim.Player{Tag: "walk"}, 19, "a..b.....c..b.....a"},
		{anim.Player{Once: true}, 16, "a..b.....c......"},
		{anim.Player{Ticks: 5}, 5, "b...c"},
		{anim.Player{Paused: true}, 3, "a.."},
		{anim.Player{Speed: 0.5}, 7, "a.....b"},
		{anim.Player{Speed: 12}, 3, "a" + "bca" + "bca"},
		{anim.Player{Speed: 27}, 2, "a" + "bcabcab"},
		{anim.Player{Speed: -1}, 16, "c..b.....a..c..b"},
		{anim.Player{Speed: -12}, 3, "c" + "bac" + "bac"},
		{anim.Player{Speed: -27}, 2, "c" + "bacbacb"},
		{anim.Player{Speed: -50, Once: true}, 3, "c" + "ba."},
		{anim.Player{Speed: 50, Despawn: true}, 4, "a" + "bc.."},
		{anim.Player{Speed: 50, Tag: "fall"}, 3, "c" + "b."},
	} {
		f := load(t, eventFiles())
		e := f.spawnWithEvents(c.player)
		if got := f.listen(e, c.ticks); got != c.want || f.world.Alive(e) == c.player.Despawn {
			t.Errorf("%+v gave\n%s, want\n%s", c.player, got, c.want)
		}
	}
}

func TestEventsFollowTheFramesAtAnySpeed(t *testing.T) {
	f := load(t, eventFiles())
	rapid.Check(t, func(t *rapid.T) {
		sign := rapid.SampledFrom([]float32{1, -1}).Draw(t, "sign")
		speeds := rapid.SliceOfN(rapid.Float32Range(0.01, 70), 1, 40).Draw(t, "speeds")
		e := f.spawnWithEvents(anim.Player{})
		defer f.world.Despawn(e)
		p, _ := f.actors.Get(e)
		var heard string
		var travelled, before float64
		for _, speed := range speeds {
			p.Speed = sign * speed
			heard += strings.Trim(f.listen(e, 1), ".")
			if last := heard[len(heard)-1]; last != "abc"[p.Frame] {
				t.Fatalf("frame %d shows after %s", p.Frame, heard)
			}
			before = travelled
			travelled += float64(speed)
		}
		cycle := map[float32]string{1: "abc", -1: "cba"}[sign]
		if cycles := float64(len(heard)) / 3; !strings.HasPrefix(strings.Repeat(cycle, 300), heard) || cycles < before/12-0.1 || cycles > before/12+0.5 {
			t.Fatalf("heard %s in %v ticks of the animation", heard, before)
		}
	})
}

func TestEventsWhenTheGameStepsIn(t *testing.T) {
	files := eventFiles()
	f := load(t, files)
	e := f.spawnWithEvents(anim.Player{})
	p, _ := f.actors.Get(e)
	for i, c := range []struct {
		act  func()
		want string
	}{
		{func() {}, "a."},
		{p.Restart, "a."},
		{func() { p.Ticks = 10 }, "c"},
		{func() { p.Ticks = 9.5 }, "."},
		{func() { p.Speed = -1 }, "..b"},
		{func() { p.Speed = 1 }, "..c"},
		{func() { p.Play("fall") }, "c.."},
		{func() { p.Play("") }, "a"},
		{func() { p.Ticks = 12000 }, "a"},
		{func() { // New durations put it in another cycle, but it has passed through none.
			files["hero.json"].Data = []byte(strings.Replace(string(files["hero.json"].Data), "100", "300", 1))
			f.manager.Touch("hero.json")
			f.manager.ApplyReloads()
		}, "."},
	} {
		c.act()
		if got := f.listen(e, len(c.want)); got != c.want {
			t.Errorf("step %d gave %s, want %s", i, got, c.want)
		}
	}
}

func TestAskingForEventsWithoutTheComponentWarns(t *testing.T) {
	f := load(t, eventFiles())
	f.manager.SetLog(slog.New(slog.DiscardHandler))
	deaf := f.spawn(anim.Player{})
	e := f.spawnWithEvents(anim.Player{})
	f.Tick()
	if !f.Fired(e, "a") || f.Fired(e, "b") || len(f.manager.Warnings()) != 0 || f.Fired(deaf, "a") || len(f.manager.Warnings()) != 1 {
		t.Errorf("warned %v", f.manager.Warnings())
	}
}
