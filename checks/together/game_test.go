package together

import (
	"errors"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/camera"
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

// Hero is a player's avatar.
type Hero struct{ Player int }

// cracked is the middle of the wall that can be broken.
var cracked = geom.V(136, 56)

// leaveCommand is the kind of the command that changes to the other level.
const leaveCommand = 1

type game struct {
	*engine.Engine
	registry   *scene.Registry
	level      *tilemap.Level
	bodies     *physics.System
	animations *anim.System
	sequences  *sequence.System
	lights     *light.System
	sounds     *sound.System

	steer   engine.Directions
	strike  engine.Action
	spawner *scene.Spawner
	hero    assets.ID[scene.Prefab]
	crackle runtime.SoundID
	heroes  *ecs.Query1[Hero]
}

// newGame starts in the level called first. A command leads to the one called second.
func newGame(rt runtime.IRuntime, first, second string) (*game, error) {
	e := engine.New(rt, 1)
	g := &game{Engine: e, registry: components.NewRegistry(rt.Assets())}
	registerErr := scene.Register[Hero](g.registry, "Hero")
	source, mapErr := assets.Load[assets.TileMap](rt.Assets(), first)
	var heroErr, soundErr error
	g.hero, heroErr = assets.Load[scene.Prefab](rt.Assets(), "prefabs/hero.json")
	g.crackle, soundErr = rt.LoadSound("crackle.wav")
	g.steer = e.Actions.DefineDirections()
	g.strike = e.Actions.Define("strike", engine.Key(input.KeySpace))
	g.spawner = scene.NewSpawner(e.World, rt.Assets())
	g.heroes = ecs.NewQuery1[Hero](e.World)
	e.World.Spawn(tilemap.Map{Source: source, Terrain: "Walls", Among: "Walls"}, light.Ambient{Color: runtime.RGB(0x404868), Bloom: 1})

	e.Add(engine.Tick, "leave", func() { g.leaveFor(second) })
	g.level = tilemap.Install(e).Level
	e.Add(engine.Tick, "join", g.join)
	e.Add(engine.Tick, "heroes", g.steerHeroes)
	g.sequences = sequence.Install(e)
	tween.Install(e)
	nav.Install(e)
	walkers := ecs.NewQuery2[nav.Agent, physics.Body](e.World)
	e.Add(engine.Tick, "walkers", func() {
		for _, row := range walkers.All() {
			agent, body := row.Get()
			body.Velocity = agent.Velocity
		}
	})
	g.bodies = physics.Install(e)
	g.bodies.Settings.Gravity = geom.Vec{}
	hierarchy.Install(e)
	g.animations = anim.Install(e)
	particle.Install(e)
	camera.Install(e)
	sprite.Install(e)
	g.lights = light.Install(e)
	g.sounds = sound.Install(e)

	g.sequences.Define("blast", func(call sequence.Call) bool {
		g.bodies.Explode(physics.Explosion{At: g.position(call.Actor(0)), Radius: 80, Impulse: 300})
		return true
	})
	return g, errors.Join(registerErr, mapErr, heroErr, soundErr)
}

func (g *game) position(e ecs.Entity) geom.Vec { return ecs.Get[geom.Transform](g.World, e).Position }

func (g *game) leaveFor(name string) {
	if g.Input().Command.Kind != leaveCommand {
		return
	}
	next, err := assets.Load[assets.TileMap](g.Runtime.Assets(), name)
	if err != nil {
		g.Stop(err)
		return
	}
	g.level.Change(next)
}

func (g *game) join() {
	for player := range g.Joined().All() {
		hero := g.spawner.Spawn(g.hero)
		ecs.Get[Hero](g.World, hero).Player = player
		ecs.Get[camera.View](g.World, hero).Player = player
		ecs.Get[geom.Transform](g.World, hero).Position = geom.V(30, float32(56+16*player))
	}
}

func (g *game) steerHeroes() {
	for hero, row := range g.heroes.All() {
		in := g.InputOf(row.Get().Player)
		velocity := in.Steering(g.steer).Scale(2)
		ecs.Get[physics.Body](g.World, hero).Velocity = velocity
		animator := ecs.Get[anim.Animator](g.World, hero)
		animator.Set("speed", velocity.Len())
		if in.Pressed(g.strike) {
			animator.Trigger("attack")
		}
		if g.animations.Fired(hero, "hit") {
			g.hit(hero)
		}
	}
}

// hit breaks the cracked wall, if the hero is beside it.
func (g *game) hit(hero ecs.Entity) {
	ecs.Get[particle.Emitter](g.World, hero).Emit(12)
	if g.position(hero).Sub(cracked).Len() > 24 {
		return
	}
	cell := g.level.CellAt("Walls", cracked)
	g.level.Set("Walls", cell.X, cell.Y, 0)
	g.sounds.PlayAt(g.crackle, cracked)
	g.sequences.Flags().Set("broken", 1)
}
