// Package art is the source of every picture in the dungeon.
//
// Everything is drawn fully lit, since the engine's lights darken it. A sprite's origin is the
// middle of its frame, so a figure stands on the middle, and its frame is over twice its height.
//
//   - Colours, and the letters of the drawings: palette.go.
//   - Sprites: [Sheets]. Small figures are lettered drawings, put together for each frame; larger ones are
//     shapes; furniture, trees and buildings are solids.
//   - Maps, and the terrain that a plan may use: [PaintRoom] and [Village].
//   - Menus: [Skin], [Title], [Logo], [Icon].
package art

import (
	"maps"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Sheets returns the sprites by name.
func Sheets() map[string]px.Sheet {
	sheets := map[string]px.Sheet{
		"elder":     {loop("idle", 4, 320, elder)},
		"child":     {loop("idle", 6, 130, child)},
		"slime":     slimeSheet(),
		"mite":      miteSheet(),
		"skeleton":  skeletonSheet(),
		"wisp":      wispSheet(),
		"egg":       {loop("idle", 6, 130, egg)},
		"moth":      mothSheet(),
		"slash":     {once("play", 5, 30, slash)},
		"blast":     {once("play", 9, 50, blast)},
		"puff":      {once("play", 6, 50, puff)},
		"orb":       {loop("idle", 4, 60, orb)},
		"grenade":   {loop("idle", 3, 60, grenade)},
		"spark":     still(draw(nil, ".w. www .w.")),
		"smoke":     still(smoke()),
		"crate":     still(crate()),
		"pot":       still(pot()),
		"plate":     {px.Still("up", plate(false)), px.Still("down", plate(true))},
		"gate":      opening(gate),
		"door":      opening(door),
		"chest":     opening(chest),
		"torch":     torchSheet(),
		"brazier":   brazierSheet(),
		"shrine":    shrineSheet(),
		"crystal":   {loop("idle", 4, 220, crystal)},
		"beacon":    beaconSheet(),
		"stairs":    still(stairs()),
		"cave":      still(cave()),
		"link":      still(chainLink()),
		"ball":      still(spikedBall()),
		"post":      still(post()),
		"portraits": portraitSheet(),
	}
	maps.Copy(sheets, heroSheets())
	for _, name := range []string{"coin", "heart", "flame"} {
		sheets[name] = pickup(items()[name])
	}
	return sheets
}

// opening returns the sheet of a thing that is shut, and then opens once.
func opening(picture func(open float64) *px.Canvas) px.Sheet {
	const frames = 5
	return px.Sheet{
		px.Still("idle", picture(0)),
		once("open", frames, 70, func(t float64) *px.Canvas { return picture(t + 1.0/frames) }),
	}
}
