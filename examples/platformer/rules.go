package main

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// Speeds are in pixels a tick, and times in ticks.
const (
	runSpeed, grip                     = 1.9, 0.25
	gravity, fallSpeed                 = 0.27, 6
	jumpSpeed, stompSpeed, springSpeed = 5.2, 4, 7.6
	// A jump counts for this long after leaving a ledge, or before landing.
	grace = 6
	// The hero cannot be hurt again, nor a won game restarted, for this long.
	respite = 90
)

const (
	coins collide.Layers = 1 << iota
	beetles
	springs
	thorns
	flags
)

var heroShape = collide.Box(10, 16)

// Hero is the state of the player.
type Hero struct {
	Entity   ecs.Entity
	Velocity geom.Vec
	// Safe is where to come back to.
	Safe geom.Vec
	// Footing, Wish and Blink count down from the ground, a press of jump, and an injury.
	Footing, Wish, Blink int
	// Jumping means that letting go of jump cuts the rise short.
	Jumping                bool
	Coins, AllCoins, Falls int
	// Won counts up from reaching the flag.
	Won int
}

// Beetle walks to and fro.
type Beetle struct{ Speed float32 }

func (g *game) position(e ecs.Entity) *geom.Vec { return &ecs.Get[geom.Transform](g.World, e).Position }

func (g *game) moveHero() {
	h, in := g.hero, g.Input()
	steering := in.Axis(g.steer.Left, g.steer.Right)
	h.Footing, h.Wish, h.Blink = max(h.Footing-1, 0), max(h.Wish-1, 0), max(h.Blink-1, 0)
	if in.Pressed(g.jump) {
		h.Wish = grace
	}
	if h.Won > 0 {
		if h.Won++; h.Won > respite && h.Wish > 0 {
			if err := g.begin(); err != nil {
				g.Stop(err)
			}
			return
		}
		steering = 0
	}

	h.Velocity.X = geom.Lerp(h.Velocity.X, float32(steering*runSpeed), grip)
	h.Velocity.Y = min(h.Velocity.Y+gravity, fallSpeed)
	if h.Wish > 0 && h.Footing > 0 {
		g.launch(jumpSpeed, "jump")
		h.Jumping = true
	} else if h.Jumping && !in.Held(g.jump) {
		h.Velocity.Y, h.Jumping = max(h.Velocity.Y, -2), false
	}

	at := g.position(h.Entity)
	end, normal := collide.Slide(g.terrain, heroShape, *at, h.Velocity)
	*at = geom.V(geom.Clamp(end.X, 8, g.camera.Bounds.Max.X-8), end.Y)
	if normal.Y*h.Velocity.Y < 0 {
		h.Velocity.Y = 0
	}
	if normal.Y < 0 {
		h.Footing = grace
		if g.isSafe(*at) {
			h.Safe = *at
		}
	}
	if at.Y > g.camera.Bounds.Max.Y {
		g.hurt()
	}
	g.pose(steering)
}

// isSafe reports whether a place has level ground on both sides, and no thorns.
func (g *game) isSafe(at geom.Vec) bool {
	_, _, prickly := g.detector.Cast(collide.Body{Shape: collide.Box(48, 16), From: at, To: at, Hits: thorns})
	return !prickly && g.terrain.SolidAt(at.Add(geom.V(-16, 12))) && g.terrain.SolidAt(at.Add(geom.V(16, 12)))
}

func (g *game) pose(steering float32) {
	h := g.hero
	look, player := ecs.Get[sprite.Sprite](g.World, h.Entity), ecs.Get[anim.Player](g.World, h.Entity)
	look.FlipX, look.Hidden = steering < 0 || look.FlipX && steering == 0, h.Blink%8 >= 5
	switch {
	case h.Velocity.Y < 0:
		player.Play("jump")
	case h.Footing == 0:
		player.Play("fall")
	case steering != 0:
		player.Play("run")
	default:
		player.Play("idle")
	}
}

func (g *game) moveBeetles() {
	for _, row := range g.beetles.All() {
		at, look, beetle := row.Get()
		ahead := at.Position.Add(geom.V(beetle.Speed, 0).Unit().Scale(8))
		if g.terrain.SolidAt(ahead) || !g.terrain.SolidAt(ahead.Add(geom.V(0, 12))) {
			beetle.Speed = -beetle.Speed
		}
		at.Position.X += beetle.Speed
		look.FlipX = beetle.Speed < 0
	}
}

// touch acts on what the hero has run into.
func (g *game) touch() {
	h := g.hero
	for _, contact := range g.detector.Detect() {
		switch layer := ecs.Get[collide.Collider](g.World, contact.B).Layer; {
		case layer == coins:
			h.Coins++
			g.Runtime.PlaySound(g.sounds["coin"])
			g.burst(contact.B, 8)
			g.World.Despawn(contact.B)
		case layer == springs:
			g.launch(springSpeed, "bounce")
		case layer == beetles && h.Velocity.Y > 0:
			g.launch(stompSpeed, "bounce")
			g.burst(contact.B, 16)
			g.World.Despawn(contact.B)
		case layer == flags && h.Won == 0:
			h.Won = 1
			g.Runtime.PlaySound(g.sounds["goal"])
			g.burst(contact.B, 60)
		case layer == thorns, layer == beetles && h.Blink == 0 && h.Won == 0:
			g.hurt()
			return
		}
	}
}

func (g *game) launch(speed float32, sound string) {
	if h := g.hero; h.Velocity.Y > 1-speed {
		h.Velocity.Y, h.Footing, h.Wish, h.Jumping = -speed, 0, 0, false
		g.Runtime.PlaySound(g.sounds[sound])
	}
}

// hurt costs a few coins, and puts the hero back on safe ground.
func (g *game) hurt() {
	h := g.hero
	g.burst(h.Entity, 20)
	g.camera.AddShake(4, 15)
	g.Runtime.PlaySound(g.sounds["hurt"])
	*g.position(h.Entity), h.Velocity, h.Blink = h.Safe, geom.Vec{}, respite
	h.Coins, h.Falls = max(h.Coins-3, 0), h.Falls+1
	ecs.Get[collide.Collider](g.World, h.Entity).Swept = false // so as to touch nothing on the way
}

func (g *game) burst(from ecs.Entity, count int) {
	g.sparks.Emit(g.Random(), *g.position(from), particle.Spray{Count: count, Spread: geom.Turn, MinSpeed: 0.5, MaxSpeed: 2, MinLife: 15, MaxLife: 35})
}
