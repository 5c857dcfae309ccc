package main

import (
	"errors"
	"strconv"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	width, height         = 640, 360 // pixels
	batRadius, puckRadius = 24, 12
	batSpeed, shotSpeed   = 5, 8 // pixels a tick; there are 60 ticks in a second
)

var (
	rink   = geom.R(20, 20, width-40, height-40)
	colors = [...]runtime.Color{runtime.RGB(0xffcd3c), runtime.RGB(0x4fc3f7)}
)

// Bat is a player's. All of a game's state is in the world, so that it is rolled back, and sent to whoever joins.
type Bat struct{ Player, Goals int }

// Puck is a resource: plain data, once in the world.
type Puck struct{ At, Velocity geom.Vec }

type game struct {
	*engine.Engine
	steer engine.Directions
	bats  *ecs.Query2[geom.Transform, Bat]
	puck  *Puck
}

func newGame(rt runtime.IRuntime) (*engine.Engine, error) {
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x141a38)
	g := &game{
		Engine: e,
		steer:  e.Actions.DefineDirections(),
		bats:   ecs.NewQuery2[geom.Transform, Bat](e.World),
		puck:   ecs.SetResource(e.World, Puck{At: rink.Center()}),
	}
	e.Add(engine.Tick, "join", g.join)
	e.Add(engine.Tick, "bats", g.moveBats)
	e.Add(engine.Tick, "puck", g.movePuck)
	e.Add(engine.Draw, "rink", g.draw)

	// Register every component and resource: the registry names them in the world that is sent.
	registry := components.NewRegistry(rt.Assets())
	return e, errors.Join(scene.Register[Bat](registry, "Bat"), scene.Register[Puck](registry, "Puck"))
}

// join gives a bat to each player who comes, and takes it from one who goes.
func (g *game) join() {
	for entity, row := range g.bats.All() {
		if _, bat := row.Get(); g.Left().Has(bat.Player) {
			g.World.Despawn(entity)
		}
	}
	for player := range g.Joined().All() {
		g.World.Spawn(geom.At(float32(120+400*player), height/2), Bat{Player: player})
	}
}

func (g *game) moveBats() {
	for _, row := range g.bats.All() {
		at, bat := row.Get()
		motion := g.InputOf(bat.Player).Steering(g.steer).Scale(batSpeed)
		at.Position = rink.Grow(-batRadius).Clamp(at.Position.Add(motion))
		if apart := g.puck.At.Sub(at.Position); apart.Len() < batRadius+puckRadius {
			g.puck.Velocity = apart.Unit().Scale(shotSpeed)
		}
	}
}

func (g *game) movePuck() {
	puck, free := g.puck, rink.Grow(-puckRadius)
	puck.Velocity = puck.Velocity.Scale(0.995)
	puck.At = puck.At.Add(puck.Velocity)
	switch {
	case puck.At.X > free.Max.X:
		g.score(0)
	case puck.At.X < free.Min.X:
		g.score(1)
	case puck.At != free.Clamp(puck.At):
		puck.At = free.Clamp(puck.At)
		puck.Velocity.Y = -puck.Velocity.Y
	}
}

func (g *game) score(player int) {
	*g.puck = Puck{At: rink.Center()}
	for _, row := range g.bats.All() {
		if _, bat := row.Get(); bat.Player == player {
			bat.Goals++
		}
	}
}

func (g *game) draw() {
	rt := g.Runtime
	rt.FillRectangle(rink, runtime.RGB(0x22305e))
	rt.FillRectangle(geom.R(width/2-1, rink.Min.Y, 2, rink.Size().Y), runtime.RGB(0x3a4c86))
	for _, row := range g.bats.All() {
		at, bat := row.Get()
		color := colors[bat.Player%len(colors)]
		style := runtime.TextStyle{Size: 40, Align: runtime.AlignCenter, Tint: color.Tint()}
		rt.DrawText(strconv.Itoa(bat.Goals), geom.V(float32(280+80*bat.Player), 28), style)
		rt.FillCircle(at.Position, batRadius, color)
	}
	rt.FillCircle(g.puck.At, puckRadius, runtime.RGB(0xffffff))
}
