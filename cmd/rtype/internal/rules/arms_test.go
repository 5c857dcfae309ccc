package rules_test

import (
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
)

// pod returns the first ship's pod, and its offset from the ship.
func (b bench) pod() (*rules.Pod, geom.Vec) {
	ship, at := b.Ship(0)
	return ecs.Get[rules.Pod](b.engine.World, ship.Companion), ecs.Get[geom.Transform](b.engine.World, ship.Companion).Position.Sub(at)
}

func TestACarrierDropsAPowerUpThatCanBeCaught(t *testing.T) {
	for name, want := range map[string]rules.Arms{
		"wave": {Pod: 1}, "prism": {Pod: 1, Laser: rules.PrismLaser}, "crawler": {Pod: 1, Laser: rules.CrawlerLaser},
		"speed": {SpeedUps: 1}, "missile": {Missiles: 1}, "guard": {Guards: 1},
	} {
		b := openSpace(t)
		b.put("carrier-"+name, geom.V(80, 0), geom.Vec{})
		b.hold(1, b.Controls.Fire)
		b.hold(200)
		if b.Session.Pilots[0].Arms != want || count[rules.Pickup](b) != 0 {
			t.Errorf("%s: got %+v, want %+v", name, b.Session.Pilots[0].Arms, want)
		}
	}
}

func TestPowerUpsStopAtTheirLimitsAndGoWithTheShip(t *testing.T) {
	b := openSpace(t)
	for range 5 {
		b.collect("wave", "prism", "speed", "missile", "guard")
	}
	ship, _ := b.Ship(0)
	want := rules.Arms{Laser: rules.PrismLaser, Pod: 3, SpeedUps: 3, Missiles: 2, Guards: 2}
	if got := b.Session.Pilots[0].Arms; got != want || count[rules.Bumper](b) != 3 || b.TopSpeed(ship) <= ship.Speed {
		t.Errorf("got %+v and %d bumpers", got, count[rules.Bumper](b))
	}
	b.wreck(0)
	if b.Session.Pilots[0].Arms != (rules.Arms{}) || count[rules.Bumper](b) != 0 {
		t.Errorf("%+v and %d bumpers outlived the ship", b.Session.Pilots[0].Arms, count[rules.Bumper](b))
	}
}

func TestThePodStopsShotsAtItsOwnEndOnly(t *testing.T) {
	b := openSpace(t)
	b.collect("wave")
	b.hold(200)
	// The fastest would cross the pod and the ship in one tick.
	for _, speed := range []float32{2, 5, 70} {
		b.put("burr", geom.V(140, 0), geom.V(-speed, 0))
		b.hold(80)
		if b.Session.Lives() != 3 || count[rules.Pod](b) != 1 {
			t.Fatalf("a shot at speed %v got through", speed)
		}
	}
	b.put("burr", geom.V(-40, 0), geom.V(2, 0))
	b.hold(30)
	if b.Session.Lives() != 2 {
		t.Error("a shot from behind did no harm")
	}
}

func TestThePodChangesEnds(t *testing.T) {
	b := openSpace(t)
	keys := b.Controls
	b.collect("wave")
	change := func(way engine.Action) {
		b.hold(1, keys.Pod)
		b.hold(20)
		if pod, offset := b.pod(); pod.State == rules.Docked || offset.Len() < 60 {
			t.Fatalf("launched, it is %+v at %v", pod, offset)
		}
		b.hold(110, way)
		b.hold(240)
		b.hold(1, keys.Pod)
		b.hold(90)
	}
	change(keys.Right)
	if pod, offset := b.pod(); pod.State != rules.Docked || offset.X > -20 {
		t.Fatalf("it is %+v at %v; want it behind", pod, offset)
	}
	chaser := b.put("dummy", geom.V(-150, 0), geom.Vec{})
	b.hold(1, keys.Fire)
	b.hold(30)
	if b.engine.World.Alive(chaser) {
		t.Error("its laser does not fire backwards")
	}
	change(keys.Left)
	if pod, offset := b.pod(); pod.State != rules.Docked || offset.X < 20 {
		t.Errorf("it is %+v at %v; want it in front", pod, offset)
	}
}

func TestALaunchedPodGoesThroughTheWeakAndGrindsTheStrong(t *testing.T) {
	b := openSpace(t)
	b.collect("wave")
	weak := b.put("dummy", geom.V(90, 0), geom.Vec{})
	strong := b.put("dummy", geom.V(320, 0), geom.Vec{})
	ecs.Get[rules.Enemy](b.engine.World, strong).Health = 6
	b.hold(1, b.Controls.Pod)
	b.hold(40)
	if b.engine.World.Alive(weak) || !b.engine.World.Alive(strong) {
		t.Fatal("want only the weak one dead")
	}
	b.hold(60)
	if b.engine.World.Alive(strong) || b.Session.Score() != 600 {
		t.Errorf("the strong one lives, or the score is %d", b.Session.Score())
	}
}

func TestEachWeaponReachesWhatTheOthersMiss(t *testing.T) {
	// A floor 64 pixels below the ship, with a step up in it, and a ceiling as far above.
	corridor := plan{length: 400, solid: func(x, y int) bool { return y < 4 || y >= 12 || y == 11 && x >= 19 }}
	places := map[string]geom.Vec{"wave": {X: 330, Y: 17}, "prism": {X: 222, Y: -52}, "crawler": {X: 330, Y: 42}, "missile": {X: 200, Y: -32}}
	for weapon := range places {
		for place, offset := range places {
			b := fly(t, rules.Setup{}, corridor)
			b.collect(weapon, weapon, weapon)
			target := b.put("dummy", offset, geom.Vec{})
			b.hold(1, b.Controls.Fire)
			b.hold(200)
			if hit := !b.engine.World.Alive(target); weapon == place && !hit || weapon == "wave" && place != weapon && hit {
				t.Errorf("%s at the place for %s: hit is %t", weapon, place, hit)
			}
			if left := count[rules.Shot](b) + count[rules.Salvo](b); left != 0 {
				t.Errorf("%s: %d shots never end", weapon, left)
			}
		}
	}
}

func TestGuardsCircleTheShipAndKill(t *testing.T) {
	b := openSpace(t)
	b.collect("guard")
	above := b.put("dummy", geom.V(0, -32), geom.Vec{})
	below := b.put("dummy", geom.V(0, 32), geom.Vec{})
	b.hold(80)
	if b.engine.World.Alive(above) || b.engine.World.Alive(below) {
		t.Error("a whole orbit left an enemy beside the ship")
	}
}

func TestAutofireShootsWhileHeldAndChargesWhileNot(t *testing.T) {
	for autofire, want := range map[bool]int{false: 1, true: 8} {
		b := openSpace(t)
		b.Assists[0].Autofire = autofire
		b.engine.StepPlayer()
		target := b.put("dummy", geom.V(30, 0), geom.Vec{})
		ecs.Get[rules.Enemy](b.engine.World, target).Health = 100
		var fire engine.Input
		fire.Set(b.Controls.Fire, 1)
		for range 64 {
			b.engine.Step(fire)
		}
		if hits := 100 - ecs.Get[rules.Enemy](b.engine.World, target).Health; hits != want {
			t.Errorf("autofire %t: %d hits, want %d", autofire, hits, want)
		}
		for range rules.FullCharge {
			b.engine.StepPlayer()
		}
		if ship, _ := b.Ship(0); (ship.Meter() == 1) != autofire {
			t.Errorf("autofire %t: the meter is at %v", autofire, ship.Meter())
		}
	}
}

func TestHitFlashesComeAtMostThreeASecond(t *testing.T) {
	for lessFlash, want := range map[bool]int{false: 3, true: 0} {
		b := openSpace(t)
		b.Assists[1].LessFlash = lessFlash
		b.collect("wave")
		target := b.put("dummy", geom.V(40, 0), geom.Vec{})
		ecs.Get[rules.Enemy](b.engine.World, target).Health = 100
		flashes := 0
		for range 66 {
			b.engine.StepPlayer()
			// With no sheet to show it, a flash is never counted down.
			if enemy := ecs.Get[rules.Enemy](b.engine.World, target); enemy.Flash > 0 {
				flashes++
				enemy.Flash = 0
			}
		}
		if flashes != want {
			t.Errorf("less flash %t: %d flashes, want %d", lessFlash, flashes, want)
		}
	}
}
