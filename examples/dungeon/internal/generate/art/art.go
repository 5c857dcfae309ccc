// Package art is the source of every picture in the dungeon.
//
// Everything is drawn fully lit, since the engine's lights darken it. A sprite's origin is the
// middle of its frame, so a figure stands on the middle, and its frame is twice its height.
package art

import px "github.com/sortie/sortie/internal/media/pixel"

// Sheets returns the sprites by name.
func Sheets() map[string]px.Sheet {
	return map[string]px.Sheet{}
}
