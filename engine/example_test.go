package engine_test

import (
	"fmt"
	"log"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func Example() {
	rt, player, err := headless.New(runtime.Config{Width: 16, Height: 16})
	if err != nil {
		log.Panic(err)
	}
	defer rt.Close()

	e := engine.New(rt, 1)
	steer := e.Actions.DefineDirections()
	at := ecs.SetResource(e.World, geom.Vec{})
	e.Add(engine.Tick, "walk", func() { *at = at.Add(e.Input().Steering(steer)) })

	player.PressKey(input.KeyArrowRight)
	player.PressKey(input.KeyW)
	e.StopAt = 100
	if err := e.Run(); err != nil {
		log.Panic(err)
	}
	fmt.Println(at.Round(), "after", e.Elapsed().Round(time.Millisecond))
	// Output: {71 -71} after 1.667s
}

func ExampleEngine_Draw() {
	rt, _, err := headless.New(runtime.Config{Width: 16, Height: 16})
	if err != nil {
		log.Panic(err)
	}
	defer rt.Close()

	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x000080)
	e.Add(engine.Draw, "bar", func() {
		fmt.Println("alpha", e.Alpha())
		rt.FillRectangle(geom.R(0, 0, float32(e.Ticks()), 16), runtime.RGB(0xff0000))
	})

	for range 5 {
		e.Step(engine.Input{}) // draws nothing
	}
	e.Draw()
	picture := rt.Screenshot()
	fmt.Println(picture.At(4, 0), picture.At(5, 0))
	// Output:
	// alpha 1
	// {255 0 0 255} {0 0 128 255}
}

func ExampleEngine_Record() {
	rt, _, err := headless.New(runtime.Config{Width: 16, Height: 16})
	if err != nil {
		log.Panic(err)
	}
	defer rt.Close()

	newGame := func(seed uint64) (*engine.Engine, *int) {
		e := engine.New(rt, seed)
		roll, total := e.Actions.Define("roll"), ecs.SetResource(e.World, 0)
		e.Add(engine.Tick, "dice", func() {
			if e.Input().Held(roll) {
				*total += 1 + e.Random().IntN(6)
			}
		})
		return e, total
	}

	first, total := newGame(7)
	replay := first.Record("dice", 1)
	for tick := range 20 {
		var in engine.Input
		in.Set(0, float32(tick%2))
		first.Step(in)
	}

	second, again := newGame(replay.Seed)
	if err := second.Play(replay, "dice"); err != nil {
		log.Panic(err)
	}
	fmt.Println(second.Run(), *total >= 10, *again == *total)
	// Output: <nil> true true
}
