// Package art is the source of every picture in the game.
package art

import (
	"maps"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Sheets returns the animated sprites by name.
func Sheets() map[string]px.Sheet {
	sheets := map[string]px.Sheet{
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
	maps.Copy(sheets, yardSheets())
	maps.Copy(sheets, caveSheets())
	maps.Copy(sheets, navySheets())
	maps.Copy(sheets, machineSheets())
	return sheets
}

// Pictures returns the backgrounds, tiles and logo by name.
func Pictures() map[string]*px.Canvas {
	pictures := map[string]*px.Canvas{
		"nebula":      nebula(),
		"stars-near":  stars(2, 44, 1),
		"planet":      planet(),
		"rubble":      rubble(),
		"shipyard":    shipyard(),
		"hull":        hullTiles(),
		"derelict":    derelict(),
		"cave":        Cave().Tiles,
		"gate-ring":   slipwayGate(),
		"cave-skull":  caveSkull(),
		"cave-eggs":   caveEggs(),
		"cave-depths": caveDepths(),
		"cave-ribs":   caveRibs(),
		"cave-growth": caveGrowth(),
		"logo":        logo(),
		"ending":      ending(),
	}
	maps.Copy(pictures, navyPictures())
	maps.Copy(pictures, machinePictures())
	return pictures
}
