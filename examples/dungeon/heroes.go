package main

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// Speeds are in pixels a tick, and times in ticks.
const (
	walkSpeed, rollSpeed, throwSpeed = 1.5, 3.2, 4
	swingTime, rollTime, throwTime   = 20, 18, 100
	rollRest, reviveTime             = 16, 300
)

func (g *game) moveHeroes() {
	for e, row := range g.heroes.All() {
		at, hero, health, _ := row.Get()
		in := g.InputOf(hero.Player)
		if in.Command.Kind == retryCommand {
			g.retry()
		}
		beacon := ecs.Get[nav.Beacon](g.World, e)
		beacon.Name = "hero"
		if health.Points <= 0 {
			beacon.Name = "fallen"
			g.lieDown(at.Position, health)
		}
		if health.Points <= 0 || g.scripts.Busy(hero.Player) {
			in = &engine.Input{}
		}
		animator := ecs.Get[anim.Animator](g.World, e)
		g.walk(e, hero, in)
		g.act(at.Position, hero, in, animator)
		animator.Set("speed", in.Steering(g.steer).Len())
		animator.Set("south", hero.Facing.Y)
		animator.Set("health", float32(health.Points))
		animator.SetBool("rolling", g.Ticks() < hero.RollEnd)
		ecs.Get[sprite.Sprite](g.World, e).FlipX = hero.Facing.X < 0
		ecs.Get[sprite.Sprite](g.World, e).Layer = int16(min(g.flags.Get("boss"), 1)) // over the moth's wings
	}
}

// lieDown raises a fallen hero after a time if a friend still stands, and otherwise starts the room again.
func (g *game) lieDown(at geom.Vec, health *Health) {
	_, hasFriend := g.nearestHero(at)
	switch {
	case !hasFriend && g.Ticks() > health.SafeUntil:
		g.retry()
	case g.Ticks() > health.SafeUntil+reviveTime:
		health.Points = 4
		health.SafeUntil = g.Ticks() + 2*health.Recovery
		g.level.Spawn(g.prefab("revival"), at)
	}
}

func (g *game) walk(e ecs.Entity, hero *Hero, in *engine.Input) {
	body := ecs.Get[physics.Body](g.World, e)
	if g.Ticks() < hero.RollEnd {
		body.Velocity = hero.Facing.Scale(rollSpeed)
		return
	}
	steering := in.Steering(g.steer)
	if steering != (geom.Vec{}) && g.Ticks()+swingTime/2 > hero.SwingEnd { // A swing is not turned in its first half.
		hero.Facing = steering.Unit()
	}
	body.Velocity = body.Velocity.Lerp(steering.Scale(walkSpeed), 0.25)
}

func (g *game) act(at geom.Vec, hero *Hero, in *engine.Input, animator *anim.Animator) {
	now := g.Ticks()
	switch {
	case (in.Pressed(g.drink) || in.Command.Kind == drinkCommand) && g.flags.Has("potion"):
		g.flags.Add("potion", -1)
		g.heal(8)
	case now < hero.RollEnd:
	case in.Pressed(g.roll) && now > hero.RollEnd+rollRest:
		hero.RollEnd = now + rollTime
		g.level.Spawn(g.prefab("dust"), at)
	case in.Pressed(g.throw) && now > hero.ThrowEnd && g.flags.Has("bombs"):
		hero.ThrowEnd = now + throwTime
		g.launch(g.prefab("grenade"), at, hero.Facing, 0, throwSpeed)
	case (in.Held(g.attack) || in.Pressed(g.attack)) && now > hero.SwingEnd:
		hero.SwingEnd = now + swingTime
		animator.Trigger("attack")
		sword := "slash"
		if g.flags.Has("blade") {
			sword = "sunslash"
		}
		g.launch(g.prefab(sword), at.Add(geom.V(0, -6)), hero.Facing, 11, 0)
	}
}
