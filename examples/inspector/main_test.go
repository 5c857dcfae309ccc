//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func TestPicture(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(func(rt runtime.IRuntime) error { return run(rt, 1000) })
	g.Step(2)
	g.Click(geom.V(60, 135)) // an entity of the list
	g.Step(1)
	g.CheckImage("picture.png", g.Runtime.WindowScreenshot())
}
