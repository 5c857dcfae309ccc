package light

import (
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// minTileSheet is the least side of the sheet of tiles. When it is full, it is added to the map and used again.
	minTileSheet = 1024
	// tileGrain is what the sides of tiles are multiples of, so that they keep their places while their lights move.
	tileGrain = 16
)

// tiles holds the lights with shadows, and the suns, that wait to be added to the map.
type tiles struct {
	sheet, penumbra sheet
	waiting         []tile
	// cursor is where the next tile goes, and rowEnd the bottom of the row that it is in.
	cursor geom.Vec
	rowEnd float32

	occluders occluders
	// depth is how far lamps shine into the terrain.
	depth  float32
	caster shadowCaster
	mesh   mesh
}

type tile struct {
	lamp
	// pixels is the part of the picture that it lights, and slot is its room on the sheet.
	pixels, slot geom.Rect
}

// shift leads from the picture to the sheet.
func (t *tile) shift() geom.Vec { return t.slot.Min.Sub(t.pixels.Min) }

func cornersOf(r geom.Rect) [4]geom.Vec {
	return [...]geom.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}

// addTiled adds a light by way of a tile.
func (m *lightMap) addTiled(l *lamp) {
	pixels := m.pane
	if !l.isSun {
		center, radius := m.toPixels.Apply(l.position), m.toPixels.X.Len()*l.radius
		pixels = pixels.Intersect(geom.Rect{Min: center, Max: center}.Grow(radius))
		pixels = geom.Rect{Min: pixels.Min.Round(), Max: pixels.Max.Round()}
	}
	if pixels.Empty() {
		return
	}
	t := &m.tiles
	if len(t.waiting) == 0 {
		largest := wholePixels(roundToGrain(m.pane.Size()))
		limit := m.rt.Capabilities().MaxTextureSize
		t.sheet.fit(m.rt, image.Pt(min(max(largest.X, minTileSheet), limit), min(max(largest.Y, minTileSheet), limit)))
	}
	size := roundToGrain(pixels.Size())
	room := geom.FromPoint(t.sheet.size)
	if t.cursor.X+size.X > room.X {
		t.cursor = geom.V(0, t.rowEnd)
	}
	if t.cursor.Y+size.Y > room.Y {
		m.flushTiles()
	}
	slot := geom.Rect{Min: t.cursor, Max: t.cursor.Add(size)}
	t.waiting = append(t.waiting, tile{*l, pixels, slot})
	t.cursor.X = slot.Max.X
	t.rowEnd = max(t.rowEnd, slot.Max.Y)
}

func roundToGrain(size geom.Vec) geom.Vec { return ceil(size.Scale(1.0 / tileGrain)).Scale(tileGrain) }

// flushTiles draws the waiting tiles, adds them to the map, and empties the sheet.
func (m *lightMap) flushTiles() {
	rt, t := m.rt, &m.tiles
	if len(t.waiting) > 0 {
		t.penumbra.paint(rt, penumbraPicture)
		t.sheet.target(rt, geom.Rect{Max: geom.FromPoint(t.sheet.size)})
		rt.ResetShader()
		rt.SetFilter(runtime.FilterLinear)
		rt.SetBlend(runtime.BlendCopy)
		for i := range t.waiting {
			m.drawBeam(&t.waiting[i])
		}
		rt.SetBlend(runtime.BlendAlpha)
		for i := range t.waiting {
			m.drawShadows(&t.waiting[i])
		}
		m.addTiles()
	}
	t.waiting = t.waiting[:0]
	t.cursor = geom.Vec{}
	t.rowEnd = 0
}

// drawBeam fills a tile with its light.
func (m *lightMap) drawBeam(t *tile) {
	if t.isSun {
		m.rt.FillRectangle(t.slot, t.color)
		return
	}
	toBeam, _ := m.placeBeam(&t.lamp).Matrix().Invert()
	var corners [4]runtime.Vertex
	for i, p := range cornersOf(t.pixels) {
		source := toBeam.Apply(p).Add(geom.V(beamSize/2, beamSize/2))
		corners[i] = runtime.Vertex{Position: p.Add(t.shift()), Source: source, Tint: t.color.Tint()}
	}
	mesh := &m.tiles.mesh
	mesh.reset()
	mesh.add(corners[:]...)
	m.rt.DrawTriangles(m.batch(t.beam).picture.sprite, mesh.vertices, mesh.indices)
}

// drawShadows blacks out what a tile's light does not reach.
func (m *lightMap) drawShadows(t *tile) {
	if !t.shadows {
		return
	}
	occluders, caster := &m.tiles.occluders, &m.tiles.caster
	// What casts a shadow into view lies between the view and the light.
	var from origin
	area := m.area.Grow(2 * t.softness)
	if t.isSun {
		from.direction = geom.Polar(1, t.angle)
		area = area.Union(area.Move(from.direction.Scale(-t.radius)))
	} else {
		from = occluders.originAt(t.position)
		lamp := geom.Rect{Min: from.point, Max: from.point}.Grow(2*t.softness + 1)
		reach := geom.Rect{Min: t.position, Max: t.position}.Grow(t.radius)
		area = area.Intersect(reach).Union(lamp)
	}
	toSheet := m.toPixels
	toSheet.Origin = toSheet.Origin.Add(t.shift())
	caster.begin(&t.lamp, from, toSheet)
	found := occluders.casting(&from, area, geom.Vec{})
	for i := range found.exits {
		caster.cast(&found.exits[i])
	}
	for i := range found.entries {
		caster.fadeIn(&found.entries[i], m.tiles.depth)
	}
	if len(caster.indices) > 0 {
		m.rt.SetClip(t.slot)
		m.rt.DrawTriangles(m.tiles.penumbra.sprite, caster.vertices, caster.indices)
	}
}

// addTiles adds the waiting tiles, which have been drawn, to the map.
func (m *lightMap) addTiles() {
	mesh := &m.tiles.mesh
	mesh.reset()
	for i := range m.tiles.waiting {
		t := &m.tiles.waiting[i]
		var corners [4]runtime.Vertex
		for j, p := range cornersOf(t.pixels) {
			corners[j] = runtime.Vertex{Position: p, Source: p.Add(t.shift())}
			if m.normals != 0 {
				corners[j].Tint = m.bearing(&t.lamp, p)
			}
		}
		mesh.add(corners[:]...)
	}
	m.aim(true)
	m.rt.SetFilter(runtime.FilterNearest)
	m.rt.DrawTriangles(m.tiles.sheet.sprite, mesh.vertices, mesh.indices)
}

// bearing returns the way from a pixel to a lamp, in radii, as the tint that the relief shader takes it in.
func (m *lightMap) bearing(l *lamp, pixel geom.Vec) runtime.Tint {
	way := m.toPixels.Apply(l.position).Sub(pixel).Scale(1 / (m.toPixels.X.Len() * l.radius))
	if l.isSun {
		way = m.toPixels.ApplyDirection(geom.Polar(-1, l.angle)).Unit()
	}
	channel := func(v float32) uint8 { return uint8(255*geom.Clamp(v, 0, 1) + 0.5) }
	return runtime.Color{R: channel(way.X/2 + 0.5), G: channel(way.Y/2 + 0.5), B: channel(l.height), A: 255}.Tint()
}
