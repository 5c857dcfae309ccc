package main

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/sound"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/dialogue"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// horde has animated monsters chase four heroes over hexagons, while a rock comes or goes four times a second.
func horde(g *game) {
	level := g.lay("hexagonal", 12)
	for i := range g.count {
		e := g.place("monster.prefab.json", i, g.clearing(level, &g.random))
		if i < 4 {
			ecs.Add(g.World, e, nav.Beacon{Name: "hero"})
			*ecs.Get[nav.Agent](g.World, e) = nav.Agent{Radius: 4, Speed: 2, Ghost: true}
		}
	}
	rock := level.CellAt("Walls", g.clearing(level, &g.random))
	walkers := ecs.NewQuery2[nav.Agent, anim.Animator](g.World)
	g.Add(engine.Tick, "roam", func() {
		level.Set("Walls", rock.X, rock.Y, tiled.GID(g.Ticks()/15%2))
		for _, row := range walkers.All() {
			agent, animator := row.Get()
			animator.Set("speed", agent.Velocity.Len())
			if agent.Ghost && agent.Status != nav.Moving && agent.Status != nav.Searching {
				agent.GoTo(g.clearing(level, g.Random()))
			}
		}
	})
	nav.Install(g.Engine)
	anim.Install(g.Engine)
	sprite.Install(g.Engine)
}

// guards has each item look for the one before it, past a map's rocks and a crate for every four guards.
func guards(g *game) {
	level := g.lay("orthogonal", 12)
	for i := range g.count {
		at := geom.AtPoint(g.clearing(level, &g.random))
		g.World.Spawn(at, g.look, item{i})
		if i%4 == 0 {
			g.World.Spawn(geom.AtPoint(g.clearing(level, &g.random)), light.Occluder{Shape: collide.Box(12, 12)})
		}
	}
	lights := light.Install(g.Engine)
	watchers := ecs.NewQuery3[geom.Transform, sprite.Sprite, item](g.World)
	g.Add(engine.Tick, "watch", func() {
		for _, row := range watchers.All() {
			at, look, item := row.Get()
			gaze := geom.Polar(150, float32(item.Number)+float32(g.Ticks())/40)
			look.FlipX = lights.CanSee(at.Position, at.Position.Add(gaze))
		}
	})
	sprite.Install(g.Engine)
}

// fighters runs a state machine for each item, and reads its events.
func fighters(g *game) {
	for i := range g.count {
		g.place("walker.prefab.json", i, geom.Vec{})
	}
	g.drift()
	animations := anim.Install(g.Engine)
	animators := ecs.NewQuery3[anim.Animator, sprite.Sprite, item](g.World)
	g.Add(engine.Tick, "fight", func() {
		for e, row := range animators.All() {
			animator, look, item := row.Get()
			beat := int(g.Ticks()) + item.Number
			animator.Set("speed", float32(beat/40%2))
			if beat%100 == 0 {
				animator.Trigger("attack")
			}
			look.FlipX = animations.Fired(e, "hit")
		}
	})
	sprite.Install(g.Engine)
}

// fires moves emitters of about twenty turning, animated particles, each sorted among the sprites.
func fires(g *game) {
	for i := range g.count {
		g.place("fire.prefab.json", i, geom.Vec{})
	}
	g.drift()
	particle.Install(g.Engine)
	sprite.Install(g.Engine)
}

// villagers greet four visitors who pass by, in captions over their heads.
func villagers(g *game) {
	for i := range g.count {
		villager := g.place("villager.prefab.json", i, scenes.Position(i, 0))
		ecs.Remove[item](g.World, villager)
	}
	for i := range 4 {
		g.World.Spawn(geom.At(0, 0), sequence.Visitor{}, item{g.count + i})
	}
	g.drift()
	sequences := sequence.Install(g.Engine)
	tween.Install(g.Engine)
	sprite.Install(g.Engine)
	dialogue.Install(g.Engine, sequences, ui.DefaultTheme(1)).CaptionHeight = 12
}

// hums moves looping sources of sound, which are heard within a sixth of the picture's width.
func hums(g *game) {
	samples := make([]float32, 4800)
	for i := range samples {
		samples[i] = 0.01 * geom.Sin(float32(i)*geom.Turn/120)
	}
	hum := must(assets.Store(g.Assets(), "hum", must(assets.NewSound(samples, 48000, 1)), assets.Reuse))
	for i := range g.count {
		g.World.Spawn(geom.At(0, 0), g.look, sound.Source{Sound: hum, Reach: 200, Bus: "cave"}, item{i})
	}
	g.Bus("cave").SetReverb(runtime.Reverb{Amount: 0.3})
	g.drift()
	sound.Install(g.Engine)
	sprite.Install(g.Engine)
}
