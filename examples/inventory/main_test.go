//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime/input"
)

func TestTalkAndLookInTheBag(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	press := func(keys ...input.Key) {
		for _, key := range keys {
			g.Tap(key)
			g.Step(2)
		}
	}
	g.Run(run)
	g.Step(3)
	press(input.KeyEnter, input.KeyArrowDown)
	g.CheckImage("dialogue.png", g.Runtime.WindowScreenshot())
	press(input.KeyEnter)
	g.Step(2)
	press(input.KeyArrowDown, input.KeyArrowDown, input.KeyArrowRight, input.KeyArrowRight, input.KeyArrowRight)
	g.Step(25)
	g.CheckImage("picture.png", g.Runtime.WindowScreenshot())
	press(input.KeyEscape)
	g.Until("the game to quit", 5, g.Ended)
}
