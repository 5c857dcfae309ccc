package main

import (
	"strconv"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// The commands that the menus send.
const (
	drinkCommand = 1 + iota
	retryCommand
)

// gatherParty gives each player a hero, and brings the heroes into a room that is new.
func (g *game) gatherParty() {
	_, door, room := g.rooms.First()
	entrance := door.Position
	arriving := room.Entered == 0
	if arriving {
		room.Entered = g.Ticks()
	}
	missing := g.Players()
	for e, row := range g.heroes.All() {
		at, hero, health, view := row.Get()
		if !missing.Has(hero.Player) {
			g.World.Despawn(e)
		}
		missing = missing.Without(hero.Player)
		view.Bounds = g.level.Area()
		if arriving {
			at.Position = entrance.Add(geom.Polar(8, float32(hero.Player)))
			ecs.Get[collide.Collider](g.World, e).Swept = false // or it meets all that lies on the way
			health.Points = max(health.Points, 4)
			view.Target = e
			view.Started = false
		}
	}
	for player := range missing.All() {
		if friend, ok := g.nearestHero(entrance); ok {
			entrance = friend
		}
		e := g.level.Spawn(g.prefab("hero"+strconv.Itoa(player%maxPlayers+1)), entrance)
		g.level.Keep(e)
	}
}

// nearestHero returns where the nearest hero who is standing is, and whether there is one.
func (g *game) nearestHero(from geom.Vec) (nearest geom.Vec, found bool) {
	for _, row := range g.heroes.All() {
		at, _, health, _ := row.Get()
		if health.Points > 0 && (!found || at.Position.Sub(from).Len() < nearest.Sub(from).Len()) {
			nearest = at.Position
			found = true
		}
	}
	return nearest, found
}

func (g *game) fullHealth() int { return 10 + 4*int(g.flags.Get("charm")) }

// heal gives points to every hero, and so raises those who have fallen.
func (g *game) heal(points int) {
	for _, row := range g.heroes.All() {
		at, _, health, _ := row.Get()
		health.Points = min(health.Points+points, g.fullHealth())
		g.level.Spawn(g.prefab("healing"), at.Position)
	}
}

// retry starts the room again, with every hero whole.
func (g *game) retry() {
	_, _, room := g.rooms.First()
	g.heal(g.fullHealth())
	g.travel(room.Name)
}
