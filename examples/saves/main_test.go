//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

func TestAnotherRunLoadsTheTrailAndWalksOn(t *testing.T) {
	saves := vfs.Dir(t.TempDir())
	saves.Writable = true
	start := func() *enginetest.Game {
		g := enginetest.New(t, config)
		g.Run(func(rt runtime.IRuntime) error { return run(rt, saves) })
		g.Step(1)
		return g
	}
	choose := func(g *enginetest.Game, row int) {
		g.Tap(input.KeyEscape)
		for range row {
			g.Step(1)
			g.Tap(input.KeyArrowDown)
		}
		g.Tap(input.KeyEnter)
	}

	first := start()
	first.Hold(55, input.KeyArrowDown)
	first.Hold(125, input.KeyArrowRight)
	choose(first, 1) // Save

	second := start()
	choose(second, 2) // Load
	second.Tap(input.KeyEscape)
	second.Hold(50, input.KeyArrowUp)
	choose(second, 1)
	second.CheckPicture("picture.png")
}
