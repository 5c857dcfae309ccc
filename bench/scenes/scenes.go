// Package scenes holds what the two drawing benchmarks share, so that both do the same work.
package scenes

import (
	"bytes"
	"embed"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strconv"
	"testing/fstest"

	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
)

//go:generate go run ../../cmd/sortie shader flash.kage

// Shaders holds flash.kage, the effect of the "shaders" scene.
//
//go:embed flash.kage*
var Shaders embed.FS

// Name is the scene to draw.
func Name() string { return flag.Arg(0) }

// Line is the text of the "text" scene.
const Line = "The quick brown fox jumps over the lazy dog"

// Sizes, in pixels, and counts.
const (
	TextSize = 16

	Targets    = 8
	TargetSide = 64
	// Sheets are too large for the atlas. Each item is a cell of one.
	Sheets    = 4
	SheetSide = 2048
	CellSide  = 32

	Layers = 100
	// Limbs is the size of a family: a root, and three chains of three.
	Limbs = 10
	// A map is MapSide tiles square, from a set of 8x8 tiles.
	MapSide  = 200
	TileSide = 16
)

// Position returns where item i is in a frame. Items are scattered, and each drifts its own way.
func Position(i, frame int) geom.Vec {
	h := uint64(i+1) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	x, y := uint32(h>>44)+uint32(frame)*uint32(h>>20&3), uint32(h>>24&0xfffff)+uint32(frame)*uint32(h>>22&3)
	return geom.V(float32(x%(workload.Width-40)+20), float32(y%(workload.Height-40)+20))
}

// Counter appends the text of item i of the "counters" scene, which changes in every frame.
func Counter(text []byte, i, frame int) []byte {
	return strconv.AppendInt(append(text, "Score "...), int64(i*7919+frame*131), 10)
}

// Cell returns the part of a sheet that item i shows.
func Cell(i int) image.Rectangle {
	const across = SheetSide / CellSide
	return image.Rect(0, 0, CellSide, CellSide).Add(image.Pt(i%across, i/across%across).Mul(CellSide))
}

// Parent returns the item that item i hangs from, and its offset from it, or false for a root.
func Parent(i int) (parent int, offset geom.Vec, ok bool) {
	limb := i % Limbs
	parent = i - 1
	if limb%3 == 1 {
		parent = i - limb
	}
	return parent, geom.V(12, float32(limb)), limb != 0
}

// Art returns a square of pixel art: runs of a few colours, with holes.
func Art(seed, side int) *image.NRGBA {
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	c := color.NRGBA{}
	for i := range side * side {
		if n := uint8(random.IntN(64)); n < 12 {
			c = color.NRGBA{n * 20, 255 - n*20, n * 90, min(n, 1) * 255}
		}
		img.SetNRGBA(i%side, i/side, c)
	}
	return img
}

// Pictures returns count PNG files of 64x64 pixels, and their names.
func Pictures(count int) (fstest.MapFS, []string) {
	files := fstest.MapFS{}
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(i, ".png")
		files[names[i]] = PNG(Art(i, 64))
	}
	return files, names
}

// PNG returns img as a file.
func PNG(img image.Image) *fstest.MapFile {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		panic(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

// Tile returns the number, from 0, of the tile in a cell of a map.
func Tile(layer, x, y int) int { return (layer*5 + x*7 + y*y) % 64 }

// Scroll returns the top left corner of the view of a map.
func Scroll(frame int) geom.Vec { return geom.V(float32(frame*3%1000), float32(frame%1000)) }
