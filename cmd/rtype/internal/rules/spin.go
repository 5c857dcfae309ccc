package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// Spin turns a sprite clockwise, by Rate radians a tick. Its collider does not turn.
type Spin struct{ Rate float32 }

func (g *Game) spinSystem() func() {
	spinners := ecs.NewQuery2[geom.Transform, Spin](g.world)
	return func() {
		for _, row := range spinners.All() {
			at, spin := row.Get()
			at.Rotation = geom.AngleBetween(0, at.Rotation+spin.Rate)
		}
	}
}
