package maps

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
)

// The parts of Tiled's JSON formats that the maps use.
type (
	document struct {
		Type         string       `json:"type"`
		Version      string       `json:"version"`
		Orientation  string       `json:"orientation"`
		Width        int          `json:"width"`
		Height       int          `json:"height"`
		TileWidth    int          `json:"tilewidth"`
		TileHeight   int          `json:"tileheight"`
		Background   string       `json:"backgroundcolor"`
		NextLayerID  int          `json:"nextlayerid"`
		NextObjectID int          `json:"nextobjectid"`
		Properties   []property   `json:"properties,omitempty"`
		Tilesets     []tilesetUse `json:"tilesets"`
		Layers       []layer      `json:"layers"`
	}
	tilesetUse struct {
		FirstGID int    `json:"firstgid"`
		Source   string `json:"source"`
	}
	layer struct {
		ID      int      `json:"id"`
		Name    string   `json:"name"`
		Type    string   `json:"type"`
		Opacity int      `json:"opacity"`
		Visible bool     `json:"visible"`
		Width   int      `json:"width,omitempty"`
		Height  int      `json:"height,omitempty"`
		Data    []int    `json:"data,omitempty"`
		Objects []object `json:"objects,omitempty"`
	}
	object struct {
		ID         int        `json:"id"`
		Name       string     `json:"name"`
		Class      string     `json:"type"`
		Point      bool       `json:"point,omitempty"`
		Visible    bool       `json:"visible"`
		X          float64    `json:"x"`
		Y          float64    `json:"y"`
		Width      int        `json:"width,omitempty"`
		Height     int        `json:"height,omitempty"`
		Properties []property `json:"properties,omitempty"`
	}
	property struct {
		Name  string          `json:"name"`
		Type  string          `json:"type"`
		Value json.RawMessage `json:"value"`
	}
	tilesetFile struct {
		Type        string     `json:"type"`
		Version     string     `json:"version"`
		Name        string     `json:"name"`
		Image       string     `json:"image"`
		ImageWidth  int        `json:"imagewidth"`
		ImageHeight int        `json:"imageheight"`
		TileWidth   int        `json:"tilewidth"`
		TileHeight  int        `json:"tileheight"`
		Columns     int        `json:"columns"`
		TileCount   int        `json:"tilecount"`
		Offset      tileOffset `json:"tileoffset"`
		Tiles       []tileData `json:"tiles,omitempty"`
	}
	tileOffset struct {
		X int `json:"x"`
		Y int `json:"y"`
	}
	tileData struct {
		ID        int         `json:"id"`
		Class     string      `json:"type,omitempty"`
		Shapes    *layer      `json:"objectgroup,omitempty"`
		Animation []tileFrame `json:"animation,omitempty"`
	}
	tileFrame struct {
		Tile   int `json:"tileid"`
		Millis int `json:"duration"`
	}
)

const tiledVersion = "1.10"

// properties gives each value the type that it reads as: int, float, bool or else string.
func properties(values map[string]string) (list []property) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		text := values[name]
		p := property{Name: name, Value: json.RawMessage(text)}
		_, notInt := strconv.Atoi(text)
		_, notFloat := strconv.ParseFloat(text, 64)
		switch {
		case text == "true" || text == "false":
			p.Type = "bool"
		case notInt == nil && json.Valid(p.Value):
			p.Type = "int"
		case notFloat == nil && json.Valid(p.Value):
			p.Type = "float"
		default:
			p.Type = "string"
			p.Value, _ = json.Marshal(text) // a string cannot fail
		}
		list = append(list, p)
	}
	return list
}

// objectLayer returns a plan's objects as points. place gives each one's position, in the map's units.
func objectLayer(p *plan.Plan, place func(plan.Object) (x, y float64)) layer {
	objects := layer{Name: "Objects", Type: "objectgroup", Opacity: 1, Visible: true}
	for i, o := range p.Objects {
		x, y := place(o)
		objects.Objects = append(objects.Objects, object{
			ID: i + 1, Name: o.Class, Class: o.Class, Point: true, Visible: true, X: x, Y: y, Properties: properties(o.Properties),
		})
	}
	return objects
}
