//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func TestBarsSoundFromTheirOwnSide(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	if peak := g.Listen(2).Peak(); peak != 0 {
		t.Errorf("the peak is %v before any note", peak)
	}
	g.Click(geom.V(565, 180))
	if left, right := g.Listen(30).Levels(); right <= 2*left {
		t.Errorf("the last bar is at %v on the left and %v on the right", left, right)
	}
	g.Tap(input.KeyDigit1, input.KeyDigit3)
	if left, right := g.Listen(10).Levels(); left <= right {
		t.Errorf("the low bars are at %v on the left and %v on the right", left, right)
	}
	g.CheckPicture("picture.png")
}
