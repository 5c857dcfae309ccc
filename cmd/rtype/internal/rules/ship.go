package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// FullCharge is the ticks for which fire is held to fill the meter.
	FullCharge = 72
	// tapTicks is the longest press that shows no charge.
	tapTicks = 10
	// autofireTicks is the time between shots with autofire.
	autofireTicks = 8
	// triggerTicks is how long a press waits for a weapon that is reloading.
	triggerTicks = 8
	// GiftTicks is how long the name of a power-up shows.
	GiftTicks = 70
	// ShipMargin is the nearest that the ship's middle comes to the edge of the field.
	ShipMargin = 14
	maxBank    = 8
	noseX      = 20
)

// Ship is a player's fighter.
type Ship struct {
	// Speed grows by Boost with each speed-up.
	Speed, Boost float32
	// Bolt is fired by a press, and one of Beams by letting go: the last at full charge.
	Bolt  Prefab
	Beams [3]Prefab
	// Missiles are the salvos that it has with one such power-up, and with two.
	Missiles          [MaxMissiles]Prefab
	Pod, Guard, Blast Prefab
	Glow              ecs.Entity // the child that shows the charge
	Shield            int        // ticks for which nothing can harm it

	Player    int
	Companion ecs.Entity // its pod
	Guards    int
	Charge    int // ticks for which the beam has charged, up to FullCharge
	Bank      int // from -maxBank, climbing, to maxBank
	// Trigger counts down from a shot, Repeat to autofire's next, and Reload to the next missiles.
	Trigger, Repeat, Reload int
	// Gift is the latest power-up, which Gifted counts down from.
	Gift   Gift
	Gifted int
}

// Meter returns how full the beam's meter is, from 0 to 1.
func (s *Ship) Meter() float32 { return float32(max(s.Charge-tapTicks, 0)) / (FullCharge - tapTicks) }

// TopSpeed returns how fast a ship flies, with its speed-ups.
func (g *Game) TopSpeed(ship *Ship) float32 {
	return ship.Speed + geom.Mul(ship.Boost, float32(g.pilot(ship.Player).Arms.SpeedUps))
}

// launchShip brings on a ship near the left edge, as near its usual height as there is room ahead.
func (g *Game) launchShip(player int) {
	const apart = 48
	at := geom.V(g.Session.Scroll+64, float32(FieldHeight/2+apart*player-apart/2*(g.Session.Players-1)))
	at.Y = g.ClearHeight(at, 140)
	g.placeShip(player, at)
}

func (g *Game) placeShip(player int, at geom.Vec) {
	if ship := ecs.Get[Ship](g.world, g.spawn(g.prefab(shipPrefabs[player]), at)); ship != nil {
		ship.Player = player
	}
}

// ClearHeight returns the height nearest to from.Y at which a ship could fly a
// distance ahead without meeting terrain, or from.Y if there is none.
func (g *Game) ClearHeight(from geom.Vec, distance float32) float32 {
	terrain := g.Stage().Terrain
	for step := range FieldHeight / 4 {
		y := from.Y + float32((step+1)/2*8*(1-step%2*2))
		lane := geom.R(from.X-noseX, y-ShipMargin, distance+noseX, 2*ShipMargin)
		if lane.Min.Y >= 0 && lane.Max.Y <= FieldHeight && !terrain.Overlaps(lane) {
			return y
		}
	}
	return from.Y
}

func (g *Game) pilotSystem() func() {
	ships := ecs.NewQuery5[geom.Transform, Ship, Velocity, sprite.Sprite, anim.Player](g.world)
	banks := [...]string{"climb", "rise", "level", "sink", "dive"}
	return func() {
		for e, row := range ships.All() {
			at, ship, velocity, look, animation := row.Get()
			for _, timer := range [...]*int{&ship.Shield, &ship.Trigger, &ship.Repeat, &ship.Reload, &ship.Gifted} {
				*timer = max(*timer-1, 0)
			}
			g.equip(e, ship, at.Position)
			it := g.intent(ship.Player)
			if g.Session.Phase == Cleared && g.Session.Since > departureTicks {
				ship.Charge = 0
				velocity.Vec = geom.V(float32(g.Session.Since-departureTicks)/5, 0)
			} else {
				g.steer(ship, it.stick, at.Position, velocity)
				g.trigger(ship, it, at.Position)
			}
			lean := int(geom.Clamp(velocity.Y*maxBank/2, -maxBank, maxBank))
			ship.Bank = min(max(ship.Bank+min(max(lean-ship.Bank, -1), 1), -maxBank), maxBank)
			animation.Tag = banks[ship.Bank/(maxBank/2)+2]
			look.Tint = runtime.Opacity(1)
			if ship.Shield/4%2 == 1 || ship.Shield > 0 && g.LessFlash() {
				look.Tint = runtime.Opacity(0.55)
			}
			g.showCharge(ship)
		}
	}
}

func (g *Game) steer(ship *Ship, stick, at geom.Vec, velocity *Velocity) {
	// The screen has scrolled already, and the ship has yet to be carried along.
	at.X += g.Session.Pace
	velocity.Vec = g.Field().Grow(-ShipMargin).Clamp(at.Add(stick.Scale(g.TopSpeed(ship)))).Sub(at)
}

func (g *Game) trigger(ship *Ship, it intent, at geom.Vec) {
	nose, charging := at.Add(geom.V(noseX, 1)), it.hold
	if it.automatic {
		charging = !it.hold && !it.tap
	}
	if it.tap || it.automatic && it.hold && ship.Repeat == 0 {
		g.shoot(ship.Bolt, nose, ship.Player)
		ship.Trigger = triggerTicks
		ship.Repeat = autofireTicks
	}
	switch {
	case !charging:
		if level := ship.Charge * len(ship.Beams) / FullCharge; level > 0 {
			g.shoot(ship.Beams[min(level, len(ship.Beams))-1], nose, ship.Player)
			ship.Trigger = triggerTicks
		}
		ship.Charge = 0
	case ship.Charge < FullCharge:
		ship.Charge++
		if ship.Charge == FullCharge {
			g.playNamed(chargedSound, nose)
		}
	}
	if missiles := g.pilot(ship.Player).Arms.Missiles; missiles > 0 && ship.Trigger > 0 && ship.Reload == 0 {
		ship.Reload = g.fireSalvo(ship.Missiles[min(missiles, MaxMissiles)-1], at, ship.Player, false)
	}
}

func (g *Game) showCharge(ship *Ship) {
	look := ecs.Get[sprite.Sprite](g.world, ship.Glow)
	animation := ecs.Get[anim.Player](g.world, ship.Glow)
	if look == nil || animation == nil {
		return
	}
	look.Hidden = ship.Meter() == 0
	animation.Tag = "charge"
	if ship.Charge == FullCharge {
		animation.Tag = "charged"
	}
}
