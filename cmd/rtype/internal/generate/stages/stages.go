// Package stages is the source of the game's stages, which it writes as Tiled maps.
package stages

import "github.com/sortie/sortie/cmd/rtype/internal/generate/art"

// rows is the height of every stage, in tiles.
const rows = 16

// Stage is a plan of a stage. Distances are in tiles of [art.TileSize] pixels.
type Stage struct {
	Title, Music string
	Length       int
	Speed        float64 // of the scroll, in pixels a tick; 0 is 1
	Still        bool    // no star dust streams past
	// Ambient is the light on the scenery, such as "#8090b0". With none, shots and blasts give no light.
	Ambient string
	// Echo is how much of its sounds the walls throw back, from 0 to 1.
	Echo float64
	// Sky is behind the terrain, the farthest first.
	Sky    []Backdrop
	Ground Ground
	Marks  []Mark
	Waves  []Wave
}

// Backdrop is a picture that passes at some multiple of the terrain's speed.
type Backdrop struct {
	Picture  string
	Parallax float64
	X, Y     float64 // in pixels
	Once     bool    // it does not repeat
}

// Ground is the tile layers of a stage, and their tile set.
type Ground struct {
	Picture       string // of the tile set, in the folder pictures
	Width, Height int    // of that picture, in pixels
	Cell          int    // the side of a tile, in pixels
	Layers        []Tiles
}

// Tiles is a tile layer. The one named "terrain" is solid, and those after it are drawn before the ships.
type Tiles struct {
	Name   string
	Cells  []int // row by row: 0 is empty, and 1 the first tile of the set
	Hidden bool
}

// Mark is a "checkpoint", a change of "speed" or a "stop", for when the left edge of the screen reaches X.
// A stop lasts until every enemy is dead.
type Mark struct {
	Name  string
	X     float64
	Speed float64
}

// Wave is a prefab, or a line of them, that appears as X nears the screen.
type Wave struct {
	Prefab     string
	X, Y       float64
	Count, Gap int  // how many, and the ticks between them
	Delay      int  // ticks before the first
	Flip       bool // upside down
	Behind     bool // it comes on from the left
	// Path is points to fly through, as x, y, x, y and so on from where it comes on.
	Path []float64
}

// All returns the stages in the order of play.
func All() []Stage { return []Stage{shipyard(), cave(), warship(), core()} }

func lone(prefab string, x, y float64) Wave { return Wave{Prefab: prefab, X: x, Y: y} }

func pixels(tiles float64) float64 { return tiles * art.TileSize }
