package main

import (
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const cell, tileColumns, tileRows = 16, 8, 8

// Tiles 0 to 15 are ground, numbered by the sides that are open to the air.
const openUp, openRight, openDown, openLeft = 1, 2, 4, 8

const (
	waterTile  = 16 // and three more frames
	plankTile  = 20
	thornTile  = 21
	poleTile   = 22
	finialTile = 23
	plantTile  = 24 // and three more kinds
	fossilTile = 28
	treeTile   = 32 // the top left of treeCells by treeCells
	treeCells  = 4
	// Each of these rises to the right, and is followed by its mirror image.
	slopeTile      = 36
	underSlopeTile = 38
)

func tileset() *image.NRGBA {
	picture := blank(tileColumns*cell, tileRows*cell)
	put := func(id int, p *image.NRGBA) { paste(picture, p, id%tileColumns*cell, id/tileColumns*cell) }
	rooted := func(p *image.NRGBA) *image.NRGBA {
		return paste(blank(cell, cell), p, (cell-p.Rect.Dx())/2, cell-p.Rect.Dy())
	}
	for open := range 16 {
		put(open, ground(open))
	}
	for frame := range 4 {
		put(waterTile+frame, water(frame))
	}
	put(plankTile, outlined(drawing(`cccccccccccccD DDDDDDDDDDDDDd DeDDDDdddDDDed DDDDDDDDDDDDDd dddddddddddddd DDDDDDDDDDDDDd DDdddDDDDDDDDd
		DDDDDDDDDddDDd DDDDDDDDDDDDDd dddddddddddddd DDDDDDDDDDDDDd DeDDddDDDDDDed DDDDDDDDDDDDDd eeeeeeeeeeeeee`)))
	put(thornTile, rooted(mirrored("...k.... ..kwk... ..kwk..k .kwSsk.k .kwSskkw kwSSstkw kwSsstkS kSssttkS")))
	pole := plot(4, cell, func(x, _ int) runtime.Color { return ink("kwsk"[x]) })
	put(poleTile, rooted(pole))
	put(finialTile, paste(rooted(pole), outlined(drawing(".Yy. YYyy yyya .aa.")), 5, 0))
	put(plantTile, rooted(drawing("...G...... G..g...G.. g.Gg..Gg.G .ggh..gh.g .hgh..hhgh")))
	put(plantTile+1, rooted(drawing(".w......... wyw.....R.. .w.....RYR. .g......R.. .g.G..G.g.. .gg....gg.. .h......h..")))
	put(plantTile+2, rooted(drawing("...SSSs.... ..SwSSss... .SSSssst... .Sssssttss. ssstttttstt")))
	put(plantTile+3, rooted(foliage(cell, 10, blob{5, 8, 5}, blob{11, 8, 4.5}, blob{8, 5, 4.5})))
	put(fossilTile, paste(ground(0), drawing(".DDDD. DccDDd DcDDdd DDDddf .ddff."), 5, 6))
	put(treeTile, tree())
	for i := range 4 {
		put(slopeTile+i, slope(i/2*cell, i%2 == 1))
	}
	return picture
}

// ground draws earth of packed clods, with turf on top if that is open.
func ground(open int) *image.NRGBA {
	return plot(cell, cell, func(x, y int) runtime.Color {
		// How far the pixel is inside each open side.
		inside := func(side, distance int) float32 {
			if open&side == 0 {
				return cell
			}
			return float32(distance)
		}
		across := min(inside(openLeft, x), inside(openRight, cell-1-x))
		down := min(inside(openUp, y), inside(openDown, cell-1-y))
		edge := min(across, down, across+down-2)
		turf := inside(openUp, y) - float32("3455432345665433"[x]-'0')
		switch {
		case edge < 0:
			return runtime.Color{}
		case turf < 0 && edge == 0 && y > 1:
			return ink('j')
		case turf < 0 && float32(y) < 1+2*noise(x, 7):
			return ink('G')
		case turf < 0:
			return ink('g')
		case turf < 2:
			return ink("hj"[int(turf)])
		case edge == 0:
			return ink('k')
		case turf < 3:
			return ink('f')
		}
		return clod(x, y, edge < 3)
	})
}

// slope draws turf that rises to the right, or to the left, for a tile that starts some pixels below the slope's top.
func slope(below int, leftwards bool) *image.NRGBA {
	flat := ground(openUp)
	return plot(cell, cell, func(x, y int) runtime.Color {
		rise := x
		if leftwards {
			rise = cell - 1 - x
		}
		switch depth := below + y + rise - (cell - 1); {
		case depth < 0:
			return runtime.Color{}
		case depth < cell/2:
			return runtime.Color(flat.NRGBAAt(x, depth))
		}
		return clod(x, y, false)
	})
}

// clod shades the nearest of a few stones that repeat from tile to tile.
func clod(x, y int, lit bool) runtime.Color {
	nearest := geom.V(99, 99)
	second := float32(99)
	for _, center := range [...]image.Point{{3, 3}, {11, 5}, {5, 11}, {13, 13}} {
		v := geom.V(float32((x-center.X+24)%cell-8), float32((y-center.Y+24)%cell-8))
		second = min(second, max(v.Len(), nearest.Len()))
		if v.Len() < nearest.Len() {
			nearest = v
		}
	}
	shades := "fed"
	if lit {
		shades = "edD"
	}
	switch gap := second - nearest.Len(); {
	case gap < 0.9:
		return ink(shades[0]).Lerp(ink(shades[1]), 0.4)
	case gap < 3 && nearest.X+2*nearest.Y < -2:
		return ink(shades[2]).Lerp(ink(shades[1]), 0.4)
	}
	return ink(shades[1])
}

func water(frame int) *image.NRGBA {
	return plot(cell, cell, func(x, y int) runtime.Color {
		sin, _ := geom.Sincos(float32(x+4*frame) * geom.Turn / cell)
		switch depth := float32(y) - 3 - geom.Round(sin*1.2); {
		case depth < 0:
			return runtime.Color{}
		case depth < 2:
			return ink("wB"[int(depth)])
		default:
			return ink('b').Lerp(ink('n'), float32(y/3)/5).Fade(0.9)
		}
	})
}

type blob struct{ x, y, radius float32 }

// foliage draws clumps of leaves, lit from the top left. Later ones are in front.
func foliage(width, height int, blobs ...blob) *image.NRGBA {
	return plot(width, height, func(x, y int) (c runtime.Color) {
		leaf := noise((x+y/2%2)/2, y/2) - 0.5
		for _, b := range blobs {
			if v := geom.V(float32(x)-b.x, float32(y)-b.y).Scale(1 / b.radius); v.Len() < 1+leaf*0.15 {
				c = ink("Gghj"[int(geom.Clamp(1.8+0.6*v.X+1.3*v.Y+0.8*leaf, 0, 3))])
			}
		}
		return c
	})
}

func tree() *image.NRGBA {
	const side = treeCells * cell
	trunk := plot(side, side, func(x, y int) runtime.Color {
		sin, _ := geom.Sincos(float32(y) / 7)
		across := (float32(x) - 24 - sin) / (3 + 14/float32(side+2-y))
		if y < 24 || geom.Abs(across) > 1 {
			return runtime.Color{}
		}
		return ink("Ddef"[int(geom.Clamp(1.7+1.6*across+noise(x, y/4)-0.5+float32(max(46-y, 0))/3, 0, 3))])
	})
	return paste(trunk, foliage(side, side, blob{24, 30, 11}, blob{11, 30, 9}, blob{38, 30, 9}, blob{34, 19, 11}, blob{14, 19, 10}, blob{24, 12, 10}, blob{25, 25, 8}), 0, 0)
}
