// Package rules is the game's simulation. All of its state is in the world, as
// the components and resources of this package, and all that it takes from
// outside is an [engine.Input] for each player in each tick.
//
// Positions are in the stage's pixels. Times are ticks, and speeds pixels a
// tick. A product that is added to something goes through geom, which keeps it the same on every processor.
package rules

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/tween"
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
	// Assists are those that each seat at this machine asks for.
	Assists [MaxPlayers]Assists
	Camera  *camera.System
	Stages  *Stages
	// Registry names everything in the world, for prefabs and saved games.
	Registry *scene.Registry
	// Cues are the sounds that the last tick made.
	Cues []Cue

	engine   *engine.Engine
	world    *ecs.World
	manager  *assets.Manager
	spawner  *scene.Spawner
	detector *collide.Detector
	// shipVersions holds the prefab that each flying ship was made from.
	shipVersions [MaxPlayers]*scene.Prefab

	family     *ecs.Relation
	everything *ecs.Query
	ships      *ecs.Query3[geom.Transform, Ship, Velocity]
	enemies    *ecs.Query2[geom.Transform, Enemy]
	hostiles   *ecs.Query2[geom.Transform, collide.Collider]
	bosses     *ecs.Query1[Boss]
	waves      *ecs.Query1[Wave]
}

// Cue is a sound, and where in the world it was made.
type Cue struct {
	Sound runtime.SoundID
	At    geom.Vec
}

// Install adds the game's controls and systems to e. It begins at the title, and
// loads only what that needs: see [Game.Check].
func Install(e *engine.Engine) (*Game, error) {
	manager := e.Runtime.Assets()
	registry, err := newRegistry(manager)
	if err != nil {
		return nil, err
	}
	stages, err := openStages(manager)
	if err != nil {
		return nil, err
	}
	debris, err := newDebris(manager)
	if err != nil {
		return nil, err
	}
	w := e.World
	g := &Game{
		Session: ecs.SetResource(w, Session{Setup: Setup{Stage: 1}}), Debris: ecs.SetResource(w, debris),
		Controls: defineControls(e.Actions), Stages: stages, Registry: registry,
		engine: e, world: w, manager: manager, spawner: scene.NewSpawner(w, manager), detector: collide.NewDetector(w),
		Camera: camera.NewSystem(w, geom.V(ScreenWidth, ScreenHeight)), family: ecs.NewRelation[ecs.ChildOf](w), everything: ecs.NewQuery(w),
		ships: ecs.NewQuery3[geom.Transform, Ship, Velocity](w), enemies: ecs.NewQuery2[geom.Transform, Enemy](w),
		hostiles: ecs.NewQuery2[geom.Transform, collide.Collider](w), bosses: ecs.NewQuery1[Boss](w), waves: ecs.NewQuery1[Wave](w),
	}
	g.detector.TerrainLayer = Terrain
	g.Controls.nameFormerActions(e.Actions)
	g.GoOffline()
	e.AddController("assists", g.sendAssists)
	placeChildren := g.hierarchySystem()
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
		{"buoys", g.buoySystem()},
		{"guidance", g.guidanceSystem()},
		{"orbits", g.orbitSystem()},
		{"move", g.moveSystem()},
		{"pods", g.podSystem()},
		{"salvos", g.salvoSystem()},
		{"tweens", tween.NewSystem(w).Tick},
		{"parts", placeChildren},
		{"chains", g.chainSystem()},
		{"facing", g.faceSystem()},
		{"hierarchy", placeChildren},
		{"guns", g.gunSystem()},
		{"combat", g.combatSystem()},
		{"poses", g.poseSystem()},
		{"routine poses", g.routinePoseSystem()},
		{"hazard poses", g.hazardPoseSystem()},
		{"spin", g.spinSystem()},
		{"effects", g.effectSystem()},
		{"new children", placeChildren},
		{"camera", g.Camera.Tick},
		{"debris", g.stepDebris},
		{"cull", g.cullSystem()},
	} {
		e.Add(engine.Tick, system.name, system.run)
	}
	anim.Install(e)
	e.Add(engine.Frame, "reload ships", g.reloadShips)
	return g, nil
}

// Field returns the part of the stage that is on screen.
func (g *Game) Field() geom.Rect { return geom.R(g.Session.Scroll, 0, ScreenWidth, FieldHeight) }

// Ship returns a player's ship and its position, or nil if it is not flying.
func (g *Game) Ship(player int) (*Ship, geom.Vec) {
	for _, row := range g.ships.All() {
		if at, ship, _ := row.Get(); ship.Player == player {
			return ship, at.Position
		}
	}
	return nil, geom.Vec{}
}

// Target returns the ship that is nearest to a point and its position, or nil if none is flying.
func (g *Game) Target(from geom.Vec) (nearest *Ship, position geom.Vec) {
	for _, row := range g.ships.All() {
		if at, ship, _ := row.Get(); nearest == nil || at.Position.Sub(from).Len() < position.Sub(from).Len() {
			nearest, position = ship, at.Position
		}
	}
	return nearest, position
}

// spawn places a prefab. The position in its file is an offset from at.
func (g *Game) spawn(prefab Prefab, at geom.Vec) ecs.Entity {
	e := g.spawner.Spawn(prefab)
	if transform := ecs.Get[geom.Transform](g.world, e); transform != nil {
		transform.Position = transform.Position.Add(at)
	}
	return e
}

func (g *Game) play(sound runtime.SoundID, at geom.Vec) {
	if sound != 0 {
		g.Cues = append(g.Cues, Cue{sound, at})
	}
}
