// Package art is the source of every picture in the game.
package art

import px "github.com/sortie/sortie/cmd/rtype/internal/pixel"

// Sheets returns the animated sprites by name.
func Sheets() map[string]px.Sheet {
	return map[string]px.Sheet{
		"ship":    shipSheet(px.Plasma[:5], px.Fire[1:]),
		"ship-2":  shipSheet(px.Fire[1:6], px.Plasma),
		"pod":     podSheet(),
		"lasers":  laserSheet(),
		"pickups": pickupSheet(),
		"weapons": weaponSheet(),
		"blasts":  blastSheet(),
		"skimmer": enemySheet(8, 70, skimmer),
		"urchin":  enemySheet(8, 60, urchin),
		"bulwark": enemySheet(4, 70, bulwark),
		"turret":  turretSheet(),
		"hud":     hudSheet(),
		"menu":    menuSheet(),
	}
}

// Pictures returns the backgrounds, tiles and logo by name.
func Pictures() map[string]*px.Canvas {
	return map[string]*px.Canvas{
		"nebula":     nebula(),
		"stars-far":  stars(1, 260, 0),
		"stars-near": stars(2, 44, 1),
		"planet":     planet(),
		"rubble":     rubble(),
		"shipyard":   shipyard(),
		"hull":       hullTiles(),
		"logo":       logo(),
		"ending":     ending(),
	}
}
