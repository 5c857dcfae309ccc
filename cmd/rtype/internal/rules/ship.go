package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// FullCharge is the ticks for which fire is held to fill the meter.
	FullCharge = 72
	// tapTicks is the longest press that shows no charge.
	tapTicks = 10
	// ShipMargin is the nearest that the ship's middle comes to the edge of the field.
	ShipMargin = 14
	maxBank    = 8
	noseX      = 20
)

// Ship is the player's fighter.
type Ship struct {
	Player int
	Speed  float32
	// Bolt is fired by a press, and one of Beams by letting go: the last at full charge.
	Bolt   Prefab
	Beams  [3]Prefab
	Blast  Prefab
	Glow   ecs.Entity // the child that shows the charge
	Shield int        // ticks for which nothing can harm it
	Charge int        // ticks for which fire has been held, up to FullCharge
	Bank   int        // from -maxBank, climbing, to maxBank
}

// Meter returns how full the beam's meter is, from 0 to 1.
func (s *Ship) Meter() float32 { return float32(max(s.Charge-tapTicks, 0)) / (FullCharge - tapTicks) }

// launchShip brings on a ship near the left edge, as near the middle as there is room ahead.
func (g *Game) launchShip(player int) {
	at := geom.V(g.Session.Scroll+64, FieldHeight/2)
	at.Y = g.ClearHeight(at, 140)
	if ship := ecs.Get[Ship](g.world, g.spawn(g.Content.ship, at)); ship != nil {
		ship.Player = player
	}
}

// ClearHeight returns the height nearest to from.Y at which a ship could fly a
// distance ahead without meeting terrain, or from.Y if there is none.
func (g *Game) ClearHeight(from geom.Vec, distance float32) float32 {
	for step := range FieldHeight / 4 {
		y := from.Y + float32((step+1)/2*8*(1-step%2*2))
		lane := geom.R(from.X-noseX, y-ShipMargin, distance+noseX, 2*ShipMargin)
		if lane.Min.Y >= 0 && lane.Max.Y <= FieldHeight && !g.Stage().Terrain.Overlaps(lane) {
			return y
		}
	}
	return from.Y
}

func (g *Game) pilotSystem() func() {
	ships := ecs.NewQuery5[geom.Transform, Ship, Velocity, sprite.Sprite, anim.Player](g.world)
	banks := [...]string{"climb", "rise", "level", "sink", "dive"}
	return func() {
		for _, row := range ships.All() {
			at, ship, velocity, look, animation := row.Get()
			if g.Session.Phase == Cleared {
				ship.Charge, ship.Shield = 0, 0
				velocity.Vec = geom.V(float32(max(g.Session.Since-AnnounceTicks, 0))/6, 0)
			} else {
				g.steer(ship, at.Position, velocity)
				g.trigger(ship, at.Position.Add(geom.V(noseX, 1)))
			}
			lean := int(geom.Clamp(velocity.Y*maxBank/2, -maxBank, maxBank))
			ship.Bank = min(max(ship.Bank+min(max(lean-ship.Bank, -1), 1), -maxBank), maxBank)
			animation.Tag = banks[ship.Bank/(maxBank/2)+2]
			ship.Shield = max(ship.Shield-1, 0)
			look.Tint = runtime.Opacity(1 - float32(ship.Shield/4%2)/2)
			g.showCharge(ship)
		}
	}
}

func (g *Game) steer(ship *Ship, at geom.Vec, velocity *Velocity) {
	stick := g.intent(ship.Player).stick
	// The screen has scrolled already, and the ship has yet to be carried along.
	at.X += g.Session.Pace
	velocity.Vec = g.Field().Grow(-ShipMargin).Clamp(at.Add(stick.Scale(ship.Speed))).Sub(at)
}

func (g *Game) trigger(ship *Ship, nose geom.Vec) {
	it := g.intent(ship.Player)
	if it.tap {
		g.shoot(ship.Bolt, nose)
	}
	switch {
	case !it.hold:
		if level := ship.Charge * len(ship.Beams) / FullCharge; level > 0 {
			g.shoot(ship.Beams[min(level, len(ship.Beams))-1], nose)
		}
		ship.Charge = 0
	case ship.Charge < FullCharge:
		switch ship.Charge++; ship.Charge {
		case tapTicks + 1:
			g.play(g.Content.ChargeSound, nose)
		case FullCharge:
			g.play(g.Content.sounds.charged, nose)
		}
	}
}

// shoot fires from the ship's nose. The shot sweeps from there, so that it hits what is point-blank.
func (g *Game) shoot(prefab Prefab, nose geom.Vec) {
	e := g.spawn(prefab, nose)
	if collider := ecs.Get[collide.Collider](g.world, e); collider != nil {
		collider.Last, collider.Swept = nose.Sub(collider.Offset), true
	}
	if shot := ecs.Get[Shot](g.world, e); shot != nil {
		g.spawn(shot.Muzzle, nose)
	}
}

func (g *Game) showCharge(ship *Ship) {
	look, animation := ecs.Get[sprite.Sprite](g.world, ship.Glow), ecs.Get[anim.Player](g.world, ship.Glow)
	if look == nil || animation == nil {
		return
	}
	look.Hidden, animation.Tag = ship.Meter() == 0, "charge"
	if ship.Charge == FullCharge {
		animation.Tag = "charged"
	}
}
