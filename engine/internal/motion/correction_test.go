package motion_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// online is a stage whose ticks are predicted.
type online struct {
	*stage
	rollback *engine.Rollback
	inputs   engine.Inputs
}

// predict runs eight ticks in which the player does nothing, and draws them.
func predict(s *stage) *online {
	for s.Ticks() < 3 {
		s.Frame()
	}
	s.Paused = true
	o := &online{stage: s, rollback: s.StartRollback(8)}
	o.inputs.Players = s.Players()
	for range 8 {
		o.rollback.Step(&o.inputs)
	}
	s.Frame()
	return o
}

// correct runs the eight ticks again, with the pointer at x.
func (o *online) correct(x float32) {
	o.inputs.Of[0].Pointer.X = x
	for tick := range uint64(8) {
		o.rollback.Revise(o.rollback.Final()+1+tick, &o.inputs)
	}
	o.rollback.Settle(0)
}

func TestACorrectionIsSmoothedInDrawingOnly(t *testing.T) {
	s := newStage(t, 60)
	s.rule = func() { s.at().Position.X += s.Input().Pointer.X }
	s.view.Camera.Target = s.hero
	o := predict(s)
	o.correct(3)
	checksum := s.World.Checksum()
	film := s.film(25, func() float32 {
		if geom.Abs(s.x()-s.cameraX()) > 0.1 {
			t.Errorf("the hero is drawn at %v, and the camera at %v", s.x(), s.cameraX())
		}
		return s.x()
	})
	if !slices.IsSorted(film) || film[0] > 8 || film[7] < 21 || film[24] != 24 || s.World.Checksum() != checksum {
		t.Errorf("from 0 to 24 it is drawn at %v", film)
	}

	o.correct(1)
	s.Frame()
	second := s.x()
	s.Draw()
	if second < 18 || s.x() != 8 {
		t.Errorf("from 24 to 8 it is drawn at %v, and in a screenshot at %v", second, s.x())
	}
}

func TestWhatIsSpawnedAgainIsSmoothedToo(t *testing.T) {
	s := newStage(t, 60)
	s.rule = func() {
		if s.Ticks() == 8 {
			s.watched = s.World.Spawn(geom.At(50+s.Input().Pointer.X, 0), s.look)
		}
	}
	predict(s).correct(10)
	if film := s.film(25, s.x); film[0] < 50 || film[0] > 54 || film[24] != 60 {
		t.Errorf("from 50 to 60 it is drawn at %v", film)
	}
}

func TestAJumpInACorrectionStillCuts(t *testing.T) {
	for name, test := range map[string]struct {
		from, to uint64
		step     float32
		told     bool
	}{
		"in the first tick": {4, 4, 30, false},
		"in the middle":     {7, 7, 30, false},
		"in the last tick":  {11, 11, 30, false},
		"short, and told":   {7, 7, 5, true},
		"too far to smooth": {4, 11, 10, false},
	} {
		s := newStage(t, 60)
		s.rule = func() {
			if s.Input().Pointer.X != 0 && test.from <= s.Ticks() && s.Ticks() <= test.to {
				s.at().Position.X += test.step
				if test.told {
					sprite.Jump(s.World, s.hero)
				}
			}
		}
		predict(s).correct(1)
		s.Frame()
		if want := s.at().Position.X; s.x() != want || want == 0 {
			t.Errorf("%s: drawn at %v, want %v", name, s.x(), want)
		}
	}
}

func crowd(t testing.TB, count int) *online {
	s := newStage(t, 60)
	for i := range count {
		s.World.Spawn(geom.At(float32(i), 500), s.look)
	}
	all := ecs.NewQuery1[geom.Transform](s.World)
	s.rule = func() {
		for _, row := range all.All() {
			row.Get().Position.X += s.Input().Pointer.X
		}
	}
	s.view.Camera.Target = s.hero
	return predict(s)
}

func TestSmoothingAllocatesNothing(t *testing.T) {
	o := crowd(t, 100)
	frame := func() {
		o.correct(1 - o.inputs.Of[0].Pointer.X)
		o.Frame()
	}
	frame()
	if n := testing.AllocsPerRun(10, frame); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkRollback times eight repeated ticks in which every sprite is corrected.
func BenchmarkRollback(b *testing.B) {
	for _, smoothed := range []bool{false, true} {
		b.Run(fmt.Sprint("smoothed=", smoothed), func(b *testing.B) {
			o := crowd(b, 10_000)
			if !smoothed {
				o.Remove(engine.BeforeRollback, "smoothing")
				o.Remove(engine.AfterRollback, "smoothing")
			}
			for b.Loop() {
				o.correct(1 - o.inputs.Of[0].Pointer.X)
			}
		})
	}
}

func TestAJumpEndsTheSmoothing(t *testing.T) {
	s := newStage(t, 60)
	s.rule = func() { s.at().Position.X += s.Input().Pointer.X }
	o := predict(s)
	o.correct(3)
	o.rollback.Settle(s.Ticks())
	o.rollback.Close()
	s.Paused = false
	s.rule = func() { s.at().Position.X = 80 }
	s.Frame()
	if s.x() != 80 {
		t.Errorf("drawn at %v after a jump to 80", s.x())
	}
}
