package rules

import "github.com/sortie/sortie/assets"

// refit replaces a flying ship whose prefab has been reloaded. Other entities
// do not live as long, and the next of each kind comes from the new file.
func (g *Game) refit() {
	for e, row := range g.ships.All() {
		at, ship, _ := row.Get()
		player := uint(ship.Player) % MaxPlayers
		prefab, _ := assets.Get(g.Content.manager, g.Content.ships[player])
		if fitted := g.fitted[player]; fitted != nil && fitted != prefab {
			g.world.Despawn(e)
			g.placeShip(int(player), at.Position)
		}
		g.fitted[player] = prefab
	}
}
