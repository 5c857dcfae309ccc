package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const flashTicks = 5

// Shot is a projectile of either side.
type Shot struct {
	// Power is the damage that it has left to do. It goes on through what it kills until that is spent.
	Power  int
	Player int    // who scores by it
	Muzzle Prefab // the flash as the ship fires it
}

type contact = collide.Contact[ecs.Entity]

func (g *Game) combatSystem() func() {
	roles := ecs.NewMap3[Ship, Shot, Enemy](g.world)
	resolve := func() {
		for _, c := range g.detector.Detect() {
			if g.world.Doomed(c.A) || g.world.Doomed(c.B) {
				continue
			}
			ship, shot, _ := roles.Get(c.A)
			_, _, enemy := roles.Get(c.B)
			switch {
			case ship != nil && ship.Shield == 0 && g.Session.Phase == Playing:
				g.loseShip(c, ship)
			case shot != nil && enemy != nil:
				g.strike(c, shot, enemy)
			case shot != nil:
				g.world.Despawn(c.A)
				g.spawn(g.Content.impact, c.At)
			}
		}
	}
	bodies := ecs.NewQuery3[geom.Transform, collide.Collider, Enemy](g.world)
	return func() {
		for _, row := range bodies.All() {
			if at, collider, enemy := row.Get(); collider.Swept {
				enemy.Moved = at.Position.Sub(collider.Last)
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
	pilot.Lives, pilot.Respawn = pilot.Lives-1, RestartTicks
}

func (g *Game) strike(c contact, shot *Shot, enemy *Enemy) {
	at := ecs.Get[geom.Transform](g.world, c.B).Position
	if at.X > g.Field().Max.X+8 {
		return
	}
	tip := c.At.Sub(c.Normal.Mul(ecs.Get[collide.Collider](g.world, c.A).Shape.Bounds(geom.Vec{}).Max))
	if enemy.Armored {
		g.world.Despawn(c.A)
		g.spawn(g.Content.glance, tip)
		return
	}
	damage := min(shot.Power, enemy.Health)
	if shot.Power -= damage; shot.Power <= 0 {
		g.world.Despawn(c.A)
	}
	if enemy.Health -= damage; enemy.Health > 0 {
		enemy.Flash = flashTicks
		g.spawn(g.Content.impact, tip)
		return
	}
	g.world.Despawn(c.B)
	g.spawn(enemy.Blast, at)
	g.spawn(enemy.Drop, at)
	g.award(shot.Player, enemy.Score)
	if boss := ecs.Get[Boss](g.world, c.B); boss != nil && !boss.Minor {
		g.clearStage()
	}
}
