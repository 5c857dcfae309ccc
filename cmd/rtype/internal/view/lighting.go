package view

import (
	"image/color"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// maxLamps is the most lights in a frame. They are taken by ships, blasts, hazards and shots, in that order.
	maxLamps = 96
	// maxLitScreens is the most that the lamps of a frame cover between them, which bounds its time.
	maxLitScreens = 6
	// A sprite with this many bright pixels, as a blast has, casts the terrain's shadows.
	shadowPixels = 250
	// calmShare is how much of the light and the glow is left for players who want less flash.
	calmShare = 0.35

	bloomRadius = 12 // pixels
	softness    = 6  // of shadows
)

var shipLamp = light.Light{Color: runtime.RGB(0xb8d4ff), Intensity: 0.55, Radius: 96}

// lighting lights the scenery of a dark stage by its shots and blasts, and puts a halo round them.
// Enemies and ships are drawn afterwards, so nothing that can harm is ever hard to see.
//
// The lights are in a world of their own. In the game's, they would change the order of its
// entities, and with that its random numbers and every replay.
type lighting struct {
	rt      runtime.IRuntime
	game    *rules.Game
	played  *ecs.World
	sprites *sprite.System
	ships   *ecs.Query1[rules.Ship]
	// sources are the kinds of thing whose sprites may give light.
	sources   [3]*ecs.Query1[sprite.Sprite]
	radiances radiances

	system  *light.System
	ambient *light.Ambient
	places  []geom.Transform
	lamps   []light.Light

	// The rest is for the frame in progress.
	isDark   bool
	strength float32
	used     int
}

func newLighting(rt runtime.IRuntime, played *ecs.World, game *rules.Game, sprites *sprite.System) *lighting {
	own := ecs.NewWorld()
	l := &lighting{
		rt: rt, game: game, played: played, sprites: sprites,
		ships: ecs.NewQuery1[rules.Ship](played),
		sources: [...]*ecs.Query1[sprite.Sprite]{
			ecs.NewQuery1[sprite.Sprite](played, ecs.With[rules.Effect]()),
			ecs.NewQuery1[sprite.Sprite](played, ecs.With[rules.Hazard]()),
			ecs.NewQuery1[sprite.Sprite](played, ecs.With[rules.Shot]()),
		},
		radiances: newRadiances(rt.Assets()),
		system:    light.NewSystem(own, rt),
	}
	l.system.NoNormalMaps = true
	l.system.NoEmission = true
	l.system.Coarse = true
	for range maxLamps {
		own.Spawn(geom.At(0, 0), light.Light{Hidden: true})
	}
	// Nothing is spawned after this, so the components stay where they are.
	l.ambient = ecs.Get[light.Ambient](own, own.Spawn(light.Ambient{}))
	for _, columns := range ecs.NewQuery2[geom.Transform, light.Light](own).Tables() {
		l.places, l.lamps = columns.Get()
	}
	return l
}

// prepare has the light system make its textures, by lighting a speck that the frame then draws over.
func (l *lighting) prepare() {
	*l.ambient = light.Ambient{Bloom: 1, BloomRadius: bloomRadius}
	l.system.Terrain = l.game.Stage().Terrain
	l.rt.PushState()
	defer l.rt.PopState()
	l.rt.ResetCamera()
	l.system.Begin()
	l.rt.SetGlow(runtime.Glow{Strength: 1})
	l.rt.FillRectangle(geom.R(0, 0, 1, 1), runtime.RGB(0xffffff))
	l.used = 0
	l.addLamp(geom.Vec{}, shipLamp)
	l.addLamp(geom.Vec{}, shipLamp.WithShadows(softness))
	l.system.Draw(1)
}

// begin comes before the scenery. A stage is dark if its map has an ambient colour.
func (l *lighting) begin() {
	stage := l.game.Stage()
	ambient := stage.Map().Properties.Color("ambient", color.NRGBA{})
	l.isDark = ambient.A != 0 && l.game.Session.Phase != rules.Title
	if !l.isDark {
		return
	}
	l.strength = 1
	if l.game.LessFlash() {
		l.strength = calmShare
	}
	*l.ambient = light.Ambient{Color: runtime.Color(ambient), Bloom: 0.8 * l.strength, BloomRadius: bloomRadius}
	l.system.Terrain = stage.Terrain
	l.system.Begin()
}

// draw lights what has been drawn since begin.
func (l *lighting) draw(alpha float32) {
	if !l.isDark {
		return
	}
	l.used = 0
	for e, row := range l.ships.All() {
		if at, ok := l.sprites.Shown(e, alpha); ok {
			l.addLamp(at.Position, shipLamp)
		}
		l.shine(row.Get().Glow, alpha)
	}
	for _, source := range l.sources {
		for e := range source.All() {
			l.shine(e, alpha)
		}
	}
	l.rt.SetGlow(runtime.Glow{})
	for i := l.used; i < maxLamps; i++ {
		l.lamps[i].Hidden = true
	}
	limitReach(l.lamps[:l.used])
	l.system.Draw(1)
}

// limitReach shrinks all lamps alike if they cover more than maxLitScreens. So many are a glare at any size.
func limitReach(lamps []light.Light) {
	var covered float32
	for i := range lamps {
		covered += 4 * lamps[i].Radius * lamps[i].Radius
	}
	const limit = maxLitScreens * rules.ScreenWidth * rules.ScreenHeight
	if covered <= limit {
		return
	}
	scale := geom.Sqrt(limit / covered)
	for i := range lamps {
		lamps[i].Radius *= scale
	}
}

// shine adds the light and the halo of an entity's sprite, if that is bright.
func (l *lighting) shine(e ecs.Entity, alpha float32) {
	s := ecs.Get[sprite.Sprite](l.played, e)
	if s == nil || s.Hidden {
		return
	}
	glow := l.radiances.of(s.Sprite)
	at, ok := l.sprites.Shown(e, alpha)
	if glow.pixels == 0 || !ok {
		return
	}
	// The copy leaves only its halo in sight, as the sprite itself is drawn over it.
	if s.Layer >= lightLayer {
		l.rt.SetGlow(runtime.Glow{Strength: 1})
		l.rt.DrawSpriteAs(s.Look, at)
	}
	l.addLamps(glow, at.Matrix().ApplyRect(glow.area))
}

// addLamps lights an area of the world: with one lamp, or with a row of them along a beam.
func (l *lighting) addLamps(glow radiance, area geom.Rect) {
	size := area.Size()
	count := 1 + int(max(size.X, size.Y)/64)
	step := geom.V(size.X/float32(count), 0)
	if size.Y > size.X {
		step = geom.V(0, size.Y/float32(count))
	}
	breadth := geom.Sqrt(float32(glow.pixels) / float32(count))
	lamp := light.Light{
		Color:     glow.color,
		Intensity: l.strength * min(0.7+breadth/14, 1.9),
		Radius:    min(26+4.5*breadth, 170),
		Shadows:   count == 1 && glow.pixels >= shadowPixels,
		Softness:  softness,
	}
	at := area.Center().Sub(step.Scale(float32(count-1) / 2))
	for range count {
		l.addLamp(at, lamp)
		at = at.Add(step)
	}
}

func (l *lighting) addLamp(at geom.Vec, lamp light.Light) {
	if l.used < maxLamps {
		l.places[l.used].Position = at
		l.lamps[l.used] = lamp
		l.used++
	}
}
