package maps

import (
	"image"
	"slices"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/art"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// forestMargin is how many cells are added round the village, so that the corners of the screen stay on the map.
const forestMargin = 10

// villageTiles is the tilesets of the overworld.
type villageTiles struct{ ground, scenery, cottages *tileset }

func newVillageTiles() villageTiles {
	return villageTiles{
		ground:  newTileset("village", art.DiamondWidth, art.DiamondHeight, tileOffset{}),
		scenery: newTileset("scenery", art.SceneryWidth, art.SceneryHeight, tileOffset{X: (art.DiamondWidth - art.SceneryWidth) / 2}),
		cottages: newTileset("cottages", art.CottageWidth, art.CottageHeight,
			tileOffset{X: (art.DiamondWidth - art.CottageWidth) / 2, Y: art.CottageDrop - art.DiamondHeight/2}),
	}
}

func (v villageTiles) draft(p *plan.Plan) (*draft, error) {
	solid := []byte{art.Water, art.Tree, art.Rock, art.Fence, art.Cottage, art.Crops, art.Well, art.Grave, art.Barrier}
	if err := checkTerrain(p, append(solid, art.Path, art.Paving, art.Bridge)...); err != nil {
		return nil, err
	}
	p = p.Padded(forestMargin)
	village, houses := art.NewVillage(p), placeCottages(p)
	// A solid cell with nothing drawn on it, such as water, has a clear tile.
	barrier := v.ground.add(tileData{Class: "barrier"}, px.NewCanvas(art.DiamondWidth, art.DiamondHeight))

	d := newDraft(p, "isometric", image.Pt(art.DiamondWidth, art.DiamondHeight), art.ForestColor)
	d.addLayer("Floor", func(cell image.Point, _ byte) tile { return v.ground.add(tileData{}, village.Ground(cell)...) })
	d.addLayer("Decor", func(cell image.Point, _ byte) tile {
		if house, found := houses[cell]; found {
			return v.cottages.addVisible(house.Shadow)
		}
		return v.scenery.addVisible(village.Lying(cell))
	})
	d.addLayer("Walls", func(cell image.Point, terrain byte) tile {
		if house, found := houses[cell]; found {
			return v.cottages.addVisible(house.Picture)
		}
		if picture := village.Standing(cell); picture != nil {
			return v.scenery.addVisible(picture)
		}
		if slices.Contains(solid, terrain) {
			return barrier
		}
		return tile{}
	})
	d.objects = objectLayer(p, func(o plan.Object) (x, y float64) {
		across, down := float64(o.Offset.X)/2, float64(o.Offset.Y)
		return middle(o.Cell.X) + down + across, middle(o.Cell.Y) + down - across
	})
	return d, nil
}

// placeCottages gives a house to the middle of each block of nine cells. A tile is sorted by the middle
// of its cell, so whoever is beside one of the front walls is drawn over it, and whoever is behind, under.
func placeCottages(p *plan.Plan) map[image.Point]art.House {
	kinds := art.Cottages()
	houses := map[image.Point]art.House{}
	for y := range p.Height {
		for x := range p.Width {
			surrounded := true
			for i := range 9 {
				surrounded = surrounded && p.At(x+i%3-1, y+i/3-1) == art.Cottage
			}
			if surrounded {
				houses[image.Pt(x, y)] = kinds[len(houses)%len(kinds)]
			}
		}
	}
	return houses
}
