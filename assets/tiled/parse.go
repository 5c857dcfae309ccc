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

// parser reads one map.
type parser struct {
	m                         *Map // nil while it reads a tile's collision shapes
	files                     Files
	templates, shapeTemplates map[string]*Object
	cells                     int64  // used of MaxCells
	known                     []bool // the numbers that a cell may hold
	buffer                    []GID
}

func newParser(files Files) *parser {
	return &parser{m: &Map{}, files: files, templates: map[string]*Object{}, shapeTemplates: map[string]*Object{}}
}

// Parse reads a TMX or TMJ map, whatever its extension. Name is its path in a
// tree of files, against which the files that it refers to are found.
// It opens no pictures, and so believes the sizes that the files give for them.
func Parse(name string, data []byte, read ReadFunc) (*Map, error) {
	return Files{Read: read}.Parse(name, data)
}

// Parse is the function [Parse] with these files.
func (f Files) Parse(name string, data []byte) (*Map, error) {
	var raw rawMap
	if err := decode(name, data, "map", &raw); err != nil {
		return nil, err
	}
	p := newParser(f)
	if err := p.convert(name, &raw); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p.m, nil
}

func (p *parser) convert(file string, raw *rawMap) (err error) {
	grid, err := raw.grid()
	if err != nil {
		return err
	}
	if min(raw.Width, raw.Height) < 0 {
		return fmt.Errorf("a map cannot be %dx%d cells", raw.Width, raw.Height)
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
		Grid:           grid,
		Leftwards:      strings.HasPrefix(order, "left") && grid.Orientation == Orthogonal,
		Upwards:        strings.HasSuffix(order, "up") && grid.Orientation == Orthogonal,
		ParallaxOrigin: vec(raw.ParallaxOriginX, raw.ParallaxOriginY),
	}
	if m.Background, err = parseColor(raw.BackgroundColor, color.NRGBA{}); err != nil {
		return fmt.Errorf("backgroundcolor: %w", err)
	}
	if m.Properties, err = convertProperties(file, raw.Properties, 0); err != nil {
		return err
	}
	if err := p.addTilesets(file, raw); err != nil {
		return err
	}
	p.known = make([]bool, m.GIDs())
	p.known[0] = true
	for g := range m.Tiles() {
		p.known[g] = true
	}
	return p.addLayers(file, raw.Layers, nil, 0)
}

func (raw *rawMap) grid() (Grid, error) {
	if raw.Orientation == "" {
		return Grid{}, errors.New("not a Tiled map: it has no orientation")
	}
	orientation := slices.Index([]string{"orthogonal", "isometric", "staggered", "hexagonal"}, strings.ToLower(raw.Orientation))
	if orientation < 0 {
		return Grid{}, fmt.Errorf("the orientation %q is not orthogonal, isometric, staggered or hexagonal", raw.Orientation)
	}
	if err := checkTileSize(raw.TileWidth, raw.TileHeight); err != nil {
		return Grid{}, err
	}
	g := Grid{Orientation: Orientation(orientation), Width: int(raw.TileWidth), Height: int(raw.TileHeight)}
	switch g.Orientation {
	case Isometric:
		g.Left = float32(int64(raw.Height) * int64(raw.TileWidth) / 2)
	case Staggered, Hexagonal:
		return raw.stagger(g)
	}
	return g, nil
}

// stagger completes a staggered or hexagonal grid.
func (raw *rawMap) stagger(g Grid) (Grid, error) {
	axis, index := strings.ToLower(raw.StaggerAxis), strings.ToLower(raw.StaggerIndex)
	if !slices.Contains([]string{"", "x", "y"}, axis) || !slices.Contains([]string{"", "odd", "even"}, index) {
		return g, fmt.Errorf("want staggeraxis x or y and staggerindex odd or even, not %q and %q", raw.StaggerAxis, raw.StaggerIndex)
	}
	g.StaggerX = axis == "x"
	g.StaggerEven = index == "even"
	// Tiled drops an odd pixel.
	g.Width &^= 1
	g.Height &^= 1
	if g.Orientation == Hexagonal {
		g.Side = int(raw.HexSideLength)
	}
	longestSide := g.Height
	if g.StaggerX {
		longestSide = g.Width
	}
	if min(g.Width, g.Height) == 0 || g.Side < 0 || g.Side > longestSide {
		return g, fmt.Errorf("cells of %dx%d pixels cannot be staggered with a hexsidelength of %d", raw.TileWidth, raw.TileHeight, g.Side)
	}
	return g, nil
}

func checkTileSize(width, height whole) error {
	if min(width, height) < 1 || max(width, height) > MaxTileSize {
		return fmt.Errorf("tiles are %dx%d pixels, but each side must be from 1 to %d", width, height, MaxTileSize)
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
		l := &Layer{Group: group, Grid: p.m.Grid}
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
		p.m.Add(l)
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
		if l.Grid.Orientation == Isometric {
			projectIsometric(l.Objects, l.Grid, geom.V(l.Grid.Left, 0))
		}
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
	return Image{Name: reference.Resolve(file, raw.Image), Key: key}, nil
}
