package collide

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/sortie/sortie/geom"
)

const (
	// scansPerTree is about how many looks at every body cost as much as building a tree of them.
	scansPerTree = 4
	// fanOut is how many bodies, or branches, a branch holds.
	fanOut = 8
)

// Cast reports the first body that probe would run into, without adding it: a
// line of sight, or what is under the mouse. Of two that it meets at once, that
// is the one that was added first. Goroutines may cast at the same time.
func (s *Space[Owner]) Cast(probe Body) (owner Owner, first Hit, found bool) {
	c, t := cast{probe: probe, bodies: s.bodies, best: -1}, &s.tree
	covered := int(t.covered.Load())
	if covered == 0 && t.scans.Add(1) == scansPerTree {
		t.build(&s.broad, s.bodies)
		covered = len(s.bodies)
	}
	if covered > 0 {
		c.prepare()
		c.descend(t, len(t.levels)-1, 0)
	}
	for i := covered; i < len(s.bodies); i++ {
		if probe.Hits&s.bodies[i].Layer != 0 {
			c.try(int32(i))
		}
	}
	if c.best < 0 {
		return owner, first, false
	}
	return s.owners[c.best], c.hit, true
}

// tree holds the bounds of bodies, and of runs of those, so that a probe skips what is far from it.
// It only saves time: the answer is the same without it.
type tree struct {
	// covered is how many of the bodies it holds, and scans the casts that were made without it.
	covered, scans atomic.Int32
	// levels[0] has a branch for each of bodies, and each further level one for every fanOut of the one below.
	levels [][]branch
	bodies []int32
}

type branch struct {
	bounds geom.Rect
	layers Layers
}

func (t *tree) forget() {
	t.covered.Store(0)
	t.scans.Store(0)
}

// build cuts the bodies into columns, and orders each from the top, so that neighbours share branches.
func (t *tree) build(p *broadPhase, bodies []Body) {
	p.collect(bodies)
	p.sort()
	var all geom.Rect
	for rank := range p.entries {
		e := &p.entries[rank]
		p.order[rank] = uint64(uint32(ordered(e.top))^1<<31)<<32 | uint64(e.body)
		if rank == 0 {
			all = bodies[e.body].bounds()
		}
		all = all.Union(bodies[e.body].bounds())
	}
	// A column has as many branches as makes each about square. NaN fails the test.
	branches, height := float64(len(p.order)/fanOut), len(p.order)+1
	if tall := math.Sqrt(branches * float64(all.Size().Y) / float64(all.Size().X)); tall < branches {
		height = fanOut * (1 + int(tall))
	}
	for column := range slices.Chunk(p.order, height) {
		slices.Sort(column)
	}
	t.bodies, t.levels = t.bodies[:0], t.levels[:0]
	level := t.addLevel(len(p.order))
	for i, item := range p.order {
		b := &bodies[uint32(item)]
		t.bodies, level[i] = append(t.bodies, int32(item)), branch{b.bounds(), b.Layer}
	}
	for len(level) > fanOut {
		below := level
		level = t.addLevel((len(below) + fanOut - 1) / fanOut)
		for i, b := range below {
			if above := &level[i/fanOut]; i%fanOut == 0 {
				*above = b
			} else {
				above.bounds, above.layers = above.bounds.Union(b.bounds), above.layers|b.layers
			}
		}
	}
	t.covered.Store(int32(len(bodies)))
}

func (t *tree) addLevel(size int) []branch {
	n := len(t.levels)
	t.levels = slices.Grow(t.levels, 1)[:n+1]
	t.levels[n] = resized(t.levels[n], size)
	return t.levels[n]
}

// cast is the search for what one probe meets first.
type cast struct {
	probe  Body
	bodies []Body
	best   int32 // or -1
	hit    Hit
	x, y   axis
}

// axis is the probe's movement along one.
type axis struct{ from, perUnit, reach float64 }

// slack is the share of a coordinate by which bounds are widened. It is far more than a sweep's rounding.
const slack = 1.0 / (1 << 17)

func (c *cast) prepare() {
	p := &c.probe
	margin := slack * (farthestOf(p.bounds()) + 1)
	along := func(from, to, size float32) axis {
		return axis{float64(from), 1 / (float64(to) - float64(from)), float64(size/2+p.Shape.Radius) + margin}
	}
	c.x, c.y = along(p.From.X, p.To.X, p.Shape.Size.X), along(p.From.Y, p.To.Y, p.Shape.Size.Y)
}

func farthestOf(r geom.Rect) float64 {
	return float64(geom.Abs(r.Min.X) + geom.Abs(r.Min.Y) + geom.Abs(r.Max.X) + geom.Abs(r.Max.Y))
}

// times returns when the probe comes within margin of the span from lo to hi, and when it leaves.
func (a *axis) times(lo, hi float32, margin float64) (enter, leave float64) {
	enter, leave = (float64(lo)-a.reach-margin-a.from)*a.perUnit, (float64(hi)+a.reach+margin-a.from)*a.perUnit
	if a.perUnit < 0 {
		return leave, enter
	}
	return enter, leave
}

func (c *cast) descend(t *tree, level, first int) {
	branches := t.levels[level]
	for i := first; i < min(first+fanOut, len(branches)); i++ {
		switch b := &branches[i]; {
		case b.layers&c.probe.Hits == 0 || c.misses(b.bounds):
		case level == 0:
			c.try(t.bodies[i])
		default:
			c.descend(t, level-1, i*fanOut)
		}
	}
}

// misses reports whether the probe surely meets nothing within r, or only after its best hit.
func (c *cast) misses(r geom.Rect) bool {
	latest, margin := 1.0, slack*farthestOf(r)
	if c.best >= 0 {
		latest = float64(c.hit.Time)
	}
	enterX, leaveX := c.x.times(r.Min.X, r.Max.X, margin)
	enterY, leaveY := c.y.times(r.Min.Y, r.Max.Y, margin)
	return enterX > latest || enterY > latest || leaveX < 0 || leaveY < 0 || enterX > leaveY || enterY > leaveX
}

func (c *cast) try(i int32) {
	b := &c.bodies[i]
	if hit, ok := c.probe.sweep(b); ok && finite(b.bounds()) &&
		(c.best < 0 || cmp.Or(cmp.Compare(hit.Time, c.hit.Time), int(i-c.best)) < 0) {
		c.best, c.hit = i, hit
	}
}
