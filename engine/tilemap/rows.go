package tilemap

import (
	"image"
	"slices"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// drawCells draws whole rows, across chunks, so that tiles larger than a cell overlap as in Tiled.
func (r *Renderer) drawCells(v layerView) {
	r.rows = v.Grid.AppendRows(r.rows[:0], v.table.boxesReaching(v.area, v.table.reach), v.Bounds)
	if r.m.Upwards {
		slices.Reverse(r.rows)
	}
	for _, row := range r.rows {
		if r.m.Leftwards {
			row.First = row.First.Add(row.Step.Mul(row.Count - 1))
			row.Step = row.Step.Mul(-1)
		}
		r.drawRow(&v, row)
	}
}

func (r *Renderer) drawRow(v *layerView, row tiled.Row) {
	corner := v.Grid.Corner(row.First)
	stride := v.Grid.Corner(row.First.Add(row.Step)).X - corner.X
	corner = corner.Add(v.origin)
	// A rectangle's tile stands on the bottom of its cell, and any other in the middle.
	if v.Grid.Orientation == tiled.Orthogonal {
		r.batch.setFoot(corner.Y + v.table.cell.Y)
	} else {
		r.batch.setFoot(corner.Y + v.table.cell.Y/2)
	}
	const last = tiled.ChunkSize - 1
	var count int
	for start := 0; start < row.Count; start += count {
		cell := row.First.Add(row.Step.Mul(start))
		count = min(stepsInChunk(cell.X, row.Step.X), stepsInChunk(cell.Y, row.Step.Y), row.Count-start)
		chunk := v.Chunk(cell.X, cell.Y)
		if chunk == nil {
			continue
		}
		var gathered [tiled.ChunkSize]tiled.GID
		cells := gathered[:count]
		if row.Step == image.Pt(1, 0) {
			cells = chunk[cell.Y&last][cell.X&last:][:count]
		} else {
			for i := range cells {
				cells[i] = chunk[(cell.Y+i*row.Step.Y)&last][(cell.X+i*row.Step.X)&last]
			}
		}
		r.drawRun(v, cells, geom.V(corner.X+float32(start)*stride, corner.Y), stride)
	}
}

// drawRun draws some cells that are stride apart, from the top left corner of the first.
func (r *Renderer) drawRun(v *layerView, cells []tiled.GID, corner geom.Vec, stride float32) {
	tint, tiles := v.tint, v.table.tiles
	for i, g := range cells {
		if g.Number() >= len(tiles) || tiles[g.Number()].shown == 0 {
			continue
		}
		t := &tiles[g.Number()]
		at := r.batch.add(t.shown, tint)
		at.Position = geom.V(corner.X+float32(i)*stride+t.center.X, corner.Y+t.center.Y)
		at.Scale, at.Rotation = t.scale, 0
		if g != tiled.GID(g.Number()) {
			v.table.orient(at, g, t.box)
		}
	}
}

// stepsInChunk returns how many cells of a row are in one chunk, going by one coordinate and its step.
func stepsInChunk(coordinate, step int) int {
	const last = tiled.ChunkSize - 1
	switch {
	case step > 0:
		return (last-coordinate&last)/step + 1
	case step < 0:
		return coordinate&last/-step + 1
	}
	return tiled.ChunkSize
}
