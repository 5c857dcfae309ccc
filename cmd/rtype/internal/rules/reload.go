package rules

import "github.com/sortie/sortie/assets"

// reloadShips replaces a flying ship whose prefab has been reloaded, unless the world is shared. An enemy is left
// as it is, because its fields mix its file with what has happened to it. The next of its kind comes from the new file.
func (g *Game) reloadShips() {
	if g.engine.Shared() {
		return
	}
	for e, row := range g.ships.All() {
		at, ship, _ := row.Get()
		player := uint(ship.Player) % MaxPlayers
		prefab, _ := assets.Get(g.manager, g.prefab(shipPrefabs[player]))
		if flying := g.shipVersions[player]; flying != nil && flying != prefab {
			g.world.Despawn(e)
			g.placeShip(int(player), at.Position)
		}
		g.shipVersions[player] = prefab
	}
}
