//go:build headless

package main

import (
	"os"
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
)

func TestFirework(t *testing.T) {
	config.Files = os.DirFS("data")
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Step(240)
	g.Click(geom.V(500, 110))
	g.Step(30)
	g.CheckPicture("picture.png")
}
