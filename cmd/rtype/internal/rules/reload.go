package rules

import "github.com/sortie/sortie/assets"

// refit replaces a flying ship whose prefab has been reloaded. An enemy is left as it is,
// because its fields mix its file with what has happened to it. The next of its kind comes from the new file.
func (g *Game) refit() {
	for e, row := range g.ships.All() {
		at, ship, _ := row.Get()
		player := uint(ship.Player) % MaxPlayers
		prefab, _ := assets.Get(g.manager, g.prefab(shipPrefabs[player]))
		if fitted := g.fitted[player]; fitted != nil && fitted != prefab {
			g.world.Despawn(e)
			g.placeShip(int(player), at.Position)
		}
		g.fitted[player] = prefab
	}
}
