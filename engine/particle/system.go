package particle

import (
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
)

const installCall = "particle.Install"

// System runs and draws a world's emitters, and its pools that are components.
type System struct {
	engine    *engine.Engine
	emitters  *ecs.Query2[Emitter, geom.Transform]
	pools     *ecs.Query1[Pool]
	directory directory

	// decorative holds the particles that are outside the world, as they are after the tick called present.
	decorative Clouds
	present    uint64
}

// Install adds systems called "particle" to e's Tick, AfterTick and Draw phases. Call it after
// adding the systems that move emitters. The particles are drawn among the sprites, by layer.
func Install(e *engine.Engine) *System {
	w := e.World
	s := &System{
		engine: e, present: e.Ticks(),
		emitters: ecs.NewQuery2[Emitter, geom.Transform](w, ecs.Optional[geom.Transform]()), pools: ecs.NewQuery1[Pool](w),
	}
	list := newDrawList(s)
	engine.Provide(w, installCall)
	e.Add(engine.Tick, "particle", s.tick)
	e.Add(engine.AfterTick, "particle", s.decorate)
	e.AddAt(engine.Draw, engine.WorldOrder-1, "particle order", list.joinSprites)
	e.AddAt(engine.Draw, engine.WorldOrder+1, "particle", list.drawAlone)
	return s
}

// Count returns how many particles of emitters are alive, decorative ones included.
func (s *System) Count() int {
	count := 0
	for _, clouds := range s.allClouds() {
		if clouds != nil {
			count += clouds.Count()
		}
	}
	return count
}

// allClouds returns the exact particles and the decorative ones. Either may be nil.
func (s *System) allClouds() [2]*Clouds {
	all := [...]*Clouds{ecs.Resource[Clouds](s.engine.World), &s.decorative}
	if s.present != s.engine.Ticks() {
		all[1] = nil // They belong to a time that the world has left, by a rewind or a load.
	}
	return all
}

func (s *System) tick() {
	w := s.engine.World
	for _, row := range s.pools.All() {
		row.Get().Tick()
	}
	clouds := ecs.Resource[Clouds](w)
	if clouds != nil {
		clouds.step()
		s.directory.reset(w, clouds)
	}
	for e, row := range s.emitters.All() {
		em, at := row.Get()
		if em.Despawn && em.Done() {
			w.Despawn(e)
			continue
		}
		if at != nil {
			em.tick(*at)
		} else {
			em.tick(geom.At(0, 0))
		}
		if em.Decorative {
			continue
		}
		if clouds == nil {
			clouds = ecs.SetResource(w, Clouds{})
			s.directory.reset(w, clouds)
		}
		s.directory.feed(e, em, s.engine.Ticks(), 0)
	}
}

// decorate moves the decorative particles on. When a rollback repeats a tick, the particles that were
// born in it are replaced by those of the repeat, brought up to the present. Older ones are left alone.
func (s *System) decorate() {
	tick := s.engine.Ticks()
	switch {
	case tick == s.present+1:
		s.decorative.step()
		s.present = tick
	case s.engine.Repeating() && tick <= s.present:
		s.decorative.dropYoung(int(s.present - tick))
	default:
		s.decorative.dropYoung(math.MaxInt)
		s.present = tick
	}
	s.directory.reset(s.engine.World, &s.decorative)
	for e, row := range s.emitters.All() {
		if em, _ := row.Get(); em.Decorative && em.placed {
			s.directory.feed(e, em, tick, int(s.present-tick))
		}
	}
}
