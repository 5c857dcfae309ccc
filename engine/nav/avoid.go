package nav

import (
	"github.com/sortie/sortie/geom"
)

const (
	// brakingGap is the gap, as a part of the distance at which two touch, at which an agent starts to brake for one ahead.
	brakingGap = 0.1
	// mostBraking is below 1, so that an agent can shoulder its way past one that stands.
	mostBraking = 0.9
	// separationPasses is how many times in a tick overlaps are undone. Each pass spreads a push one agent farther.
	separationPasses = 3
	// settlingTicks is how long an agent is held up by others that have arrived at its goal before it has arrived too.
	settlingTicks = 8
	// patienceTicks is how long an agent is held up before it squeezes through those that come the other way.
	patienceTicks = 45
)

// member is an agent as the others see it, and what they do to it.
type member struct {
	position geom.Vec
	// wish is its velocity if there were no others, and heading the same with length 1.
	wish, heading geom.Vec
	// radius is 0 for one that takes no part.
	radius float32
	agent  *Agent
	// These are copied from the agent, to have them close at hand. Settled means that it has arrived at its Goal.
	velocity           geom.Vec
	speed              float32
	squeezing, settled bool

	// sidestep is added to its wish, and braking is the part of its speed that it gives up.
	sidestep geom.Vec
	braking  float32
	// motion is how far it is to go in this tick.
	motion geom.Vec
	// meetsArrived means that it has run into one that has arrived at the same goal.
	meetsArrived bool
}

// contact is two members that may overlap at the end of the tick.
type contact struct{ a, b int32 }

// meet makes two neighbours step aside and brake, and notes whether they may touch.
func (c *crowd) meet(first, second int32) {
	a, b := &c.members[first], &c.members[second]
	if (a.squeezing || b.squeezing) && a.wish.Dot(b.wish) < 0 {
		return
	}
	apart, touching := b.position.Sub(a.position), a.radius+b.radius
	squared, relative := apart.Dot(apart), a.wish.Sub(b.wish)
	// miss is how far they would pass each other by, times their relative speed.
	miss := apart.Cross(relative)
	collide := relative.Dot(apart) > 0 && miss*miss < touching*touching*relative.Dot(relative)
	reach := geom.Mul(touching, 1+brakingGap) + a.speed + b.speed
	if squared < reach*reach {
		c.contacts = append(c.contacts, contact{first, second})
	} else if !collide {
		return
	}
	if squared == 0 {
		return
	}
	distance := geom.Sqrt(squared)
	toward, gap := apart.Scale(1/distance), distance/touching-1
	if collide {
		urgency := min(sensing-1-gap, 1)
		aside := toward.Perp().Scale(relative.Dot(toward) * urgency)
		// Each goes the way that it already leans. Head on, both keep to the same hand.
		if aside.Dot(relative) < 0 {
			aside = aside.Scale(-1)
		}
		a.sidestep = a.sidestep.Add(aside)
		b.sidestep = b.sidestep.Sub(aside)
	}
	if gap < brakingGap {
		firmness := min(1-gap/brakingGap, 1)
		a.brakeFor(b, a.heading.Dot(toward), firmness)
		b.brakeFor(a, -b.heading.Dot(toward), firmness)
	}
}

// brakeFor slows a member for another that it nearly touches. Ahead is 1 if that one is straight ahead, and 0 if it is beside it.
func (m *member) brakeFor(other *member, ahead, firmness float32) {
	if ahead <= 0 {
		return
	}
	// There is no need to go slower than the other does.
	pace := other.velocity.Dot(m.wish) / m.wish.Dot(m.wish)
	if braking := geom.Mul(firmness*ahead, 1-max(pace, 0)); braking > m.braking {
		m.braking = min(braking, mostBraking)
	}
	own, others := m.agent, other.agent
	if other.settled && own.Mode == ToGoal && others.Goal == own.Goal && len(own.Path()) == 1 {
		m.meetsArrived = true
	}
}

// steer sets a member's motion from its wish and what its neighbours have done to it.
func (m *member) steer() {
	a, speed := m.agent, m.wish.Dot(m.heading)
	// One that has braked can still edge sideways.
	sidestep := m.sidestep.Limit(speed).Scale(1 - geom.Mul(m.braking, 0.5))
	m.motion = m.wish.Scale(1 - m.braking).Add(sidestep).Limit(speed)
	if a.Acceleration > 0 {
		m.motion = a.Velocity.Add(m.motion.Sub(a.Velocity).Limit(a.Acceleration))
	}
}

// separate changes the members' motions so that they end the tick apart. The smaller of two gives more way.
func (c *crowd) separate() {
	for range separationPasses {
		for i, pair := range c.contacts {
			a, b := &c.members[pair.a], &c.members[pair.b]
			apart, touching := b.position.Sub(a.position).Add(b.motion.Sub(a.motion)), a.radius+b.radius
			squared := apart.Dot(apart)
			if squared >= touching*touching {
				continue
			}
			distance := geom.Sqrt(squared)
			if distance == 0 {
				// Two on one spot part in a direction that differs from pair to pair.
				const goldenAngle = 2.3999632
				distance = geom.Mul(touching, 0.5)
				apart = geom.Polar(distance, geom.Mul(goldenAngle, float32(i%1024)))
			}
			push := apart.Scale((touching - distance) / (distance * touching))
			a.motion = a.motion.Sub(push.Scale(b.radius))
			b.motion = b.motion.Add(push.Scale(a.radius))
		}
	}
}

// isAtGoal reports whether an agent is within its own width of its Goal, and heading straight for it.
func (m *member) isAtGoal() bool {
	a := m.agent
	return a.Mode == ToGoal && len(a.Path()) == 1 && a.Path()[0].Sub(m.position).Len() <= 2*m.radius && a.Route.Goal == a.Goal
}

// noteProgress counts how long an agent has been held up, now that it has moved.
func (m *member) noteProgress() {
	a := m.agent
	switch {
	case a.Delayed < 0:
		a.Delayed++
	case a.Status != Moving || 4*a.Velocity.Dot(m.wish) >= m.wish.Dot(m.wish):
		a.Delayed = max(a.Delayed-2, 0)
	case a.Delayed >= settlingTicks && (m.meetsArrived || m.isAtGoal()):
		a.Status = Arrived
	case a.Delayed < patienceTicks:
		a.Delayed++
	default:
		// It squeezes for as long as it takes to go twice its own width.
		a.Delayed = -1 - int32(min(4*m.radius/max(a.Speed, closeEnough), 10*patienceTicks))
	}
}
