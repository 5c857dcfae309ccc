package main

import (
	"cmp"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
)

type item struct {
	number int
	at     geom.Vec
}

func turned(at geom.Vec, frame int) (m ebiten.GeoM) {
	m.Rotate(float64(frame) / 50)
	m.Translate(float64(at.X), float64(at.Y))
	return m
}

// sorted keeps the items' order from one frame to the next, so the sort has little to do while few change places.
func sorted(count int, order func(a, b item) int) painter {
	images := bunnies()
	items := make([]item, count)
	for i := range items {
		items[i].number = i
	}
	return func(screen *ebiten.Image, frame int) {
		for i := range items {
			items[i].at = scenes.Position(items[i].number, frame)
		}
		slices.SortFunc(items, order)
		for _, it := range items {
			screen.DrawImage(images[it.number%len(images)], &ebiten.DrawImageOptions{GeoM: turned(it.at, frame)})
		}
	}
}

func layers(count int) painter {
	return sorted(count, func(a, b item) int { return a.number%scenes.Layers - b.number%scenes.Layers })
}

func ySort(count int) painter {
	return sorted(count, func(a, b item) int { return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), a.number-b.number) })
}

func families(count int) painter {
	images := bunnies()
	places := make([]ebiten.GeoM, count)
	return func(screen *ebiten.Image, frame int) {
		for i := range places {
			if parent, offset, ok := scenes.Parent(i); ok {
				places[i] = place(offset)
				places[i].Concat(places[parent])
			} else {
				places[i] = turned(scenes.Position(i, frame), frame)
			}
			screen.DrawImage(images[i%len(images)], &ebiten.DrawImageOptions{GeoM: places[i]})
		}
	}
}

// tileMap draws the visible tiles of a map that has count layers.
func tileMap(count int) painter {
	const side = scenes.TileSide
	var tiles [64]*ebiten.Image
	set := ebiten.NewImageFromImage(scenes.Art(0, 8*side))
	for i := range tiles {
		tiles[i] = set.SubImage(image.Rect(0, 0, side, side).Add(image.Pt(i%8*side, i/8*side))).(*ebiten.Image)
	}
	return func(screen *ebiten.Image, frame int) {
		view := scenes.Scroll(frame)
		for layer := range count {
			for y := int(view.Y) / side; y*side < int(view.Y)+workload.Height; y++ {
				for x := int(view.X) / side; x*side < int(view.X)+workload.Width; x++ {
					at := geom.V(float32(x*side), float32(y*side)).Sub(view)
					screen.DrawImage(tiles[scenes.Tile(layer, x, y)], &ebiten.DrawImageOptions{GeoM: place(at)})
				}
			}
		}
	}
}
