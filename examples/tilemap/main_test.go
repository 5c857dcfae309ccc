//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime/input"
)

func TestScrolling(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Hold(3, input.KeyArrowDown)
	g.Hold(112, input.KeyArrowRight)
	g.CheckPicture("picture.png")
}
