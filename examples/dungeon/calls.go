package main

import (
	"image"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/geom"
)

// defineCalls gives the scripts their verbs. The monsters' tactics, the rooms' puzzles and the story are made of them.
func (g *game) defineCalls() {
	g.scripts.Define("approach", g.approach)
	g.scripts.Define("lunge", g.lunge)
	g.scripts.Define("calm", g.calm)
	g.scripts.Do("fire", g.fire)
	g.scripts.Do("explode", g.explode)
	g.scripts.Do("heal", func(call sequence.Call) { g.heal(call.Int(0)) })
	g.scripts.Do("travel", func(call sequence.Call) { g.travel(call.Text(0)) })
	g.scripts.Do("remove", func(call sequence.Call) { g.World.Despawn(call.Actor(0)) })
	g.scripts.Do("look", g.look)
}

// approach(speed, distance) walks a monster until it sees a hero within that distance, and leaves it aiming there.
func (g *game) approach(call sequence.Call) bool {
	at, agent := g.positionOf(call.Runner), ecs.Get[nav.Agent](g.World, call.Runner)
	hero, found := g.nearestHero(at)
	if !found || hero.Sub(at).Len() > call.Number(1) || !g.lights.CanSee(at, hero) {
		agent.Speed = call.Number(0)
		return false
	}
	agent.Speed = 0
	agent.Velocity = geom.Vec{}
	ecs.Get[Monster](g.World, call.Runner).Aim = hero.Sub(at).Unit()
	return true
}

// lunge(speed, ticks) hurls a monster the way that it is aiming.
func (g *game) lunge(call sequence.Call) bool {
	aim := ecs.Get[Monster](g.World, call.Runner).Aim
	ecs.Get[physics.Body](g.World, call.Runner).Velocity = aim.Scale(call.Number(0))
	return call.Elapsed >= call.Int(1)
}

// calm(distance) waits until no monster is that near.
func (g *game) calm(call sequence.Call) bool {
	for e := range g.monsters.All() {
		if g.positionOf(e).Sub(g.positionOf(call.Runner)).Len() < call.Number(0) {
			return false
		}
	}
	return true
}

// fire(prefab, count, degrees, distance, speed) launches a fan of prefabs that are so many degrees apart.
func (g *game) fire(call sequence.Call) {
	aim := geom.V(0, 1)
	if monster := ecs.Get[Monster](g.World, call.Runner); monster != nil {
		aim = monster.Aim
	}
	count := max(call.Int(1), 1)
	for i := range count {
		angle := geom.Mul(float32(2*i+1-count), call.Number(2)*geom.Turn/720)
		g.launch(g.prefab(call.Text(0)), g.positionOf(call.Runner), aim.Rotate(angle), call.Number(3), call.Number(4))
	}
}

// explode(radius) throws bodies aside, and brings down the cracked walls within three cells.
func (g *game) explode(call sequence.Call) {
	at := g.positionOf(call.Runner)
	g.bodies.Explode(physics.Explosion{At: at, Radius: call.Number(0), Impulse: 400})
	middle := g.level.CellAt("Walls", at)
	for y := middle.Y - 3; y <= middle.Y+3; y++ {
		for x := middle.X - 3; x <= middle.X+3; x++ {
			g.crumble(x, y)
		}
	}
}

// crumble empties a cell if it is cracked, and then the rest of that wall.
func (g *game) crumble(x, y int) {
	if tile, ok := g.level.Map().Tile(g.level.At("Walls", x, y)); ok && tile.Class == "cracked" {
		g.level.Set("Walls", x, y, 0)
		g.level.Spawn(g.prefab("rubble"), g.level.Center("Walls", image.Pt(x, y)))
		for _, side := range [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			g.crumble(x+side.X, y+side.Y)
		}
	}
}

// look(actor) turns every player's view to an actor or, with none, back to their hero.
func (g *game) look(call sequence.Call) {
	for _, row := range g.heroes.All() {
		_, _, _, view := row.Get()
		view.Target = call.Actor(0)
	}
}
