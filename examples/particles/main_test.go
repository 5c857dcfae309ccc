//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
)

func TestFirework(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Step(80)
	g.Click(geom.V(480, 120))
	g.Step(24)
	g.CheckPicture("picture.png")
}
