//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
)

func TestTheHordeFollowsTheFox(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Step(130)
	g.Click(geom.V(420, 85))
	g.Step(75)
	g.CheckPicture("picture.png")
}
