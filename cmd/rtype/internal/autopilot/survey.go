package autopilot

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

const (
	deadly = rules.Enemies | rules.EnemyShots | rules.Hazards | rules.Warnings
	// trustTicks is how long an enemy that can steer is expected to keep its course.
	trustTicks = 40
	// largeSize is the size from which an enemy is expected to stay about where it is.
	largeSize = 40
)

// threat is a body as it moves across the screen.
type threat struct {
	shape              collide.Shape
	at, velocity, pull geom.Vec
	// steers is set if the threat may change course. After trustTicks it is then ignored or, if lingers is set, taken to stop.
	steers, lingers bool
	hazard          *rules.Hazard
	flipped         bool
	grace           int // ticks for which it is harmless still
	delay           int // ticks between the survey and the start of a plan
}

// predict returns where the threat will be some ticks into a plan, and whether it will matter.
func (t *threat) predict(ticks int) (at geom.Vec, matters bool) {
	ticks += t.delay
	var shift geom.Vec
	matters = !t.steers || t.lingers || ticks <= trustTicks
	if t.hazard != nil {
		shift, matters = t.hazard.Foresee(ticks, t.flipped)
	}
	matters = matters && ticks >= t.grace
	if t.steers {
		ticks = min(ticks, trustTicks)
	}
	return t.at.Add(shift).Add(t.velocity.Scale(float32(ticks))).Add(t.pull.Scale(float32(ticks*ticks) / 2)), matters
}

// candidate is a place to fly to or aim at. The one with the lowest cost is chosen.
type candidate struct {
	at                   geom.Vec
	cost                 float32
	health               int
	found, armored, boss bool
}

func (c *candidate) consider(other candidate) {
	if !c.found || other.cost < c.cost {
		*c = other
		c.found = true
	}
}

// survey holds what is on the screen: the threats, and the best enemy and power-up to go for.
type survey struct {
	threats        []threat
	target, pickup candidate
	escape         candidate // the way out of a warning that covers the ship
	vulnerable     int       // how many enemies on the screen can be hurt

	game   *rules.Game
	world  *ecs.World
	bodies *ecs.Query6[geom.Transform, collide.Collider, rules.Velocity, rules.Enemy, rules.Hazard, rules.Fall]
	hulls  *ecs.Query2[rules.Ship, collide.Collider]
	family *ecs.Relation
}

func newSurvey(w *ecs.World, game *rules.Game) survey {
	return survey{
		game: game, world: w, family: ecs.NewRelation[ecs.ChildOf](w), hulls: ecs.NewQuery2[rules.Ship, collide.Collider](w),
		bodies: ecs.NewQuery6[geom.Transform, collide.Collider, rules.Velocity, rules.Enemy, rules.Hazard, rules.Fall](
			w, ecs.Optional[rules.Velocity](), ecs.Optional[rules.Enemy](), ecs.Optional[rules.Hazard](), ecs.Optional[rules.Fall]()),
	}
}

func (s *survey) hull(ship *rules.Ship) *collide.Collider {
	for _, row := range s.hulls.All() {
		if other, collider := row.Get(); other == ship {
			return collider
		}
	}
	return nil
}

// look surveys the screen for a ship whose next input takes effect in delay ticks.
func (s *survey) look(ship geom.Vec, delay int) {
	s.threats = s.threats[:0]
	s.target = candidate{}
	s.pickup = candidate{}
	s.escape = candidate{}
	s.vulnerable = 0
	corner, ground := s.game.Field().Min, geom.V(-s.game.Session.Pace, 0)
	for e, row := range s.bodies.All() {
		transform, collider, velocity, enemy, hazard, fall := row.Get()
		t := threat{shape: collider.Shape, at: transform.Position.Add(collider.Offset).Sub(corner), velocity: ground, hazard: hazard, delay: delay}
		if collider.Layer&rules.Pickups != 0 && t.at.X > 2*rules.ShipMargin && t.at.X < rules.ScreenWidth*5/8 {
			s.pickup.consider(candidate{at: t.at, cost: t.at.X})
		}
		if collider.Layer&deadly == 0 && hazard == nil {
			continue
		}
		root := s.root(e)
		if velocity == nil {
			velocity = ecs.Get[rules.Velocity](s.world, root)
		}
		if enemy != nil && hazard == nil && root != e {
			t.velocity = enemy.Moved.Add(ground)
		} else if velocity != nil {
			t.velocity = velocity.Vec
		}
		if fall != nil {
			t.pull = fall.Pull
		}
		if look := ecs.Get[sprite.Sprite](s.world, e); look != nil {
			t.flipped = look.FlipY
		}
		size := t.shape.Bounds(geom.Vec{}).Size()
		boss := ecs.Has[rules.Boss](s.world, root)
		t.steers = t.velocity != ground && (collider.Layer != rules.EnemyShots || ecs.Has[rules.Seek](s.world, e) || root != e) || boss
		t.lingers = boss || max(size.X, size.Y) >= largeSize || t.velocity.Len() < 0.5
		if collider.Layer == rules.Warnings {
			s.planEscape(&t, ship)
		}
		s.threats = append(s.threats, t)
		if enemy != nil && enemy.Health > 0 && t.at.X < rules.ScreenWidth && t.at.X > 0 {
			s.considerTarget(&t, enemy, ship, boss)
		}
	}
}

// planEscape finds the nearer way out of a warning that covers the ship, and allows the time to take it.
func (s *survey) planEscape(t *threat, ship geom.Vec) {
	const hull, clearance, slowest, slack = 10, 22, 2, 12
	area := t.shape.Bounds(t.at)
	if !area.Grow(hull).Contains(ship) {
		return
	}
	exits := [...]geom.Vec{
		{X: ship.X, Y: area.Min.Y - clearance}, {X: ship.X, Y: area.Max.Y + clearance},
		{X: area.Min.X - clearance, Y: ship.Y}, {X: area.Max.X + clearance, Y: ship.Y},
	}
	for _, exit := range exits {
		if place := exit.Add(s.game.Field().Min); s.game.Field().Contains(place) && !s.game.Stage().Terrain.SolidAt(place) {
			s.escape.consider(candidate{at: exit, cost: exit.Sub(ship).Len()})
		}
	}
	t.grace = int(s.escape.cost/slowest) + slack
}

// root returns an entity's topmost parent, or the entity itself if it has none.
func (s *survey) root(e ecs.Entity) ecs.Entity {
	const deepest = 8
	for range deepest {
		parent := s.family.Target(e)
		if parent.IsZero() {
			break
		}
		e = parent
	}
	return e
}

// considerTarget weighs an enemy as a target: near, level with the ship, open to a shot and carrying a power-up are all good.
func (s *survey) considerTarget(t *threat, enemy *rules.Enemy, ship geom.Vec, boss bool) {
	const shotSpeed, longestLead = 9, 24
	way := t.at.Sub(ship)
	if !enemy.Armored {
		s.vulnerable++
	}
	if way.X < 24 || t.at.Y < 0 || t.at.Y > rules.FieldHeight {
		return
	}
	target := candidate{at: t.at, cost: way.X + geom.Mul(2, geom.Abs(way.Y)), health: enemy.Health, armored: enemy.Armored, boss: boss}
	target.at.Y += geom.Mul(t.velocity.Y, min(way.X/shotSpeed, longestLead))
	if enemy.Armored {
		// While the armour is up, the ship drifts towards the middle, so that an enemy that tracks it does too.
		target.at.Y = geom.Lerp(t.at.Y, rules.FieldHeight/2, 0.5)
		target.cost += 2 * rules.ScreenWidth
	}
	if enemy.Drop != 0 {
		target.cost -= rules.ScreenWidth / 2
	}
	s.target.consider(target)
}
