package physics

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

const installCall = "physics.Install"

// System moves a world's bodies. It keeps nothing of its own that affects a
// result: all its other fields are scratch space, or an index that it checks against the world.
// Goroutines may not share it.
type System struct {
	// Settings is the world's resource.
	Settings *Settings
	// Terrain, if it is not nil, is solid for bodies and movers. [Install] sets it to that of the world's [tilemap.Map].
	Terrain collide.Terrain
	// Warn is told once of each body or joint that is not valid, and so takes no part.
	Warn func(error)

	world *ecs.World
	state *State

	bodyQuery  *ecs.Query3[geom.Transform, Body, Compound]
	jointQuery *ecs.Query1[Joint]
	moverQuery *ecs.Query3[geom.Transform, Mover, Body]
	bodyMap    *ecs.Map2[geom.Transform, Body]
	compounds  *ecs.Map1[Compound]
	jointMap   *ecs.Map1[Joint]
	// bareJoints and bareChildJoints match the entities that are nothing but a joint.
	bareJoints, bareChildJoints *ecs.Query

	// index holds the pieces' bounds as they were when State.boundsDigest was indexed. fixedIndex
	// holds those that every fast body is swept against: sensors, and all that are not dynamic.
	index, fixedIndex collide.Index
	indexed           uint64

	// round counts calls of Tick, to tell what has been worked out in this one.
	round uint64
	// awake lists the bodies that are, and woken the islands that are to be.
	awake, woken []int32
	// removed lists the pieces, and gone the bodies, whose slots are freed once their contacts have ended.
	removed, gone []int32
	// activeJoints lists those that have a body that is awake, and endedJoints the entities that are to lose theirs.
	activeJoints []activeJoint
	endedJoints  []ecs.Entity
	// breakable lists the joints that were solved in this tick and have a breaking force or torque.
	breakable []int32
	// bodiesChanged means that a body has come, gone or been rebuilt in this tick, and jointsChanged the same of joints.
	bodiesChanged, jointsChanged bool
	// scratch has an entry for each slot of State.bodies, and placed for each of State.pieces.
	scratch []bodyScratch
	placed  []placedPiece

	narrow  narrowPhase
	islands islands
	solver  solver
	log     eventLog
	walk    walk
	fast    []int32
	ids     []int32
	pairs   [][2]int32
	found   []Found
}

// bodyScratch is what one tick notes of a body.
type bodyScratch struct {
	// wake means that the island that this body names is to wake.
	wake bool
	// deep means that it is far inside something that it must not cross.
	deep bool
	// free means that no constraint holds it.
	free bool
	// lead is how much further than usual it looks for contacts, for its speed.
	lead float32
}

// Install adds a system called "physics" to e's Tick phase. Install it after
// the systems that push bodies, and before those that read its events.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World)
	if e.Runtime != nil {
		s.Warn = e.Runtime.Assets().Warn
		s.Terrain = tilemap.Current(e.World, e.Runtime.Assets()).Terrain()
	}
	e.Add(engine.Tick, "physics", s.Tick)
	return s
}

// NewSystem returns a system for a game that calls Tick itself.
func NewSystem(w *ecs.World) *System {
	engine.Provide(w, installCall)
	s := &System{
		Warn:       func(err error) { slog.Warn(err.Error()) },
		world:      w,
		bodyQuery:  ecs.NewQuery3[geom.Transform, Body, Compound](w, ecs.Optional[Compound]()),
		jointQuery: ecs.NewQuery1[Joint](w),
		moverQuery: ecs.NewQuery3[geom.Transform, Mover, Body](w, ecs.Optional[Body]()),
		bodyMap:    ecs.NewMap2[geom.Transform, Body](w),
		compounds:  ecs.NewMap1[Compound](w),
		jointMap:   ecs.NewMap1[Joint](w),

		bareJoints:      ecs.NewQuery(w, ecs.With[Joint](), ecs.Exactly()),
		bareChildJoints: ecs.NewQuery(w, ecs.With[Joint](), ecs.With[ecs.ChildOf](), ecs.Exactly()),
	}
	s.findResources()
	ecs.SetTransient(w, installed{s})
	return s
}

// installed is the transient resource by which SystemOf finds a world's system.
type installed struct{ system *System }

// SystemOf returns the system that was last made for a world, or nil.
func SystemOf(w *ecs.World) *System {
	if found := ecs.Resource[installed](w); found != nil {
		return found.system
	}
	return nil
}

// findResources gives the world the resources that it lacks, as after loading a game that had no physics.
func (s *System) findResources() {
	s.Settings = ecs.Resource[Settings](s.world)
	if s.Settings == nil {
		s.Settings = ecs.SetResource(s.world, Settings{})
		s.Settings.SetDefaults()
	}
	s.state = ecs.Resource[State](s.world)
	if s.state == nil {
		s.state = ecs.SetResource(s.world, State{})
	}
	if s.state.version != stateVersion {
		s.state.reset()
	}
}

// Tick moves everything on by one tick.
//
//sortie:tick
func (s *System) Tick() {
	s.begin()
	s.readSettings()
	s.readBodies()
	s.markMovers()
	s.readJoints()
	s.checkTerrain()
	s.wakeIslands()

	s.findPairs()
	s.findContacts()
	s.planIslands()
	s.solve()
	s.moveBodies()

	s.breakJoints()
	s.reportContacts()
	s.shelveContacts()
	s.moveMovers()
	s.removeEndedJoints()
}

var errDamaged = errors.New("physics: the saved contacts were damaged, so they are found afresh")

func (s *System) begin() {
	s.findResources()
	if !s.refreshIndex() {
		s.Warn(errDamaged)
		s.state.reset()
		s.refreshIndex()
	}
	s.round++
	s.state.events = s.state.events[:0]
	s.awake = s.awake[:0]
	s.bodiesChanged, s.jointsChanged = false, false
	s.growScratch()
}

func (s *System) growScratch() {
	s.scratch = resize.AtLeast(s.scratch, len(s.state.bodies.items))
	s.placed = resize.AtLeast(s.placed, len(s.state.pieces.items))
}

func (s *System) warn(e ecs.Entity, what string, cause error) {
	s.Warn(fmt.Errorf("physics: the %s of entity %v takes no part: %w", what, e, cause))
}

func (s *System) readSettings() {
	st := s.state
	if *s.Settings == st.settings {
		return
	}
	if !s.Settings.valid() {
		s.Warn(errBadSettings)
		*s.Settings = st.settings
		return
	}
	st.settings = *s.Settings
	ground := &st.fixtures.items[terrain]
	ground.Friction, ground.Bounce = st.settings.TerrainFriction, st.settings.TerrainBounce
	ground.Layer = st.settings.TerrainLayer
	for id := range st.bodies.items {
		if st.bodies.items[id].kind == DynamicBody && !st.seen[id].entity.IsZero() {
			s.wake(int32(id))
		}
	}
}
