//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
)

func TestSpeech(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.MoveMouse(geom.V(450, 218))
	g.Step(240)
	g.CheckPicture("picture.png")
}
