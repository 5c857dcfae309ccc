//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
)

func TestPicture(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Step(12)
	g.CheckPicture("picture.png")
}
