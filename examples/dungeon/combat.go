package main

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
)

// launch spawns a prefab at a distance in some direction, going that way at a speed.
func (g *game) launch(prefab prefabID, from, direction geom.Vec, distance, speed float32) {
	e := g.level.Spawn(prefab, from.Add(direction.Scale(distance)))
	if body := ecs.Get[physics.Body](g.World, e); body != nil {
		body.Velocity = direction.Scale(speed)
	}
	if collider := ecs.Get[collide.Collider](g.World, e); collider != nil && collider.Turns {
		ecs.Get[geom.Transform](g.World, e).Rotation = direction.Angle()
	}
}

// moveMonsters walks each along its way, and keeps the flags by which scripts follow a fight.
func (g *game) moveMonsters() {
	g.flags.Set("monsters", int32(g.monsters.Count()))
	g.flags.Set("boss", 0)
	for e, row := range g.monsters.All() {
		monster, agent, look, body := row.Get()
		if agent.Velocity.Len() > 0.2 {
			monster.Aim = agent.Velocity.Unit()
		}
		look.FlipX = monster.Aim.X < 0
		if body != nil {
			body.Velocity = body.Velocity.Lerp(agent.Velocity, 0.15)
		}
		if monster.Boss {
			g.flags.Set("boss", int32(ecs.Get[Health](g.World, e).Points))
		}
	}
}

func (g *game) fight() {
	g.World.Defer(func() { // so that no spawn moves the components that are in hand
		for _, contact := range g.detector.Detect() {
			harm := ecs.Get[Harm](g.World, contact.A)
			landed := contact.B.IsZero() || g.strike(contact.B, harm, g.positionOf(contact.A))
			if landed && harm.Brittle {
				g.World.Despawn(contact.A)
			}
		}
		for _, event := range g.bodies.Events() {
			for _, e := range [...]ecs.Entity{event.A, event.B} {
				if clang := ecs.Get[Clang](g.World, e); clang != nil && event.Kind == physics.Hit {
					g.level.Spawn(clang.Effect, event.Point)
				}
			}
		}
	})
}

// strike deals a blow, and reports whether it landed. A hero who is rolling or talking is safe.
func (g *game) strike(victim ecs.Entity, harm *Harm, from geom.Vec) bool {
	health, hero := ecs.Get[Health](g.World, victim), ecs.Get[Hero](g.World, victim)
	dodges := hero != nil && (g.Ticks() < hero.RollEnd || g.scripts.Busy(hero.Player))
	if dodges || health.Points <= 0 || g.Ticks() < health.SafeUntil {
		return false
	}
	at := g.positionOf(victim)
	health.Points = max(health.Points-harm.Damage, 0)
	health.SafeUntil = g.Ticks() + health.Recovery
	if body := ecs.Get[physics.Body](g.World, victim); body != nil {
		body.Velocity = body.Velocity.Lerp(at.Sub(from).Unit().Scale(harm.Push), health.Recoil)
	}
	if health.Points > 0 {
		ecs.Add(g.World, victim, tween.Tint{Tween: tween.Over(int(health.Recovery), tween.InQuad), From: health.Flash})
		g.level.Spawn(health.Hurt, at)
		return true
	}
	g.level.Spawn(health.Death, at)
	if g.Random().Chance(health.LootChance) {
		g.level.Spawn(health.Loot, at)
	}
	if hero == nil {
		g.World.Despawn(victim)
	}
	return true
}
