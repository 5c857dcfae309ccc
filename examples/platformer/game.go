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
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

type game struct {
	*engine.Engine
	steer engine.Directions
	jump  engine.Action

	meadow assets.ID[assets.TileMap]
	icon   runtime.SpriteID
	sounds map[string]runtime.SoundID

	level    *tilemap.Level
	camera   *camera.Camera
	sparks   *particle.Pool
	heroes   *ecs.Query4[geom.Transform, Hero, physics.Body, physics.Mover]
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
		sparks:   ecs.SetResource(e.World, particle.Pool{Style: particle.Style{Birth: gold.Tint(), Growth: -1, Gravity: geom.V(0, 0.06)}}),
		heroes:   ecs.NewQuery4[geom.Transform, Hero, physics.Body, physics.Mover](e.World),
		beetles:  ecs.NewQuery3[geom.Transform, sprite.Sprite, Beetle](e.World),
		detector: collide.NewDetector(e.World),
	}
	if err := g.load(rt); err != nil {
		return nil, err
	}

	g.level = tilemap.Install(e).Level
	e.Add(engine.Tick, "hero", g.moveHero)
	e.Add(engine.Tick, "beetles", g.moveBeetles)
	tween.Install(e)
	physics.Install(e).Settings.Gravity = geom.V(0, 0.27)
	hierarchy.Install(e)
	e.Add(engine.Tick, "touches", g.touch)
	e.Add(engine.Tick, "sparks", g.sparks.Tick)
	anim.Install(e)
	view := camera.Install(e)
	view.Snap = true
	g.camera = view.Camera
	g.camera.DeadZone, g.camera.Offset, g.camera.Lag = geom.V(24, 64), geom.V(24, 0), 8

	var sparks particle.Renderer
	sprite.Install(e)
	e.Add(engine.Draw, "sparks", func() { sparks.Draw(rt, g.sparks, e.Alpha()) })
	e.Add(engine.Overlay, "score", g.drawScore)
	e.World.Spawn(tilemap.Map{Terrain: "ground"})
	return g, g.begin()
}

func (g *game) load(rt runtime.IRuntime) error {
	registry := components.NewRegistry(rt.Assets())
	meadow, mapErr := assets.Load[assets.TileMap](rt.Assets(), "meadow.tmx")
	icon, iconErr := rt.LoadSprite("actors.json#coin 0")
	spark, sparkErr := rt.LoadSprite("spark.png")
	err := errors.Join(mapErr, iconErr, sparkErr,
		scene.Register[Hero](registry, "Hero"), scene.Register[Beetle](registry, "Beetle"), scene.Register[Coin](registry, "Coin"))
	for _, name := range []string{"jump", "coin", "bounce", "hurt", "goal"} {
		sound, soundErr := rt.LoadSound(name + ".wav")
		g.sounds[name] = sound
		err = errors.Join(err, soundErr)
	}
	g.meadow, g.icon = meadow, icon
	g.sparks.Style.Frames = []runtime.SpriteID{spark}
	return err
}

// begin starts the level afresh. Each of the map's objects spawns the prefab that its class names.
func (g *game) begin() error {
	g.level.Change(g.meadow)
	e, at, h, _, _ := g.heroes.First()
	if h == nil {
		return errors.New(`meadow.tmx: no object has the class "start"`)
	}
	h.Safe = at.Position
	h.AllCoins = ecs.NewQuery1[Coin](g.World).Count()
	g.camera.Target, g.camera.Bounds = e, g.level.Area()
	g.camera.LookAt(at.Position)
	return nil
}

var gold, shade = runtime.RGB(0xffe070), runtime.RGB(0x2a1a2e).Fade(0.7)

func (g *game) drawScore() {
	rt := g.Runtime
	_, _, h, _, _ := g.heroes.First()
	g.label = strconv.AppendInt(g.label[:0], int64(h.Coins), 10)
	g.label = strconv.AppendInt(append(g.label, " / "...), int64(h.AllCoins), 10)
	rt.FillRectangle(geom.R(4, 4, 58, 16), shade)
	rt.DrawSprite(g.icon, geom.V(0, 0))
	rt.DrawTextBytes(g.label, geom.V(21, 12), runtime.TextStyle{Size: 11, Middle: true})
	if h.Won > 0 {
		rt.FillRectangle(geom.R(0, 34, 320, 48), shade)
		rt.DrawText("Home at last!", geom.V(160, 37), runtime.TextStyle{Size: 22, Align: runtime.AlignCenter, Tint: gold.Tint()})
		rt.DrawText("Jump to play again", geom.V(160, 65), runtime.TextStyle{Size: 11, Align: runtime.AlignCenter})
	}
}
