package aseprite

import (
	"fmt"
	"image"
)

// tileset holds tiles of one size, one below another, in the file's own kind of pixel.
type tileset struct {
	name     string
	tileSize image.Point
	count    uint32
	// pixels is nil if the tiles are in another file.
	pixels []byte
	// zeroIsEmpty says that tile 0 is never drawn.
	zeroIsEmpty bool
}

// tileFormat says what the bits in the cells of a tilemap mean.
type tileFormat struct {
	// size is the bytes in a cell.
	size                           int
	id, flipX, flipY, flipDiagonal uint32
}

// readTileFormat returns nil if the size of a cell is not one that exists.
func readTileFormat(r *reader) *tileFormat {
	bits := r.uint16()
	format := &tileFormat{size: bits / 8, id: r.uint32(), flipX: r.uint32(), flipY: r.uint32(), flipDiagonal: r.uint32()}
	r.skip(10)
	if bits != 8 && bits != 16 && bits != 32 {
		return nil
	}
	return format
}

func (p *parser) readTileset(r *reader) error {
	const linksToFile, hasTiles, zeroIsEmpty = 1, 2, 4
	id := r.uint32()
	flags := r.uint32()
	set := &tileset{count: r.uint32(), tileSize: image.Pt(r.uint16(), r.uint16()), zeroIsEmpty: flags&zeroIsEmpty != 0}
	r.skip(16)
	set.name = r.string()
	if min(set.tileSize.X, set.tileSize.Y) < 1 || max(set.tileSize.X, set.tileSize.Y) > MaxSide {
		return fmt.Errorf("the tiles of %q are %dx%d; each side must be 1 to %d", set.name, set.tileSize.X, set.tileSize.Y, MaxSide)
	}
	p.tilesets[id] = set
	if flags&linksToFile != 0 {
		r.skip(8)
	}
	if flags&hasTiles == 0 {
		return nil
	}
	compressed := r.take(int64(r.uint32()))
	pixels := int64(set.count) * int64(set.tileSize.X*set.tileSize.Y)
	if err := checkClaim(pixels, p.pixelSize, compressed); err != nil {
		return err
	}
	set.pixels = make([]byte, int(pixels)*p.pixelSize)
	return decompress(set.pixels, compressed)
}

// tilesetOf returns the tiles that a layer draws with.
func (f *File) tilesetOf(layer *Layer) (*tileset, error) {
	set := f.tilesets[layer.tileset]
	if set == nil {
		return nil, fmt.Errorf("there is no tileset %d", layer.tileset)
	}
	if set.pixels == nil {
		return nil, fmt.Errorf("the tileset %q is in another file; save it inside this one", set.name)
	}
	return set, nil
}

// tileRow fills dst with the pixels of a row of a tilemap, from a point that is measured from the map's corner.
func (p *painter) tileRow(dst []byte, content *celContent, cells []byte, set *tileset, from image.Point, layer *Layer) {
	format := content.tiles
	size := set.tileSize
	clear(dst)
	for i := range len(dst) / 4 {
		at := from.Add(image.Pt(i, 0))
		cell := reader{data: cells[(at.Y/size.Y*content.size.X+at.X/size.X)*format.size:]}
		bits := cell.unsigned(int64(format.size))
		id := bits & format.id
		x, y := at.X%size.X, at.Y%size.Y
		if bits&format.flipX != 0 {
			x = size.X - 1 - x
		}
		if bits&format.flipY != 0 {
			y = size.Y - 1 - y
		}
		if bits&format.flipDiagonal != 0 {
			x, y = y, x
		}
		// A tile that is not square loses what the diagonal flip puts outside it.
		if id >= set.count || id == 0 && set.zeroIsEmpty || x >= size.X || y >= size.Y {
			continue
		}
		offset := ((int(id)*size.Y+y)*size.X + x) * p.pixelSize
		p.expand(dst[4*i:][:4], set.pixels[offset:], layer)
	}
}
