//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
)

func TestBallBouncesOffAThinWall(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.MoveMouse(geom.V(520, 90))
	g.Step(1)
	g.CheckPicture("picture.png")
}
