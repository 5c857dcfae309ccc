package main

import (
	"bytes"
	"fmt"
	"strings"
)

// level is the rows of a map: # ground, / and \ slopes, = crate, ~ water, ^ thorns, T a tree, and the letters of classes.
type level []string

var meadow level = strings.Fields(`
	................................................................................................
	................................................................................................
	................................................................................................
	...........................................................o.o.o................................
	........................................................o.....T......ooo........................
	..............o........ooo................o.o.............#######...............................
	.............o.o.......===....oo........................o.#######................oo........F....
	.........ooo..........................T..........ooo......#######..b............................
	...................T.............../####\..L..............###########......T....................
	.T..P...#####...#####....b....^^../######\...b..........s.###########...######...^^..=.b......T.
	#############...#################################...#################...########################
	#############~~~#################################~~~#################~~~########################`)

// firstMeadow is the level of the template.
var firstMeadow level = strings.Fields(`
	................................................
	................................................
	................................................
	................................................
	................................................
	..............o.................o...............
	.............o.o...............o.o..........F...
	.........ooo............oo......................
	......................./##\.....................
	.T..P...#####......T../####\..........T.........
	#############...###############...##############
	#############~~~###############~~~##############`)

var classes = map[byte]string{'P': "start", 'o': "coin", 'b': "beetle", 's': "spring", 'F': "flag", '^': "thorns", 'L': "lift"}

func (l level) at(x, y int) byte {
	return l[min(max(y, 0), len(l)-1)][min(max(x, 0), len(l[0])-1)]
}

// layers returns the cells of each tile layer. A cell holds its tile's number plus one.
func (l level) layers() (scenery, solid []int) {
	width := len(l[0])
	scenery, solid = make([]int, width*len(l)), make([]int, width*len(l))
	for i := range solid {
		x, y := i%width, i/width
		switch l.at(x, y) {
		case '#':
			solid[i] = 1 + l.groundAt(x, y)
		case '/':
			solid[i] = 1 + slopeTile
		case '\\':
			solid[i] = 1 + slopeTile + 1
		case '=':
			solid[i] = 1 + plankTile
		case '~':
			scenery[i] = 1 + waterTile
		case '^':
			scenery[i] = 1 + thornTile
		case 'F':
			scenery[i] = 1 + finialTile
			for below := 1; l.at(x, y+below) != '#'; below++ {
				scenery[i+below*width] = 1 + poleTile
			}
		case 'T':
			for n := range 3 * treeCells {
				scenery[i+(n/3-3)*width+n%3-1] = 1 + treeTile + n/3*tileColumns + n%3
			}
		case '.':
			if kind := int(7 * noise(x, y)); l.at(x, y+1) == '#' && kind < 4 && scenery[i] == 0 {
				scenery[i] = 1 + plantTile + kind
			}
		}
	}
	return scenery, solid
}

func (l level) groundAt(x, y int) (tile int) {
	if slope := strings.IndexByte(`/\`, l.at(x, y-1)); slope >= 0 {
		return underSlopeTile + slope
	}
	for side, neighbor := range map[int]byte{openUp: l.at(x, y-1), openRight: l.at(x+1, y), openDown: l.at(x, y+1), openLeft: l.at(x-1, y)} {
		if strings.IndexByte(`#/\`, neighbor) < 0 {
			tile |= side
		}
	}
	if tile == 0 && noise(x, y) < 0.15 {
		return fossilTile
	}
	return tile
}

// encode writes the level as Tiled does.
func (l level) encode() []byte {
	var file, objects bytes.Buffer
	width := len(l[0])
	height := len(l)
	count := 0
	for i := range width * height {
		if class := classes[l.at(i%width, i/width)]; class != "" {
			count++
			fmt.Fprintf(&objects, "  <object id=\"%d\" type=%q x=\"%d\" y=\"%d\" width=\"16\" height=\"16\"/>\n", count, class, i%width*cell, i/width*cell)
		}
	}
	fmt.Fprintf(&file, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="16" tileheight="16" infinite="0" parallaxoriginx="160" parallaxoriginy="102" nextlayerid="7" nextobjectid="%d">
 <tileset firstgid="1" name="meadow" tilewidth="16" tileheight="16" tilecount="%d" columns="%d">
  <image source="tiles.png" width="%d" height="%d"/>
  <tile id="%d">
   <animation>
`, width, height, count+1, tileColumns*tileRows, tileColumns, tileColumns*cell, tileRows*cell, waterTile)
	for frame := range 4 {
		fmt.Fprintf(&file, "    <frame tileid=\"%d\" duration=\"180\"/>\n", waterTile+frame)
	}
	file.WriteString("   </animation>\n  </tile>\n")
	for i, points := range []string{"0,16 16,0 16,16", "0,0 16,16 0,16"} {
		fmt.Fprintf(&file, `  <tile id="%d">
   <objectgroup draworder="index">
    <object id="1" x="0" y="0">
     <polygon points=%q/>
    </object>
   </objectgroup>
  </tile>
`, slopeTile+i, points)
	}
	file.WriteString(" </tileset>\n")
	for i, name := range []string{"sky", "mountains", "forest"} {
		fmt.Fprintf(&file, ` <imagelayer id="%d" name=%q parallaxx="%g" repeatx="1">
  <image source="%[2]s.png" width="%[4]d" height="%d"/>
 </imagelayer>
`, i+1, name, []float64{0.05, 0.2, 0.5}[i], sceneryWidth, sceneryHeight)
	}
	scenery, solid := l.layers()
	for i, cells := range [][]int{scenery, solid} {
		rows := make([]string, height)
		for y := range rows {
			rows[y] = strings.ReplaceAll(strings.Trim(fmt.Sprint(cells[y*width:][:width]), "[]"), " ", ",")
		}
		fmt.Fprintf(&file, " <layer id=\"%d\" name=%q width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n",
			i+4, []string{"scenery", "ground"}[i], width, height, strings.Join(rows, ",\n"))
	}
	fmt.Fprintf(&file, " <objectgroup id=\"6\" name=\"actors\">\n%s </objectgroup>\n</map>\n", &objects)
	return file.Bytes()
}
