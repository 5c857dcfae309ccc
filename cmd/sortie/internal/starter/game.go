package main

import (
	"errors"
	"strconv"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	width, height = 320, 180 // pixels
	shipSpeed     = 2.5      // pixels a tick; there are 60 ticks in a second
	reach         = 14       // how near a star must come
	starEvery     = 20       // ticks
)

// Star is a component: plain data on an entity.
type Star struct{ Speed float32 }

// State is a resource: plain data, once in the world. What is kept here is
// rewound and saved with the rest.
type State struct {
	Ship  ecs.Entity
	Score int
}

type game struct {
	*engine.Engine
	steer engine.Directions
	state *State
	stars *ecs.Query2[geom.Transform, Star]

	star  runtime.SpriteID
	chime runtime.SoundID
	label []byte
}

func newGame(rt runtime.IRuntime) (*game, error) {
	ship, shipErr := rt.LoadSprite("ship.png")
	star, starErr := rt.LoadSprite("star.png")
	chime, chimeErr := rt.LoadSound("chime.wav")
	if err := errors.Join(shipErr, starErr, chimeErr); err != nil {
		return nil, err
	}

	e := engine.New(rt, 1) // the same seed gives the same stars
	e.Background = runtime.RGB(0x141a38)
	g := &game{
		Engine: e,
		steer:  e.Actions.DefineDirections(),
		state:  ecs.SetResource(e.World, State{}),
		stars:  ecs.NewQuery2[geom.Transform, Star](e.World),
		star:   star,
		chime:  chime,
	}
	g.state.Ship = e.World.Spawn(geom.At(width/2, height-30), sprite.Centered(ship))

	// Systems run in the order in which they are added.
	e.Add(engine.Tick, "fly", g.fly)
	e.Add(engine.Tick, "drop", g.drop)
	e.Add(engine.Tick, "catch", g.catch)
	sprite.Install(e)
	e.Add(engine.Overlay, "score", g.drawScore)
	touch.Install(e) // a stick on the screen, once a finger is used
	return g, nil
}

func (g *game) shipAt() *geom.Vec { return &ecs.Get[geom.Transform](g.World, g.state.Ship).Position }

func (g *game) fly() {
	at := g.shipAt()
	motion := g.Input().Steering(g.steer).Scale(shipSpeed)
	*at = geom.R(0, 0, width, height).Grow(-12).Clamp(at.Add(motion))
}

func (g *game) drop() {
	if g.Ticks()%starEvery != 0 {
		return
	}
	x := g.Random().Range(10, width-10)
	speed := g.Random().Range(0.5, 1.5)
	g.World.Spawn(geom.At(x, -10), sprite.Centered(g.star), Star{Speed: speed})
}

func (g *game) catch() {
	ship := *g.shipAt()
	for entity, row := range g.stars.All() {
		at, star := row.Get()
		at.Position.Y += star.Speed
		if at.Position.Sub(ship).Len() < reach {
			g.state.Score++
			g.Runtime.PlaySound(g.chime)
			g.World.Despawn(entity) // takes effect when the loop ends
		} else if at.Position.Y > height+10 {
			g.World.Despawn(entity)
		}
	}
}

func (g *game) drawScore() {
	g.label = strconv.AppendInt(append(g.label[:0], "Stars: "...), int64(g.state.Score), 10)
	g.Runtime.DrawTextBytes(g.label, geom.V(6, 4), runtime.TextStyle{Size: 12})
}
