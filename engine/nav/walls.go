package nav

import (
	"image"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// keepOff moves a local point the least that puts it margin away from the blocked cells round an open one.
func (l *layer) keepOff(cell image.Point, at geom.Vec, margin float32) geom.Vec {
	g := l.grid
	index := g.index(cell)
	moves := l.moves[index]
	if moves == l.allMoves {
		return at
	}
	center := g.center(cell)
	// Sides that meet at a slant push into each other, so a second pass may be needed.
	for pass, pushed := 0, true; pushed && pass < 4; pass++ {
		pushed = false
		for i := range g.sides {
			if moves>>i&1 != 0 {
				continue
			}
			if push, touches := g.directions[i].pushFromSide(at.Sub(center), margin); touches {
				at = at.Add(push)
				pushed = g.shape.Orientation != tiled.Orthogonal
			}
		}
	}
	for i := 0; i < 4 && !g.hex; i++ {
		d, beside := &g.directions[4+i], uint8(1<<i|1<<((i+1)%4))
		if moves&beside != beside || l.costs[index+d.offset] != Blocked {
			continue
		}
		corner := center.Add(d.toward.Scale(0.5))
		if away := at.Sub(corner); away.Dot(away) < margin*margin {
			at = corner.Add(away.Unit().Scale(margin))
		}
	}
	return at
}

// pushFromSide returns what takes a point, measured from the centre of a cell, to margin away from one of its sides.
func (d *direction) pushFromSide(at geom.Vec, margin float32) (push geom.Vec, touches bool) {
	gap := d.distance - at.Dot(d.normal)
	if gap >= margin {
		return geom.Vec{}, false
	}
	along := at.Sub(d.corner).Dot(d.side) / d.side.Dot(d.side)
	if along >= 0 && along <= 1 || gap <= 0 {
		return d.normal.Scale(gap - margin), true
	}
	away := at.Sub(d.corner.Add(d.side.Scale(geom.Clamp(along, 0, 1))))
	distance := away.Len()
	return away.Scale(margin/distance - 1), distance < margin
}

// roomNear returns the local point nearest to at, in an open cell, at which an agent has room.
func (l *layer) roomNear(cell image.Point, at geom.Vec, margin float32) geom.Vec {
	at = l.keepOff(cell, at, margin)
	if l.grid.pointAt(at) != cell {
		return l.grid.center(cell)
	}
	return at
}

// maxPieces is how many quarters of a cell an agent can move in a tick.
const maxPieces = 256

// slide moves an agent from a local point in an open cell, gliding along blocked cells, and returns where it ends.
func (l *layer) slide(cell image.Point, at, motion geom.Vec, margin float32) geom.Vec {
	g := l.grid
	pieces := 1
	if quarter := g.narrowest / 4; motion.Dot(motion) > quarter*quarter {
		pieces = int(min(motion.Len()/quarter, maxPieces-1)) + 1
		motion = motion.Scale(1 / float32(pieces)).Limit(quarter)
	}
	for range pieces {
		to := l.keepOff(cell, at.Add(motion), margin)
		if next := g.pointAt(to); next != cell {
			if !l.isOpen(next) {
				return at
			}
			cell = next
			to = l.keepOff(cell, to, margin)
		}
		at = to
	}
	return at
}
