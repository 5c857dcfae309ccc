package layout

import (
	"encoding/json"

	"github.com/sortie/sortie/cmd/rtype/internal/art"
)

// The parts of Tiled's JSON format that the stages use.
type (
	property struct {
		Name  string          `json:"name"`
		Type  string          `json:"type"`
		Value json.RawMessage `json:"value"`
	}
	object struct {
		ID         int        `json:"id"`
		Name       string     `json:"name"`
		Point      bool       `json:"point"`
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

func newProperty[T string | int | bool](name, kind string, value T) property {
	encoded, _ := json.Marshal(value) // none of these types can fail
	return property{name, kind, encoded}
}

// Tiled returns the stage as a map in Tiled's JSON format.
func (s Stage) Tiled() ([]byte, error) {
	const tile = art.TileSize
	var layers []layer
	for _, b := range s.Sky {
		layers = append(layers, layer{
			Name: b.Picture, Type: "imagelayer", Image: "../pictures/" + b.Picture + ".png",
			OffsetX: b.X, OffsetY: b.Y, ParallaxX: b.Parallax, RepeatX: !b.Once,
		})
	}
	terrain := layer{Name: "terrain", Type: "tilelayer", Width: s.Length, Height: rows}
	for i := range rows * s.Length {
		terrain.Data = append(terrain.Data, s.tile(i%s.Length, i/s.Length))
	}
	waves := layer{Name: "waves", Type: "objectgroup"}
	for i, w := range s.Waves {
		o := object{ID: i + 1, Name: w.Prefab, Point: true, Visible: true, X: w.X * tile, Y: w.Y * tile}
		if w.Count > 1 {
			o.Properties = append(o.Properties, newProperty("count", "int", w.Count), newProperty("gap", "int", w.Gap))
		}
		if w.Flip {
			o.Properties = append(o.Properties, newProperty("flip", "bool", true))
		}
		waves.Objects = append(waves.Objects, o)
	}
	layers = append(layers, terrain, waves)
	for i := range layers {
		layers[i].ID, layers[i].Opacity, layers[i].Visible = i+1, 1, true
	}
	return json.Marshal(document{
		grid: grid{tile, tile}, Type: "map", Version: "1.10", Orientation: "orthogonal", Width: s.Length, Height: rows,
		ParallaxOriginX: 240, // the middle of the first screen
		NextLayerID:     len(layers) + 1, NextObjectID: len(s.Waves) + 1, Layers: layers,
		Properties: []property{newProperty("title", "string", s.Title), newProperty("music", "string", s.Music)},
		Tilesets: []tileset{{
			grid: grid{tile, tile}, FirstGID: 1, Name: "hull", Image: "../pictures/hull.png", Columns: art.TileEdges,
			ImageWidth: tile * art.TileEdges, ImageHeight: tile * art.TileStyles, TileCount: art.TileEdges * art.TileStyles,
		}},
	})
}
