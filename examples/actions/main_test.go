//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime/input"
)

func TestSteering(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Hold(35, input.KeyArrowRight, input.KeyW)
	g.Hold(12, input.KeyD)
	g.Hold(18, input.KeyArrowRight, input.KeyArrowDown, input.KeySpace)
	g.CheckPicture("picture.png")
}
