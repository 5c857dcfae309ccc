package main

import (
	"fmt"
	"image"
	"strings"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// cryptPlan is the level of the torches example: # wall, T a wall with a torch, c a crate, and * a crystal.
var cryptPlan = strings.Fields(`
	##############################
	####T#######T#######...#######
	#.................#......*...#
	#.................#..........#
	#...#....#....#......c.......#
	#............................#
	#.................#....#...*.#
	#......c..........#..........#
	#...#....#....#...####..######
	#.................####..##T###
	#.................#..........#
	######..#####..####..c.......#
	###T##..#####..####.....#....#
	#............................#
	#..c......*.......#......c...#
	#.................#..........#
	##############################`)

// The tiles of the crypt, in order.
const (
	floorTiles   = 4
	wallTopTile  = floorTiles
	wallFaceTile = floorTiles + 1
	cryptTiles   = floorTiles + 2
)

// relief gives the colour and the height, in pixels, of each pixel of a picture.
type relief func(x, y int) (runtime.Color, float32)

func (r relief) colors(width, height int) *image.NRGBA {
	return plot(width, height, func(x, y int) runtime.Color {
		color, _ := r(x, y)
		return color
	})
}

// normals returns the normal map, with green pointing up.
func (r relief) normals(width, height int) *image.NRGBA {
	return plot(width, height, func(x, y int) runtime.Color {
		// Each tile repeats to its left and right.
		left := x / cell * cell
		level := func(x, y int) float32 {
			_, z := r(left+(x+cell)%cell, min(max(y, 0), height-1))
			return z
		}
		slope := geom.V(level(x-1, y)-level(x+1, y), level(x, y+1)-level(x, y-1)).Scale(0.5)
		length := geom.Sqrt(slope.Dot(slope) + 1)
		channel := func(v float32) uint8 { return uint8(127.5*(v/length+1) + 0.5) }
		return runtime.Color{R: channel(slope.X), G: channel(slope.Y), B: channel(1), A: 255}
	})
}

// masonry returns a pixel of a tile of stones that are laid in staggered courses.
func masonry(x, y, width, height, seed int, stone, mortar runtime.Color) (runtime.Color, float32) {
	course := y / height
	along := (x + course%2*width/2) % cell
	u, v := along%width, y%height
	if u == 0 || v == 0 {
		return mortar, 0
	}
	// A stone that crosses into the next tile has the same shade in every variant.
	shade := 0.22 * noise(along/width+seed*(1-course%2)*7, course)
	grain := noise(x+seed*cell, y+50)
	rim := min(u, v, width-u, height-v, 2)
	return stone.Lerp(mortar, shade+0.1*grain), 0.45*float32(rim) + 0.3*grain
}

func cryptTile(x, y int) (runtime.Color, float32) {
	switch tile := x / cell; tile {
	case wallTopTile:
		return runtime.RGB(0x2e2a3c).Lerp(runtime.RGB(0x201c2c), noise(x/2, y/2)), 0
	case wallFaceTile:
		if y < 4 {
			return runtime.RGB(0x2e2a3c).Lerp(runtime.RGB(0x8a809c), float32(y/3)), 1
		}
		color, height := masonry(x%cell, y, 8, 4, 0, runtime.RGB(0x9a8880), runtime.RGB(0x40343c))
		return color, height - 0.4*float32(y)
	default:
		return masonry(x%cell, y, 16, 8, tile+1, runtime.RGB(0xa09ca8), runtime.RGB(0x5a5468))
	}
}

func crate(x, y int) (runtime.Color, float32) {
	rim := min(x, y, cell-1-x, cell-1-y)
	switch {
	case rim == 0:
		return ink('f'), 0
	case rim < 3 || x-y >= -1 && x-y <= 1:
		return ink('D').Lerp(ink('d'), 0.3*noise(x, y)), 2
	case x%3 == 0:
		return ink('e'), 0.4
	}
	return ink('d'), 0.8
}

func crypt() map[string][]byte {
	return map[string][]byte{
		"crypt.tmx":   encodeCrypt(),
		"tiles.png":   encodePNG(relief(cryptTile).colors(cryptTiles*cell, cell)),
		"tiles_n.png": encodePNG(relief(cryptTile).normals(cryptTiles*cell, cell)),
		"crate.png":   encodePNG(relief(crate).colors(cell, cell)),
		"crate_n.png": encodePNG(relief(crate).normals(cell, cell)),
		"torch.png":   encodePNG(mirrored("..o .oO .Oy oyY oyw .OY .ff ..e ..e ..f")),
		"crystal.png": encodePNG(drawing("....B.... ...BwB... ...Bwb... .B.Bbb... BwbBbb.B. BbbBbnBwb .bbBbnBbn .nbbnnbn. ..nnnnn..")),
		"wisp.png":    encodePNG(mirrored("..YY .Yww Ywww Ywww Ywww .Yww ..YY")),
	}
}

func encodeCrypt() []byte {
	width, height := len(cryptPlan[0]), len(cryptPlan)
	isWall := func(x, y int) bool { return y >= height || cryptPlan[y][x] == '#' || cryptPlan[y][x] == 'T' }
	classes := map[byte]string{'T': "torch", 'c': "crate", '*': "crystal"}
	var floor, walls []string
	var objects strings.Builder
	for i := range width * height {
		x, y := i%width, i/width
		floor = append(floor, fmt.Sprint(1+int(floorTiles*noise(x, y))))
		wall := 0
		if isWall(x, y) {
			wall = 1 + wallFaceTile
			if isWall(x, y+1) {
				wall = 1 + wallTopTile
			}
		}
		walls = append(walls, fmt.Sprint(wall))
		if class := classes[cryptPlan[y][x]]; class != "" {
			fmt.Fprintf(&objects, "  <object id=\"%d\" type=%q x=\"%d\" y=\"%d\"><point/></object>\n", i, class, x*cell+cell/2, y*cell+cell/2+1)
		}
	}
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%[1]d" height="%[2]d" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" name="crypt" tilewidth="16" tileheight="16" tilecount="%[3]d" columns="%[3]d">
  <image source="tiles.png" width="%[4]d" height="16"/>
 </tileset>
 <layer id="1" name="floor" width="%[1]d" height="%[2]d">
  <data encoding="csv">%[5]s</data>
 </layer>
 <layer id="2" name="walls" width="%[1]d" height="%[2]d">
  <data encoding="csv">%[6]s</data>
 </layer>
 <objectgroup id="3" name="things">
%[7]s </objectgroup>
</map>
`, width, height, cryptTiles, cryptTiles*cell, strings.Join(floor, ","), strings.Join(walls, ","), objects.String())
}
