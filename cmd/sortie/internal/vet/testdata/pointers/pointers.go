// Package pointers uses component pointers after changes, rightly and wrongly.
package pointers

import (
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

type health struct{ points int }

type Game struct {
	world   *ecs.World
	healths *ecs.Map1[health]
	pairs   *ecs.Map2[health, string]
	all     *ecs.Query1[health]
	hero    ecs.Entity
	kept    *health
}

func (g *Game) explode()     { g.world.Spawn(health{}) }
func (g *Game) points() *int { return &g.healths.Get(g.hero).points }

func (g *Game) AfterSpawn() {
	h := ecs.Get[health](g.world, g.hero)
	g.world.Spawn(health{})
	h.points++ // want "after the change at line"
	h.points++
}

func (g *Game) AfterAddOnOnePath(burning bool) {
	h, _ := g.pairs.Get(g.hero)
	if burning {
		ecs.Add(g.world, g.hero, "fire")
	}
	*h = health{} // want "get the pointer again"
}

func (g *Game) ThroughHelpers() int {
	points := g.points()
	g.explode()
	return *points // want "component pointer"
}

func (g *Game) NextTimeRound() {
	_, h := g.all.First()
	for range 3 {
		h.points-- // want "component pointer"
		g.explode()
	}
}

func (g *Game) NextTimeRoundAnIterator(numbers []int) {
	h := g.healths.Get(g.hero)
	for range slices.Values(numbers) {
		h.points-- // want "component pointer"
		g.explode()
	}
}

func (g *Game) LeavingAnIterator(numbers []int) {
	h := g.healths.Get(g.hero)
	for range slices.Values(numbers) {
		if h.points == 0 {
			g.explode()
			break
		}
	}
}

func (g *Game) AfterALoop() {
	h := g.healths.Get(g.hero)
	for e := range g.all.All() {
		g.world.Despawn(e)
		h.points++
	}
	h.points++ // want "component pointer"
}

func (g *Game) KeptFromALoop() {
	var last *health
	for _, row := range g.all.All() {
		last = row.Get()
	}
	last.points++
	g.explode()
	last.points++ // want "component pointer"
}

func (g *Game) IntoALoop() {
	h := g.healths.Get(g.hero)
	g.explode()
	for _, row := range g.all.All() {
		row.Get().points = h.points // want "component pointer"
	}
}

func (g *Game) Lent() { g.hurt(g.healths.Get(g.hero)) }

func (g *Game) hurt(h *health) {
	g.explode()
	h.points-- // want "component pointer"
}

func (g *Game) Install(e *engine.Engine) {
	g.kept = g.healths.Get(g.hero)
	captured := g.healths.Get(g.hero)
	score := ecs.Resource[int](g.world)
	e.Add(engine.Tick, "heal", func() {
		g.kept.points++   // want "keep the entity"
		captured.points++ // want "keep the entity"
		*score++
	})
	ecs.OnAdd(g.world, func(e ecs.Entity, _ *string) {
		h := g.healths.Get(e)
		g.explode()
		h.points++
	})
}

func (g *Game) GotAgain(burning bool) {
	h := g.healths.Get(g.hero)
	if burning {
		g.explode()
		h = g.healths.Get(g.hero)
	}
	h.points++
}

func (g *Game) ChangedLast() bool {
	h := g.healths.Get(g.hero)
	if h.points == 0 {
		g.world.Despawn(g.hero)
		return false
	}
	copied := *h
	g.world.Spawn(*h)
	return h != nil && copied.points > 0
}

func (g *Game) InsideALoop() {
	for e, row := range g.all.All() {
		h := row.Get()
		g.explode()
		h.points++
		g.onlyInLoops(e)
	}
	g.world.Defer(func() { g.onlyInLoops(g.hero) })
}

func (g *Game) onlyInLoops(e ecs.Entity) {
	h := g.healths.Get(e)
	g.explode()
	h.points--
}

func twice(do func()) {
	do()
	do()
}

func (g *Game) Callbacks() {
	h := g.healths.Get(g.hero)
	twice(func() {})
	h.points++
	twice(g.explode)
	h.points++ // want "component pointer"
}

func (g *Game) Resource() {
	score := ecs.Resource[int](g.world)
	g.explode()
	*score++
}

func (g *Game) Excused() {
	h := g.healths.Get(g.hero)
	g.explode()
	h.points++ //sortie:ignore another table grows
}
