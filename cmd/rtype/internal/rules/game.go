// Package rules is the game's simulation. All of its state is in the world, as
// the components and resources of this package, and all that it takes from
// outside is one [engine.Input] a tick.
//
// Positions are in the stage's pixels. Times are ticks, and speeds pixels a
// tick. A product that is added to something goes through geom, which keeps it the same on every processor.
package rules

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The screen, and the part of it above the console in which the game is played.
const (
	ScreenWidth  = 480
	ScreenHeight = 270
	FieldHeight  = 256
)

// Game is the rules, installed in an engine.
type Game struct {
	Session  *Session
	Debris   *Debris
	Controls Controls
	Content  *Content
	// Registry names everything in the world, for prefabs and saved games.
	Registry *scene.Registry
	// Cues are the sounds that the last tick made.
	Cues []Cue

	engine   *engine.Engine
	world    *ecs.World
	spawner  *scene.Spawner
	detector *collide.Detector
	ships    *ecs.Query3[geom.Transform, Ship, Velocity]
}

// Cue is a sound, and where it is from -1 (left) to 1.
type Cue struct {
	Sound runtime.SoundID
	Pan   float32
}

// Install loads the game's data, and adds its controls and systems to e. It begins at the title.
func Install(e *engine.Engine) (*Game, error) {
	manager := e.Runtime.Assets()
	registry, err := newRegistry(manager)
	if err != nil {
		return nil, err
	}
	content, err := loadContent(manager)
	if err != nil {
		return nil, err
	}
	w := e.World
	g := &Game{
		Session: ecs.SetResource(w, Session{Stage: 1, Lives: startingLives}), Debris: ecs.SetResource(w, content.debris),
		Controls: defineControls(e.Actions), Content: content, Registry: registry,
		engine: e, world: w, spawner: scene.NewSpawner(w, manager), detector: collide.NewDetector(w),
		ships: ecs.NewQuery3[geom.Transform, Ship, Velocity](w),
	}
	g.detector.Terrain, g.detector.TerrainLayer = content.Terrain, Terrain
	for _, system := range []struct {
		name string
		run  func()
	}{
		{"session", g.stepSession},
		{"waves", g.waveSystem()},
		{"pilot", g.pilotSystem()},
		{"weave", g.weaveSystem()},
		{"hover", g.hoverSystem()},
		{"hazards", g.hazardSystem()},
		{"formations", g.formationSystem()},
		{"paths", g.pathSystem()},
		{"steering", g.steeringSystem()},
		{"walkers", g.walkerSystem()},
		{"routines", g.routineSystem()},
		{"move", g.moveSystem()},
		{"parts", g.partSystem()},
		{"chains", g.chainSystem()},
		{"facing", g.faceSystem()},
		{"guns", g.gunSystem()},
		{"combat", g.combatSystem()},
		{"poses", g.poseSystem()},
		{"gestures", g.gestureSystem()},
		{"effects", g.effectSystem()},
		{"new parts", g.partSystem()},
		{"debris", g.stepDebris},
		{"cull", g.cullSystem()},
	} {
		e.Add(engine.Tick, system.name, system.run)
	}
	anim.Install(e)
	return g, nil
}

// Field returns the part of the stage that is on screen.
func (g *Game) Field() geom.Rect { return geom.R(g.Session.Scroll, 0, ScreenWidth, FieldHeight) }

// Ship returns the player's ship and its position, or nil if it is not flying.
func (g *Game) Ship() (*Ship, geom.Vec) {
	if _, at, ship, _ := g.ships.First(); ship != nil {
		return ship, at.Position
	}
	return nil, geom.Vec{}
}

// spawn places a prefab. The position in its file is an offset from at.
func (g *Game) spawn(prefab assets.ID[scene.Prefab], at geom.Vec) ecs.Entity {
	e := g.spawner.Spawn(prefab)
	if transform := ecs.Get[geom.Transform](g.world, e); transform != nil {
		transform.Position = transform.Position.Add(at)
	}
	return e
}

func (g *Game) play(sound runtime.SoundID, at geom.Vec) {
	if sound != 0 {
		g.Cues = append(g.Cues, Cue{sound, geom.Clamp((at.X-g.Field().Center().X)/ScreenWidth, -0.5, 0.5)})
	}
}
