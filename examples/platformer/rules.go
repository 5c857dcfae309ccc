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
	jumpSpeed, stompSpeed, springSpeed = 5.5, 4.3, 7.9
	// A jump counts for this long after leaving a ledge, or before landing.
	grace = 6
	// The hero cannot be hurt again, nor a won game restarted, for this long.
	respite = 90
)

// The layers of the prefabs' colliders.
const coins, beetles, springs, thorns, flags collide.Layers = 1, 2, 4, 8, 16

// Hero is the state of the player.
type Hero struct {
	Safe                   geom.Vec // where to come back to
	Footing, Wish, Blink   int      // count down from the ground, a press of jump, and an injury
	Jumping                bool     // letting go of jump cuts the rise short
	Coins, AllCoins, Falls int
	Won                    int // counts up from reaching the flag
}

// Beetle walks to and fro.
type Beetle struct{ Speed float32 }

// Coin marks one, so that they can be counted.
type Coin struct{}

// moveHero sets the hero's velocity. Its mover does the rest: gravity, walls, slopes and the lift.
func (g *game) moveHero() {
	_, at, h, body, mover := g.heroes.First()
	steering := g.Input().Axis(g.steer.Left, g.steer.Right)
	h.Footing, h.Wish, h.Blink = max(h.Footing-1, 0), max(h.Wish-1, 0), max(h.Blink-1, 0)
	if mover.OnFloor && body.Velocity.Y >= 0 {
		h.Footing = grace
	}
	if g.Input().Pressed(g.jump) {
		h.Wish = grace
	}
	if h.Won > 0 {
		h.Won++
		steering = 0
	}
	body.Velocity.X = geom.Lerp(body.Velocity.X, geom.Mul(steering, runSpeed), grip)
	at.Position.X = geom.Clamp(at.Position.X, 8, g.camera.Bounds.Max.X-8)
	g.pose(steering)
	switch {
	case h.Won > respite && h.Wish > 0:
		if err := g.begin(); err != nil {
			g.Stop(err)
		}
	case at.Position.Y > g.camera.Bounds.Max.Y:
		g.hurt()
	case h.Wish > 0 && h.Footing > 0:
		g.launch(jumpSpeed, "jump")
		h.Jumping = true
	case h.Jumping && !g.Input().Held(g.jump):
		body.Velocity.Y = max(body.Velocity.Y, -2)
		h.Jumping = false
	case mover.OnFloor && g.isSafe(at.Position):
		h.Safe = at.Position
	}
}

// isSafe reports whether a place has level ground on both sides, and no thorns.
func (g *game) isSafe(at geom.Vec) bool {
	_, _, prickly := g.detector.Cast(collide.Body{Shape: collide.Box(48, 16), From: at, To: at, Hits: thorns})
	return !prickly && g.level.Terrain().Contains(at.Add(geom.V(-16, 12))) && g.level.Terrain().Contains(at.Add(geom.V(16, 12)))
}

func (g *game) pose(steering float32) {
	e, _, h, body, _ := g.heroes.First()
	look, player := ecs.Get[sprite.Sprite](g.World, e), ecs.Get[anim.Player](g.World, e)
	look.FlipX = steering < 0 || look.FlipX && steering == 0
	look.Hidden = h.Blink%8 >= 5
	switch {
	case body.Velocity.Y < 0:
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
		if terrain := g.level.Terrain(); terrain.SolidAt(ahead) || !terrain.SolidAt(ahead.Add(geom.V(0, 12))) {
			beetle.Speed = -beetle.Speed
		}
		at.Position.X += beetle.Speed
		look.FlipX = beetle.Speed < 0
	}
}

// touch acts on what the hero has run into.
func (g *game) touch() {
	for _, contact := range g.detector.Detect() {
		_, _, h, body, _ := g.heroes.First()
		switch layer := ecs.Get[collide.Collider](g.World, contact.B).Layer; {
		case layer == coins:
			h.Coins++
			g.burst(contact.B, 8, "coin")
			g.World.Despawn(contact.B)
		case layer == springs && body.Velocity.Y >= 0:
			g.launch(springSpeed, "bounce")
		case layer == beetles && body.Velocity.Y > 0:
			g.launch(stompSpeed, "bounce")
			g.burst(contact.B, 16, "coin")
			g.World.Despawn(contact.B)
		case layer == flags && h.Won == 0:
			h.Won = 1
			g.burst(contact.B, 60, "goal")
		case layer == thorns, layer == beetles && h.Blink == 0 && h.Won == 0:
			g.hurt()
			return
		}
	}
}

func (g *game) launch(speed float32, sound string) {
	_, _, h, body, _ := g.heroes.First()
	body.Velocity.Y = -speed
	h.Footing, h.Wish, h.Jumping = 0, 0, false
	g.Runtime.PlaySound(g.sounds[sound])
}

// hurt costs a few coins, and puts the hero back on safe ground.
func (g *game) hurt() {
	e, at, h, body, _ := g.heroes.First()
	g.burst(e, 20, "hurt")
	g.camera.AddShake(4, 15)
	at.Position, body.Velocity = h.Safe, geom.Vec{}
	h.Blink = respite
	h.Coins = max(h.Coins-3, 0)
	h.Falls++
	ecs.Get[collide.Collider](g.World, e).Swept = false // so as to touch nothing on the way
}

func (g *game) burst(from ecs.Entity, count int, sound string) {
	g.Runtime.PlaySound(g.sounds[sound])
	spray := particle.Spray{Count: count, Spread: geom.Turn, MinSpeed: 0.5, MaxSpeed: 2, MinLife: 15, MaxLife: 35}
	g.sparks.Emit(g.Random(), ecs.Get[geom.Transform](g.World, from).Position, spray)
}
