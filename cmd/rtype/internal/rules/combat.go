package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	flashTicks = 5
	// flashGap is the least time from one hit flash to the next, so that what is under steady fire is seen and does not strobe.
	flashGap = 21
	// blastRange is how far off the screen a blast can be seen from.
	blastRange = 32
	// reach is the most pixels that a body may measure, or move in a tick, and still be swept against the terrain.
	reach = 4096
)

// Shot is a projectile of either side.
type Shot struct {
	// Power is the damage that it has left to do. It goes on through what it kills until that is spent.
	Power  int
	Player int    // who scores by it
	Muzzle Prefab // the flash as the ship fires it
}

type contact = collide.Contact[ecs.Entity]

func (g *Game) combatSystem() func() {
	roles := ecs.NewMap4[Ship, Shot, Enemy, Pickup](g.world)
	bumpers := ecs.NewMap1[Bumper](g.world)
	spent := func(c contact) bool { return g.world.Doomed(c.A) || g.world.Doomed(c.B) }
	resolve := func() {
		contacts := g.detector.Detect()
		// Bumpers come first, so that what one stops never reaches the ship behind it.
		for _, c := range contacts {
			if bumper := bumpers.Get(c.A); bumper != nil && !spent(c) {
				_, shot, enemy, _ := roles.Get(c.B)
				g.bump(c, bumper, shot, enemy)
			}
		}
		var rebounded ecs.Entity
		for _, c := range contacts {
			ship, shot, flier, _ := roles.Get(c.A)
			_, _, enemy, pickup := roles.Get(c.B)
			switch {
			case spent(c) || c.A == rebounded:
			case ship != nil && pickup != nil:
				g.collect(c, ship, pickup)
			case ship != nil && ship.Shield == 0 && g.Session.Phase == Playing:
				g.loseShip(c, ship)
			case flier != nil && c.B.IsZero():
				g.blowUp(c.A, flier, c.At)
			case shot != nil && enemy != nil:
				g.strike(c, shot, enemy)
			case shot != nil && g.rebound(c):
				rebounded = c.A
			case shot != nil:
				g.world.Despawn(c.A)
				g.spawn(g.prefab(splashPrefab), c.At)
			}
		}
	}
	bodies := ecs.NewQuery3[geom.Transform, collide.Collider, Enemy](g.world, ecs.Optional[Enemy]())
	return func() {
		for e, row := range bodies.All() {
			at, collider, enemy := row.Get()
			var moved geom.Vec
			if collider.Swept {
				moved = at.Position.Sub(collider.Last)
			}
			if enemy != nil {
				enemy.Moved = moved
				enemy.Rest = max(enemy.Rest-1, 0)
			}
			// A typing error in a prefab can give a huge or NaN speed or size. Such a body is removed, as sweeping it would take too long.
			extent := moved.Len() + collider.Shape.Size.Len() + geom.Abs(collider.Shape.Radius) + collider.Offset.Len() + geom.Abs(at.Position.Y)
			if sane := extent < reach && geom.Abs(at.Position.X-g.Session.Scroll) < reach; !sane && collider.Hits&Terrain != 0 {
				g.world.Despawn(e)
			}
		}
		g.detector.Terrain = g.Stage().Terrain
		g.world.Defer(resolve)
	}
}

func (g *Game) loseShip(c contact, ship *Ship) {
	g.world.Despawn(c.A)
	g.spawn(ship.Blast, c.At)
	pilot := g.pilot(ship.Player)
	pilot.Lives--
	pilot.Respawn = RestartTicks
	if g.Session.Difficulty.tuning().keepsArms {
		pilot.Arms.Pod = max(pilot.Arms.Pod-1, min(pilot.Arms.Pod, 1))
	} else {
		pilot.Arms = Arms{}
	}
}

func (g *Game) bump(c contact, bumper *Bumper, shot *Shot, enemy *Enemy) {
	at := ecs.Get[geom.Transform](g.world, c.B).Position
	due := g.Session.Since%max(bumper.Period, 1) == 0
	switch {
	case enemy != nil && !enemy.Armored && (due || enemy.Health <= bumper.Power):
		g.hurt(c.B, enemy, bumper.Power, bumper.Player, g.contactPoint(c))
	case shot != nil:
		g.world.Despawn(c.B)
		g.spawn(bumper.Spark, at)
		return
	case enemy != nil && due:
		g.spawn(g.prefab(glancePrefab), g.contactPoint(c))
	}
	// A launched pod lodges in what it cannot destroy.
	if pod := ecs.Get[Pod](g.world, c.A); pod != nil && pod.State == Launched && !g.world.Doomed(c.B) {
		pod.State = Loose
	}
}

// contactPoint returns where a contact's first body touches the other.
func (g *Game) contactPoint(c contact) geom.Vec {
	return c.At.Sub(c.Normal.Mul(ecs.Get[collide.Collider](g.world, c.A).Shape.Bounds(geom.Vec{}).Max))
}

func (g *Game) strike(c contact, shot *Shot, enemy *Enemy) {
	tip := g.contactPoint(c)
	switch {
	case tip.X > g.Field().Max.X:
	case enemy.Armored:
		g.world.Despawn(c.A)
		g.spawn(g.prefab(glancePrefab), tip)
	default:
		damage := min(shot.Power, enemy.Health)
		shot.Power -= damage
		if shot.Power <= 0 {
			g.world.Despawn(c.A)
		}
		g.hurt(c.B, enemy, damage, shot.Player, tip)
	}
}

// blowUp removes an enemy for no score, with its blast if that would be seen.
func (g *Game) blowUp(e ecs.Entity, enemy *Enemy, at geom.Vec) {
	g.world.Despawn(e)
	if enemy != nil && g.Field().Grow(blastRange).Contains(at) {
		g.spawn(enemy.Blast, at)
	}
}

func (g *Game) hurt(e ecs.Entity, enemy *Enemy, damage, player int, wound geom.Vec) {
	enemy.Health -= damage
	if enemy.Health > 0 {
		if enemy.Rest == 0 && !g.LessFlash() {
			enemy.Flash = flashTicks
			enemy.Rest = flashGap
		}
		g.spawn(g.prefab(impactPrefab), wound)
		return
	}
	at := ecs.Get[geom.Transform](g.world, e).Position
	g.world.Despawn(e)
	g.spawn(enemy.Blast, at)
	g.spawn(enemy.Drop, at)
	g.award(player, enemy.Score)
	if boss := ecs.Get[Boss](g.world, e); boss != nil && !boss.Minor {
		g.clearStage()
	}
}

// rebound turns a shot back from a wall, and reports whether it was one that does that.
func (g *Game) rebound(c contact) bool {
	ricochet := ecs.Get[Ricochet](g.world, c.A)
	velocity := ecs.Get[Velocity](g.world, c.A)
	if ricochet == nil || velocity == nil || c.Depth > 0 || !ricochet.rebound(velocity, c.Normal) {
		return false
	}
	collider := ecs.Get[collide.Collider](g.world, c.A)
	collider.Last = c.At.Add(c.Normal).Sub(collider.Offset)
	ecs.Get[geom.Transform](g.world, c.A).Position = collider.Last
	return true
}
