package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
)

// ear is an Audio that only notes the calls that reach it.
type ear struct {
	runtime.Audio
	calls  []string
	voices runtime.Voice
	music  runtime.MusicID
}

func (a *ear) note(format string, args ...any) {
	a.calls = append(a.calls, fmt.Sprintf(format, args...))
}

func (a *ear) PlaySoundWith(id runtime.SoundID, _ float32, _ runtime.SoundOptions) runtime.Voice {
	a.note("play %d", id)
	a.voices++
	return a.voices
}

func (a *ear) PlayMusicWith(id runtime.MusicID, _ runtime.MusicOptions) runtime.Voice {
	a.note("music %d", id)
	a.music = id
	return 0
}

func (a *ear) PlaySound(id runtime.SoundID) runtime.Voice {
	return a.PlaySoundWith(id, 1, runtime.SoundOptions{})
}

func (a *ear) PlayMusic(id runtime.MusicID, loop bool) runtime.Voice {
	return a.PlayMusicWith(id, runtime.MusicOptions{Loop: loop})
}

func (a *ear) FadeOutVoice(v runtime.Voice, _ time.Duration) { a.note("fade %d", v) }
func (a *ear) StopVoice(v runtime.Voice)                     { a.note("stop %d", v) }
func (a *ear) PauseVoice(v runtime.Voice)                    { a.note("pause %d", v) }
func (a *ear) ResumeVoice(v runtime.Voice)                   { a.note("resume %d", v) }
func (a *ear) CurrentMusic() runtime.MusicID                 { return a.music }
func (a *ear) IsMusicPlaying() bool                          { return a.music != 0 }

// The commands of the game that noisy starts. Their first value is an ID.
const (
	playCommand = 1 + iota
	stopCommand
	musicCommand
	quitCommand
)

type noise struct {
	Voice runtime.Voice
	Music int32
}

// noisy starts a game whose commands make sounds, through the runtime that it was started with.
func noisy(t *testing.T) (*engine.Engine, *ear) {
	e, _ := start(t, 1)
	rt, heard := e.Runtime, &ear{music: 1}
	heard.Audio = rt.RouteAudio(heard)
	state := ecs.SetResource(e.World, noise{Music: 1})
	e.Add(engine.Tick, "noise", func() {
		switch command := e.Input().Command; command.Kind {
		case playCommand:
			state.Voice = rt.PlaySound(runtime.SoundID(command.Values[0]))
		case stopCommand:
			rt.StopVoice(state.Voice)
		case musicCommand:
			state.Music = command.Values[0]
		case quitCommand:
			e.Stop(errors.New("quit"))
		}
		if want := runtime.MusicID(state.Music); rt.CurrentMusic() != want {
			rt.PlayMusic(want, true)
		}
	})
	return e, heard
}

// script holds a command for some of the ticks from 1 to 9.
type script map[uint64][2]int32

func (s script) inputs(tick uint64, variant uint8) *engine.Inputs {
	in := &engine.Inputs{Players: 1}
	in.Of[0].Command = engine.Command{Kind: uint8(s[tick][0]), Values: [3]int32{s[tick][1]}}
	in.Of[0].Strengths[0] = variant
	return in
}

func TestSoundsHappenOnceUnderRollback(t *testing.T) {
	for name, c := range map[string]struct {
		predicted, actual script
		want              string
	}{
		"a sound that was right":       {script{3: {playCommand, 7}}, script{3: {playCommand, 7}}, "[play 7]"},
		"one that was mispredicted":    {script{3: {playCommand, 7}}, nil, "[play 7 fade 1]"},
		"one that was missed":          {nil, script{3: {playCommand, 7}}, "[play 7]"},
		"one that came a little later": {script{3: {playCommand, 7}}, script{5: {playCommand, 7}}, "[play 7]"},
		"another sound":                {script{3: {playCommand, 7}}, script{3: {playCommand, 8}}, "[play 7 play 8 fade 1]"},
		"the same sound once more":     {script{3: {playCommand, 7}}, script{3: {playCommand, 7}, 4: {playCommand, 7}}, "[play 7 play 7]"},
		"a stop that was right": {
			script{1: {playCommand, 7}, 4: {stopCommand}}, script{1: {playCommand, 7}, 4: {stopCommand}}, "[play 7 pause 1 stop 1]",
		},
		"a stop that was mispredicted": {script{1: {playCommand, 7}, 4: {stopCommand}}, script{1: {playCommand, 7}}, "[play 7 pause 1 resume 1]"},
		"music that was right":         {script{3: {musicCommand, 2}}, script{4: {musicCommand, 2}}, "[music 2]"},
		"music that was mispredicted":  {script{3: {musicCommand, 2}}, nil, "[music 2 music 1]"},
		"music that was missed":        {nil, script{3: {musicCommand, 2}, 5: {musicCommand, 3}}, "[music 3]"},
	} {
		e, heard := noisy(t)
		r := e.StartRollback(9)
		for tick := uint64(1); tick <= 9; tick++ {
			r.Step(c.predicted.inputs(tick, 0))
		}
		for variant := range uint8(8) {
			for tick := uint64(2); tick <= 9; tick++ {
				r.Revise(tick, c.actual.inputs(tick, 1+variant))
			}
			if repeated := r.Settle(0); repeated != 8 {
				t.Fatalf("%s: %d ticks ran again", name, repeated)
			}
		}
		r.Settle(9)
		if got := fmt.Sprint(heard.calls); got != c.want {
			t.Errorf("%s: heard %s, want %s", name, got, c.want)
		}
	}
}

func TestFinalSeesEachTickOnceAsItWas(t *testing.T) {
	e, _ := noisy(t)
	var log []string
	for _, phase := range []engine.Phase{engine.BeforeRollback, engine.AfterRollback, engine.Final} {
		e.Add(phase, "log", func() { log = append(log, fmt.Sprint(phase, e.Ticks(), e.Input().Strengths[0])) })
	}
	r := e.StartRollback(4)
	for r.CanStep() {
		r.Step(script{}.inputs(0, 0))
	}
	r.Settle(1)
	r.Revise(3, script{}.inputs(3, 9))
	r.Settle(3)
	now := e.Ticks()
	r.Close()
	want := []string{"Final 1 0", "BeforeRollback 4 0", "Final 2 0", "Final 3 9", "AfterRollback 4 0"}
	if !slices.Equal(log, want) || now != 4 || e.Ticks() != 3 {
		t.Errorf("at tick %d, and %d when closed: %q", now, e.Ticks(), log)
	}
}

func TestAStopWaitsUntilItsTickIsFinal(t *testing.T) {
	e, _ := noisy(t)
	quit := script{2: {quitCommand}, 4: {quitCommand}}
	r := e.StartRollback(6)
	for tick := uint64(1); tick <= 6; tick++ {
		r.Step(quit.inputs(tick, 0))
	}
	r.Revise(2, script{}.inputs(2, 0))
	r.Settle(3)
	if e.Stopped() {
		t.Fatal("a stop that was mispredicted has stopped the engine")
	}
	r.Settle(6)
	if !e.Stopped() || e.Err() == nil || e.Ticks() != 4 {
		t.Errorf("at tick %d with error %v", e.Ticks(), e.Err())
	}
}

func TestARumbleReachesItsPlayersPadOnce(t *testing.T) {
	e, device := start(t, 1)
	device.SetPads(driver.Pad{ID: 5}, driver.Pad{ID: 6})
	e.Actions.Seat(1, engine.Pad(1))
	e.Add(engine.Tick, "hit", func() {
		if e.Ticks() == 3 {
			e.Rumble(1, 0.5, time.Second)
			e.Rumble(2, 1, time.Second)
		}
	})
	e.SyncTest = true
	frames(e, 12)
	if got := fmt.Sprint(device.TakeRumbles(), e.Err(), e.Runtime.Capabilities().Rumble); got != "[{6 0.5 0.5 1s}] <nil> true" {
		t.Errorf("got %s", got)
	}
}

type velocity struct{ geom.Vec }

// crowd returns a function that rolls a world of moving entities back by 8 ticks and runs them again.
// With sprites, each has one, and what the rollback corrects is noted for smoothing.
func crowd(t testing.TB, entities int, sprites bool) (rollBack func()) {
	e, _ := start(t, 1)
	for i := range entities {
		entity := e.World.Spawn(geom.At(float32(i), 0), velocity{geom.V(1, float32(i%7))})
		if sprites {
			ecs.Add(e.World, entity, sprite.New(0))
		}
	}
	if sprites {
		sprite.Install(e)
	}
	movers := ecs.NewQuery2[geom.Transform, velocity](e.World)
	e.Add(engine.Tick, "move", func() {
		for _, row := range movers.All() {
			at, v := row.Get()
			at.Position = at.Position.Add(v.Vec)
		}
	})
	in := &engine.Inputs{Players: 0b11}
	r := e.StartRollback(8)
	for r.CanStep() {
		r.Step(in)
	}
	return func() {
		in.Of[1].Strengths[0]++
		r.Revise(1, in)
		r.Settle(0)
	}
}

func TestRollbackAllocatesNothing(t *testing.T) {
	for _, sprites := range []bool{false, true} {
		if allocations := testing.AllocsPerRun(5, crowd(t, 10_000, sprites)); allocations != 0 {
			t.Errorf("%v allocations; with sprites: %v", allocations, sprites)
		}
	}
}

func BenchmarkRollback8Ticks(b *testing.B) {
	for _, entities := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(entities), func(b *testing.B) { repeat(b, crowd(b, entities, false)) })
		b.Run(fmt.Sprint(entities, " sprites"), func(b *testing.B) { repeat(b, crowd(b, entities, true)) })
	}
}

func repeat(b *testing.B, rollBack func()) {
	rollBack()
	b.ReportAllocs()
	for b.Loop() {
		rollBack()
	}
}
