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

// Shape says what an object is.
type Shape uint8

// The shapes.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	TileShape
	TextShape
)

// Object is a thing placed freely on a layer. It has already inherited from its
// template and then, for its class and properties, from its tile. In an isometric map
// it is where it is drawn, so a rectangle or an ellipse is a polygon that keeps its Size.
type Object struct {
	ID          int
	Name, Class string
	Shape       Shape
	// Position is the point that it turns about, in pixels, without the layer's Offset.
	Position, Size geom.Vec
	// Anchor is where Position lies in Size, as a fraction. It is zero, the
	// top left, for all but tiles, as their [Tileset] says, and the entities of LDtk.
	Anchor geom.Vec
	// Rotation is in radians, clockwise.
	Rotation float32
	Visible  bool
	Opacity  float32
	// Points are those of a polygon or polyline, relative to Position.
	Points []geom.Vec
	Tile   GID
	Text   *Text
	// Template is the file that it is an instance of, if any.
	Template   string
	Properties Properties
}

// Text is what a text object says, and how.
type Text struct {
	Text, Font string
	Size       float32
	Color      color.NRGBA
	// HAlign is left, center, right or justify. VAlign is top, center or bottom.
	HAlign, VAlign                           string
	Wrap, Bold, Italic, Underline, Strikeout bool
}

// Matrix takes points relative to the object, such as its Points, to the layer.
func (o *Object) Matrix() geom.Matrix {
	return geom.AtPoint(o.Position).Rotated(o.Rotation).Matrix()
}

// Bounds returns an upright rectangle that holds the object, on its layer.
func (o *Object) Bounds() geom.Rect {
	m := o.Matrix()
	if len(o.Points) == 0 {
		corner := o.Size.Mul(o.Anchor)
		return m.ApplyRect(geom.R(-corner.X, -corner.Y, o.Size.X, o.Size.Y))
	}
	bounds := geom.Around(m.Apply(o.Points[0]), geom.Vec{})
	for _, p := range o.Points[1:] {
		bounds = bounds.Union(geom.Around(m.Apply(p), geom.Vec{}))
	}
	return bounds
}

// Template is an object that others are made from.
type Template struct {
	Object Object
	// Tileset is that of a tile object, or nil. Its FirstGID is 1.
	Tileset *Tileset
}

// ParseTemplate reads a TX or TJ file, as [Parse] does a map.
func ParseTemplate(name string, data []byte, read ReadFunc) (*Template, error) {
	return Files{Read: read}.ParseTemplate(name, data)
}

// ParseTemplate is the function [ParseTemplate] with these files.
func (f Files) ParseTemplate(name string, data []byte) (*Template, error) {
	p := newParser(f)
	o, err := p.parseTemplate(name, data)
	if err != nil {
		return nil, err
	}
	t := &Template{Object: *o}
	if len(p.m.Tilesets) > 0 {
		t.Tileset = p.m.Tilesets[0]
	}
	if err := p.inheritFromTile(&t.Object); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return t, nil
}

func (p *parser) parseTemplate(name string, data []byte) (*Object, error) {
	var raw rawTemplate
	if err := decode(name, data, "template", &raw); err != nil {
		return nil, err
	}
	if raw.Object == nil {
		return nil, fmt.Errorf("%s: not a Tiled template: it has no object", name)
	}
	o := &Object{Visible: true, Opacity: 1}
	err := raw.Object.applyTo(name, o)
	if err == nil && o.Tile != 0 && p.m != nil {
		o.Tile, err = p.renumber(name, raw.Tileset, o.Tile)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return o, nil
}

// renumber turns a template's number for a tile into the map's, and adds the tileset if the map lacks it.
func (p *parser) renumber(file string, raw *rawTileset, g GID) (GID, error) {
	if raw == nil || raw.Source == "" {
		return 0, errors.New("a template of a tile needs the source of its tileset")
	}
	source := reference.Resolve(file, raw.Source)
	i := slices.IndexFunc(p.m.Tilesets, func(t *Tileset) bool { return t.Source == source })
	if i < 0 {
		i = len(p.m.Tilesets)
		opened, err := p.openTileset(file, raw)
		if err != nil {
			return 0, err
		}
		if err := p.addTileset(opened, p.m.GIDs()); err != nil {
			return 0, err
		}
	}
	t, id := p.m.Tilesets[i], g.Number()-int(raw.FirstGID)
	if _, ok := t.Tile(id); !ok {
		return 0, fmt.Errorf("%s has no tile %d", source, id)
	}
	return g - GID(g.Number()) + GID(t.FirstGID+id), nil
}

func (p *parser) template(name string) (*Object, error) {
	if o := p.templates[name]; o != nil {
		return o, nil
	}
	data, err := p.files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	o, err := p.parseTemplate(name, data)
	p.templates[name] = o
	return o, err
}

func (p *parser) convertObjects(file string, list []rawObject) ([]Object, error) {
	objects := slices.Grow([]Object(nil), len(list))
	for i := range list {
		o, err := p.convertObject(file, &list[i])
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", list[i].ID, err)
		}
		objects = append(objects, o)
	}
	return objects, nil
}

func (p *parser) convertObject(file string, raw *rawObject) (Object, error) {
	o := Object{Visible: true, Opacity: 1}
	if name := reference.Resolve(file, raw.Template); name != "" {
		template, err := p.template(name)
		if err != nil {
			return o, fmt.Errorf("its template: %w", err)
		}
		o = *template
		o.Template = name
	}
	o.ID = int(raw.ID)
	o.Position = vec(raw.X, raw.Y)
	if err := raw.applyTo(file, &o); err != nil {
		return o, err
	}
	err := p.inheritFromTile(&o)
	return o, err
}

// applyTo sets those parts of o that raw speaks of.
func (raw *rawObject) applyTo(file string, o *Object) error {
	o.Name = valueOr(raw.Name, o.Name)
	o.Class = cmp.Or(raw.Class, raw.Type, o.Class)
	o.Size = vec(valueOr(raw.Width, number(o.Size.X)), valueOr(raw.Height, number(o.Size.Y)))
	o.Visible = valueOr(raw.Visible, o.Visible)
	o.Opacity = geom.Clamp(float32(valueOr(raw.Opacity, number(o.Opacity))), 0, 1)
	if raw.Rotation != nil {
		o.Rotation = float32(float64(*raw.Rotation) / 360 * geom.Turn)
	}
	switch {
	case raw.GID != 0:
		o.Shape = TileShape
		o.Tile = raw.GID
	case raw.Polygon != nil:
		o.Shape = Polygon
		o.Points = raw.Polygon
	case raw.Polyline != nil:
		o.Shape = Polyline
		o.Points = raw.Polyline
	case bool(raw.Ellipse):
		o.Shape = Ellipse
	case bool(raw.Capsule):
		o.Shape = Capsule
	case bool(raw.Point):
		o.Shape = Point
	case raw.Text != nil:
		t := raw.Text
		ink, err := parseColor(t.Color, color.NRGBA{A: 255})
		if err != nil {
			return fmt.Errorf("its text: %w", err)
		}
		o.Shape = TextShape
		o.Text = &Text{
			Text: t.Text, Font: t.FontFamily, Size: float32(cmp.Or(t.PixelSize, 16)), Color: ink,
			HAlign: cmp.Or(strings.ToLower(t.HAlign), "left"), VAlign: cmp.Or(strings.ToLower(t.VAlign), "top"),
			Wrap: t.Wrap, Bold: t.Bold, Italic: t.Italic, Underline: t.Underline, Strikeout: t.Strikeout,
		}
	}
	own, err := convertProperties(file, raw.Properties, 0)
	o.Properties = own.over(o.Properties)
	return err
}

func (p *parser) inheritFromTile(o *Object) error {
	if o.Tile == 0 {
		return nil
	}
	if p.m == nil {
		return errors.New("a collision shape cannot be a tile")
	}
	tile, ok := p.m.Tile(o.Tile)
	if !ok {
		return fmt.Errorf("tile %d is in no tileset", o.Tile.Number())
	}
	o.Anchor = tile.Tileset.Anchor
	o.Class = cmp.Or(o.Class, tile.Class)
	o.Size = geom.V(cmp.Or(o.Size.X, float32(tile.Region.Dx())), cmp.Or(o.Size.Y, float32(tile.Region.Dy())))
	o.Properties = o.Properties.over(tile.Properties)
	return nil
}
