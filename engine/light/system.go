package light

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Order is where in the Draw phase the lights fall. What is drawn earlier is lit, and what is drawn later is not.
const Order = engine.EffectOrder - 1

// beginOrder comes before anything that a game is likely to draw.
const beginOrder = engine.BackdropOrder - 1<<20

// System draws a world's lights, and answers its questions of sight.
type System struct {
	*Sight
	// NoBloom and NoNormalMaps leave those out of the picture, for a player's settings.
	NoBloom, NoNormalMaps bool
	// NoEmission lights what glows, or is unlit, as it does all else. Halos remain. It saves a
	// pass in a game that draws its glowing things again over the lights.
	NoEmission bool
	// Coarse works out the light at half the resolution, and starts halos with a simpler blur. That about halves
	// the time where filling pixels is the limit. A shadow's edge then has steps of two pixels, so it
	// suits soft ones. A view with normal maps keeps its resolution.
	Coarse bool

	world    *ecs.World
	rt       runtime.IRuntime
	lights   *ecs.Query2[geom.Transform, Light]
	ambients *ecs.Query1[Ambient]
	// darkOccluders leaves out the entities that lights has, so that the tracker sees each once.
	darkOccluders *ecs.Query2[geom.Transform, Occluder]
	motion        *motion.World
	tracker       *motion.Tracker
	jumpDistance  float32

	emission, glow, normals sheet
	lightMap                lightMap
	bloom                   bloom

	// The rest is for the view in progress.
	begun      bool
	ambient    Ambient
	alpha      float32
	transforms []geom.Transform
}

// Install adds systems called "light" to e's Remember phase, and to its Draw phase at [Order], and one called
// "light begin" before all else that is drawn. Shadows fall from the terrain of the world's tile map.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World, e.Runtime)
	s.engine = e
	s.Terrain = tilemap.Current(e.World, e.Runtime.Assets()).Terrain()
	e.Add(engine.Remember, "light", s.Remember)
	e.AddAt(engine.Draw, beginOrder, "light begin", s.Begin)
	e.AddAt(engine.Draw, Order, "light", func() { s.Draw(e.Alpha()) })
	motion.SmoothCorrections(e)
	return s
}

// NewSystem returns a system for a game that calls Remember, Begin and Draw itself. It has no terrain.
func NewSystem(w *ecs.World, rt runtime.IRuntime) *System {
	s := &System{
		Sight: NewSight(w, nil), world: w, rt: rt,
		lights: ecs.NewQuery2[geom.Transform, Light](w), ambients: ecs.NewQuery1[Ambient](w),
		darkOccluders: ecs.NewQuery2[geom.Transform, Occluder](w, ecs.Without[Light]()),
		motion:        motion.Of(w), jumpDistance: motion.DefaultJumpDistance,
	}
	s.lightMap.rt = rt
	s.lightMap.tiles.occluders = newOccluders(w)
	s.tracker = motion.NewTracker(s.motion, &s.jumpDistance, s.eachTable)
	s.motion.Lights = s.tracker
	engine.Provide(w, installCall)
	return s
}

// Unload frees the system's textures, for a program that goes on with another engine on the
// same runtime. They are made again if the system draws again.
func (s *System) Unload() {
	m := &s.lightMap
	for _, own := range []*sheet{&s.emission, &s.glow, &s.normals, &m.sheet, &m.tiles.sheet, &m.tiles.penumbra} {
		own.unload(s.rt)
	}
	for i := range s.bloom.levels {
		s.bloom.levels[i].unload(s.rt)
	}
	for _, b := range m.batches {
		b.picture.unload(s.rt)
	}
	s.rt.UnloadShader(m.relief)
}

func (s *System) eachTable(visit motion.Visitor) {
	for entities, columns := range s.lights.Tables() {
		transforms, _ := columns.Get()
		visit(entities, transforms)
	}
	for entities, columns := range s.darkOccluders.Tables() {
		transforms, _ := columns.Get()
		visit(entities, transforms)
	}
}

// Remember notes where every light and occluder is, before a tick moves it.
func (s *System) Remember() {
	// A light must jump exactly when the sprite that carries it does.
	if sprites := s.motion.Sprites; sprites != nil {
		s.jumpDistance = sprites.JumpDistance()
	}
	s.tracker.Remember()
}

// place changes transforms to where they are drawn.
func (s *System) place(entities []ecs.Entity, transforms []geom.Transform) {
	s.tracker.Place(entities, transforms, s.alpha)
	s.motion.Snap(transforms)
}

// Begin comes before drawing what is to be lit.
func (s *System) Begin() {
	rt := s.rt
	cameras := camera.SystemOf(s.world)
	isUnlit := cameras != nil && cameras.Current().Unlit
	s.begun = !isUnlit && s.lights.Count()+s.ambients.Count() > 0 && !rt.Pane().Empty()
	if !s.begun {
		return
	}
	s.ambient = s.sumAmbients()
	rt.PushState()
	rt.ResetPane()
	size := wholePixels(rt.Pane().Max)
	rt.PopState()

	s.lightMap.sheet.fit(rt, size)
	var targets runtime.GBuffer
	if !s.NoEmission {
		s.emission.fit(rt, size)
		targets.Emission = s.emission.texture
	}
	if s.ambient.Bloom > 0 && !s.NoBloom {
		s.glow.fit(rt, size)
		targets.Bloom = s.glow.texture
	}
	if rt.Capabilities().Shaders && !s.NoNormalMaps {
		s.normals.fit(rt, size)
		targets.Normals = s.normals.texture
	}
	rt.BeginGBuffer(targets)
}

// sumAmbients returns all the ambient light as one, with its colour as the light map has it.
func (s *System) sumAmbients() Ambient {
	if s.ambients.Count() == 0 {
		return Ambient{Color: onLightMap(runtime.RGB(0xffffff), 1)}
	}
	sum := Ambient{Color: runtime.RGB(0)}
	add := func(a, b uint8) uint8 { return a + min(b, 255-a) }
	for _, row := range s.ambients.All() {
		a := row.Get()
		c := onLightMap(a.Color, 1)
		sum.Color = runtime.Color{R: add(sum.Color.R, c.R), G: add(sum.Color.G, c.G), B: add(sum.Color.B, c.B), A: 255}
		if a.Bloom > sum.Bloom {
			sum.Bloom = a.Bloom
			sum.BloomRadius = a.BloomRadius
		}
	}
	return sum
}

// Draw lights what has been drawn since Begin, through the current camera. The lights are a
// fraction alpha of the way from where Remember saw them to where they are.
func (s *System) Draw(alpha float32) {
	if !s.begun {
		return
	}
	s.begun = false
	s.alpha = alpha
	rt, m := s.rt, &s.lightMap
	drawn := rt.EndGBuffer()
	view, pane := rt.View(), rt.Pane()
	m.useNormals(drawn.Normals)
	m.cover(view, pane, s.Coarse)

	rt.PushState()
	defer rt.PopState()
	rt.ResetCamera()
	rt.ResetShader()

	rt.PushState()
	s.drawLightMap()
	if drawn.Bloom != 0 {
		s.bloom.blur(rt, &s.glow, pane, s.ambient.bloomRadius()*view.X.Len(), s.Coarse)
	}
	rt.PopState()

	m.apply()
	if drawn.Emission != 0 {
		rt.SetFilter(runtime.FilterNearest)
		rt.SetBlend(runtime.BlendAdd)
		rt.DrawSpriteAs(s.emission.part(pane), geom.At(0, 0))
	}
	if drawn.Bloom != 0 {
		s.bloom.add(rt, s.ambient.Bloom)
	}
}

func (s *System) drawLightMap() {
	m := &s.lightMap
	m.begin(s.ambient.Color)
	m.tiles.depth = max(s.Depth, 0)
	ticks := float64(s.alpha)
	if clock := ecs.Resource[engine.Clock](s.world); clock != nil {
		ticks += float64(clock.Ticks)
	}
	updated := false
	for entities, columns := range s.lights.Tables() {
		transforms, lights := columns.Get()
		s.transforms = append(s.transforms[:0], transforms...)
		s.place(entities, s.transforms)
		for i, e := range entities {
			l, shines := lampOf(e, &lights[i], &s.transforms[i], m.area, ticks)
			if !shines {
				continue
			}
			if l.shadows && !updated {
				updated = true
				m.tiles.occluders.update(s.Terrain, s.place)
			}
			if l.shadows || l.isSun {
				m.addTiled(&l)
			} else {
				m.addPlain(&l)
			}
		}
	}
	m.end()
}
