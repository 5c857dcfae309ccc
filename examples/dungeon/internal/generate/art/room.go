package art

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// Cell is the side of a room's cells, in pixels.
const Cell = 16

// The terrain of a room, besides [plan.Ground] and the letters of [Furniture].
const (
	Wall    = '#'
	Cracked = '%'
	Carpet  = ','
	Webbed  = ':'
	Flooded = '~'
	Mosaic  = '*' // its top left corner is the middle of a round mosaic, 8 cells across
)

// Room is a room of the crypt, painted in layers. Its patterns repeat, so it cuts into few different tiles.
type Room struct {
	Floor, Decor, Shade, Walls *px.Canvas

	plan  *plan.Plan
	style style
}

// style is the character of a room.
type style struct {
	stone  px.Ramp
	cloth  px.Ramp       // of carpets and banners
	flags  []image.Point // the sizes of its flagstones, largest first
	litter []decal       // what lies on its floor
	// emblem hangs between torches, and fittings are strewn along the rest of the walls.
	emblem   decal
	fittings []decal
}

// A decal is a flat picture for a floor or a wall. Different seeds may give different ones.
type decal func(s style, seed int) *px.Canvas

func styles() map[string]style {
	return map[string]style{
		"hall": {
			stone: slate, cloth: red, flags: []image.Point{{3, 3}, {3, 2}, {2, 2}},
			litter: []decal{crack, crack, crack, pebbles, pebbles, pebbles, hole, moss, bones},
			emblem: banner, fittings: []decal{shield, shield, shackles, niche, ivy},
		},
		"cellar": {
			stone: greystone, cloth: blue, flags: []image.Point{{3, 2}, {2, 2}, {2, 1}},
			litter: []decal{moss, moss, moss, puddle, mushrooms, mushrooms, pebbles, hole, drain, crack},
			emblem: grating, fittings: []decal{ivy, ivy, ivy, shackles},
		},
		"ossuary": {
			stone: sandstone, cloth: blue, flags: []image.Point{{4, 2}, {3, 2}, {2, 2}},
			litter: []decal{bones, bones, bones, crack, crack, pebbles, hole, gravestone},
			emblem: banner, fittings: []decal{niche, niche, niche, shackles},
		},
		"throne": {
			stone: slate, cloth: red, flags: []image.Point{{4, 4}, {4, 3}, {3, 3}, {2, 2}},
			litter: []decal{crack, crack, web, bones, bones, pebbles},
			emblem: banner, fittings: []decal{cobweb, cocoon},
		},
		"nest": {
			stone: bluestone, cloth: spirit[:5], flags: []image.Point{{4, 3}, {3, 3}, {3, 2}, {2, 2}},
			litter: []decal{crack, crack, web, web, bones, hole, mushrooms, pebbles},
			emblem: cocoon, fittings: []decal{cobweb, cobweb, cocoon, niche},
		},
	}
}

// PaintRoom paints a plan in the style that its header names, which is "hall" if it names none.
func PaintRoom(p *plan.Plan) (*Room, error) {
	name := cmp.Or(p.Header["style"], "hall")
	s, known := styles()[name]
	if !known {
		return nil, fmt.Errorf("the style %q is not one of %q", name, slices.Sorted(maps.Keys(styles())))
	}
	layer := func() *px.Canvas { return px.NewCanvas(p.Width*Cell, p.Height*Cell) }
	r := &Room{Floor: layer(), Decor: layer(), Shade: layer(), Walls: layer(), plan: p, style: s}
	r.layFloor()
	r.layCarpets()
	r.layMosaics()
	r.strewLitter()
	r.flood()
	r.spinWebs()
	r.castShade()
	r.buildWalls()
	r.buildCrackedWalls()
	r.hangFittings()
	return r, nil
}

// terrainAt returns the terrain under a pixel.
func (r *Room) terrainAt(x, y int) byte { return r.plan.At(x/Cell, y/Cell) }

// region returns how deep each pixel lies in one terrain.
func (r *Room) region(terrain byte) inset {
	return newInset(r.Floor.Width, r.Floor.Height, func(x, y int) bool { return r.terrainAt(x, y) == terrain })
}
