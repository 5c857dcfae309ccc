package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/internal/reference"
	"github.com/sortie/sortie/geom"
)

// ReadFunc returns the contents of a tileset or template, by its path from the
// root of the tree that the map is in.
type ReadFunc func(name string) ([]byte, error)

// parser reads one map.
type parser struct {
	m                         *Map // nil while it reads a tile's collision shapes
	read                      ReadFunc
	templates, shapeTemplates map[string]*Object
	cells                     int64  // used of maxCells
	known                     []bool // the numbers that a cell may hold
	buffer                    []GID
}

func newParser(read ReadFunc) *parser {
	return &parser{m: &Map{}, read: read, templates: map[string]*Object{}, shapeTemplates: map[string]*Object{}}
}

// Parse reads a TMX or TMJ map, whatever its extension. Name is its path in a
// tree of files, against which the files that it refers to are found.
func Parse(name string, data []byte, read ReadFunc) (*Map, error) {
	var raw rawMap
	if err := decode(name, data, "map", &raw); err != nil {
		return nil, err
	}
	p := newParser(read)
	if err := p.convert(name, &raw); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p.m, nil
}

func (p *parser) readFile(name string) ([]byte, error) {
	if p.read == nil {
		return nil, fmt.Errorf("%s: there is no way to read other files", name)
	}
	return p.read(name)
}

func (p *parser) convert(file string, raw *rawMap) (err error) {
	switch {
	case raw.Orientation == "":
		return errors.New("not a Tiled map: it has no orientation")
	case !strings.EqualFold(raw.Orientation, "orthogonal"):
		return fmt.Errorf("the map is %s, and only orthogonal maps are supported", raw.Orientation)
	case min(raw.Width, raw.Height) < 0:
		return fmt.Errorf("a map cannot be %dx%d cells", raw.Width, raw.Height)
	}
	if err := checkTileSize(raw.TileWidth, raw.TileHeight); err != nil {
		return err
	}
	order := strings.ToLower(raw.RenderOrder)
	if !slices.Contains([]string{"", "right-down", "right-up", "left-down", "left-up"}, order) {
		return fmt.Errorf("unknown renderorder %q", raw.RenderOrder)
	}
	m := p.m
	*m = Map{
		Class: raw.Class,
		Width: int(raw.Width), Height: int(raw.Height),
		TileWidth: int(raw.TileWidth), TileHeight: int(raw.TileHeight),
		Infinite:       raw.Infinite,
		Leftwards:      strings.HasPrefix(order, "left"),
		Upwards:        strings.HasSuffix(order, "up"),
		ParallaxOrigin: vec(raw.ParallaxOriginX, raw.ParallaxOriginY),
	}
	if m.Background, err = parseColor(raw.BackgroundColor, color.NRGBA{}); err != nil {
		return fmt.Errorf("backgroundcolor: %w", err)
	}
	if m.Properties, err = convertProperties(file, raw.Properties, 0); err != nil {
		return err
	}
	slices.SortStableFunc(raw.Tilesets, func(a, b rawTileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	for i := range raw.Tilesets {
		if _, err := p.addTileset(file, &raw.Tilesets[i], int(raw.Tilesets[i].FirstGID)); err != nil {
			return err
		}
	}
	p.known = make([]bool, m.GIDs())
	p.known[0] = true
	for g := range m.Tiles() {
		p.known[g] = true
	}
	return p.addLayers(file, raw.Layers, nil, 0)
}

func checkTileSize(width, height whole) error {
	if min(width, height) < 1 || max(width, height) > maxTileSize {
		return fmt.Errorf("tiles are %dx%d pixels, but each side must be from 1 to %d", width, height, maxTileSize)
	}
	return nil
}

var white = color.NRGBA{255, 255, 255, 255}

func (p *parser) addLayers(file string, list []rawLayer, group *Layer, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("groups are nested more than %d deep", maxDepth)
	}
	for i := range list {
		raw := &list[i]
		l := &Layer{Group: group}
		switch strings.ToLower(cmp.Or(raw.XMLName.Local, raw.Type)) {
		case "layer", "tilelayer":
			l.Kind = TileLayer
		case "objectgroup":
			l.Kind = ObjectLayer
		case "imagelayer":
			l.Kind = ImageLayer
		case "group":
			l.Kind = GroupLayer
		default:
			if raw.XMLName.Local != "" {
				continue // some other element, such as the editor's settings
			}
			return fmt.Errorf("layer %q: unknown type %q", raw.Name, raw.Type)
		}
		p.m.Layers = append(p.m.Layers, l)
		if err := p.fillLayer(file, l, raw); err != nil {
			return fmt.Errorf("layer %q: %w", raw.Name, err)
		}
		if l.Kind == GroupLayer {
			if err := p.addLayers(file, raw.Layers, l, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *parser) fillLayer(file string, l *Layer, raw *rawLayer) (err error) {
	l.ID = int(raw.ID)
	l.Name = raw.Name
	l.Class = raw.Class
	l.Blend = cmp.Or(strings.ToLower(raw.Mode), "normal")
	l.Visible = valueOr(raw.Visible, true)
	l.Opacity = geom.Clamp(float32(valueOr(raw.Opacity, 1)), 0, 1)
	l.Offset = vec(raw.OffsetX, raw.OffsetY)
	l.Parallax = vec(valueOr(raw.ParallaxX, 1), valueOr(raw.ParallaxY, 1))
	if l.Tint, err = parseColor(raw.TintColor, white); err != nil {
		return fmt.Errorf("tintcolor: %w", err)
	}
	if g := l.Group; g != nil {
		times := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
		l.Tint = color.NRGBA{times(l.Tint.R, g.Tint.R), times(l.Tint.G, g.Tint.G), times(l.Tint.B, g.Tint.B), times(l.Tint.A, g.Tint.A)}
		l.Visible = l.Visible && g.Visible
		l.Opacity *= g.Opacity
		l.Offset = l.Offset.Add(g.Offset)
		l.Parallax = l.Parallax.Mul(g.Parallax)
	}
	if l.Properties, err = convertProperties(file, raw.Properties, 0); err != nil {
		return err
	}
	switch l.Kind {
	case TileLayer:
		err = p.fillCells(l, raw)
	case ObjectLayer:
		l.TopDown = !strings.EqualFold(raw.DrawOrder, "index")
		l.Objects, err = p.convertObjects(file, raw.Objects)
	case ImageLayer:
		l.RepeatX, l.RepeatY = raw.RepeatX, raw.RepeatY
		l.Image, err = raw.convertImage(file)
	}
	return err
}

// convertImage also moves what XML says of the image to where JSON has it.
func (raw *rawImage) convertImage(file string) (Image, error) {
	e := raw.Element
	if e != nil {
		raw.Image = e.Source
		raw.ImageWidth = e.Width
		raw.ImageHeight = e.Height
		raw.TransparentColor = e.Trans
	}
	if e != nil && e.Embedded != nil || strings.HasPrefix(raw.Image, "data:") {
		return Image{}, errors.New("the image is embedded in the file: save it as a file of its own")
	}
	key, err := parseColor(raw.TransparentColor, color.NRGBA{})
	if err != nil {
		return Image{}, fmt.Errorf("the image's transparent colour: %w", err)
	}
	return Image{reference.Resolve(file, raw.Image), key}, nil
}
