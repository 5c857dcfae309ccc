package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/geom"
)

const (
	// maxLinks is the longest that a [Chain] can be.
	maxLinks = 30
	// fuseTicks is the time between the blasts that run down a chain which has lost its head.
	fuseTicks = 4
)

// Chain makes its owner the head of a serpent, whose links follow in its track. If the head
// is a part of its parent, it is the tip of a tentacle, whose links lead back to Root on its parent.
type Chain struct {
	// Link is the body, but for Knot at every Every-th place and Tail at the last. Each needs a Velocity.
	Link, Knot, Tail Prefab
	Count, Every     int
	Spacing          float32
	Root             geom.Vec
	// Track is where the head has been on the screen, a Spacing apart, the latest first.
	Track [maxLinks + 1]geom.Vec
	Age   int
}

// Link is a piece of a [Chain].
type Link struct {
	Head  ecs.Entity
	Place int // from 1
	Fuse  int // ticks since the head died
}

func (c *Chain) count() int { return min(max(c.Count, 0), maxLinks) }

func (c *Chain) prefab(place int) Prefab {
	switch {
	case place == c.count() && c.Tail != 0:
		return c.Tail
	case c.Every > 0 && place%c.Every == 0 && c.Knot != 0:
		return c.Knot
	}
	return c.Link
}

// follow extends the track to the head.
func (c *Chain) follow(head geom.Vec) {
	for range c.Track {
		way := head.Sub(c.Track[0])
		if way.Len() < c.Spacing {
			return
		}
		copy(c.Track[1:], c.Track[:])
		c.Track[0] = c.Track[1].Add(way.Unit().Scale(c.Spacing))
	}
}

// sway lays the track as a rippling line from the tip of a tentacle to its root.
func (c *Chain) sway(tip, root geom.Vec) {
	across := root.Sub(tip).Unit().Perp()
	for i := range c.count() + 1 {
		t := float32(i) / float32(c.count()+1)
		ripple := geom.Polar(geom.Polar(c.Spacing, geom.Turn/2*t).Y, geom.Mul(t, 6)+geom.Mul(float32(c.Age), 1.0/16)).Y
		c.Track[i] = tip.Lerp(root, t).Add(across.Scale(ripple))
	}
}

// linkAt returns where a link is on the screen, and the way that it points.
func (c *Chain) linkAt(place int, head geom.Vec) (at, heading geom.Vec) {
	place = min(max(place, 1), maxLinks)
	ahead := head
	t := min(head.Sub(c.Track[0]).Len()/max(c.Spacing, 1), 1)
	if place > 1 {
		ahead = c.Track[place-1].Lerp(c.Track[place-2], t)
	}
	at = c.Track[place].Lerp(c.Track[place-1], t)
	return at, ahead.Sub(at)
}

// chainSystem runs after things have moved. It gives links the velocity that they had, for whoever dodges them.
func (g *Game) chainSystem() func() {
	heads := ecs.NewQuery3[geom.Transform, Chain, hierarchy.Local](g.world, ecs.Optional[hierarchy.Local]())
	maker := ecs.NewMap1[Link](g.world)
	links := ecs.NewQuery4[geom.Transform, Link, Velocity, Enemy](g.world, ecs.Optional[Enemy]())
	chains := ecs.NewMap2[geom.Transform, Chain](g.world)
	return func() {
		corner := g.Field().Min
		for e, row := range heads.All() {
			at, chain, local := row.Get()
			head := at.Position.Sub(corner)
			chain.Age++
			if chain.Age == 1 {
				for i := range chain.Track {
					chain.Track[i] = head
				}
				// The tail comes first, so that each link is drawn over the one behind it.
				for place := chain.count(); place > 0; place-- {
					if link := g.spawn(chain.prefab(place), at.Position); !link.IsZero() {
						maker.Add(link, Link{Head: e, Place: place})
					}
				}
			}
			if parent, _ := chains.Get(g.family.Target(e)); isPart(local) && parent != nil {
				chain.sway(head, parent.Position.Add(chain.Root).Sub(corner))
				continue
			}
			chain.follow(head)
			if g.chainOffScreen(chain, head) {
				g.world.Despawn(e)
			}
		}
		for e, row := range links.All() {
			at, link, velocity, enemy := row.Get()
			head, chain := chains.Get(link.Head)
			if chain == nil {
				g.explodeInTurn(e, link, at.Position, enemy)
				velocity.Vec = velocity.Scale(0.9)
				continue
			}
			place, heading := chain.linkAt(link.Place, head.Position.Sub(corner))
			// The link has been moved by its last velocity already, so what is left is the change.
			velocity.Vec = velocity.Add(place.Add(corner).Sub(at.Position))
			at.Position = place.Add(corner)
			at.Rotation = heading.Scale(-1).Angle()
		}
	}
}

// chainOffScreen reports whether a whole serpent is far from the screen.
func (g *Game) chainOffScreen(chain *Chain, head geom.Vec) bool {
	far := geom.R(0, 0, 2*ScreenWidth, FieldHeight).Grow(96)
	for _, at := range chain.Track[:chain.count()+1] {
		if far.Contains(at) {
			return false
		}
	}
	return !far.Contains(head)
}

func (g *Game) explodeInTurn(e ecs.Entity, link *Link, at geom.Vec, enemy *Enemy) {
	link.Fuse++
	if link.Fuse >= link.Place*fuseTicks || !g.Field().Grow(blastRange).Contains(at) {
		g.blowUp(e, enemy, at)
	}
}
