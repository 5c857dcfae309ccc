package rules_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

func TestAHazardDoesWhatItForesaw(t *testing.T) {
	b, random := launch(t), rand.New(rand.NewPCG(1, 2))
	w := b.engine.World
	for range 30 {
		e, flipped := b.place("gate", 200), random.IntN(2) == 0
		plan := rules.Hazard{
			Rest: random.IntN(9), Warn: random.IntN(9), Strike: random.IntN(9), Hold: random.IntN(9), Back: random.IntN(9),
			Stroke: geom.V(0, float32(random.IntN(90))), Layer: rules.Hazards, Clock: random.IntN(40) - 20,
		}
		*ecs.Get[rules.Hazard](w, e) = plan
		ecs.Get[sprite.Sprite](w, e).FlipY = flipped
		from := ecs.Get[geom.Transform](w, e).Position.Y
		for tick := 1; tick < 70; tick++ {
			b.hold(1)
			shift, deadly := plan.Foresee(tick, flipped)
			moved := ecs.Get[geom.Transform](w, e).Position.Y - from
			layer := ecs.Get[collide.Collider](w, e).Layer
			if moved != shift.Y || deadly != (layer == rules.Hazards) {
				t.Fatalf("%+v, tick %d: moved %v on layer %d; foresaw %v, deadly %v", plan, tick, moved, layer, shift.Y, deadly)
			}
		}
		w.Despawn(e)
	}
}

func TestHazardsWarnBeforeTheyKill(t *testing.T) {
	for name, offset := range map[string]geom.Vec{
		"gate": {}, "tall-gate": {}, "press": {Y: -120}, "hammer": {Y: -200}, "thruster": {X: 110}, "thin-ray": {}, "great-ray": {},
	} {
		b := launch(t)
		w := b.engine.World
		ship, _ := b.Ship(0)
		ship.Shield = 0
		e := b.place(name, offset.X)
		ecs.Get[geom.Transform](w, e).Position.Y += offset.Y
		warned := 0
		for tick := 0; ship != nil && tick < 300; tick++ {
			if ecs.Get[anim.Player](w, e).Tag == "warn" {
				warned++
			}
			b.hold(1)
			ship, _ = b.Ship(0)
		}
		if ship != nil || warned < 40 {
			t.Errorf("%s: the ship lives: %v, after %d ticks of warning; want it lost after 40 or more", name, ship != nil, warned)
		}
	}
}

func TestShotsPassAGateAndNotACrusher(t *testing.T) {
	for name, want := range map[string]int{"tall-gate": 100, "press": 0} {
		b := launch(t)
		hazard := ecs.Get[rules.Hazard](b.engine.World, b.place(name, 100))
		hazard.Clock = hazard.Rest + hazard.Warn
		hazard.Stroke = geom.Vec{}
		b.place("kestrel-level", 200)
		b.hold(1, b.Controls.Fire)
		b.hold(50)
		if b.Session.Score() != want {
			t.Errorf("a shot at a %s scored %d, want %d", name, b.Session.Score(), want)
		}
	}
}

func TestSpinTurnsASpriteWithinOneTurn(t *testing.T) {
	b := launch(t)
	e := b.engine.World.Spawn(geom.At(200, 100), rules.Spin{Rate: geom.Turn / 8})
	b.hold(82)
	if got := ecs.Get[geom.Transform](b.engine.World, e).Rotation; geom.Abs(got-geom.Turn/4) > 0.001 {
		t.Errorf("ten turns and a quarter came to %v radians", got)
	}
}
