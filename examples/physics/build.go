package main

import (
	"errors"
	"fmt"
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	groundLevel                        = 440
	slate, wood, gold, pink, sky, grey = 0x3a4a7a, 0xd89a58, 0xffcd3c, 0xff7ab8, 0x4ad0ff, 0xb8c0d8
)

// builder spawns bodies, each with a sprite of its shape.
type builder struct {
	world   *ecs.World
	manager *assets.Manager
	sprites map[collide.Shape]runtime.SpriteID
	err     error
}

func build(w *ecs.World, m *assets.Manager) error {
	b := builder{world: w, manager: m, sprites: map[collide.Shape]runtime.SpriteID{}}
	w.Spawn(geom.At(0, 0), physics.Static(collide.Chain(geom.V(0, -400), geom.V(960, -400), geom.V(960, 540), geom.V(0, 540), geom.V(0, -400))))
	near := b.add(150, groundLevel+50, physics.Static(collide.Box(300, 100)), slate)
	far := b.add(770, groundLevel+50, physics.Static(collide.Box(380, 100)), slate)
	b.bridge(near, far, 300, 580)
	b.car(90, groundLevel-30)
	b.ragdoll(450, 200)
	b.stacks()
	return b.err
}

func (b *builder) add(x, y float32, body physics.Body, color uint32) ecs.Entity {
	look := sprite.Centered(b.spriteOf(body.Shape))
	look.Tint = runtime.RGB(color).Tint()
	return b.world.Spawn(geom.At(x, y), body, look)
}

func (b *builder) stacks() {
	for row := range 8 {
		for i := range 8 - row {
			b.add(float32(700+25*i)+12.5*float32(row), float32(groundLevel-12-24*row), physics.Dynamic(collide.Box(24, 24)), wood)
		}
	}
	for row := range 16 {
		b.add(640, float32(groundLevel-10-20*row), physics.Dynamic(collide.Box(20, 20)), gold)
	}
	for i := range 3 {
		ball := physics.Dynamic(collide.Circle(12))
		ball.Bounce, ball.SpinDamping = 0.6+0.1*float32(i), 0.02
		b.add(float32(210+30*i), float32(140-30*i), ball, sky)
	}
}

// bridge pins planks end to end between two banks, along a curve so that it hangs slack.
func (b *builder) bridge(from, to ecs.Entity, left, right float32) {
	const planks, sag = 10, 24
	knot := func(i int) geom.Vec {
		along := float32(i) / planks
		return geom.V(geom.Lerp(left, right, along), groundLevel+4+geom.Mul(4*sag*along, 1-along))
	}
	last := from
	for i := range planks {
		span, middle := knot(i+1).Sub(knot(i)), knot(i).Lerp(knot(i+1), 0.5)
		body := physics.Dynamic(collide.Shape{Size: geom.V(22, 0), Radius: 4})
		body.Density, body.Damping = 2, 0.03
		plank := b.add(middle.X, middle.Y, body, wood)
		ecs.Get[geom.Transform](b.world, plank).Rotation = span.Angle()
		b.world.Spawn(physics.Pin(last, plank, geom.V(-span.Len()/2, 0)))
		if i == planks-1 {
			b.world.Spawn(physics.Pin(to, plank, geom.V(span.Len()/2, 0)))
		}
		last = plank
	}
}

func (b *builder) car(x, y float32) {
	chassis := b.add(x, y, physics.Dynamic(collide.Polygon(
		geom.V(-46, 8), geom.V(-46, -10), geom.V(-34, -10), geom.V(-24, -26), geom.V(8, -26), geom.V(22, -10), geom.V(46, -4), geom.V(46, 8))), pink)
	for _, side := range []float32{-30, 30} {
		tyre := physics.Dynamic(collide.Circle(14))
		tyre.Friction = 1.5
		axle := physics.Wheel(chassis, b.add(x+side, y+16, tyre, grey), geom.V(0, 1))
		axle.Limit = physics.Limit{Min: -6, Max: 4}
		axle.Motor.MaxForce = 5000
		b.world.Spawn(axle)
	}
}

func (b *builder) ragdoll(x, y float32) {
	// limb hangs a part by its top from a point, on a joint that bends so far and is a little stiff.
	limb := func(parent ecs.Entity, top geom.Vec, length, radius float32, bend physics.Limit, color uint32) ecs.Entity {
		body := physics.Dynamic(collide.Shape{Size: geom.V(0, length), Radius: radius})
		body.Layer, body.Ignores = 2, 2 // The parts pass through each other.
		part := b.add(top.X, top.Y+length/2, body, color)
		pin := physics.Pin(parent, part, geom.V(0, -length/2))
		pin.Limit, pin.Motor.MaxForce = bend, 40
		b.world.Spawn(pin)
		return part
	}
	face := physics.Dynamic(collide.Circle(10))
	face.Layer, face.Ignores, face.Spin = 2, 2, 0.6
	trunk := limb(b.add(x, y-14, face, gold), geom.V(x, y), 26, 8, physics.Limit{Min: -0.6, Max: 0.6}, sky)
	for _, side := range []float32{-1, 1} {
		arm := limb(trunk, geom.V(x+9*side, y), 16, 3.5, physics.Limit{Min: -2.8, Max: 2.8}, sky)
		limb(arm, geom.V(x+9*side, y+16), 16, 3, physics.Limit{Min: -2.4}, gold)
		thigh := limb(trunk, geom.V(x+4*side, y+30), 20, 4.5, physics.Limit{Min: -1.8 + side/2, Max: 0.5}, pink)
		limb(thigh, geom.V(x+4*side, y+50), 20, 4, physics.Limit{Max: 2.4}, pink)
	}
}

// spriteOf paints a shape in white with a darker rim. A disc gets a spot, to show it turn.
func (b *builder) spriteOf(shape collide.Shape) runtime.SpriteID {
	if id, ok := b.sprites[shape]; ok {
		return id
	}
	bounds := shape.Bounds(geom.Vec{})
	half := geom.V(max(-bounds.Min.X, bounds.Max.X), max(-bounds.Min.Y, bounds.Max.Y)).Round().Add(geom.V(1, 1))
	picture := image.NewNRGBA(image.Rect(0, 0, 2*int(half.X), 2*int(half.Y)))
	for i := range picture.Rect.Dx() * picture.Rect.Dy() {
		x, y := i%picture.Rect.Dx(), i/picture.Rect.Dx()
		at := geom.V(float32(x)+0.5, float32(y)+0.5).Sub(half)
		hit, _ := collide.Overlap(collide.Circle(0.5), at, shape, geom.Vec{})
		color := runtime.RGB(0xffffff)
		isSpot := shape == collide.Circle(shape.Radius) && at.Sub(geom.V(shape.Radius/2, 0)).Len() < shape.Radius/5
		if hit.Depth < 2 && shape.Pieces() == 1 || isSpot {
			color = runtime.RGB(0xa0a0a0)
		}
		picture.Set(x, y, color.Fade(2*hit.Depth))
	}
	name := fmt.Sprint("shape ", len(b.sprites))
	texture, textureErr := assets.Store(b.manager, name, assets.NewTexture(picture), assets.MustBeNew)
	id, err := assets.Store(b.manager, name, &assets.Sprite{Texture: texture}, assets.MustBeNew)
	b.sprites[shape] = id
	b.err = errors.Join(b.err, textureErr, err)
	return id
}
