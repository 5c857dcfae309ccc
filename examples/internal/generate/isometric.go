package main

import (
	"fmt"
	"image"
	"strings"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The maps of the example "levels". A digit is a tile of the upper layer, and a letter an object.
const (
	ruinPlan = `
		33333333333
		3....3....3
		3.g..4..g.3
		3....3....3
		3.5..3..e.3
		3....3....3
		3....334333
		3.5.s....g3
		3........53
		3g........3
		33333333333`
	islandPlan = `
		33333333333333
		333..5.33.5333
		33.g...4...533
		3.5..e..4.g.33
		33....s.4...53
		3.g.5...55.333
		33...4..g..533
		333.5.33..3333
		33333333333333`
)

var (
	diamond = tiled.Grid{Orientation: tiled.Isometric, Width: 32, Height: 16, Left: 16}
	hexagon = tiled.Grid{Orientation: tiled.Hexagonal, Width: 28, Height: 24, Side: 12}
)

const blockHeight = 44 // of every tile's picture

func levels() map[string][]byte {
	return map[string][]byte{
		"ruin.png":   encodePNG(strip(block(diamond, 0, "hgh"), block(diamond, 0, "jhj"), block(diamond, 12, "Sst"), block(diamond, 12, "Dde"), onTile(diamond, column()))),
		"island.png": encodePNG(strip(block(hexagon, 0, "ghh"), block(hexagon, 0, "Ggg"), block(hexagon, 0, "bnn"), block(hexagon, 9, "Dde"), onTile(hexagon, pine()))),
		"fox.png":    encodePNG(paste(blank(frameSize, 2*floor), fox(0, 0, image.Point{}, image.Point{}), 0, 0)),
		"gem.png":    encodePNG(onFeet(mirrored("..RR .Rww RRRw rrrR .mrr ..mr ...m"))),
		"gate.png":   encodePNG(onFeet(mirrored("...ppp ..pPPP .pPBBB pPBBww pPBwww pPBwww pPBBww pPBBBB pPbBBB pPbbBB pPbbbb qpnbbb qqnnnn"))),
		"ruin.tmx":   planMap(ruinPlan, diamond, `orientation="isometric"`, "ruin.png", "island.tmx"),
		"island.tmx": planMap(islandPlan, hexagon, `orientation="hexagonal" hexsidelength="12" staggeraxis="y" staggerindex="odd"`, "island.png", "ruin.tmx"),
	}
}

// block draws a cell that is raised by some pixels. The three letters colour its top, left and right.
func block(grid tiled.Grid, rise int, colors string) *image.NRGBA {
	inCell := func(x, y int) bool {
		return grid.CellAt(geom.V(float32(x)+0.5, float32(y-blockHeight+grid.Height)+0.5)) == image.Point{}
	}
	return plot(grid.Width, blockHeight, func(x, y int) runtime.Color {
		if inCell(x, y+rise) {
			if !inCell(x, y+rise+1) || noise(x, y) < 0.04 {
				return ink(colors[1])
			}
			return ink(colors[0])
		}
		for depth := range rise {
			if !inCell(x, y+depth) {
				continue
			}
			if depth%6 == 5 || x%8 == depth/6*4 {
				return ink(colors[1+2*x/grid.Width]).Lerp(ink('k'), 0.3)
			}
			return ink(colors[1+2*x/grid.Width])
		}
		return runtime.Color{}
	})
}

func column() *image.NRGBA {
	return drawing(".SSSSSSSS. SSSSSSSSSS sSSSSSSSSt .ssssstttt " + strings.Repeat(".SsSsststt ", 18) + "SSSSssssst sssssstttt .sssstttt.")
}

func pine() *image.NRGBA {
	return mirrored(`.......g ......gg ......gh .....ggh ....gghh .....jhh ....gggh ...ggghh ..gghhhh ....jjhh ...ggghh ..ggghhh
		.gghhhhh ...jjjhh ..ggghhh .ggghhhh gghhhhhh .jjjjjjj ......ed ......ed ......ee`)
}

// onTile stands a picture in the middle of a tile's cell.
func onTile(grid tiled.Grid, p *image.NRGBA) *image.NRGBA {
	p = outlined(p)
	return paste(blank(grid.Width, blockHeight), p, (grid.Width-p.Rect.Dx())/2, blockHeight-grid.Height/2+4-p.Rect.Dy())
}

// onFeet pads a picture so that its middle is where it stands.
func onFeet(p *image.NRGBA) *image.NRGBA {
	p = outlined(p)
	return paste(blank(p.Rect.Dx()+1, 2*p.Rect.Dy()), p, 0, 0)
}

func strip(tiles ...*image.NRGBA) *image.NRGBA {
	width := tiles[0].Rect.Dx()
	all := blank(len(tiles)*width, blockHeight)
	for i, tile := range tiles {
		paste(all, tile, i*width, 0)
	}
	return all
}

// planMap writes a plan as a Tiled map, whose gate leads to the map next.
func planMap(plan string, grid tiled.Grid, orientation, picture, next string) []byte {
	rows := strings.Fields(plan)
	var ground, walls []string
	var objects strings.Builder
	for y, row := range rows {
		for x, letter := range []byte(row) {
			ground = append(ground, fmt.Sprint(1+int(noise(x, y)*1.4)))
			wall := "0"
			if '1' <= letter && letter <= '9' {
				wall = string(letter)
			}
			walls = append(walls, wall)
			at := grid.Center(image.Pt(x, y))
			if grid.Orientation == tiled.Isometric {
				at = geom.V(float32(x)+0.5, float32(y)+0.5).Scale(float32(grid.Height))
			}
			start := fmt.Sprintf(`  <object id="%d" x="%v" y="%v"`, 1+y*len(row)+x, at.X, at.Y)
			switch letter {
			case 's':
				fmt.Fprintf(&objects, "%s name=\"start\"><point/></object>\n", start)
			case 'g':
				fmt.Fprintf(&objects, "%s type=\"gem\"><point/></object>\n", start)
			case 'e':
				fmt.Fprintf(&objects, "%s type=\"gate\"><properties><property name=\"to\" type=\"file\" value=%q/></properties><point/></object>\n", start, next)
			}
		}
	}
	size := fmt.Sprintf(`width="%d" height="%d"`, len(rows[0]), len(rows))
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" %s %s tilewidth="%d" tileheight="%d">
 <tileset firstgid="1" name="blocks" tilewidth="%[3]d" tileheight="%[5]d" tilecount="5" columns="5">
  <image source=%[6]q width="%[7]d" height="%[5]d"/>
  <tile id="3" type="cracked"/>
 </tileset>
 <layer id="1" name="Ground" %[2]s><data encoding="csv">%[8]s</data></layer>
 <layer id="2" name="Walls" %[2]s><data encoding="csv">%[9]s</data></layer>
 <objectgroup id="3" name="Things">
%[10]s </objectgroup>
</map>
`, orientation, size, grid.Width, grid.Height, blockHeight, picture, 5*grid.Width, strings.Join(ground, ","), strings.Join(walls, ","), &objects)
}
