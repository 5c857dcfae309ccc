//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime/input"
)

func TestASecondPlayerSplitsTheScreen(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.001
	g.Run(run)
	g.Step(2)
	g.Tap(input.KeyEnter)
	g.Hold(20, input.KeyD, input.KeyArrowRight)
	g.Step(30)
	g.CheckPicture("picture.png")
}
