package physics

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	// walkTolerance is the overlap that a mover overlooks, in pixels. So it rests right on
	// surfaces, with no skin, and fits through a gap of exactly its own size.
	walkTolerance = 1.0 / 32
	// floorProbe is how far below itself a mover that is in the air finds a floor.
	floorProbe = 3 * walkTolerance
	// maxSlides is how many surfaces one move may meet.
	maxSlides = 6
)

// walk is the move of one [Mover] in a tick. Places are relative to where it starts.
type walk struct {
	system *System
	id     int32
	mover  *Mover
	// own is its solid pieces, and obstacles is all that it might reach.
	own       []limb
	obstacles []obstacle

	at, velocity geom.Vec
	up           geom.Vec
	// flatness is the cosine of the steepest floor, and feet is how far along up its lowest point is.
	flatness, feet float32
	// grounded means that it follows the floor, and is not in the air.
	grounded bool
	// floor is what it stands on, or nil.
	floor *obstacle
}

// limb is one of a mover's own pieces.
type limb struct {
	collide.Convex
	bounds geom.Rect
}

type obstacle struct {
	collide.Convex
	offset        geom.Vec
	bounds        geom.Rect
	body, fixture int32
	oneWay        bool
}

// bump is where a mover meets an obstacle.
type bump struct {
	collide.Hit
	obstacle *obstacle
}

func (w *walk) begin(s *System, id int32, m *Mover, velocity geom.Vec) {
	st := s.state
	w.system, w.id, w.mover = s, id, m
	w.at, w.velocity = geom.Vec{}, velocity
	w.up = m.Up.Unit()
	_, w.flatness = geom.Sincos(m.MaxSlope + 0.001)
	w.floor = nil
	w.own = w.own[:0]
	for p := st.bodies.items[id].firstPiece; p != 0; p = st.pieces.items[p].next {
		if st.fixtures.items[st.pieces.items[p].fixture].Sensor {
			continue
		}
		w.own = append(w.own, limb{})
		c := &w.own[len(w.own)-1]
		s.setConvex(&c.Convex, &st.pieces.items[p], st.bodies.items[id].axis)
		c.bounds = c.Bounds()
		if lowest := c.Support(w.up.Scale(-1)).Dot(w.up); len(w.own) == 1 || lowest < w.feet {
			w.feet = lowest
		}
	}
}

func (w *walk) run(gravityScale float32) {
	m, s := w.mover, w.system
	start := s.state.bodies.items[w.id].center
	wasOnFloor, floorBody := m.OnFloor && start == m.left, s.bodyOf(m.Floor)
	m.Carried = geom.Vec{}
	if wasOnFloor {
		m.Carried = m.conveyor
		if floorBody != terrain {
			m.Carried = m.Carried.Add(s.state.bodies.items[floorBody].pointOf(m.foothold).Sub(start))
		}
	}
	w.grounded = wasOnFloor && w.velocity.Dot(w.up) <= 0 && !m.Drop
	w.fall(gravityScale)
	motion := w.velocity
	if w.grounded {
		motion = w.alongFloor(motion, m.FloorNormal)
	} else if wasOnFloor && m.Drop {
		motion = motion.Sub(w.up.Scale(oneWayDepth)) // far enough in that it does not land again
	}
	m.OnFloor, m.OnWall, m.OnCeiling = false, false, false
	m.Floor, m.Wall, m.Ceiling = ecs.Entity{}, ecs.Entity{}, ecs.Entity{}
	m.FloorNormal, m.WallNormal = geom.Vec{}, geom.Vec{}

	w.gather(motion)
	w.ride(m.Carried, floorBody)
	w.getOut()
	from := w.at
	w.slide(motion)
	if w.up != (geom.Vec{}) && (w.grounded || w.velocity.Dot(w.up) <= 0) {
		w.findFloor(w.at.Sub(from))
	}
}

func (w *walk) fall(gravityScale float32) {
	if w.up == (geom.Vec{}) {
		return
	}
	before := -w.velocity.Dot(w.up)
	w.velocity = w.velocity.Add(w.system.state.settings.Gravity.Scale(gravityScale))
	if excess := -w.velocity.Dot(w.up) - max(w.mover.MaxFall, before); w.mover.MaxFall > 0 && excess > 0 {
		w.velocity = w.velocity.Add(w.up.Scale(excess))
	}
}

// level returns v without its part along up.
func (w *walk) level(v geom.Vec) geom.Vec { return v.Sub(w.up.Scale(v.Dot(w.up))) }

// alongFloor returns the move along a floor that goes as far sideways as motion does.
func (w *walk) alongFloor(motion, normal geom.Vec) geom.Vec {
	motion = w.level(motion)
	if rise := normal.Dot(w.up); rise >= w.flatness {
		return motion.Sub(w.up.Scale(motion.Dot(normal) / rise))
	}
	return glide(motion, normal)
}

// glide returns v without its part that leads into a surface.
func glide(v, normal geom.Vec) geom.Vec { return v.Sub(normal.Scale(min(v.Dot(normal), 0))) }

// gather lists the obstacles that a move might reach.
func (w *walk) gather(motion geom.Vec) {
	s, st, m := w.system, w.system.state, w.mover
	b := &st.bodies.items[w.id]
	w.obstacles = w.obstacles[:0]
	if len(w.own) == 0 {
		return
	}
	area := w.own[0].bounds
	for i := range w.own {
		area = area.Union(w.own[i].bounds)
	}
	// A slope or a wall may turn the move any way, and getting out of something takes room too.
	reach := motion.Len()
	if w.up != (geom.Vec{}) {
		reach /= w.flatness
	}
	area = stretched(area, m.Carried).Grow(reach + max(m.Step, m.Snap) + b.thickness).Move(b.center)
	own := &st.fixtures.items[st.pieces.items[b.firstPiece].fixture]
	s.ids = s.index.AppendNear(s.ids[:0], area, geom.Vec{}, ^own.Ignores)
	for _, id := range s.ids {
		p := &st.pieces.items[id]
		f, other := &st.fixtures.items[p.fixture], &st.bodies.items[p.body]
		if p.body == w.id || f.Sensor || f.OneWay && m.Drop || !own.meets(&f.Fixture) || s.areJoined(w.id, p.body) {
			continue
		}
		w.obstacles = append(w.obstacles, obstacle{offset: other.center.Sub(b.center), body: p.body, fixture: p.fixture, oneWay: f.OneWay})
		o := &w.obstacles[len(w.obstacles)-1]
		s.setConvex(&o.Convex, p, other.axis)
		o.bounds = o.Bounds().Move(o.offset)
	}
	if !w.meetsTerrain() {
		return
	}
	for e := range collide.Edges(s.Terrain, area) {
		if !e.IsFlaw() && (!e.OneWay || !m.Drop) {
			w.obstacles = append(w.obstacles, obstacle{oneWay: e.OneWay})
			o := &w.obstacles[len(w.obstacles)-1]
			o.SetEdge(&e, b.center)
			o.bounds = o.Bounds()
		}
	}
}

func (w *walk) meetsTerrain() bool {
	st := w.system.state
	own := &st.fixtures.items[st.pieces.items[st.bodies.items[w.id].firstPiece].fixture]
	return w.system.Terrain != nil && len(w.own) > 0 && own.meets(&st.fixtures.items[terrain].Fixture)
}

// cast returns the first obstacle on a move from a place, leaving out those of one body other than the terrain.
func (w *walk) cast(from, motion geom.Vec, except int32) (first bump, found bool) {
	for i := range w.own {
		area := stretched(w.own[i].bounds.Move(from), motion)
		for k := range w.obstacles {
			o := &w.obstacles[k]
			if !area.Touches(o.bounds) || o.body == except && except != terrain {
				continue
			}
			hit, ok := w.own[i].Sweep(motion, &o.Convex, o.offset.Sub(from), walkTolerance)
			if ok && (!o.oneWay || w.landsOn(o, hit, motion)) && (!found || precedes(hit, first.Hit, motion)) {
				first, found = bump{hit, o}, true
			}
		}
	}
	return first, found
}

// precedes reports whether a hit counts before another. Of two at all but the same place, as in a corner, that is the more head-on.
func precedes(hit, other collide.Hit, motion geom.Vec) bool {
	if hit.Depth+other.Depth == 0 && geom.Abs(hit.Time-other.Time)*motion.Len() < walkTolerance {
		return hit.Normal.Dot(motion) < other.Normal.Dot(motion)
	}
	return hit.Before(other)
}

// landsOn reports whether a one-way obstacle stops a hit. One that rises may have come up into the mover's feet.
func (w *walk) landsOn(o *obstacle, hit collide.Hit, motion geom.Vec) bool {
	platform := w.system.state.bodies.items[o.body].velocity
	hit.Depth -= max(platform.Dot(hit.Normal), 0)
	return hit.StopsOneWay(motion) && (hit.Depth <= 0 || w.grounded || w.velocity.Sub(platform).Dot(hit.Normal) <= 0)
}

// advance goes up to a bump, and out of the obstacle if it began inside. It returns the rest of the motion.
func (w *walk) advance(b bump, motion geom.Vec) geom.Vec {
	w.at = w.at.Add(motion.Scale(b.Time)).Add(b.Normal.Scale(b.Depth))
	return motion.Scale(1 - b.Time)
}

// ride goes along with a floor that has moved, as far as all else allows.
func (w *walk) ride(motion geom.Vec, floor int32) {
	for i := 0; i < maxSlides && motion != (geom.Vec{}); i++ {
		b, found := w.cast(w.at, motion, floor)
		if !found {
			w.at = w.at.Add(motion)
			return
		}
		motion = glide(w.advance(b, motion), b.Normal)
	}
}

// getOut leaves whatever has moved into the mover. That never takes it into anything else: if it is crushed, it stays.
func (w *walk) getOut() {
	s := w.system
	if w.meetsTerrain() {
		if hit, buried := w.own[0].Unbury(s.Terrain, s.state.bodies.items[w.id].center.Add(w.at)); buried {
			w.at = w.at.Add(hit.Normal.Scale(hit.Depth))
		}
	}
	for range maxSlides {
		b, found := w.cast(w.at, geom.Vec{}, terrain)
		if !found {
			return
		}
		out := b.Normal.Scale(b.Depth)
		if block, blocked := w.cast(w.at, out, b.obstacle.body); blocked && block.Depth == 0 {
			w.at = w.at.Add(out.Scale(block.Time))
			w.note(b)
			w.note(block)
			// What crushes it is no obstacle for the rest of this tick, so that it can walk out.
			b.obstacle.bounds = geom.Rect{Min: geom.V(maxCoordinate, maxCoordinate), Max: geom.V(-maxCoordinate, -maxCoordinate)}
			continue
		}
		w.at = w.at.Add(out)
	}
}

// isFloor reports whether the mover can stand where it bumps. A rounded
// one stands on the corner of a floor, as long as that is no higher than a step.
func (w *walk) isFloor(b bump) bool {
	rise := b.Normal.Dot(w.up)
	if rise >= w.flatness || rise < 0.05 {
		return rise >= w.flatness
	}
	height := w.own[0].Support(b.Normal.Scale(-1)).Dot(w.up) - w.feet
	return height > 0 && height <= w.mover.Step && b.obstacle.SideNear(b.Normal, w.up).Dot(w.up) >= w.flatness
}

// note sets the flags for a bump.
func (w *walk) note(b bump) {
	m, entity := w.mover, w.system.state.seen[b.obstacle.body].entity
	switch {
	case w.isFloor(b):
		m.OnFloor = true
		m.Floor, m.FloorNormal = entity, b.Normal
		w.floor = b.obstacle
	case b.Normal.Dot(w.up) <= -w.flatness:
		m.OnCeiling = true
		m.Ceiling = entity
	default:
		m.OnWall = true
		m.Wall, m.WallNormal = entity, b.Normal
	}
}

func (w *walk) slide(motion geom.Vec) {
	var previous geom.Vec
	for i := 0; i < maxSlides && motion != (geom.Vec{}); i++ {
		b, found := w.cast(w.at, motion, terrain)
		if !found {
			w.at = w.at.Add(motion)
			return
		}
		motion = w.advance(b, motion)
		switch {
		case w.isFloor(b) && (w.grounded || w.velocity.Dot(w.up) <= 0):
			w.land(b)
			motion = w.alongFloor(motion, b.Normal)
			continue
		case w.isFloor(b):
			motion = glide(motion, b.Normal) // It jumps up a slope, and keeps its speed.
			continue
		case w.grounded && w.climb(motion):
			return
		}
		w.note(b)
		normal := b.Normal
		if w.grounded || normal.Dot(w.up) > 0 {
			// Walking into a slope that is too steep neither climbs it nor slows a fall.
			normal = w.level(normal).Unit()
		}
		w.velocity = glide(w.velocity, normal).Add(w.push(b.obstacle, normal))
		motion = glide(glide(motion, normal), b.Normal)
		if w.grounded {
			return
		}
		if motion.Dot(previous) < -walkTolerance {
			w.wedge(b, previous)
			return
		}
		previous = b.Normal
	}
}

// wedge stops the mover between two surfaces. If they hold it up together, they are a floor.
func (w *walk) wedge(b bump, other geom.Vec) {
	w.velocity = geom.Vec{}
	b.Normal = b.Normal.Add(other).Unit()
	if b.Normal.Dot(w.up) >= w.flatness {
		w.note(b)
	}
}

func (w *walk) land(b bump) {
	w.note(b)
	w.grounded = true
	w.velocity = w.level(w.velocity)
}

// climb tries to make a move over a step, and reports whether it did.
func (w *walk) climb(motion geom.Vec) bool {
	forward, rise := w.level(motion), w.up.Scale(w.mover.Step)
	if b, found := w.cast(w.at, rise, terrain); found {
		rise = rise.Scale(b.Time)
	}
	if b, found := w.cast(w.at.Add(rise), forward, terrain); found {
		forward = forward.Scale(b.Time)
	}
	if forward.Len() <= walkTolerance {
		return false
	}
	top, down := w.at.Add(rise).Add(forward), rise.Scale(-1)
	b, found := w.cast(top, down, terrain)
	if !found {
		w.at = top.Add(down)
		return true
	}
	end := top.Add(down.Scale(b.Time))
	// A rounded mover touches the step above its feet, and that counts towards the step's height.
	height := end.Sub(w.at).Add(w.own[0].Support(b.Normal.Scale(-1))).Dot(w.up) - w.feet
	if !w.isFloor(b) || b.Normal.Dot(w.up) < 0.999 && height > w.mover.Step+walkTolerance {
		return false
	}
	w.at = end
	w.land(b)
	return true
}

// findFloor puts the mover on the floor below it, if there is one within reach after a move.
func (w *walk) findFloor(walked geom.Vec) {
	reach := float32(floorProbe)
	if w.grounded {
		// Over a crest it has risen, and the steepest floor has fallen away.
		steepness := geom.Sqrt(1-geom.Mul(w.flatness, w.flatness)) / w.flatness
		reach += w.mover.Snap + max(walked.Dot(w.up), 0) + geom.Mul(w.level(walked).Len(), steepness)
	}
	down := w.up.Scale(-reach)
	if b, found := w.cast(w.at, down, terrain); found && w.isFloor(b) {
		w.advance(b, down)
		w.land(b)
	}
}

// push shoves an obstacle that is a dynamic body, and returns the velocity that the mover can keep in following it.
func (w *walk) push(o *obstacle, normal geom.Vec) geom.Vec {
	s := w.system
	other, wanted := &s.state.bodies.items[o.body], -w.velocity.Dot(normal)
	if other.kind != DynamicBody || wanted <= 0 {
		return geom.Vec{}
	}
	_, component := s.bodyMap.Get(s.state.seen[o.body].entity)
	speed := -component.Velocity.Dot(normal)
	gain := geom.Clamp(wanted-speed, 0, w.mover.Push*s.state.bodies.items[w.id].mass*other.invMass)
	component.Velocity = component.Velocity.Sub(normal.Scale(gain))
	return normal.Scale(-geom.Clamp(speed+gain, 0, wanted))
}

// end notes where the mover stands, once its body has been moved, and puts its weight there.
func (w *walk) end() {
	s, st, m := w.system, w.system.state, w.mover
	b := &st.bodies.items[w.id]
	m.Drop = false
	m.left = b.center
	m.foothold, m.conveyor = geom.Vec{}, geom.Vec{}
	if w.floor == nil {
		return
	}
	floor := &st.bodies.items[w.floor.body]
	m.foothold = floor.anchorOf(b.center)
	m.conveyor = m.FloorNormal.Perp().Scale(st.fixtures.items[w.floor.fixture].Conveyor)
	if floor.kind == DynamicBody {
		_, component := s.bodyMap.Get(m.Floor)
		weight := st.settings.Gravity.Scale(b.mass * st.seen[w.id].body.GravityScale)
		foot := w.floor.Bounds().Clamp(b.center.Add(w.up.Scale(w.feet)).Sub(floor.center))
		component.Force = component.Force.Add(weight)
		component.Torque += foot.Cross(weight)
	}
}
