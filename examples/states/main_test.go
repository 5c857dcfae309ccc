//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime/input"
)

func TestRunAndJump(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Tap(input.KeySpace)
	g.Hold(75, input.KeyArrowRight)
	g.CheckPicture("picture.png")
}
