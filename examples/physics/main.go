// Physics is a playground of stacks, a bridge, a ragdoll and a car. Drag anything
// with the mouse, set off a blast with its right button, and drive with the arrow
// keys. F1 opens the inspector, whose timeline rewinds it all.
package main

import (
	"log"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/inspect"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "physics", Width: 960, Height: 540}

func main() {
	err := auto.Run(config, func(rt runtime.IRuntime) error {
		p, err := newPlayground(rt)
		if err != nil {
			return err
		}
		return p.Run()
	})
	if err != nil {
		log.Fatal(err)
	}
}

// Hand is the world resource that names the joint by which the mouse holds a body.
type Hand struct{ Joint ecs.Entity }

type playground struct {
	*engine.Engine
	physics     *physics.System
	steer       engine.Directions
	grab, blast engine.Action
	hand        *Hand
	joints      *ecs.Query1[physics.Joint]
	found       []physics.Found
}

func newPlayground(rt runtime.IRuntime) (*playground, error) {
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x141a38)
	e.Actions.UsePointer = true
	p := &playground{
		Engine: e,
		steer:  e.Actions.DefineDirections(),
		grab:   e.Actions.Define("grab", engine.Mouse(input.MouseLeft)),
		blast:  e.Actions.Define("blast", engine.Mouse(input.MouseRight)),
		hand:   ecs.SetResource(e.World, Hand{}),
		joints: ecs.NewQuery1[physics.Joint](e.World),
	}
	if err := scene.Register[Hand](components.NewRegistry(rt.Assets()), "Hand"); err != nil {
		return nil, err
	}
	e.Add(engine.Tick, "mouse", p.useMouse)
	e.Add(engine.Tick, "drive", p.drive)
	p.physics = physics.Install(e)
	sprite.Install(e)
	e.Add(engine.Overlay, "help", func() {
		rt.DrawText("Drag with the mouse    Right button: blast    Arrows: drive    F1: inspect and rewind",
			geom.V(480, 14), runtime.TextStyle{Size: 16, Align: runtime.AlignCenter, Tint: runtime.Opacity(0.7)})
	})
	inspect.Install(e, inspect.Options{})
	return p, build(e.World, rt.Assets())
}

func (p *playground) useMouse() {
	in := p.Input()
	if in.Pressed(p.blast) {
		p.physics.Explode(physics.Explosion{At: in.Pointer, Radius: 140, Impulse: 4000})
	}
	if !in.Held(p.grab) {
		p.World.Despawn(p.hand.Joint)
	}
	if joint := ecs.Get[physics.Joint](p.World, p.hand.Joint); joint != nil {
		joint.AnchorA = in.Pointer
		return
	}
	if !in.Pressed(p.grab) {
		return
	}
	p.found = p.physics.Overlapping(p.found[:0], physics.Probe{From: in.Pointer})
	if len(p.found) > 0 {
		body := p.found[0].Entity
		drag := physics.Drag(body, physics.LocalPoint(*ecs.Get[geom.Transform](p.World, body), in.Pointer), in.Pointer)
		drag.Motor.MaxForce = 8000
		p.hand.Joint = p.World.Spawn(drag)
	}
}

// drive turns the car's wheels. With no key held, their motors are brakes.
func (p *playground) drive() {
	for _, row := range p.joints.All() {
		if joint := row.Get(); joint.Kind == physics.WheelJoint {
			joint.Motor.Speed = geom.Mul(p.Input().Axis(p.steer.Left, p.steer.Right), 0.3)
		}
	}
}
