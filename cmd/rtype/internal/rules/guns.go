package rules

import (
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// fairRange is the least distance from which a gun fires at the ship.
	fairRange = 56
	maxFan    = 256
)

// Gun fires fans of shots while its owner is on screen.
type Gun struct {
	Shot   Prefab
	Sound  runtime.SoundID
	Muzzle geom.Vec
	Speed  float32
	Aimed  bool    // at the ship, and not straight to the left
	Count  int     // up to maxFan
	Spread float32 // radians between the shots of a fan
	// Period is the ticks between fans, and Wait those until the next. Each wait is up to Jitter longer.
	Period, Jitter, Wait int
}

func (g *Game) gunSystem() func() {
	guns := ecs.NewQuery2[geom.Transform, Gun](g.world)
	return func() {
		if g.Session.Down > 0 || g.Session.Phase != Playing {
			return
		}
		for _, row := range guns.All() {
			at, gun := row.Get()
			muzzle := at.Position.Add(gun.Muzzle)
			if !g.Field().Contains(muzzle) {
				continue
			}
			ship, target := g.Target(muzzle)
			gun.Wait--
			if ship != nil && gun.Wait <= 0 && target.Sub(muzzle).Len() >= fairRange {
				gun.Wait = g.reload(gun.Period) + g.jitter(gun)
				g.fire(gun, muzzle, target)
			}
		}
	}
}

// jitter draws the ticks that one wait of a gun is longer by.
func (g *Game) jitter(gun *Gun) int { return g.engine.Random().IntN(max(gun.Jitter, 0) + 1) }

func (g *Game) fire(gun *Gun, muzzle, target geom.Vec) {
	aim := float32(math.Pi)
	if gun.Aimed {
		aim = target.Sub(muzzle).Angle()
	}
	count := min(max(gun.Count, 1), maxFan)
	for i := range count {
		if velocity := ecs.Get[Velocity](g.world, g.spawn(gun.Shot, muzzle)); velocity != nil {
			velocity.Vec = geom.Polar(g.shotSpeed(gun.Speed), aim+geom.Mul(gun.Spread/2, float32(2*i+1-count)))
		}
	}
	g.play(gun.Sound, muzzle)
}
