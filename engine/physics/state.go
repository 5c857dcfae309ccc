package physics

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// State is the world resource in which the system remembers things from tick to
// tick: contacts, the forces in them and in joints, and what is asleep. It is
// exported only so that it can be registered for saved games.
//
// It is plain slices that refer to each other by index. Slot 0 of the bodies,
// fixtures and pieces stands for the terrain, so 0 also ends a list.
type State struct {
	// version is stateVersion once the state has been set up.
	version int
	// settings are the last that were valid.
	settings Settings

	bodies slots[body]
	// seen has an entry for each slot of bodies. It is apart from them, as it is all that a sleeping body costs.
	seen     []seenBody
	fixtures slots[fixture]
	pieces   slots[piece]
	// moved lists the pieces whose bounds have changed since pairs were last looked for.
	moved []movedPiece
	// boundsDigest sums up every change to the pieces' bounds, so that a system can tell whether its index is of this state.
	boundsDigest uint64

	// There is one contact for each pair of pieces that may meet and whose bounds touch.
	// It is in dormant if neither body is awake.
	contacts, dormant []contact

	joints slots[joint]
	// joined holds, in order, the pairKey of each two bodies that a joint keeps from colliding.
	joined []uint64

	events []Event
	// terrainDigest is that of the terrain that the sleeping bodies were last checked against.
	// For terrain that has none, nextToCheck is the body whose turn it is.
	terrainDigest uint64
	nextToCheck   int32
}

// stateVersion changes when the layout of State does. A state of another version is made afresh from the components.
const stateVersion = 1

// slots is a list whose items keep their index, which is used again once they are removed.
type slots[T any] struct {
	items []T
	free  []int32
}

// add returns the index of a zero item.
func (s *slots[T]) add() int32 {
	if n := len(s.free); n > 0 {
		id := s.free[n-1]
		s.free = s.free[:n-1]
		return id
	}
	var zero T
	s.items = append(s.items, zero)
	return int32(len(s.items) - 1)
}

func (s *slots[T]) remove(id int32) {
	clear(s.items[id : id+1])
	s.free = append(s.free, id)
}

// used returns how many items there are, apart from slot 0.
func (s *slots[T]) used() int { return len(s.items) - len(s.free) - 1 }

func (s *slots[T]) has(id int32) bool { return id >= 0 && int(id) < len(s.items) }

// terrain is the index of the body, the fixture and the piece that stand for the terrain.
const terrain = 0

// body is what the solver keeps of a [Body].
type body struct {
	// center is in the world, and axis is the cosine and sine of angle.
	center, axis geom.Vec
	angle        float32
	velocity     geom.Vec
	spin         float32
	massData
	kind  Kind
	awake bool
	// flawed means that the component is not valid. The body then has no pieces.
	flawed bool
	// walks means that it is a [Mover]'s.
	walks bool
	// idle counts the ticks for which it has been still.
	idle uint8
	// level is how many times its substeps were doubled in the last tick, and load the greatest strain in its constraints.
	level uint8
	load  float32
	// island is, while it sleeps, the body that names those it fell asleep with.
	island     int32
	firstPiece int32
	// ground is, while it sleeps, a digest of the terrain's edges near it.
	ground uint32
}

// seenBody is an entity's components as the system last left them. Any difference is the game's doing.
type seenBody struct {
	entity   ecs.Entity // or zero in a free slot
	position geom.Vec
	rotation float32
	compound bool
	awake    bool
	body     Body
}

type fixture struct {
	Fixture
	// number is its place among its body's.
	number uint8
}

// piece is one convex piece of a fixture.
type piece struct {
	body, fixture int32
	// index is its place among the fixture's, and next the body's next piece.
	index, next int32
	// bounds hold it with room to spare, so that they seldom change.
	bounds geom.Rect
	// moved is one more than its index in State.moved, or 0.
	moved int32
	// removed means that its slot is freed once its contacts have ended.
	removed bool
}

type movedPiece struct {
	piece int32
	// was is the bounds that it had, unless it is new.
	was   geom.Rect
	isNew bool
}

// contact is two pieces that are near each other, or a piece and an edge of the terrain.
type contact struct {
	// The pieces are a and b. bodyA is below bodyB.
	a, b, bodyA, bodyB int32
	// edge is a digest of the terrain's edge.
	edge uint32
	// push is the force at each of the points, and grip that of friction. The next tick starts from them.
	push   [2]float32
	grip   float32
	points uint8
	// touching is what events have reported.
	touching bool
	sensor   bool
	oneWay   bool
	// joined means that a joint keeps the bodies from colliding.
	joined bool
	// shared means that the two fixtures may have other contacts too.
	shared bool
}

// A saved game holds the state's long lists by columns: see objectio.Tabular.

func (body) SavedByColumns()       {}
func (seenBody) SavedByColumns()   {}
func (fixture) SavedByColumns()    {}
func (piece) SavedByColumns()      {}
func (movedPiece) SavedByColumns() {}
func (contact) SavedByColumns()    {}
func (joint) SavedByColumns()      {}

func pairKey(a, b int32) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }

// mix stirs a value into a digest.
func mix(digest, value uint64) uint64 {
	digest = (digest ^ value) * 0x9e3779b97f4a7c15
	return digest ^ digest>>29
}

// reset empties the state but for the terrain's slots.
func (s *State) reset() {
	*s = State{version: stateVersion, seen: make([]seenBody, 1)}
	s.settings.SetDefaults()
	s.bodies.add()
	s.fixtures.add()
	s.pieces.add()
	s.joints.add()
	s.bodies.items[terrain] = body{axis: unturned, kind: StaticBody, idle: sleepTicks}
	s.fixtures.items[terrain].Friction = s.settings.TerrainFriction
}

// intact reports whether every index is in range, which a damaged saved game need not leave them.
func (s *State) intact() bool {
	ok := s.settings.valid() && len(s.seen) == len(s.bodies.items) && s.nextToCheck >= 0 &&
		s.bodies.intact() && s.fixtures.intact() && s.pieces.intact() && s.joints.intact()
	listed := 0
	for i := 0; ok && i < len(s.bodies.items); i++ {
		ok = s.bodies.has(s.bodies.items[i].island) && s.bodies.items[i].level <= maxLevel
		for id := s.bodies.items[i].firstPiece; ok && id != 0; id = s.pieces.items[id].next {
			listed++
			if !s.pieces.has(id) || listed >= len(s.pieces.items) {
				return false
			}
		}
	}
	for i := 0; ok && i < len(s.pieces.items); i++ {
		p := &s.pieces.items[i]
		ok = s.bodies.has(p.body) && s.fixtures.has(p.fixture) && p.moved >= 0 && int(p.moved) <= len(s.moved) &&
			p.index >= 0 && int(p.index) < s.fixtures.items[p.fixture].Shape.Pieces()
	}
	for _, m := range s.moved {
		ok = ok && s.pieces.has(m.piece)
	}
	for _, list := range [...][]contact{s.contacts, s.dormant} {
		for i := range list {
			c := &list[i]
			ok = ok && s.pieces.has(c.a) && s.pieces.has(c.b) && s.bodies.has(c.bodyA) && s.bodies.has(c.bodyB)
		}
	}
	for i := range s.joints.items {
		ok = ok && s.bodies.has(s.joints.items[i].a) && s.bodies.has(s.joints.items[i].b)
	}
	return ok
}

func (s *slots[T]) intact() bool {
	for _, id := range s.free {
		if id == 0 || !s.has(id) {
			return false
		}
	}
	return len(s.items) > 0
}
