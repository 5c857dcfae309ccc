package tilemap_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
)

func walledGame(b *testing.B, orientation string, side int) game {
	file := mapFile(layer(`name="Walls"`, side, func(x, y int) tiled.GID { return tiled.GID((x*x + y) % 7 / 6) }))
	file.Data = bytes.Replace(file.Data, []byte(`"orthogonal"`), []byte(orientation), 1)
	g := newGame(b, fstest.MapFS{"a.tmx": file})
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"})
	return g
}

// BenchmarkRollback takes a snapshot, sets a cell, restores the snapshot and asks what has changed.
func BenchmarkRollback(b *testing.B) {
	for _, c := range []struct{ side, changes int }{{100, 100}, {1000, 100}, {1000, 1000}, {1000, 10000}} {
		b.Run(fmt.Sprintf("%d changes in %dx%[2]d", c.changes, c.side), func(b *testing.B) {
			g := walledGame(b, `"orthogonal"`, c.side)
			for i := range c.changes {
				cell := i * 97 % (c.side * c.side)
				g.Set("Walls", cell%c.side, cell/c.side, 3)
			}
			watcher := g.Terrain().Watch()
			var snapshot ecs.Snapshot
			b.ReportAllocs()
			for b.Loop() {
				g.World.Snapshot(&snapshot)
				g.Set("Walls", 1, 0, 2)
				g.World.Restore(&snapshot)
				watcher.Changes()
			}
		})
	}
}

func BenchmarkSet(b *testing.B) {
	g := walledGame(b, `"orthogonal"`, 100)
	for i := 0; b.Loop(); i++ {
		g.Set("Walls", i%100, i/100%100, tiled.GID(i%3))
	}
}

// BenchmarkSlideOnGrids moves a circle among walls, through the terrain of a level and through one of a resource.
func BenchmarkSlideOnGrids(b *testing.B) {
	for name, orientation := range map[string]string{"orthogonal": `"orthogonal"`, "isometric": `"isometric"`, "hexagonal": `"hexagonal" hexsidelength="4"`} {
		g := walledGame(b, orientation, 100)
		fixed := must(tilemap.NewTerrain(g.rt.Assets(), g.load("a.tmx"), "Walls", nil))(b)
		for kind, terrain := range map[string]*tilemap.Terrain{"level": g.Terrain(), "resource": fixed} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				grid := terrain.Cells().Grid
				for i := 0; b.Loop(); i++ {
					collide.Slide(terrain, collide.Circle(2), grid.Center(image.Pt(i%97, i%89)), geom.V(3, 2))
				}
			})
		}
	}
}
