package nav

import (
	"errors"
	"image"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
)

const installCall = "nav.Install"

var errNoMap = errors.New("agents have nothing to walk on: spawn a tilemap.Map, or give the system of nav.Install a Grid")

// The budgets that a system starts with.
const (
	DefaultPathBudget  = 10_000
	DefaultFieldBudget = 10_000
)

// System moves a world's agents. Its fields are part of the game's rules: set them before play, and alike on every machine.
type System struct {
	// Grid is what agents walk on. It starts as that of the world's level.
	Grid *Grid
	// PathBudget is how many cells the searches for routes may look at in a tick, and FieldBudget the
	// same for beacons. A search that needs more goes on in the next tick, while agents keep to the way that they know.
	PathBudget, FieldBudget int

	engine     *engine.Engine
	searches   *Searches
	query      *ecs.Query2[Agent, geom.Transform]
	beacons    *ecs.Query2[Beacon, geom.Transform]
	transforms *ecs.Map1[geom.Transform]

	// walkers has the agents of this tick, and waiting the turns of those that want a search.
	walkers []walker
	waiting []turn
	search  search
	tracer  tracer
	// guides has one for each of the world's field searches, and floods are kept for them to use.
	guides []guide
	floods []*keptFlood
	crowd  crowd
	warned error
}

// walker is what a tick works out about one agent.
type walker struct {
	entity   ecs.Entity
	agent    *Agent
	position *geom.Vec
	layer    *layer
	// at is the position in the layer's pixels, and cell is under it. If that is not open, the agent is walledIn.
	at       geom.Vec
	cell     image.Point
	walledIn bool
	// guide is the index of its field search, if it seeks a beacon.
	guide int
}

// Install adds a system called "nav" to e's Tick phase. Agents walk on the terrain of the world's level.
func Install(e *engine.Engine) *System {
	w := e.World
	level := tilemap.Current(w, e.Runtime.Assets())
	s := &System{
		Grid: ForTerrain(level.Terrain()), PathBudget: DefaultPathBudget, FieldBudget: DefaultFieldBudget,
		engine: e, query: ecs.NewQuery2[Agent, geom.Transform](w), beacons: ecs.NewQuery2[Beacon, geom.Transform](w),
		transforms: ecs.NewMap1[geom.Transform](w),
	}
	s.findSearches()
	engine.Provide(w, installCall)
	e.Add(engine.Tick, "nav", s.tick)
	return s
}

// findSearches adds the resource if the world lacks it, as after loading a game that was saved with none.
func (s *System) findSearches() {
	s.searches = ecs.Resource[Searches](s.engine.World)
	if s.searches == nil {
		s.searches = ecs.SetResource(s.engine.World, Searches{})
	}
}

func (s *System) tick() {
	s.findSearches()
	s.gather()
	s.planRoutes()
	s.planFields()
	s.crowd.reset()
	for i := range s.walkers {
		w := &s.walkers[i]
		s.crowd.add(w, s.weave(w, s.wish(w)))
	}
	s.crowd.meetAll()
	for i := range s.crowd.members {
		s.crowd.members[i].steer()
	}
	s.crowd.separate()
	for i := range s.walkers {
		m := &s.crowd.members[i]
		s.move(&s.walkers[i], m.motion)
		m.noteProgress()
	}
}

// gather lists the agents. The pointers stay valid because the tick spawns and removes nothing.
func (s *System) gather() {
	s.walkers = s.walkers[:0]
	g := s.Grid
	if s.query.Count() > 0 {
		s.refreshGrid()
	}
	for e, row := range s.query.All() {
		agent, transform := row.Get()
		l := g.layerFor(g.sizeFor(agent.Radius))
		at := l.local(transform.Position)
		cell := g.pointAt(at)
		s.walkers = append(s.walkers, walker{
			entity: e, agent: agent, position: &transform.Position, layer: l, at: at, cell: cell, walledIn: !l.isOpen(cell),
		})
	}
}

// refreshGrid brings the grid up to date, and warns once of each thing that is wrong with its map.
func (s *System) refreshGrid() {
	err := s.Grid.Err()
	if err == nil && s.Grid.bounds.Empty() {
		err = errNoMap
	}
	if err != nil && !errors.Is(err, s.warned) {
		s.engine.Runtime.Assets().Warn(err)
		s.warned = err
	}
}

// wish returns the velocity that an agent would have if there were no others, and sets its status.
func (s *System) wish(w *walker) geom.Vec {
	switch w.agent.Mode {
	case ToGoal, ToTarget:
		return s.followRoute(w)
	case ToBeacon:
		return s.followField(w)
	}
	w.agent.Status = Idle
	return geom.Vec{}
}

// weaveTicks is the time in which an agent strays to both sides and comes back.
const weaveTicks = 240

// weave turns a wish by as much as the agent strays now. It does so only in the open,
// so that the agent still finds its way through doors and round corners.
func (s *System) weave(w *walker, wish geom.Vec) geom.Vec {
	if w.agent.Weave == 0 {
		return wish
	}
	// Neighbouring indices are put far apart in the rhythm, by a step near its golden section.
	const indexStep = 149
	phase := (s.engine.Ticks() + uint64(w.entity.Index())*indexStep) % weaveTicks
	strayed := wish.Rotate(geom.Mul(w.agent.Weave, geom.Sin(float32(phase)*(geom.Turn/weaveTicks))))
	if w.walledIn || w.layer.slide(w.cell, w.at, strayed, w.layer.margin(w.agent.Radius)) != w.at.Add(strayed) {
		return wish
	}
	return strayed
}

// move takes an agent as far along a motion as its speed and the walls allow.
func (s *System) move(w *walker, motion geom.Vec) {
	a := w.agent
	motion = motion.Limit(a.Speed)
	if !(motion.Dot(motion) > 0 && a.Speed > 0) {
		a.Velocity = geom.Vec{}
		return
	}
	if w.walledIn {
		motion = s.wayOut(w)
	} else if end := w.layer.slide(w.cell, w.at, motion, w.layer.margin(a.Radius)); end != w.at.Add(motion) {
		motion = end.Sub(w.at)
	}
	a.Velocity = motion
	if !a.Manual {
		*w.position = w.position.Add(motion)
	}
}

// wayOut returns the motion that takes an agent in a wall towards the nearest open cell.
func (s *System) wayOut(w *walker) geom.Vec {
	cell, ok := w.layer.nearestOpen(w.at, anyRegion)
	if !ok {
		return geom.Vec{}
	}
	return s.Grid.center(cell).Sub(w.at).Limit(w.agent.Speed)
}
