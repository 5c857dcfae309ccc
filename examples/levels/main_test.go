//go:build headless

package main

import (
	"image"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func TestBreakingThroughToTheGate(t *testing.T) {
	g := enginetest.New(t, config)
	e, err := newGame(g.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	g.RunEngine(e)
	g.SyncTest(e)
	level := tilemap.Current(e.World, g.Runtime.Assets())
	ruin := level.Map().Grid
	walkTo := func(x, y int) (arrived bool) {
		for range 150 {
			fox := ecs.Get[geom.Transform](e.World, ecs.Resource[camera.Camera](e.World).Target)
			way := level.Center("Walls", image.Pt(x, y)).Sub(fox.Position)
			if way.Len() < 2 || level.Map().Grid != ruin {
				return true
			}
			var keys []input.Key
			for key, distance := range map[input.Key]float32{input.KeyArrowRight: way.X, input.KeyArrowLeft: -way.X, input.KeyArrowDown: way.Y, input.KeyArrowUp: -way.Y} {
				if distance > 1 {
					keys = append(keys, key)
				}
			}
			g.Tap(keys...)
		}
		return false
	}
	if !walkTo(5, 7) || !walkTo(6, 7) || !walkTo(7, 7) || walkTo(7, 6) || !walkTo(7, 7) {
		t.Fatal("the fox should reach the brown block, and not pass it")
	}
	g.Tap(input.KeySpace)
	if !walkTo(7, 6) {
		t.Fatal("the block is still there")
	}
	g.CheckPicture("picture.png")
	walkTo(7, 5)
	walkTo(8, 5)
	walkTo(8, 4)
	g.Step(2)
	g.CheckPicture("testdata/island.png")
}
