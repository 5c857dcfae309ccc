//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func TestTheWispLightsWhatTheMouseIsOn(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.001
	g.Run(run)
	g.MoveMouse(geom.V(60, 100))
	g.Hold(5, input.KeyArrowLeft)
	g.Step(2)
	g.CheckPicture("picture.png")
}
