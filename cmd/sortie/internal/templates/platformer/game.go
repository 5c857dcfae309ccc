package main

import (
	"errors"
	"strconv"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const (
	width, height       = 320, 180 // pixels
	runSpeed, jumpSpeed = 1.9, 5.5 // pixels a tick; there are 60 ticks in a second
	grace               = 6        // ticks after leaving a ledge in which a jump still counts
	celebration         = 150      // ticks from reaching the flag to starting again
)

// Hero is the player's state. Its prefab is data/prefabs/start.json.
type Hero struct {
	Coins   int
	Footing int // counts down from leaving the ground
	Won     int // counts up from reaching the flag
}

// Coin marks an entity that the hero collects.
type Coin struct{}

type game struct {
	*engine.Engine
	steer engine.Directions
	jump  engine.Action

	level    *tilemap.Level
	camera   *camera.Camera
	detector *collide.Detector
	heroes   *ecs.Query4[geom.Transform, Hero, physics.Body, physics.Mover]

	meadow assets.ID[assets.TileMap]
	sounds map[string]runtime.SoundID
	label  []byte
}

func newGame(rt runtime.IRuntime) (*game, error) {
	e := engine.New(rt, 1)
	g := &game{
		Engine:   e,
		steer:    e.Actions.DefineDirections(),
		jump:     e.Actions.Define("jump", engine.Key(input.KeySpace), engine.Button(input.PadSouth), engine.TouchButton(input.PadSouth)),
		detector: collide.NewDetector(e.World),
		heroes:   ecs.NewQuery4[geom.Transform, Hero, physics.Body, physics.Mover](e.World),
		sounds:   map[string]runtime.SoundID{},
	}
	if err := g.load(); err != nil {
		return nil, err
	}

	// Tick systems run in the order in which they are added.
	g.level = tilemap.Install(e).Level
	e.Add(engine.Tick, "run", g.run)
	physics.Install(e)
	e.Add(engine.Tick, "collect", g.collect)
	e.Add(engine.Tick, "pose", g.pose)
	anim.Install(e)
	cameras := camera.Install(e)
	cameras.Snap = true
	g.camera = cameras.Camera
	sprite.Install(e)
	e.Add(engine.Overlay, "score", g.drawScore)
	touch.Install(e)

	e.World.Spawn(tilemap.Map{Terrain: "ground"})
	g.begin()
	return g, e.Err()
}

func (g *game) load() error {
	// The registry gives components the names that prefabs and saved games use.
	registry := components.NewRegistry(g.Runtime.Assets())
	err := errors.Join(scene.Register[Hero](registry, "Hero"), scene.Register[Coin](registry, "Coin"))
	// A file that cannot be loaded stops the engine, and g.Err says why.
	g.meadow = engine.Load[assets.TileMap](g.Engine, "meadow.tmx")
	for _, name := range []string{"jump", "coin", "hurt", "goal"} {
		g.sounds[name] = engine.Load[assets.Sound](g.Engine, name+".wav")
	}
	return errors.Join(err, g.Err())
}

// begin starts the level afresh. Each of the map's objects spawns the prefab that its class names.
func (g *game) begin() {
	g.level.Change(g.meadow)
	entity, at, hero, _, _ := g.heroes.First()
	if hero == nil {
		g.Stop(errors.New(`meadow.tmx: no object has the class "start"`))
		return
	}
	g.camera.Target = entity
	g.camera.DeadZone = geom.V(24, 64)
	g.camera.Bounds = g.level.Area()
	g.camera.LookAt(at.Position)
}

// run sets the hero's velocity. Its Mover does the rest: gravity, walls and slopes.
func (g *game) run() {
	_, at, hero, body, mover := g.heroes.First()
	in := g.Input()
	body.Velocity.X = geom.Mul(in.Axis(g.steer.Left, g.steer.Right), runSpeed)
	at.Position.X = geom.Clamp(at.Position.X, 8, g.level.Area().Max.X-8)
	hero.Footing--
	if mover.OnFloor {
		hero.Footing = grace
	}
	switch {
	case hero.Won > celebration:
		g.begin()
	case hero.Won > 0:
		hero.Won++
		body.Velocity.X = 0
	case at.Position.Y > g.level.Area().Max.Y:
		g.Runtime.PlaySound(g.sounds["hurt"])
		g.begin()
	case in.Pressed(g.jump) && hero.Footing > 0:
		body.Velocity.Y = -jumpSpeed
		hero.Footing = 0
		g.Runtime.PlaySound(g.sounds["jump"])
	case in.Released(g.jump):
		body.Velocity.Y = max(body.Velocity.Y, -2) // a short press is a low jump
	}
}

// collect acts on what the hero has touched, which is a coin or the flag.
func (g *game) collect() {
	for _, contact := range g.detector.Detect() {
		hero := ecs.Get[Hero](g.World, contact.A)
		if ecs.Has[Coin](g.World, contact.B) {
			hero.Coins++
			g.Runtime.PlaySound(g.sounds["coin"])
			g.World.Despawn(contact.B)
		} else if hero.Won == 0 {
			hero.Won = 1
			g.Runtime.PlaySound(g.sounds["goal"])
		}
	}
}

func (g *game) pose() {
	entity, _, hero, body, _ := g.heroes.First()
	animation := ecs.Get[anim.Player](g.World, entity)
	if body.Velocity.X != 0 {
		ecs.Get[sprite.Sprite](g.World, entity).FlipX = body.Velocity.X < 0
	}
	switch {
	case hero.Footing > 0 && body.Velocity.X == 0:
		animation.Play("idle")
	case hero.Footing > 0:
		animation.Play("run")
	case body.Velocity.Y < 0:
		animation.Play("jump")
	default:
		animation.Play("fall")
	}
}

func (g *game) drawScore() {
	_, _, hero, _, _ := g.heroes.First()
	g.label = strconv.AppendInt(append(g.label[:0], "Coins: "...), int64(hero.Coins), 10)
	g.Runtime.DrawTextBytes(g.label, geom.V(6, 4), runtime.TextStyle{Size: 12, Outline: 1})
	if hero.Won > 0 {
		g.Runtime.DrawText("You made it!", geom.V(width/2, 50), runtime.TextStyle{Size: 24, Outline: 2, Align: runtime.AlignCenter})
	}
}
