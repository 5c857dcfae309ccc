package tiled

import (
	"fmt"
	"image"
)

// ReadFunc returns the contents of a tileset or template, by its path from the
// root of the tree that the map is in.
type ReadFunc func(name string) ([]byte, error)

// Files is how a parser reaches the files that a map refers to.
type Files struct {
	Read ReadFunc
	// Images measures the pictures. If it is nil, they have the sizes that the files state.
	Images Images
}

// Images measures pictures, which may have changed since a map was saved.
type Images interface {
	// Expect announces the pictures that a map needs, so that they can be loaded side by side.
	Expect(all []Image)
	// Size returns a picture's width and height in pixels.
	Size(picture Image) (image.Point, error)
}

// ReadFile calls Read, or fails if there is none.
func (f Files) ReadFile(name string) ([]byte, error) {
	if f.Read == nil {
		return nil, fmt.Errorf("%s: there is no way to read other files", name)
	}
	return f.Read(name)
}

// Measure returns the size of a picture, for which the file states a size.
func (f Files) Measure(picture Image, stated image.Point) (image.Point, error) {
	if f.Images == nil {
		return stated, nil
	}
	return f.Images.Size(picture)
}

// appendImage appends the picture, if there is one. One that is wrongly described is reported in its own turn.
func (raw *rawImage) appendImage(all []Image, file string) []Image {
	if picture, err := raw.convertImage(file); err == nil && picture.Name != "" {
		return append(all, picture)
	}
	return all
}

func (t tilesetFile) appendImages(all []Image) []Image {
	all = t.raw.appendImage(all, t.file)
	for i := range t.raw.Tiles {
		all = t.raw.Tiles[i].appendImage(all, t.file)
	}
	return all
}

func appendLayerImages(all []Image, file string, layers []rawLayer) []Image {
	for i := range layers {
		all = appendLayerImages(layers[i].appendImage(all, file), file, layers[i].Layers)
	}
	return all
}
