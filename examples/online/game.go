package main

import (
	"strconv"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const batRadius, puckRadius, goalWidth = 24, 12, 140

var rink = geom.R(20, 20, 600, 320)

// Match is all the state of the game. It is in the world, so it is rolled back and sent to whoever joins.
type Match struct {
	Bats           [2]geom.Vec
	Goals          [2]int
	Puck, Velocity geom.Vec
}

func newGame(rt runtime.IRuntime) (*engine.Engine, error) {
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x141a38)
	steer := e.Actions.DefineDirections()
	m := ecs.SetResource(e.World, Match{Bats: [2]geom.Vec{geom.V(120, 180), geom.V(520, 180)}, Puck: rink.Center()})
	e.Add(engine.Tick, "bats", func() {
		for player := range m.Bats {
			m.moveBat(&m.Bats[player], e.InputOf(player).Steering(steer).Scale(5))
		}
	})
	e.Add(engine.Tick, "puck", m.movePuck)
	e.Add(engine.Draw, "rink", func() { m.draw(rt, e.Players()) })
	return e, scene.Register[Match](components.NewRegistry(rt.Assets()), "Match")
}

func (m *Match) moveBat(bat *geom.Vec, by geom.Vec) {
	*bat = rink.Grow(-batRadius).Clamp(bat.Add(by))
	if apart := m.Puck.Sub(*bat); apart.Len() < batRadius+puckRadius {
		m.Puck = bat.Add(apart.Unit().Scale(batRadius + puckRadius))
		m.Velocity = apart.Unit().Scale(8)
	}
}

func (m *Match) movePuck() {
	m.Velocity = m.Velocity.Scale(0.99)
	free := m.Puck.Add(m.Velocity)
	m.Puck = rink.Grow(-puckRadius).Clamp(free)
	switch inGoal := geom.Abs(m.Puck.Y-rink.Center().Y) < goalWidth/2; {
	case m.Puck.Y != free.Y:
		m.Velocity.Y = -m.Velocity.Y
	case m.Puck.X != free.X && !inGoal:
		m.Velocity.X = -m.Velocity.X
	case m.Puck.X < free.X:
		m.score(0)
	case m.Puck.X > free.X:
		m.score(1)
	}
}

func (m *Match) score(player int) {
	m.Goals[player]++
	m.Puck = rink.Center()
	m.Velocity = geom.Vec{}
}

func (m *Match) draw(rt runtime.IRuntime, present engine.PlayerSet) {
	rt.FillRectangle(rink, runtime.RGB(0x22305e))
	rt.FillRectangle(geom.R(319, 20, 2, 320), runtime.RGB(0x3a4c86))
	for player, color := range [2]runtime.Color{runtime.RGB(0xffcd3c), runtime.RGB(0x4fc3f7)} {
		if !present.Has(player) {
			color = color.Fade(0.25)
		}
		side := float32(player)
		rt.FillRectangle(geom.R(12+608*side, 180-goalWidth/2, 8, goalWidth), color)
		rt.DrawText(strconv.Itoa(m.Goals[player]), geom.V(280+80*side, 28), runtime.TextStyle{Size: 40, Align: runtime.AlignCenter})
		rt.FillCircle(m.Bats[player], batRadius, color)
	}
	rt.FillCircle(m.Puck, puckRadius, runtime.RGB(0xffffff))
}
