package main

import (
	"errors"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/sound"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const maxPlayers = 4

// game is the rules. All that they change is in the world: the party's bag and the story are the scripts' flags.
type game struct {
	*engine.Engine
	steer                      engine.Directions
	attack, roll, throw, drink engine.Action

	registry *scene.Registry
	level    *tilemap.Level
	scripts  *sequence.System
	flags    *sequence.Flags
	bodies   *physics.System
	lights   *light.System
	cameras  *camera.System
	detector *collide.Detector
	heroes   *ecs.Query4[geom.Transform, Hero, Health, camera.View]
	monsters *ecs.Query4[Monster, nav.Agent, sprite.Sprite, physics.Body]
	rooms    *ecs.Query2[geom.Transform, Room]
}

func newGame(rt runtime.IRuntime) (*game, error) {
	e := engine.New(rt, 1)
	g := &game{
		Engine:   e,
		registry: components.NewRegistry(rt.Assets()),
		detector: collide.NewDetector(e.World),
		heroes:   ecs.NewQuery4[geom.Transform, Hero, Health, camera.View](e.World),
		monsters: ecs.NewQuery4[Monster, nav.Agent, sprite.Sprite, physics.Body](e.World, ecs.Optional[physics.Body]()),
		rooms:    ecs.NewQuery2[geom.Transform, Room](e.World),
	}
	g.steer = e.Actions.DefineDirections()
	g.attack = g.define("attack", input.KeySpace, input.KeyJ, input.KeyPeriod, input.PadSouth)
	g.roll = g.define("roll", input.KeyShiftLeft, input.KeyK, input.KeyComma, input.PadEast)
	g.throw = g.define("throw", input.KeyE, input.KeyL, input.KeySlash, input.PadWest)
	g.drink = g.define("drink", input.KeyQ, input.KeyI, input.KeyM, input.PadNorth)
	g.install()
	g.defineCalls()
	err := errors.Join(
		scene.Register[Hero](g.registry, "Hero"),
		scene.Register[Monster](g.registry, "Monster"),
		scene.Register[Health](g.registry, "Health"),
		scene.Register[Harm](g.registry, "Harm"),
		scene.Register[Clang](g.registry, "Clang"),
		scene.Register[Room](g.registry, "Room"),
	)
	e.World.Spawn(tilemap.Map{Terrain: "Walls", Among: "Walls"})
	g.travel(*firstRoom)
	return g, errors.Join(err, g.Err())
}

// define adds an action, on two keys for the first player and one for a second at the same keyboard.
func (g *game) define(name string, key, otherKey, rightKey input.Key, button input.PadButton) engine.Action {
	return g.Actions.Define(name, engine.Key(key), engine.Key(otherKey), engine.Key(rightKey).OnRightKeys(),
		engine.Button(button), engine.TouchButton(button))
}

func (g *game) install() {
	e := g.Engine
	g.level = tilemap.Install(e).Level
	g.scripts = sequence.Install(e)
	e.Add(engine.Tick, "heroes", g.moveHeroes)
	e.Add(engine.Tick, "party", g.gatherParty) // after all that changes the room
	nav.Install(e)
	e.Add(engine.Tick, "monsters", g.moveMonsters)
	tween.Install(e)
	g.bodies = physics.Install(e)
	hierarchy.Install(e)
	e.Add(engine.Tick, "combat", g.fight)
	anim.Install(e)
	particle.Install(e)
	g.cameras = camera.Install(e)
	sprite.Install(e)
	g.lights = light.Install(e)
	sound.Install(e).Bus = "world"

	e.Background = runtime.RGB(0x0b0a14)
	g.flags = g.scripts.Flags()
	g.scripts.BindUse(g.attack)
	g.bodies.Settings.Gravity = geom.Vec{}
	g.detector.Terrain = g.level.Terrain()
	g.detector.TerrainLayer = 1
	g.cameras.Snap = true
	g.cameras.Merge = true
	g.lights.Depth = 32
}

// travel takes the party to a map, or starts the one that it is in afresh.
func (g *game) travel(name string) {
	g.level.Change(engine.Load[assets.TileMap](g.Engine, "maps/"+name+".tmj"))
}

func (g *game) prefab(name string) prefabID {
	return engine.Load[scene.Prefab](g.Engine, "prefabs/"+name+".json")
}

func (g *game) positionOf(e ecs.Entity) geom.Vec { return ecs.Get[geom.Transform](g.World, e).Position }
