package physics

import (
	"math"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// unturned is the axis of what is not rotated.
var unturned = geom.V(1, 0)

// unrotate undoes [geom.Vec.RotateBy].
func unrotate(v, axis geom.Vec) geom.Vec { return v.RotateBy(geom.V(axis.X, -axis.Y)) }

// minThickness is the thickness that a line or a point is taken to have, in pixels.
const minThickness = 0.25

// massData is what follows from a body's fixtures.
type massData struct {
	mass float32
	// invMass and invInertia are 0 for what cannot be moved or turned.
	invMass, invInertia float32
	// localCenter is what the body turns about, from the entity's position and before its
	// rotation: the centre of mass of a dynamic body, and the position of any other.
	localCenter geom.Vec
	// reach is how far the surface moves for each radian of a turn, and radius how far out it is.
	reach, radius float32
	// thickness is the inner radius of the thinnest piece.
	thickness float32
}

// measure works out a body's mass, or says what is wrong with its fixtures.
func measure(b *Body, list fixtures) (m massData, err error) {
	if list.len() > MaxFixtures {
		return m, errFixtures
	}
	for i := list.first(); i < list.len(); i++ {
		if err := list.at(i).check(); err != nil {
			return m, err
		}
	}
	moments := m.measureAboutCenter(list)
	m.mass = moments.Area
	switch {
	case b.Kind != DynamicBody:
		return m, nil
	case !(m.mass >= minMass):
		return m, errNoMass
	case m.mass > maxMass:
		return m, errHeavy
	}
	m.invMass = 1 / m.mass
	m.localCenter = moments.First.Scale(m.invMass)
	if m.localCenter != (geom.Vec{}) {
		// Measuring again loses no digits when the centre is far from the position.
		moments = m.measureAboutCenter(list)
	}
	if !b.FixedRotation && moments.Second >= minMass*minMass {
		m.invInertia = 1 / moments.Second
	}
	return m, nil
}

// measureAboutCenter sets the extents, and returns the moments about localCenter.
func (m *massData) measureAboutCenter(list fixtures) collide.Moments {
	var total collide.Moments
	var c collide.Convex
	m.reach, m.radius, m.thickness = 0, 0, math.MaxFloat32
	for i := list.first(); i < list.len(); i++ {
		f := list.at(i)
		for piece := range f.Shape.Pieces() {
			c.Set(&f.Shape, piece, f.Offset.Sub(m.localCenter), unturned)
			reach := c.Reach(geom.Vec{})
			m.reach = max(m.reach, reach)
			m.radius = max(m.radius, reach+f.Shape.Radius)
			if !f.Sensor {
				total.Add(c.Moments(), f.Density)
				m.thickness = min(m.thickness, c.InnerRadius())
			}
		}
	}
	m.thickness = max(min(m.thickness, m.radius), minThickness)
	return total
}
