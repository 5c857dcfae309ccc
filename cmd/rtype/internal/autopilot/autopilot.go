// Package autopilot plays the game. It keeps no state: it looks at the world,
// and gives the input that a player could give.
package autopilot

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	horizon = 36  // ticks that it looks ahead
	station = 110 // where on the screen it likes to be
	sturdy  = 4   // the health that is worth a beam
)

// Pilot chooses inputs for a game.
type Pilot struct {
	game    *rules.Game
	bodies  *ecs.Query4[geom.Transform, collide.Collider, rules.Velocity, rules.Enemy]
	threats []threat
}

// threat is a body as it moves across the screen.
type threat struct {
	shape        collide.Shape
	at, velocity geom.Vec
}

// target is the enemy most worth lining up with.
type target struct {
	at    geom.Vec
	enemy *rules.Enemy
}

// New returns a pilot for the game in world.
func New(world *ecs.World, game *rules.Game) *Pilot {
	return &Pilot{game: game, bodies: ecs.NewQuery4[geom.Transform, collide.Collider, rules.Velocity, rules.Enemy](
		world, ecs.Optional[rules.Velocity](), ecs.Optional[rules.Enemy]())}
}

// Input returns what to do in the next tick.
func (p *Pilot) Input() (in engine.Input) {
	ship, at := p.game.Ship(0)
	if p.game.Session.Phase == rules.Continue && p.game.Session.Since > 60 {
		return p.game.Controls.ContinueInput()
	} else if ship == nil {
		return in
	}
	prey := p.survey(at)
	goal := geom.V(p.game.Session.Scroll+station, rules.FieldHeight/2)
	if prey.enemy != nil {
		goal.Y = prey.at.Y
	}
	goal.Y = p.game.ClearHeight(geom.V(at.X, goal.Y), 70)
	stick := p.steer(at, goal, ship.Speed)
	c := &p.game.Controls.Players[0]
	in.Set(c.Left, -stick.X)
	in.Set(c.Right, stick.X)
	in.Set(c.Up, -stick.Y)
	in.Set(c.Down, stick.Y)
	if p.holdsFire(ship, at, prey) {
		in.Set(c.Fire, 1)
	}
	return in
}

// survey notes what could hit the ship, and picks a target ahead of it.
func (p *Pilot) survey(ship geom.Vec) (prey target) {
	p.threats = p.threats[:0]
	var nearest float32
	for _, row := range p.bodies.All() {
		transform, collider, velocity, enemy := row.Get()
		if collider.Layer&(rules.Enemies|rules.EnemyShots) == 0 {
			continue
		}
		t := threat{collider.Shape, transform.Position.Add(collider.Offset), geom.V(-p.game.Session.Pace, 0)}
		if velocity != nil {
			t.velocity = velocity.Vec
		}
		p.threats = append(p.threats, t)
		if enemy == nil || enemy.Health == 0 || t.at.X < ship.X+30 || t.at.X > p.game.Field().Max.X {
			continue
		}
		if distance := t.at.X - ship.X + geom.Mul(2, geom.Abs(t.at.Y-ship.Y)); prey.enemy == nil || distance < nearest {
			prey, nearest = target{t.at, enemy}, distance
		}
	}
	return prey
}

// holdsFire charges while there is time or armour, looses the beam when lined up, and otherwise taps.
func (p *Pilot) holdsFire(ship *rules.Ship, at geom.Vec, prey target) bool {
	switch {
	case prey.enemy == nil || prey.enemy.Armored:
		return true
	case prey.enemy.Health >= sturdy || ship.Meter() > 0.3:
		linedUp := geom.Abs(prey.at.Y-at.Y) < 8
		return !linedUp || ship.Charge < rules.FullCharge && prey.enemy.Health >= sturdy
	}
	return p.game.Session.Since%10 < 5
}

// steer weighs a dash in each direction against heading for the goal, and returns the stick for the best.
func (p *Pilot) steer(at, goal geom.Vec, speed float32) geom.Vec {
	way := goal.Sub(at)
	ticks := geom.Clamp(way.Len()/speed, 4, horizon)
	best := way.Unit().Scale(min(way.Len()/speed/ticks, 1))
	least := p.danger(at, best.Scale(speed), ticks)
	if least == 0 {
		return best
	}
	least += way.Sub(best.Scale(speed * ticks)).Len()
	for heading := range 8 {
		stick := geom.Polar(1, geom.Turn*float32(heading)/8)
		for _, ticks := range [...]float32{0, 5, 12, 24} {
			end := at.Add(stick.Scale(speed * ticks))
			if !p.game.Field().Grow(-rules.ShipMargin + 1).Contains(end) {
				continue
			}
			if cost := p.danger(at, stick.Scale(speed), ticks) + goal.Sub(end).Len(); cost < least {
				best, least = stick.Scale(min(ticks, 1)), cost
			}
		}
	}
	return best
}

// danger scores flying at a velocity for some ticks and then holding still. A
// near miss counts for a little, a hit for much, and either for more the sooner it comes.
func (p *Pilot) danger(at, velocity geom.Vec, ticks float32) (total float32) {
	type leg struct {
		from, velocity geom.Vec
		start, ticks   float32
	}
	for _, l := range [...]leg{{at, velocity, 0, ticks}, {at.Add(velocity.Scale(ticks)), geom.Vec{}, ticks, horizon - ticks}} {
		for _, margin := range [...]struct{ radius, weight float32 }{{4, 200_000}, {11, 4_000}} {
			hull := collide.Shape{Size: geom.V(18, 4), Radius: margin.radius}
			count := func(hit collide.Hit, ok bool) {
				if ok {
					total += margin.weight / (4 + l.start + geom.Mul(hit.Time, l.ticks))
				}
			}
			carry := geom.V(p.game.Session.Pace, 0)
			count(collide.SweepTerrain(p.game.Stage().Terrain, hull, l.from.Add(carry.Scale(l.start)), l.velocity.Add(carry).Scale(l.ticks)))
			for _, t := range p.threats {
				count(collide.Sweep(hull, l.from, l.velocity.Sub(t.velocity).Scale(l.ticks), t.shape, t.at.Add(t.velocity.Scale(l.start))))
			}
		}
	}
	return total
}
