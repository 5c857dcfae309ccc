package sprite

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/geom"
)

// Jump has this tick's move of an entity drawn as a jump, however short it is, and likewise
// for its children and a camera that follows it with no lag. A long or sudden move is
// drawn so anyway. Call it from a Tick system; it has no effect on the simulation.
func Jump(w *ecs.World, e ecs.Entity) {
	if w.Alive(e) {
		motion.Of(w).Jump(e, motion.Whole)
	}
}

// SmoothCorrections makes the sprites and the camera glide over a few frames to where a rollback
// has put them. [Install] calls it; a game that uses [NewSystem] calls it once itself.
func SmoothCorrections(e *engine.Engine) { motion.SmoothCorrections(e) }

// Remember notes where every sprite is, before a tick moves it.
func (s *System) Remember() { s.tracker.Remember() }

// Shown returns where Draw puts an entity's sprite at alpha, for drawing what goes with it.
// It returns false if the entity has no transform.
func (s *System) Shown(e ecs.Entity, alpha float32) (geom.Transform, bool) {
	at := s.places.Get(e)
	if at == nil {
		return geom.Transform{}, false
	}
	shown := [...]geom.Transform{*at}
	s.place([]ecs.Entity{e}, shown[:], alpha)
	return shown[0], true
}

func (s *System) eachTable(visit motion.Visitor) {
	for entities, columns := range s.query.Tables() {
		transforms, _ := columns.Get()
		visit(entities, transforms)
	}
}

// place changes transforms to where they are drawn.
func (s *System) place(entities []ecs.Entity, transforms []geom.Transform, alpha float32) {
	s.tracker.Place(entities, transforms, alpha)
	s.motion.Snap(transforms)
}
