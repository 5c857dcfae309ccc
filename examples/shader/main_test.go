//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
)

func TestShaderLoadsAndHasItsUniforms(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	// Headless, a shader has no effect, but a uniform that it lacks is a warning, and so a failure.
	g.Step(2)
	g.CheckPicture("testdata/plain.png")
}
