package physics

import (
	"math/bits"

	"github.com/sortie/sortie/internal/resize"
)

// An island is the dynamic bodies that hold each other, by contacts or joints. It
// sleeps as one, and has a level: how many times its substeps are doubled.
//
// Constraints are springs whose stiffness grows with the square of the substeps. At
// the usual number, a tall stack sways over and a heavy body crushes a light one.
// So an island under a heavy load takes more, as far as it is small enough to afford them.
const (
	maxLevel = 3
	// islandBudget is the most constraints of an island, doubled once for each level above 0.
	islandBudget = 1024
	// The most that a constraint should give way, as a share of its bodies' size. A column
	// of n bodies buckles when that passes 2/n², so an island that is mostly contacts, and has too few to brace it, is held to 1/n².
	looseStrain = 1.0 / 64
	tightStrain = 1.0 / 1024
	// loadHysteresis is the factor by which the load must fall before the level does, so that it does not flicker.
	loadHysteresis = 3
	// easyMassRatio is how many times heavier than its neighbour a body may be at level 0.
	easyMassRatio = 8
)

// islands is the scratch space of planIslands.
type islands struct {
	// nodes has an entry for each slot of State.bodies, of which those of awake bodies are valid.
	nodes     []islandNode
	anyAsleep bool
	// plans has an entry for each level.
	plans [maxLevel + 1]plan
	// free lists the dynamic bodies that no constraint holds, and driven the kinematic ones.
	free, driven []int32
	// touchOrder and jointOrder hold the lists of the plans.
	touchOrder, jointOrder ordering
}

// islandNode is a body in a union-find forest. A root has the totals of its island.
type islandNode struct {
	parent              int32
	bodies, constraints int32
	// joints is how many of the constraints are joints.
	joints          int32
	load, massRatio float32
	// batches has a bit for each batch that already holds a constraint of this body.
	batches     uint16
	idle, level uint8
}

// plan lists what is solved at one level. Touches are indices of narrowPhase.touches, and joints of System.activeJoints.
type plan struct{ bodies, touches, joints []int32 }

func (is *islands) root(id int32) int32 {
	for is.nodes[id].parent != id {
		is.nodes[id].parent = is.nodes[is.nodes[id].parent].parent
		id = is.nodes[id].parent
	}
	return id
}

// link notes a constraint between two bodies, at least one of which is dynamic. It returns the node that counts it.
func (is *islands) link(bodies []body, a, b int32) *islandNode {
	massA, massB := bodies[a].invMass, bodies[b].invMass
	if massB == 0 {
		is.nodes[a].constraints++
		return &is.nodes[a]
	}
	n := &is.nodes[b]
	n.constraints++
	if massA == 0 {
		return n
	}
	if massA > easyMassRatio*massB || massB > easyMassRatio*massA {
		n.massRatio = max(n.massRatio, massA/massB, massB/massA)
	}
	if rootA, rootB := is.root(a), is.root(b); rootA != rootB {
		is.nodes[max(rootA, rootB)].parent = min(rootA, rootB)
	}
	return n
}

// planIslands finds the islands, puts the still ones to sleep, and sorts the rest for the solver.
func (s *System) planIslands() {
	st, is := s.state, &s.islands
	bodies := st.bodies.items
	is.anyAsleep = false
	is.nodes = resize.AtLeast(is.nodes, len(bodies))
	for _, id := range s.awake {
		b := &bodies[id]
		is.nodes[id] = islandNode{parent: id, bodies: 1, load: b.load, idle: b.idle, level: b.level}
	}
	for i := range s.narrow.touches {
		if t := &s.narrow.touches[i]; s.isLive(t.bodyA, t.bodyB) {
			is.link(bodies, t.bodyA, t.bodyB)
		}
	}
	for _, j := range s.activeJoints {
		if s.isLive(j.a, j.b) {
			is.link(bodies, j.a, j.b).joints++
		}
	}
	for _, id := range s.awake {
		if root := is.root(id); root != id {
			is.nodes[id].parent = root
			is.nodes[root].absorb(&is.nodes[id])
		}
	}
	for _, id := range s.awake {
		if n := &is.nodes[id]; n.parent == id {
			n.chooseLevel(st.settings.Substeps)
		}
	}
	s.sortBodies()
	s.sortConstraints()
}

// isLive reports whether one of two bodies is dynamic and awake.
func (s *System) isLive(a, b int32) bool {
	bodies := s.state.bodies.items
	return bodies[b].awake && bodies[b].invMass > 0 || bodies[a].awake && bodies[a].invMass > 0
}

func (n *islandNode) absorb(other *islandNode) {
	n.bodies += other.bodies
	n.constraints += other.constraints
	n.joints += other.joints
	n.load = max(n.load, other.load)
	n.massRatio = max(n.massRatio, other.massRatio)
	n.idle = min(n.idle, other.idle)
	n.level = max(n.level, other.level)
}

func (n *islandNode) chooseLevel(substeps int) {
	allowed := float32(looseStrain)
	if contacts := n.constraints - n.joints; contacts > n.joints && n.constraints <= 2*n.bodies {
		height := float32(min(n.bodies, contacts))
		allowed = max(min(allowed, 1/(height*height)), tightStrain)
	}
	bearable, ratio := allowed*float32(substeps*substeps), float32(easyMassRatio)
	level := uint8(0)
	for level < maxLevel && n.constraints<<(level+1) <= islandBudget {
		load := n.load
		if level < n.level {
			load *= loadHysteresis
		}
		if load <= bearable && n.massRatio <= ratio {
			break
		}
		level++
		bearable *= 4
		ratio *= 3
	}
	n.level = level
}

// sortBodies puts each awake body to sleep, or in one of the lists to solve.
func (s *System) sortBodies() {
	is := &s.islands
	is.free, is.driven = is.free[:0], is.driven[:0]
	for level := range is.plans {
		is.plans[level].bodies = is.plans[level].bodies[:0]
	}
	awake := s.awake[:0]
	for _, id := range s.awake {
		b, island := &s.state.bodies.items[id], is.nodes[id].parent
		root := &is.nodes[island]
		s.scratch[id].free = root.constraints == 0
		b.level, b.load = root.level, 0
		switch {
		case root.idle >= sleepTicks:
			s.putToSleep(id, island)
			continue
		case b.kind != DynamicBody:
			is.driven = append(is.driven, id)
		case root.constraints == 0:
			is.free = append(is.free, id)
		default:
			is.plans[b.level].bodies = append(is.plans[b.level].bodies, id)
		}
		awake = append(awake, id)
	}
	s.awake = awake
}

// A batch is constraints that share no dynamic body, but for the last, which takes the rest. Solving
// them batch by batch lets the processor work on several at once, as none waits for the one before.
const batches = 12

// sortKey returns where a constraint between two bodies goes: by level, then by batch.
func (s *System) sortKey(a, b int32) uint8 {
	if !s.isLive(a, b) {
		return unsolved
	}
	bodies, nodes := s.state.bodies.items, s.islands.nodes
	if bodies[a].invMass == 0 {
		a = b
	} else if bodies[b].invMass == 0 {
		b = a
	}
	batch := bits.TrailingZeros16(^(nodes[a].batches | nodes[b].batches) | 1<<(batches-1))
	nodes[a].batches |= 1 << batch
	nodes[b].batches |= 1 << batch
	return bodies[a].level*keysPerLevel + 2*uint8(batch)
}

// Each batch has two keys, so that contacts of one point and of two are not mixed.
const (
	keysPerLevel = 2 * batches
	unsolved     = (maxLevel + 1) * keysPerLevel
)

func (s *System) sortConstraints() {
	is := &s.islands
	is.touchOrder.keys = resize.Scratch(is.touchOrder.keys, len(s.narrow.touches))
	for i := range s.narrow.touches {
		t := &s.narrow.touches[i]
		is.touchOrder.keys[i] = s.sortKey(t.bodyA, t.bodyB) + uint8(t.Count-1)
	}
	is.touchOrder.sort()

	is.jointOrder.keys = resize.Scratch(is.jointOrder.keys, len(s.activeJoints))
	if len(s.activeJoints) > 0 {
		for _, id := range s.awake {
			is.nodes[id].batches = 0
		}
	}
	for i, j := range s.activeJoints {
		is.jointOrder.keys[i] = s.sortKey(j.a, j.b)
	}
	is.jointOrder.sort()
	for level := range is.plans {
		is.plans[level].touches, is.plans[level].joints = is.touchOrder.level(level), is.jointOrder.level(level)
	}
}

// ordering is a counting sort of indices by their keys.
type ordering struct {
	keys    []uint8
	indices []int32
	// ends gives the place after the last index of each key.
	ends [unsolved + 2]int32
}

func (o *ordering) sort() {
	clear(o.ends[:])
	for _, key := range o.keys {
		o.ends[key]++
	}
	start := int32(0)
	for key, count := range o.ends {
		o.ends[key] = start
		start += count
	}
	o.indices = resize.Scratch(o.indices, len(o.keys))
	for i, key := range o.keys {
		o.indices[o.ends[key]] = int32(i)
		o.ends[key]++
	}
}

func (o *ordering) level(level int) []int32 {
	start := int32(0)
	if level > 0 {
		start = o.ends[level*keysPerLevel-1]
	}
	return o.indices[start:o.ends[(level+1)*keysPerLevel-1]]
}
