//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func TestOptionsAndQuit(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Step(3)
	g.Tap(input.KeyEnter)
	g.Step(25)
	for range 3 {
		g.Tap(input.KeyArrowLeft)
		g.Step(1)
	}
	if volume := g.Runtime.MasterVolume(); geom.Abs(volume-0.7) > 0.001 {
		t.Errorf("the volume is %v, want 0.7", volume)
	}
	g.CheckPicture("picture.png")
	g.Tap(input.KeyEscape)
	g.Step(25)
	g.Tap(input.KeyArrowDown)
	g.Tap(input.KeyEnter)
	g.Until("the game to quit", 30, g.Ended)
}
