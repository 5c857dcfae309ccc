package nav

import (
	"math"
	"math/bits"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

const (
	// sensing is the distance at which two agents notice each other, as a multiple of that at which they touch.
	sensing = 2
	// maxNeighbors is how many others an agent deals with in a tick, so that a heap of them costs no more than a crowd.
	maxNeighbors = 16
)

// crowd makes agents give way to each other. It sorts them into the squares of a
// grid that wraps round, anew in each tick, since all of them move in every one.
type crowd struct {
	members  []member
	contacts []contact
	// entries has the members square by square, and starts the index of each square's first.
	entries []crowdEntry
	starts  []int32
	// side is the number of squares each way, a power of two, and scale the number in a pixel.
	side  int
	scale float32
	// smallest is the least radius of any entry.
	smallest float32
}

// crowdEntry is what it takes to tell whether a member is near, kept small and in order.
type crowdEntry struct {
	position geom.Vec
	radius   float32
	member   int32
}

func (c *crowd) reset() {
	c.members = c.members[:0]
	c.contacts = c.contacts[:0]
}

func (c *crowd) add(w *walker, wish geom.Vec) {
	const far = 1e9
	a := w.agent
	c.members = append(c.members, member{
		position: *w.position, wish: wish, heading: wish.Unit(), agent: a,
		velocity: a.Velocity, speed: a.Speed, squeezing: a.Delayed < 0, settled: a.Status == Arrived && a.Mode == ToGoal,
	})
	if !a.Ghost && a.Radius > 0 && a.Radius < far && w.position.Dot(*w.position) < far*far {
		c.members[len(c.members)-1].radius = a.Radius
	}
}

// square returns the column or row for a coordinate, before it is wrapped.
func (c *crowd) square(v float32) int {
	const far = 1 << 29
	scaled := v * c.scale
	if geom.Abs(scaled) > far {
		return 0
	}
	return int(geom.Floor(scaled))
}

func (c *crowd) squareOf(p geom.Vec) int {
	return c.square(p.Y)&(c.side-1)*c.side + c.square(p.X)&(c.side-1)
}

// sort fills the entries, and reports whether there are any.
func (c *crowd) sort() bool {
	count, radii := 0, float32(0)
	c.smallest = math.MaxFloat32
	for i := range c.members {
		if radius := c.members[i].radius; radius > 0 {
			count++
			radii += radius
			c.smallest = min(c.smallest, radius)
		}
	}
	if count < 2 {
		return false
	}
	c.scale = float32(count) / max(2*sensing*radii, 1)
	c.side = 2 << (bits.Len(uint(count)) / 2)
	squares := c.side * c.side
	c.starts = resize.Scratch(c.starts, squares+2)
	clear(c.starts)
	for i := range c.members {
		if m := &c.members[i]; m.radius > 0 {
			c.starts[c.squareOf(m.position)+2]++
		}
	}
	for i := 2; i < len(c.starts); i++ {
		c.starts[i] += c.starts[i-1]
	}
	// Filling a square moves its start on to that of the next, which is why the counts went in two places up.
	c.entries = resize.Scratch(c.entries, count)
	for i := range c.members {
		if m := &c.members[i]; m.radius > 0 {
			next := &c.starts[c.squareOf(m.position)+1]
			c.entries[*next] = crowdEntry{m.position, m.radius, int32(i)}
			*next++
		}
	}
	return true
}

// meetAll lets each pair of neighbours meet once.
func (c *crowd) meetAll() {
	if c.sort() {
		for i := range c.entries {
			c.meetNeighbors(i)
		}
	}
}

// meetNeighbors finds the pairs in which an entry is the larger, or the earlier of two of one size.
func (c *crowd) meetNeighbors(i int) {
	own := c.entries[i]
	reach := geom.Mul(2*sensing, own.radius)
	left, top := c.square(own.position.X-reach), c.square(own.position.Y-reach)
	right := min(c.square(own.position.X+reach), left+c.side-1)
	bottom := min(c.square(own.position.Y+reach), top+c.side-1)
	// A large agent has room for more neighbours.
	allowed := maxNeighbors * max((right-left+1)*(bottom-top+1)/9, 1)
	// One of the smallest size has nothing to find among the earlier entries.
	earliest := 0
	if own.radius == c.smallest {
		earliest = i + 1
	}
	for y := top; y <= bottom; y++ {
		row := y & (c.side - 1) * c.side
		// The squares of a row are one run of entries, or two where the row wraps round.
		for x := left; x <= right; {
			first := x & (c.side - 1)
			count := min(right-x+1, c.side-first)
			allowed = c.meetRun(i, max(int(c.starts[row+first]), earliest), int(c.starts[row+first+count]), allowed)
			x += count
		}
	}
}

// meetRun lets entry i meet its neighbours in a run of entries, up to a number of them. It returns how many more it may meet.
func (c *crowd) meetRun(i, start, end, allowed int) int {
	own := c.entries[i]
	for j := start; j < end && allowed > 0; j++ {
		other := &c.entries[j]
		apart, noticed := other.position.Sub(own.position), sensing*(own.radius+other.radius)
		if apart.Dot(apart) < noticed*noticed && (other.radius < own.radius || other.radius == own.radius && j > i) {
			c.meet(own.member, other.member)
			allowed--
		}
	}
	return allowed
}
