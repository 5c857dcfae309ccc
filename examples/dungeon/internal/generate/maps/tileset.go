package maps

import (
	"bytes"
	"slices"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// frameMillis is how long each picture of an animated tile shows.
const frameMillis = 260

// tileset collects the different tiles that maps use.
type tileset struct {
	file     tilesetFile
	pictures []*px.Canvas
	// The numbers of the tiles so far, by what they look like and, to spare looking, by their first picture.
	byLook    map[string]int
	byPicture map[*px.Canvas]int
}

// tile is what a cell holds. The zero value is nothing.
type tile struct {
	set    *tileset
	number int
}

func newTileset(name string, width, height int, offset tileOffset) *tileset {
	file := tilesetFile{Type: "tileset", Version: tiledVersion, Name: name, Image: name + ".png", TileWidth: width, TileHeight: height, Offset: offset}
	return &tileset{file: file, byLook: map[string]int{}, byPicture: map[*px.Canvas]int{}}
}

// add returns the tile with these frames, which it makes, with the class and shapes of data, if there is none like it.
func (t *tileset) add(data tileData, frames ...*px.Canvas) tile {
	if number, known := t.byPicture[frames[0]]; known {
		return tile{t, number}
	}
	var looks [][]byte
	for _, frame := range frames {
		looks = append(looks, append(frame.Image().Pix, frame.NormalMap().Pix...))
	}
	if !slices.ContainsFunc(looks, func(look []byte) bool { return !bytes.Equal(look, looks[0]) }) {
		frames, looks = frames[:1], looks[:1]
	}
	key := data.Class + string(slices.Concat(looks...))
	if number, known := t.byLook[key]; known {
		t.byPicture[frames[0]] = number
		return tile{t, number}
	}
	data.ID = len(t.pictures)
	t.byLook[key] = data.ID
	t.pictures = append(t.pictures, frames...)
	if len(frames) > 1 {
		for i := range frames {
			data.Animation = append(data.Animation, tileFrame{data.ID + i, frameMillis})
		}
	}
	if data.Class != "" || data.Shapes != nil || data.Animation != nil {
		t.file.Tiles = append(t.file.Tiles, data)
	}
	return tile{t, data.ID}
}

// addVisible is like add for a plain tile, but returns nothing for a picture that is nil or all clear.
func (t *tileset) addVisible(picture *px.Canvas) tile {
	if picture == nil || picture.Empty() {
		return tile{}
	}
	return t.add(tileData{}, picture)
}

// finish lays the tiles out in a picture, and completes the file.
func (t *tileset) finish() *px.Canvas {
	const pictureWidth = 512
	f := &t.file
	f.Columns = min(pictureWidth/f.TileWidth, len(t.pictures))
	rows := (len(t.pictures) + f.Columns - 1) / f.Columns
	f.TileCount = f.Columns * rows
	f.ImageWidth = f.Columns * f.TileWidth
	f.ImageHeight = rows * f.TileHeight
	picture := px.NewCanvas(f.ImageWidth, f.ImageHeight)
	for i, tile := range t.pictures {
		picture.Paste(tile, i%f.Columns*f.TileWidth, i/f.Columns*f.TileHeight)
	}
	return picture
}
