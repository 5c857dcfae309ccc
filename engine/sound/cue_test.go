package sound_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sound"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/testrig/soundtest"
)

func TestACuePlaysOnceAtItsEntity(t *testing.T) {
	g, e, _, id := start(t)
	g.SyncTest(e)
	e.Add(engine.Tick, "blast", func() {
		if e.Ticks() == 3 {
			e.World.Spawn(geom.At(300, 150), sound.Cue{Sound: id})
		}
	})
	g.Step(12)
	if played := g.Played(); !slices.Equal(played, []string{"tone"}) {
		t.Errorf("played %q", played)
	}
	if got := levels(g); got != "0.81 1.00" {
		t.Errorf("heard %s", got)
	}
}

func track(t *testing.T, rt runtime.IRuntime, name string) runtime.MusicID {
	id, err := assets.StoreFunc(rt.Assets(), name, func() (*assets.Music, error) {
		var file bytes.Buffer
		if err := wav.Encode(&file, soundtest.Sine(600, 0.5, 48000, 48000), 48000, 1); err != nil {
			return nil, err
		}
		return assets.ParseMusic(file.Bytes())
	}, assets.Reuse)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func TestTheMusicFollowsTheWorld(t *testing.T) {
	g, e, _, _ := start(t)
	own, calm, battle := track(t, g.Runtime, "own"), track(t, g.Runtime, "calm"), track(t, g.Runtime, "battle")
	var peace ecs.Snapshot
	var level ecs.Entity
	for _, step := range []struct {
		name   string
		change func()
		want   runtime.MusicID
	}{
		{"the game's own", func() { g.Runtime.PlayMusic(own, true) }, own},
		{"a level's", func() { level = e.World.Spawn(sound.Music{Track: calm}) }, calm},
		{"a higher priority", func() {
			e.World.Snapshot(&peace)
			e.World.Spawn(sound.Music{Track: battle, Priority: 1})
		}, battle},
		{"a rewind", func() { e.World.Restore(&peace) }, calm},
		{"none left", func() { e.World.Despawn(level) }, 0},
		{"the game's own again", func() { g.Runtime.PlayMusic(own, true) }, own},
		{"silence", func() { e.World.Spawn(sound.Music{}) }, 0},
	} {
		step.change()
		g.Step(2)
		if got := g.Runtime.CurrentMusic(); got != step.want {
			t.Errorf("%s: track %v plays, want %v", step.name, got, step.want)
		}
	}
}
