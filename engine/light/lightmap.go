package light

import (
	"embed"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

//go:generate go run ../../cmd/sortie shader relief.kage

//go:embed relief.kage*
var shaderFiles embed.FS

// lightMap adds up the lights of one view, pixel for pixel with the picture or at half its size.
//
// A light with no shadows is one sprite. One with shadows is first drawn on a tile of its own,
// where its shadows black it out, and the tiles are then added together.
type lightMap struct {
	rt    runtime.IRuntime
	sheet sheet
	// toPixels leads from the world to the map, of which pane is being lit. area is the part of the world in it.
	toPixels   geom.Matrix
	pane, area geom.Rect
	halved     bool
	// normals is the G-buffer's target, or 0 if everything in view is flat.
	normals runtime.TextureID
	relief  runtime.ShaderID
	// ambient is a field so that passing it as a color.Color allocates nothing.
	ambient runtime.Color

	// batches holds one for each beam that has been needed, and batchOf finds it.
	batches []*batch
	batchOf [Flat + 1][spreadSteps + 1]*batch
	tiles   tiles
}

// batch is the lights with no shadows that share a beam.
type batch struct {
	beam       beam
	picture    sheet
	checked    bool // that the picture is loaded, in this view
	looks      []runtime.Look
	transforms []geom.Transform
}

// cover sets the map up for a pane of the picture, to which view leads from the world.
func (m *lightMap) cover(view geom.Matrix, pane geom.Rect, coarse bool) {
	m.toPixels = view
	m.pane = pane
	// The relief shader reads the normals at the pixel that it draws.
	m.halved = coarse && m.normals == 0
	if m.halved {
		m.toPixels = view.Then(geom.AtPoint(pane.Min.Scale(-0.5)).Scaled(0.5).Matrix())
		m.pane = geom.Rect{Max: ceil(pane.Size().Scale(0.5))}
	}
	toWorld, _ := m.toPixels.Invert()
	m.area = toWorld.ApplyRect(m.pane)
}

// apply multiplies the current target's pane by the finished map.
func (m *lightMap) apply() {
	at := geom.At(0, 0)
	if m.halved {
		at = at.Scaled(2)
	}
	m.rt.SetFilter(runtime.FilterNearest)
	m.rt.SetBlend(runtime.BlendLight)
	m.rt.DrawSpriteAs(m.sheet.part(m.pane), at)
}

// begin fills the map with the ambient light.
func (m *lightMap) begin(ambient runtime.Color) {
	m.sheet.target(m.rt, m.pane)
	m.ambient = ambient
	m.rt.ClearWindow(&m.ambient)
	for _, b := range m.batches {
		b.checked = false
	}
}

func (m *lightMap) batch(beam beam) *batch {
	slot := &m.batchOf[beam.falloff][beam.spread]
	if *slot == nil {
		*slot = &batch{beam: beam}
		m.batches = append(m.batches, *slot)
	}
	b := *slot
	if !b.checked {
		b.checked = true
		b.picture.paint(m.rt, beam.picture)
	}
	return b
}

// placeBeam returns where the middle of a lamp's picture goes, in pixels.
func (m *lightMap) placeBeam(l *lamp) geom.Transform {
	at := geom.AtPoint(m.toPixels.Apply(l.position)).Scaled(m.toPixels.X.Len() * l.radius / beamRadius)
	if l.beam.spread != 0 {
		at.Rotation = m.toPixels.ApplyDirection(geom.Polar(1, l.angle)).Angle()
	}
	return at
}

// addPlain adds a light that casts no shadows.
func (m *lightMap) addPlain(l *lamp) {
	b := m.batch(l.beam)
	color := l.color
	if m.normals != 0 {
		color.A = uint8(255*l.height + 0.5)
	}
	b.looks = append(b.looks, runtime.Look{Sprite: b.picture.sprite, Tint: color.Tint(), Centered: true})
	b.transforms = append(b.transforms, m.placeBeam(l))
}

// end draws the lights that are waiting.
func (m *lightMap) end() {
	m.flushTiles()
	m.aim(false)
	m.rt.SetFilter(runtime.FilterLinear)
	for _, b := range m.batches {
		m.rt.DrawSprites(b.looks, b.transforms)
		b.looks = b.looks[:0]
		b.transforms = b.transforms[:0]
	}
	m.rt.ResetShader()
}

// aim has the runtime add to the map: from tiles, or else from beams.
func (m *lightMap) aim(fromTiles bool) {
	rt := m.rt
	m.sheet.target(rt, m.pane)
	rt.SetBlend(runtime.BlendAdd)
	if m.normals == 0 {
		return
	}
	rt.SetShader(m.relief)
	rt.Uniform(m.relief, "imageSrc1").SetTexture(m.normals)
	var tiled float32
	if fromTiles {
		tiled = 1
	}
	rt.Uniform(m.relief, "Tiled").Set(tiled)
}

// useNormals has the lights shade a G-buffer's normals, unless that is 0.
func (m *lightMap) useNormals(normals runtime.TextureID) {
	m.normals = normals
	manager := m.rt.Assets()
	if _, loaded := assets.Get(manager, m.relief); loaded || normals == 0 {
		return
	}
	var err error
	m.relief, err = storeRelief(manager)
	if err != nil {
		manager.Warn(err)
		m.normals = 0
	}
}

// storeRelief gives a manager the shader, which is not among its files.
func storeRelief(manager *assets.Manager) (runtime.ShaderID, error) {
	own := assets.NewManager(shaderFiles)
	defer own.Close()
	id, err := assets.Load[assets.Shader](own, "relief.kage")
	if err != nil {
		return 0, err
	}
	loaded, _ := assets.Get(own, id)
	source := *loaded
	return assets.Store(manager, "", &source, assets.Reuse)
}
