//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime/input"
)

func TestTyping(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Type("héllo!")
	g.Step(1)
	g.Tap(input.KeyBackspace)
	g.CheckPicture("picture.png")
}
