package stages

import (
	"encoding/json"
	"fmt"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/art"
)

// The parts of Tiled's JSON format that the stages use.
type (
	property struct {
		Name  string          `json:"name"`
		Type  string          `json:"type"`
		Value json.RawMessage `json:"value"`
	}
	point struct {
		X float64 `json:"x"`
		Y float64 `json:"y"`
	}
	object struct {
		ID         int        `json:"id"`
		Name       string     `json:"name"`
		Point      bool       `json:"point,omitempty"`
		Polyline   []point    `json:"polyline,omitempty"`
		Visible    bool       `json:"visible"`
		X          float64    `json:"x"`
		Y          float64    `json:"y"`
		Properties []property `json:"properties,omitempty"`
	}
	layer struct {
		ID        int      `json:"id"`
		Name      string   `json:"name"`
		Type      string   `json:"type"`
		Opacity   float64  `json:"opacity"`
		Visible   bool     `json:"visible"`
		Image     string   `json:"image,omitempty"`
		OffsetX   float64  `json:"offsetx,omitempty"`
		OffsetY   float64  `json:"offsety,omitempty"`
		ParallaxX float64  `json:"parallaxx,omitempty"`
		RepeatX   bool     `json:"repeatx,omitempty"`
		Width     int      `json:"width,omitempty"`
		Height    int      `json:"height,omitempty"`
		Data      []int    `json:"data,omitempty"`
		Objects   []object `json:"objects,omitempty"`
	}
	grid struct {
		TileWidth  int `json:"tilewidth"`
		TileHeight int `json:"tileheight"`
	}
	tileset struct {
		grid
		FirstGID    int    `json:"firstgid"`
		Name        string `json:"name"`
		Image       string `json:"image"`
		ImageWidth  int    `json:"imagewidth"`
		ImageHeight int    `json:"imageheight"`
		Columns     int    `json:"columns"`
		TileCount   int    `json:"tilecount"`
	}
	document struct {
		grid
		Type            string     `json:"type"`
		Version         string     `json:"version"`
		Orientation     string     `json:"orientation"`
		Width           int        `json:"width"`
		Height          int        `json:"height"`
		ParallaxOriginX int        `json:"parallaxoriginx"`
		NextLayerID     int        `json:"nextlayerid"`
		NextObjectID    int        `json:"nextobjectid"`
		Properties      []property `json:"properties"`
		Tilesets        []tileset  `json:"tilesets"`
		Layers          []layer    `json:"layers"`
	}
)

// with adds a property, unless its value is zero.
func with[T string | int | bool | float64](properties []property, name string, value T) []property {
	var zero T
	if value == zero {
		return properties
	}
	return append(properties, newProperty(name, value))
}

func newProperty[T string | int | bool | float64](name string, value T) property {
	encoded, _ := json.Marshal(value) // none of these types can fail
	kind := fmt.Sprintf("%T", value)
	if kind == "float64" {
		kind = "float"
	}
	return property{name, kind, encoded}
}

func (s Stage) properties() []property {
	list := with(nil, "title", s.Title)
	list = with(list, "music", s.Music)
	list = with(list, "speed", s.Speed)
	list = append(list, newProperty("dust", !s.Still))
	list = with(list, "echo", s.Echo)
	if s.Ambient != "" {
		ambient := newProperty("ambient", s.Ambient)
		ambient.Type = "color"
		list = append(list, ambient)
	}
	return list
}

func imageLayers(backdrops []Backdrop) (layers []layer) {
	for _, b := range backdrops {
		layers = append(layers, layer{
			Name: b.Picture, Type: "imagelayer", Visible: true, Image: "../pictures/" + b.Picture + ".png",
			OffsetX: b.X, OffsetY: b.Y, ParallaxX: b.Parallax, RepeatX: !b.Once,
		})
	}
	return layers
}

func (w Wave) object(id int) object {
	o := object{ID: id, Name: w.Prefab, Point: w.Path == nil, Visible: true, X: pixels(w.X), Y: pixels(w.Y)}
	if w.Path != nil {
		o.Polyline = []point{{}}
	}
	for i := 0; i+1 < len(w.Path); i += 2 {
		o.Polyline = append(o.Polyline, point{pixels(w.Path[i]), pixels(w.Path[i+1])})
	}
	o.Properties = with(o.Properties, "count", w.Count)
	o.Properties = with(o.Properties, "gap", w.Gap)
	o.Properties = with(o.Properties, "delay", w.Delay)
	o.Properties = with(o.Properties, "flip", w.Flip)
	o.Properties = with(o.Properties, "behind", w.Behind)
	return o
}

func (m Mark) object(id int) object {
	return object{ID: id, Name: m.Name, Point: true, Visible: true, X: pixels(m.X), Y: pixels(1), Properties: with(nil, "speed", m.Speed)}
}

// Tiled returns the stage as a map in Tiled's JSON format.
func (s Stage) Tiled() ([]byte, error) {
	g := s.Ground
	width, height := s.Length*art.TileSize/g.Cell, rows*art.TileSize/g.Cell
	layers := imageLayers(s.Sky)
	for _, tiles := range g.Layers {
		layers = append(layers, layer{Name: tiles.Name, Type: "tilelayer", Visible: !tiles.Hidden, Width: width, Height: height, Data: tiles.Cells})
	}
	waves := layer{Name: "waves", Type: "objectgroup", Visible: true}
	marks := layer{Name: "marks", Type: "objectgroup", Visible: true}
	for i, w := range s.Waves {
		waves.Objects = append(waves.Objects, w.object(i+1))
	}
	for i, m := range s.Marks {
		marks.Objects = append(marks.Objects, m.object(len(s.Waves)+i+1))
	}
	layers = append(layers, waves, marks)
	for i := range layers {
		layers[i].ID = i + 1
		layers[i].Opacity = 1
	}
	columns := g.Width / g.Cell
	return json.Marshal(document{
		grid: grid{g.Cell, g.Cell}, Type: "map", Version: "1.10", Orientation: "orthogonal", Width: width, Height: height,
		ParallaxOriginX: 240, // the middle of the first screen
		NextLayerID:     len(layers) + 1, NextObjectID: len(s.Waves) + len(s.Marks) + 1, Layers: layers,
		Properties: s.properties(),
		Tilesets: []tileset{{
			grid: grid{g.Cell, g.Cell}, FirstGID: 1, Name: g.Picture, Image: "../pictures/" + g.Picture + ".png", Columns: columns,
			ImageWidth: g.Width, ImageHeight: g.Height, TileCount: columns * g.Height / g.Cell,
		}},
	})
}
