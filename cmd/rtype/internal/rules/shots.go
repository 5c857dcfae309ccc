package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// Salvo fires a player's shots from where it stands, and is then gone.
type Salvo struct {
	Shot Prefab
	// Ways are the velocities of one round's shots. The first that is zero ends them.
	Ways [6]geom.Vec
	// Rounds are fired Gap ticks apart, so that their shots form a line.
	Rounds, Gap int
	// Reload is the ticks until its weapon can fire again.
	Reload int
	Muzzle Prefab // the flash and the sound

	Player   int
	Backward bool
	Age      int
}

// Ricochet makes a shot rebound from the terrain, and from the top and bottom of the screen.
type Ricochet struct{ Bounces int }

// Crawl makes a shot run along whatever it meets: the terrain, or the top or bottom of the screen.
type Crawl struct {
	Heading geom.Vec // zero until it has set out
	Speed   int
	// Hand is 1 if it keeps the wall on its right, and -1 on its left.
	Hand     float32
	Clinging bool
}

// Homing turns a shot towards the nearest enemy that it can hurt.
type Homing struct {
	Speed float32
	Turn  float32 // radians a tick
	Wait  int     // ticks before it begins
}

// fireSalvo sets off a salvo, and returns the ticks until the next.
func (g *Game) fireSalvo(weapon Prefab, at geom.Vec, player int, backward bool) (reload int) {
	salvo := ecs.Get[Salvo](g.world, g.spawn(weapon, at))
	if salvo == nil {
		return 0
	}
	salvo.Player = player
	salvo.Backward = backward
	reload = salvo.Reload
	g.spawn(salvo.Muzzle, at)
	return reload
}

// shoot fires a player's shot. It sweeps from the muzzle, so that it hits what is point-blank.
func (g *Game) shoot(prefab Prefab, muzzle geom.Vec, player int) ecs.Entity {
	e := g.spawn(prefab, muzzle)
	if collider := ecs.Get[collide.Collider](g.world, e); collider != nil {
		collider.Last = muzzle.Sub(collider.Offset)
		collider.Swept = true
	}
	if shot := ecs.Get[Shot](g.world, e); shot != nil {
		shot.Player = player
		g.spawn(shot.Muzzle, muzzle)
	}
	return e
}

func (g *Game) salvoSystem() func() {
	salvos := ecs.NewQuery2[geom.Transform, Salvo](g.world)
	shots := ecs.NewMap2[Velocity, sprite.Sprite](g.world)
	return func() {
		for e, row := range salvos.All() {
			at, salvo := row.Get()
			gap := max(salvo.Gap, 1)
			for _, way := range salvo.Ways {
				if way == (geom.Vec{}) || salvo.Age%gap != 0 {
					break
				}
				velocity, look := shots.Get(g.shoot(salvo.Shot, at.Position, salvo.Player))
				if velocity == nil || look == nil {
					continue
				}
				velocity.Vec = way
				look.FlipX = salvo.Backward
				if salvo.Backward {
					velocity.X = -way.X
				}
			}
			salvo.Age++
			if salvo.Age > (salvo.Rounds-1)*gap {
				g.world.Despawn(e)
			}
		}
	}
}

func (g *Game) guidanceSystem() func() {
	ricochets := ecs.NewQuery3[geom.Transform, Ricochet, Velocity](g.world)
	crawlers := ecs.NewQuery4[geom.Transform, Crawl, Velocity, sprite.Sprite](g.world)
	homers := ecs.NewQuery3[geom.Transform, Homing, Velocity](g.world)
	return func() {
		for _, row := range ricochets.All() {
			at, ricochet, velocity := row.Get()
			if y := at.Position.Y + velocity.Y; y < 0 {
				ricochet.rebound(velocity, geom.V(0, 1))
			} else if y > FieldHeight {
				ricochet.rebound(velocity, geom.V(0, -1))
			}
		}
		for _, row := range crawlers.All() {
			at, crawl, velocity, look := row.Get()
			if crawl.Heading == (geom.Vec{}) {
				crawl.start(velocity.Y > 0, look.FlipX)
			}
			velocity.Vec = g.crawl(crawl, at.Position).Sub(at.Position).Sub(geom.V(g.Session.Pace, 0))
			at.Rotation = crawl.Heading.Angle()
			look.FlipX = false
		}
		for _, row := range homers.All() {
			at, homing, velocity := row.Get()
			g.home(homing, at.Position, velocity)
		}
	}
}

// rebound reflects a velocity that leads into a surface, and reports whether there was a bounce left.
func (r *Ricochet) rebound(velocity *Velocity, normal geom.Vec) bool {
	if r.Bounces <= 0 {
		return false
	}
	r.Bounces--
	velocity.Vec = velocity.Sub(normal.Scale(2 * min(velocity.Dot(normal), 0)))
	return true
}

func (c *Crawl) start(down, backward bool) {
	c.Heading = geom.V(0, -1)
	c.Hand = -1
	if down {
		c.Heading.Y = 1
	}
	if down != backward {
		c.Hand = 1
	}
}

// crawl returns where a crawler is after this tick.
func (g *Game) crawl(c *Crawl, at geom.Vec) geom.Vec {
	const stride, girth = 2, 10
	terrain := g.Stage().Terrain
	blocked := func(way geom.Vec) bool {
		body := geom.Around(at.Add(way.Scale(stride)), geom.V(girth, girth))
		return body.Min.Y < 0 || body.Max.Y > FieldHeight || terrain.Overlaps(body)
	}
	for range min(c.Speed, ScreenWidth) / stride {
		switch wall := geom.V(-c.Heading.Y, c.Heading.X).Scale(c.Hand); {
		case c.Clinging && !blocked(wall):
			c.Heading = wall
		case blocked(c.Heading):
			c.Heading = wall.Scale(-1)
			c.Clinging = true
			continue
		}
		at = at.Add(c.Heading.Scale(stride))
	}
	return at
}

func (g *Game) home(homing *Homing, at geom.Vec, velocity *Velocity) {
	if homing.Wait > 0 {
		homing.Wait--
		return
	}
	way, nearest := geom.V(1, 0), float32(2*ScreenWidth)
	for _, row := range g.enemies.All() {
		place, enemy := row.Get()
		if to := place.Position.Sub(at); enemy.Health > 0 && !enemy.Armored && g.Field().Contains(place.Position) && to.Len() < nearest {
			way, nearest = to, to.Len()
		}
	}
	velocity.veer(way, homing.Turn, geom.Lerp(velocity.Len(), homing.Speed, 0.1))
	if g.Session.Since%2 == 0 {
		g.Debris.Embers.Emit(g.engine.Random(), at.Sub(velocity.Vec), particle.Spray{Count: 1, Spread: geom.Turn, MaxSpeed: 0.3, MinLife: 10, MaxLife: 16})
	}
}
