// Package maps turns plans into Tiled maps, and the pictures of package art into their tilesets.
//
// A map has the tile layers Floor, Decor and Walls, and a room has Shade too. Every tile in Walls is solid.
package maps

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/art"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// Output is the files of the maps, by name.
type Output struct {
	JSON     map[string][]byte
	Pictures map[string]*px.Canvas // of the tilesets, with no extension
}

// draft is a map whose tiles have no numbers yet, as those depend on how large its tilesets grow.
type draft struct {
	plan     *plan.Plan
	document document
	tiles    [][]tile // of each tile layer
	objects  layer
}

// Build makes a map of each plan. Maps of one kind share their tilesets.
func Build(plans map[string]*plan.Plan) (Output, error) {
	rooms, village := newRoomTiles(), newVillageTiles()
	drafts := map[string]*draft{}
	for _, name := range slices.Sorted(maps.Keys(plans)) {
		var err error
		switch kind := plans[name].Header["kind"]; kind {
		case "crypt":
			drafts[name], err = rooms.draft(plans[name])
		case "village":
			drafts[name], err = village.draft(plans[name])
		default:
			err = fmt.Errorf(`the kind %q is neither "crypt" nor "village"`, kind)
		}
		if err != nil {
			return Output{}, fmt.Errorf("plan %s: %w", name, err)
		}
	}
	out := Output{JSON: map[string][]byte{}, Pictures: map[string]*px.Canvas{}}
	for name, d := range drafts {
		if err := out.add(name, d); err != nil {
			return Output{}, fmt.Errorf("map %s: %w", name, err)
		}
	}
	return out, nil
}

// add numbers a draft's tiles and encodes it, and each of its tilesets that is not there yet.
func (out Output) add(name string, d *draft) (err error) {
	doc := d.document
	firstNumbers, next := map[*tileset]int{}, 1
	for i, tiles := range d.tiles {
		for _, t := range tiles {
			if t.set != nil && firstNumbers[t.set] == 0 {
				if err := out.addTileset(t.set); err != nil {
					return err
				}
				doc.Tilesets = append(doc.Tilesets, tilesetUse{next, t.set.file.Name + ".tsj"})
				firstNumbers[t.set] = next
				next += t.set.file.TileCount
			}
			doc.Layers[i].Data = append(doc.Layers[i].Data, firstNumbers[t.set]+t.number)
		}
	}
	doc.Layers = append(doc.Layers, d.objects)
	for i := range doc.Layers {
		doc.Layers[i].ID = i + 1
	}
	doc.NextLayerID = len(doc.Layers) + 1
	doc.NextObjectID = len(d.objects.Objects) + 1
	out.JSON[name+".tmj"], err = json.Marshal(doc)
	return err
}

func (out Output) addTileset(t *tileset) (err error) {
	if out.Pictures[t.file.Name] == nil {
		out.Pictures[t.file.Name] = t.finish()
		out.JSON[t.file.Name+".tsj"], err = json.Marshal(t.file)
	}
	return err
}

func newDraft(p *plan.Plan, orientation string, cell image.Point, background px.Color) *draft {
	header := maps.Clone(p.Header)
	delete(header, "kind")
	delete(header, "style")
	return &draft{plan: p, document: document{
		Type: "map", Version: tiledVersion, Orientation: orientation, Width: p.Width, Height: p.Height,
		TileWidth: cell.X, TileHeight: cell.Y, Background: fmt.Sprintf("#%06x", uint32(background)), Properties: properties(header),
	}}
}

// addLayer adds a layer with the tile that fill gives for each cell.
func (d *draft) addLayer(name string, fill func(cell image.Point, terrain byte) tile) {
	var tiles []tile
	for y := range d.plan.Height {
		for x := range d.plan.Width {
			tiles = append(tiles, fill(image.Pt(x, y), d.plan.At(x, y)))
		}
	}
	d.tiles = append(d.tiles, tiles)
	d.document.Layers = append(d.document.Layers, layer{Name: name, Type: "tilelayer", Opacity: 1, Visible: true, Width: d.plan.Width, Height: d.plan.Height})
}

// checkTerrain returns an error for the first cell whose letter is neither known nor plain ground.
func checkTerrain(p *plan.Plan, known ...byte) error {
	for y := range p.Height {
		for x := range p.Width {
			if letter := p.At(x, y); letter != plan.Ground && !slices.Contains(known, letter) {
				return fmt.Errorf("row %d, column %d of the grid: %q is neither terrain nor in the legend", y+1, x+1, letter)
			}
		}
	}
	return nil
}

// middle returns the middle of a cell along one axis. Tiled measures an isometric map in units of the cell's height too.
func middle(index int) float64 { return (float64(index) + 0.5) * art.Cell }
