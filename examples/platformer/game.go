package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const mapFile = "meadow.tmx"

type game struct {
	*engine.Engine
	steer engine.Directions
	jump  engine.Action

	sheet   assets.ID[assets.Sheet]
	icon    runtime.SpriteID
	sounds  map[string]runtime.SoundID
	level   *assets.TileMap
	terrain *tilemap.Terrain

	hero     *Hero
	camera   *camera.Camera
	sparks   *particle.Pool
	beetles  *ecs.Query3[geom.Transform, sprite.Sprite, Beetle]
	detector *collide.Detector
	label    []byte
}

func newGame(rt runtime.IRuntime) (*game, error) {
	e := engine.New(rt, 1)
	g := &game{
		Engine:   e,
		steer:    e.Actions.DefineDirections(),
		jump:     e.Actions.Define("jump", engine.Key(input.KeySpace), engine.Key(input.KeyZ), engine.Button(input.PadSouth)),
		sounds:   map[string]runtime.SoundID{},
		hero:     ecs.SetResource(e.World, Hero{}),
		sparks:   ecs.SetResource(e.World, particle.Pool{Style: particle.Style{Birth: gold.Tint(), Growth: -1, Gravity: geom.V(0, 0.06)}}),
		beetles:  ecs.NewQuery3[geom.Transform, sprite.Sprite, Beetle](e.World),
		detector: collide.NewDetector(e.World),
	}
	level, err := g.load(rt)
	if err != nil {
		return nil, err
	}

	e.Add(engine.Tick, "hero", g.moveHero)
	e.Add(engine.Tick, "beetles", g.moveBeetles)
	e.Add(engine.Tick, "touches", g.touch)
	e.Add(engine.Tick, "sparks", g.sparks.Tick)
	anim.Install(e)
	view := camera.Install(e)
	view.Snap, g.camera = true, view.Camera
	g.camera.Bounds = g.level.Area()
	g.camera.DeadZone, g.camera.Offset, g.camera.Lag = geom.V(24, 64), geom.V(24, 0), 8

	var sparks particle.Renderer
	e.Add(engine.Draw, "map", func() { level.Draw(rt, e.Elapsed()) })
	sprite.Install(e)
	e.Add(engine.Draw, "sparks", func() { sparks.Draw(rt, g.sparks, e.Alpha()) })
	e.Add(engine.Overlay, "score", g.drawScore)
	return g, g.begin()
}

func (g *game) load(rt runtime.IRuntime) (*tilemap.Renderer, error) {
	id, mapErr := assets.Load[assets.TileMap](rt.Assets(), mapFile)
	sheet, sheetErr := assets.Load[assets.Sheet](rt.Assets(), "actors.json")
	icon, iconErr := rt.LoadSprite("actors.json#coin 0")
	spark, sparkErr := rt.LoadSprite("spark.png")
	err := errors.Join(mapErr, sheetErr, iconErr, sparkErr)
	for _, name := range []string{"jump", "coin", "bounce", "hurt", "goal"} {
		sound, soundErr := rt.LoadSound(name + ".wav")
		g.sounds[name], err = sound, errors.Join(err, soundErr)
	}
	if err != nil {
		return nil, err
	}
	g.sheet, g.icon, g.sparks.Style.Frames = sheet, icon, []runtime.SpriteID{spark}
	g.level, _ = assets.Get(rt.Assets(), id)
	g.terrain, err = tilemap.NewTerrain(rt.Assets(), id, "ground", nil)
	return tilemap.NewRenderer(rt.Assets(), id), err
}

// begin starts the level afresh, with an entity for each of the map's objects.
func (g *game) begin() error {
	g.World.DespawnBatch(ecs.NewQuery1[geom.Transform](g.World))
	*g.hero = Hero{}
	for _, object := range g.level.Objects() {
		at := object.Bounds().Center()
		spawn := func(tag string, collider collide.Collider) ecs.Entity {
			return g.World.Spawn(geom.AtPoint(at), collider, sprite.Centered(0), anim.Player{Sheet: g.sheet, Tag: tag})
		}
		switch object.Class {
		case "start":
			g.hero.Entity = spawn("idle", collide.Collider{Shape: heroShape, Hits: coins | beetles | springs | thorns | flags})
			g.hero.Safe, g.camera.Target = at, g.hero.Entity
			ecs.Get[sprite.Sprite](g.World, g.hero.Entity).Layer = 1
			g.camera.LookAt(at)
		case "coin":
			spawn("coin", collide.Collider{Shape: collide.Circle(7), Layer: coins})
			g.hero.AllCoins++
		case "beetle":
			ecs.Add(g.World, spawn("beetle", collide.Collider{Shape: collide.Box(12, 10), Offset: geom.V(0, 3), Layer: beetles}), Beetle{Speed: -0.4})
		case "spring":
			spawn("spring", collide.Collider{Shape: collide.Box(14, 10), Offset: geom.V(0, 3), Layer: springs})
		case "flag":
			spawn("flag", collide.Collider{Shape: collide.Box(4, 400), Layer: flags})
		case "thorns":
			g.World.Spawn(geom.At(at.X, at.Y+5), collide.Collider{Shape: collide.Box(12, 6), Layer: thorns})
		default:
			return fmt.Errorf("%s: object %d has the unknown class %q", mapFile, object.ID, object.Class)
		}
	}
	if !g.World.Alive(g.hero.Entity) {
		return fmt.Errorf(`%s: no object has the class "start"`, mapFile)
	}
	return nil
}

var gold, shade = runtime.RGB(0xffe070), runtime.RGB(0x2a1a2e).Fade(0.7)

func (g *game) drawScore() {
	rt := g.Runtime
	g.label = strconv.AppendInt(g.label[:0], int64(g.hero.Coins), 10)
	g.label = strconv.AppendInt(append(g.label, " / "...), int64(g.hero.AllCoins), 10)
	rt.FillRectangle(geom.R(4, 4, 58, 16), shade)
	rt.DrawSprite(g.icon, geom.V(0, 0))
	rt.DrawTextBytes(g.label, geom.V(21, 12), runtime.TextStyle{Size: 11, Middle: true})
	if g.hero.Won > 0 {
		rt.FillRectangle(geom.R(0, 34, 320, 48), shade)
		rt.DrawText("Home at last!", geom.V(160, 37), runtime.TextStyle{Size: 22, Align: runtime.AlignCenter, Tint: gold.Tint()})
		rt.DrawText("Jump to play again", geom.V(160, 65), runtime.TextStyle{Size: 11, Align: runtime.AlignCenter})
	}
}
