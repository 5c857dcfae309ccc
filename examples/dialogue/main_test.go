//go:build headless

package main

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/runtime/input"
)

func TestPayingAndJumping(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	press := func(keys ...input.Key) {
		for _, key := range keys {
			g.Hold(5, key)
			g.Step(5)
		}
	}
	g.Step(100)
	press(input.KeyEnter, input.KeyArrowDown)
	g.CheckPicture("picture.png")
	press(input.KeyEnter, input.KeyEnter, input.KeyEnter, input.KeyEnter)
	g.Step(280)
	press(input.KeyEnter, input.KeyArrowUp, input.KeyEnter)
	if played := g.Played(); !slices.Equal(played, []string{"coin.wav", "jump.wav"}) {
		t.Errorf("heard %q", played)
	}
}
