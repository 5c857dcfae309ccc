package tilemap

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// System draws a world's maps, and spawns their objects.
type System struct {
	// Level is [Current] for the engine's world.
	*Level

	engine       *engine.Engine
	motion       *motion.World
	tracker      *motion.Tracker
	jumpDistance float32
	entities     []ecs.Entity // that have a Map, by index
	scenery      scenery
	sprites      *sprite.System // that draws the scenery
}

// Install adds a system called "tilemap" to e's Remember, Tick and Draw phases. Maps are drawn
// at [engine.MapOrder], from the lowest entity index up, but for what [Map.Among] puts among the sprites.
func Install(e *engine.Engine) *System {
	s := &System{Level: Current(e.World, e.Runtime.Assets()), engine: e, motion: motion.Of(e.World), jumpDistance: motion.DefaultJumpDistance}
	s.scenery.system = s
	placed := ecs.NewQuery1[geom.Transform](e.World, ecs.With[Map]())
	s.tracker = motion.NewTracker(s.motion, &s.jumpDistance, func(visit motion.Visitor) {
		for entities, columns := range placed.Tables() {
			visit(entities, columns.Get())
		}
	})
	s.motion.Maps = s.tracker
	engine.Provide(e.World, installCall)
	e.Add(engine.Remember, "tilemap", s.remember)
	e.Add(engine.Tick, "tilemap", s.tick)
	e.AddAt(engine.Draw, engine.MapOrder, "tilemap", s.drawUnder)
	motion.SmoothCorrections(e)
	return s
}

// remember notes where every map is, before a tick moves it.
func (s *System) remember() {
	// A map must jump exactly when the sprites that ride on it do.
	if sprites := s.motion.Sprites; sprites != nil {
		s.jumpDistance = sprites.JumpDistance()
	}
	s.tracker.Remember()
}

// list returns the entities that have a Map, by index.
func (s *System) list() []ecs.Entity {
	s.entities = s.entities[:0]
	for i := range s.maps.query.Count() {
		s.entities = append(s.entities, s.maps.query.At(i))
	}
	slices.SortFunc(s.entities, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return s.entities
}

// tick spawns the objects of each map that is new, or has been given another Source.
func (s *System) tick() {
	for _, e := range s.list() {
		if c := s.maps.components.Get(e); c != nil && c.spawned != c.Source {
			s.maps.populate(e)
		}
	}
	s.maps.dropUnused()
}

// shownMap is a map that is ready to be drawn.
type shownMap struct {
	*Renderer
	*Map
	// The layers from index sorted up to over are among the sprites. Those from over up are over them.
	sorted, over int
}

// show prepares an entity's map for drawing, and reports whether there is anything to draw.
func (s *System) show(e ecs.Entity) (shownMap, bool) {
	c := s.maps.components.Get(e)
	live := s.maps.liveOf(e, c, nil)
	if c.Hidden || live == nil {
		return shownMap{}, false
	}
	if live.renderer == nil {
		live.renderer = &Renderer{}
		live.renderer.use(live.TileMap)
	}
	shown := shownMap{live.renderer, c, len(live.Layers), len(live.Layers)}
	shown.Position = s.shownPosition(e)
	shown.hidden = shown.hidden[:0]
	for _, name := range c.Hide {
		shown.hidden = append(shown.hidden, live.Layer(name))
	}
	if c.Among == "" || s.sprites == nil {
		return shown, true
	}
	if among := live.find(s.maps.manager, c.Among).layer; among != nil {
		shown.sorted = slices.Index(live.Layers, among)
		shown.over = shown.sorted + len(withMembers(live.Layers, among))
	}
	return shown, true
}

// shownPosition returns where a map is drawn, between its last two ticks.
func (s *System) shownPosition(e ecs.Entity) geom.Vec {
	at := s.maps.places.Get(e)
	if at == nil {
		return geom.Vec{}
	}
	entities, places := [...]ecs.Entity{e}, [...]geom.Transform{*at}
	s.tracker.Place(entities[:], places[:], s.engine.Alpha())
	return places[0].Position
}

// drawUnder draws the layers that are under all sprites.
func (s *System) drawUnder() {
	// The sprites may be installed after the maps.
	if sprites := sprite.SystemOf(s.maps.world); sprites != s.sprites {
		s.sprites = sprites
		sprites.Include(&s.scenery)
	}
	for _, e := range s.list() {
		if shown, ok := s.show(e); ok {
			shown.drawLayers(s.engine.Runtime, shown.m.Layers[:shown.sorted], s.engine.Elapsed())
		}
	}
}
