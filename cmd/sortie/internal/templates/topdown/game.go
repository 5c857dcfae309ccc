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
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sound"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const (
	width, height = 480, 270 // pixels
	walkSpeed     = 1.5      // pixels a tick; there are 60 ticks in a second
	swingTime     = 20       // ticks
	recovery      = 60       // ticks for which a hero who has been bitten is safe
)

type prefab = assets.ID[scene.Prefab]

// Hero is a player's character. Its times are the ticks at which things end.
type Hero struct {
	Player, Health      int
	Facing              geom.Vec
	SwingEnd, SafeUntil uint64
}

// Burrow lets out a monster every so many ticks.
type Burrow struct {
	Monster prefab
	Every   uint64 `obj:",min=1"`
}

// Score is a resource: plain data, once in the world.
type Score struct{ Slain int }

type game struct {
	*engine.Engine
	steer  engine.Directions
	attack engine.Action

	level    *tilemap.Level
	detector *collide.Detector
	score    *Score
	heroes   *ecs.Query4[geom.Transform, Hero, physics.Body, anim.Player]
	burrows  *ecs.Query2[geom.Transform, Burrow]

	room               assets.ID[assets.TileMap]
	hero, slash, splat prefab
	hurt               runtime.SoundID
	label              []byte
}

func newGame(rt runtime.IRuntime) (*game, error) {
	e := engine.New(rt, 1)
	g := &game{
		Engine: e,
		steer:  e.Actions.DefineDirections(),
		attack: e.Actions.Define("attack", engine.Key(input.KeySpace), engine.Key(input.KeyPeriod).OnRightKeys(),
			engine.Button(input.PadSouth), engine.TouchButton(input.PadSouth)),
		detector: collide.NewDetector(e.World),
		score:    ecs.SetResource(e.World, Score{}),
		heroes:   ecs.NewQuery4[geom.Transform, Hero, physics.Body, anim.Player](e.World),
		burrows:  ecs.NewQuery2[geom.Transform, Burrow](e.World),
	}
	if err := g.load(); err != nil {
		return nil, err
	}
	e.Actions.LetJoin(g.attack, 4)

	// Tick systems run in the order in which they are added.
	g.level = tilemap.Install(e).Level
	e.Add(engine.Tick, "join", g.join)
	e.Add(engine.Tick, "walk", g.walk)
	e.Add(engine.Tick, "hatch", g.hatch)
	nav.Install(e)
	physics.Install(e).Settings.Gravity = geom.Vec{}
	e.Add(engine.Tick, "fight", g.fight)
	tween.Install(e)
	anim.Install(e)
	particle.Install(e)
	camera.Install(e).Snap = true
	sprite.Install(e)
	light.Install(e).Depth = 32
	sound.Install(e)
	e.Add(engine.Overlay, "score", g.drawScore)
	touch.Install(e)

	e.Background = runtime.RGB(0x0b0a14)
	e.World.Spawn(tilemap.Map{Terrain: "Walls", Among: "Walls"}, light.Ambient{Color: runtime.RGB(0x505478), Bloom: 0.7})
	g.level.Change(g.room)
	return g, e.Err()
}

func (g *game) load() error {
	// The registry gives components the names that prefabs and saved games use.
	registry := components.NewRegistry(g.Runtime.Assets())
	err := errors.Join(
		scene.Register[Hero](registry, "Hero"),
		scene.Register[Burrow](registry, "Burrow"),
		scene.Register[Score](registry, "Score"),
	)
	// A file that cannot be loaded stops the engine, and g.Err says why.
	g.room = engine.Load[assets.TileMap](g.Engine, "maps/room.tmj")
	g.hero = engine.Load[scene.Prefab](g.Engine, "prefabs/hero.json")
	g.slash = engine.Load[scene.Prefab](g.Engine, "prefabs/slash.json")
	g.splat = engine.Load[scene.Prefab](g.Engine, "prefabs/splat.json")
	g.hurt = engine.Load[assets.Sound](g.Engine, "sounds/hurt.wav")
	return errors.Join(err, g.Err())
}

// join gives a hero to each player who has none, and takes away those of players who have left.
func (g *game) join() {
	missing := g.Players()
	for entity, row := range g.heroes.All() {
		_, hero, _, _ := row.Get()
		if !missing.Has(hero.Player) {
			g.World.Despawn(entity)
		}
		missing = missing.Without(hero.Player)
	}
	for player := range missing.All() {
		entity := g.level.Spawn(g.hero, g.level.Area().Center().Add(geom.V(float32(12*player), 0)))
		ecs.Get[Hero](g.World, entity).Player = player
	}
}

func (g *game) walk() {
	for entity, row := range g.heroes.All() {
		at, hero, body, animation := row.Get()
		in := g.InputOf(hero.Player)
		steering := in.Steering(g.steer)
		body.Velocity = steering.Scale(walkSpeed)
		if steering != (geom.Vec{}) {
			hero.Facing = steering.Unit()
		}
		ecs.Get[sprite.Sprite](g.World, entity).FlipX = hero.Facing.X < 0
		switch {
		case g.Ticks() < hero.SwingEnd:
		case in.Held(g.attack) || in.Pressed(g.attack):
			hero.SwingEnd = g.Ticks() + swingTime
			animation.Play("attack")
			slash := g.level.Spawn(g.slash, at.Position.Add(hero.Facing.Scale(11)))
			ecs.Get[geom.Transform](g.World, slash).Rotation = hero.Facing.Angle()
		case steering != (geom.Vec{}):
			animation.Play("run")
		default:
			animation.Play("idle")
		}
	}
}

func (g *game) hatch() {
	for _, row := range g.burrows.All() {
		at, burrow := row.Get()
		if g.Ticks()%max(burrow.Every, 1) == 0 {
			g.level.Spawn(burrow.Monster, at.Position)
		}
	}
}

// fight acts on each monster that a hero or a sword has touched.
func (g *game) fight() {
	for _, contact := range g.detector.Detect() {
		hero, monster := ecs.Get[Hero](g.World, contact.A), ecs.Get[geom.Transform](g.World, contact.B)
		switch {
		case monster == nil: // it was slain earlier in this tick
		case hero == nil:
			g.score.Slain++
			g.level.Spawn(g.splat, monster.Position)
			g.World.Despawn(contact.B)
		case g.Ticks() >= hero.SafeUntil:
			g.bite(contact.A, hero)
		}
	}
}

// bite hurts a hero. When one falls, the room starts again.
func (g *game) bite(entity ecs.Entity, hero *Hero) {
	hero.Health--
	hero.SafeUntil = g.Ticks() + recovery
	g.Runtime.PlaySound(g.hurt)
	if hero.Health > 0 {
		ecs.Add(g.World, entity, tween.Tint{Tween: tween.Over(recovery, tween.InQuad), From: runtime.RGB(0xff2020).Tint()})
		return
	}
	g.score.Slain = 0
	g.level.Change(g.room)
}

func (g *game) drawScore() {
	for _, row := range g.heroes.All() {
		_, hero, _, _ := row.Get()
		for i := range hero.Health {
			g.Runtime.FillCircle(geom.V(float32(10+10*i), float32(10+10*hero.Player)), 4, runtime.RGB(0xe8504a))
		}
	}
	g.label = strconv.AppendInt(append(g.label[:0], "Slain: "...), int64(g.score.Slain), 10)
	g.Runtime.DrawTextBytes(g.label, geom.V(width/2, 4), runtime.TextStyle{Size: 12, Outline: 1, Align: runtime.AlignCenter})
}
