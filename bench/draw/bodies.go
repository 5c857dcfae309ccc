package main

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// debris has bodies of every shape fall among a map's rocks, where blasts keep them awake.
func debris(g *game) {
	level := g.lay("orthogonal", 4)
	shapes := []collide.Shape{
		collide.Box(10, 7),
		collide.Circle(4),
		collide.Capsule(geom.V(-4, 0), geom.V(4, 0), 2),
		collide.Polygon(geom.V(-5, -3), geom.V(0, -6), geom.V(5, -3), geom.V(4, 4), geom.V(-4, 4)),
		collide.Polygon(geom.V(-6, -6), geom.V(-1, -6), geom.V(-1, 1), geom.V(6, 1), geom.V(6, 6), geom.V(-6, 6)),
	}
	for i := range g.count {
		body := physics.Dynamic(shapes[i%len(shapes)])
		body.Bounce = 0.3
		g.World.Spawn(geom.AtPoint(g.clearing(level, &g.random)), body, g.look)
	}
	g.Add(engine.Tick, "blasts", func() {
		for blast := range g.count / 20 {
			if (blast+int(g.Ticks()))%30 == 0 {
				physics.SystemOf(g.World).Explode(physics.Explosion{At: g.clearing(level, g.Random()), Radius: 80, Impulse: 300})
			}
		}
	})
	physics.Install(g.Engine)
	sprite.Install(g.Engine)
}

// flails hangs chains of ten links, with a weight at the end, from arms that motors turn.
func flails(g *game) {
	const links, reach = 10, 220
	across := int(geom.Sqrt(float32(g.count/links))) + 1
	g.size = geom.V(reach, reach).Scale(float32(across + 1))
	var last ecs.Entity
	for i := range g.count {
		chain, link := i/links, i%links
		at := geom.At(float32((1+chain%across)*reach+10*link), float32((1+chain/across)*reach))
		body := physics.Dynamic(collide.Capsule(geom.V(-4, 0), geom.V(4, 0), 2))
		if link == links-1 {
			body = physics.Dynamic(collide.Circle(6))
		}
		e := g.World.Spawn(at, body, g.look)
		joint := physics.Pin(last, e, geom.V(-5, 0))
		if link == 0 {
			joint.A = ecs.Entity{}
			joint.Motor = physics.Motor{Speed: g.random.Range(0.04, 0.12), MaxForce: 1e5}
		}
		g.World.Spawn(joint)
		last = e
	}
	physics.Install(g.Engine)
	sprite.Install(g.Engine)
}

// runners has characters run and jump among a map's rocks, and turn round at walls.
func runners(g *game) {
	level := g.lay("orthogonal", 12)
	for i := range g.count {
		at := geom.AtPoint(g.clearing(level, &g.random))
		g.World.Spawn(at, physics.Kinematic(collide.Box(8, 12)), physics.SideView(), g.look, item{i})
	}
	characters := ecs.NewQuery3[physics.Body, physics.Mover, item](g.World)
	g.Add(engine.Tick, "run", func() {
		for _, row := range characters.All() {
			body, mover, item := row.Get()
			beat := int(g.Ticks()) + 7*item.Number
			body.Velocity.X = float32(beat/90%2*3) - 1.5
			if mover.OnFloor && beat%20 == 0 {
				body.Velocity.Y = -5
			}
		}
	})
	physics.Install(g.Engine)
	sprite.Install(g.Engine)
}
