package together

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing/fstest"

	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/testrig/asefile"
)

const cellSize = 16

// plan is the level, in which # is a wall and x is one that can be broken. The other letters are in classes.
var plan = []string{
	"################",
	"#t.....t#.b.b..#",
	"#..s....#..b...#",
	"#.......x...o..#",
	"#...c...#.b..b.#",
	"#.c.....#......#",
	"#....f..#...t..#",
	"#.......#......#",
	"################",
}

var classes = map[rune]string{'t': "torch", 'b': "bat", 'o': "ogre", 'c': "crate", 'f': "flail", 's': "sage"}

// gameFiles returns testdata with the level in both editors' formats, its art and a sound.
func gameFiles() (fstest.MapFS, error) {
	crackle, soundErr := fs.ReadFile(data.Files, "coin.wav")
	files := fstest.MapFS{
		"crackle.wav":     {Data: crackle},
		"tiles.aseprite":  {Data: tileset([3]byte{120, 120, 110})},
		"things.aseprite": {Data: things(70)},
		"crypt.tmx":       {Data: tiledLevel()},
		"crypt.ldtk":      {Data: ldtkLevel()},
	}
	folder := os.DirFS("testdata")
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		contents, err := fs.ReadFile(folder, name)
		files[name] = &fstest.MapFile{Data: contents}
		return err
	})
	return files, errors.Join(soundErr, err)
}

func square(layer, x, size int, color [3]byte) asefile.Chunk {
	return asefile.Cel{Layer: layer, X: x}.Image(size, size, bytes.Repeat(append(color[:], 255), size*size)...)
}

// tileset has a floor, a wall and a cracked wall.
func tileset(floor [3]byte) []byte {
	chunks := []asefile.Chunk{
		asefile.Plain("floor"), asefile.Plain("wall"), asefile.Plain("cracked"),
		square(0, 0, cellSize, floor),
		square(1, cellSize, cellSize, [3]byte{70, 90, 160}),
		square(2, 2*cellSize, cellSize, [3]byte{160, 90, 70}),
	}
	return asefile.File{Width: 3 * cellSize, Height: cellSize, Depth: 32, Frames: []asefile.Frame{{Chunks: chunks}}}.Bytes()
}

// things is a sheet of squares, whose frames last for millis.
func things(millis int) []byte {
	file := asefile.File{Width: 12, Height: 12, Depth: 32}
	for _, color := range [][3]byte{{240, 240, 240}, {240, 240, 120}, {240, 200, 120}, {190, 130, 60}, {220, 90, 120}} {
		file.Frames = append(file.Frames, asefile.Frame{Millis: millis, Chunks: []asefile.Chunk{square(0, 0, 12, color)}})
	}
	tags := asefile.Tags(
		asefile.Tag{Name: "idle"},
		asefile.Tag{Name: "run", From: 1, To: 2},
		asefile.Tag{Name: "crate", From: 3, To: 3},
		asefile.Tag{Name: "bat", From: 4, To: 4},
	)
	first := &file.Frames[0]
	first.Chunks = append([]asefile.Chunk{asefile.Plain("all"), tags}, first.Chunks...)
	return file.Bytes()
}

// describeCells joins with a separator what describe says of each cell of the plan, unless that is empty.
func describeCells(separator string, describe func(x, y int, letter rune) string) string {
	var parts []string
	for y, row := range plan {
		for x, letter := range row {
			if part := describe(x*cellSize, y*cellSize, letter); part != "" {
				parts = append(parts, part)
			}
		}
	}
	return strings.Join(parts, separator)
}

// tileOf returns the index in the tileset of a letter's tile.
func tileOf(letter rune) int { return strings.IndexRune("#x", letter) + 1 }

func tiledLevel() []byte {
	floor := describeCells(",", func(_, _ int, _ rune) string { return "1" })
	walls := describeCells(",", func(_, _ int, letter rune) string { return [...]string{"0", "2", "3"}[tileOf(letter)] })
	objects := describeCells("\n", func(x, y int, letter rune) string {
		if classes[letter] == "" {
			return ""
		}
		return fmt.Sprintf(`<object id="%d" type=%q x="%d" y="%d" width="16" height="16"/>`, x+100*y, classes[letter], x, y)
	})
	return fmt.Appendf(nil, `<map orientation="orthogonal" width="16" height="9" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.aseprite"/></tileset>
		<layer name="Floor" width="16" height="9"><data encoding="csv">%s</data></layer>
		<layer name="Walls" width="16" height="9"><data encoding="csv">%s</data></layer>
		<objectgroup name="Things">%s</objectgroup>
	</map>`, floor, walls, objects)
}

func ldtkLevel() []byte {
	tile := func(x, y, index int) string {
		return fmt.Sprintf(`{"px": [%d, %d], "src": [%d, 0]}`, x, y, index*cellSize)
	}
	floor := describeCells(",", func(x, y int, _ rune) string { return tile(x, y, 0) })
	values := describeCells(",", func(_, _ int, letter rune) string { return fmt.Sprint(tileOf(letter)) })
	walls := describeCells(",", func(x, y int, letter rune) string {
		if tileOf(letter) == 0 {
			return ""
		}
		return tile(x, y, tileOf(letter))
	})
	entities := describeCells(",", func(x, y int, letter rune) string {
		if classes[letter] == "" {
			return ""
		}
		// LDtk starts an identifier with a capital.
		identifier := strings.ToUpper(classes[letter][:1]) + classes[letter][1:]
		return fmt.Sprintf(`{"__identifier": %q, "iid": "%d-%d", "px": [%[2]d, %[3]d], "__pivot": [0, 0], "width": 16, "height": 16}`, identifier, x, y)
	})
	const grid = `"__cWid": 16, "__cHei": 9, "__gridSize": 16`
	return fmt.Appendf(nil, `{"jsonVersion": "1.5.3", "worldLayout": "Free",
		"defs": {
			"layers": [{"identifier": "Things", "uid": 1}, {"identifier": "Floor", "uid": 3},
				{"identifier": "Walls", "uid": 2, "intGridValues": [{"value": 1, "color": "#000000"}, {"value": 2, "color": "#000000"}]}],
			"tilesets": [{"identifier": "Tiles", "uid": 7, "relPath": "tiles.aseprite", "pxWid": 48, "pxHei": 16, "__cWid": 3, "tileGridSize": 16}]
		},
		"levels": [{"identifier": "Crypt", "iid": "crypt", "pxWid": 256, "pxHei": 144, "layerInstances": [
			{"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, %[1]s, "entityInstances": [%[2]s]},
			{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 2, %[1]s, "__tilesetDefUid": 7, "intGridCsv": [%[3]s], "autoLayerTiles": [%[4]s]},
			{"__identifier": "Floor", "__type": "Tiles", "layerDefUid": 3, %[1]s, "__tilesetDefUid": 7, "gridTiles": [%[5]s]}
		]}]}`, grid, entities, values, walls, floor)
}
