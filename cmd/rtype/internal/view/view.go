// Package view shows the game and plays its sounds. It only reads the simulation.
package view

import (
	"cmp"
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/runtime"
)

// The sprite layers beneath which the terrain, the lights, the banners, the sparks, the foreground and a boss's health are drawn. See docs/game/modding.md for the rest.
const (
	terrainLayer    = 10
	lightLayer      = 13
	bannerLayer     = 14
	sparkLayer      = 39
	foregroundLayer = 50
	gaugeLayer      = 55
)

var ink, pale, dim, gold, cyan, alarm = lettering.Ink, lettering.Pale, lettering.Dim, lettering.Gold, lettering.Cyan, lettering.Alarm

// Options are the settings that change only the picture.
type Options struct {
	// Shake scales the shaking of the camera, from 0 to 1.
	Shake float32
}

// View draws a game.
type View struct {
	Options Options
	// Words are all that the game says, in the player's language.
	Words *locale.Locale

	over      []func()
	engine    *engine.Engine
	rt        runtime.IRuntime
	game      *rules.Game
	session   *rules.Session
	bosses    *ecs.Query2[rules.Enemy, rules.Boss]
	stages    map[*rules.Stage]*tilemap.Renderer
	sprites   *sprite.System
	particles particle.Renderer
	lighting  *lighting
	alpha     float32 // of the draw in progress

	// pen writes in font, unless the language has its own.
	pen  lettering.Pen
	font runtime.FontID
	art  struct {
		gauge, stripes, empty, filled, full, foe runtime.SpriteID
		panels, lives                            [rules.MaxPlayers]runtime.SpriteID
	}
}

// Install adds the systems that draw the game.
func Install(e *engine.Engine, game *rules.Game) (*View, error) {
	words, err := locale.Install(e, "text")
	if err != nil {
		return nil, err
	}
	l := &rules.Loader{Manager: e.Runtime.Assets()}
	hud := func(name string) runtime.SpriteID { return rules.Load[assets.Sprite](l, "sprites/hud.json#"+name+"0") }
	v := &View{
		engine: e, rt: e.Runtime, game: game, session: game.Session, bosses: ecs.NewQuery2[rules.Enemy, rules.Boss](e.World),
		Words: words, Options: Options{Shake: 1}, stages: map[*rules.Stage]*tilemap.Renderer{},
		pen: lettering.Pen{Graphics: e.Runtime}, font: rules.Load[assets.Font](l, "fonts/pixel.ttf"),
	}
	v.art.panels = [...]runtime.SpriteID{hud("panel"), hud("split")}
	v.art.lives = [...]runtime.SpriteID{hud("life"), hud("second")}
	v.art.gauge = hud("gauge")
	v.art.foe = hud("foe")
	v.art.stripes = hud("stripes")
	v.art.empty = hud("empty")
	v.art.filled = hud("filled")
	v.art.full = hud("full")

	v.sprites = sprite.NewSystem(e.World, v.rt)
	v.lighting = newLighting(v.rt, e.World, game, v.sprites)
	v.sprites.Below(terrainLayer, func() { v.drawLayers(terrain) })
	v.sprites.Below(lightLayer, func() { v.lighting.draw(v.alpha) })
	v.sprites.Below(bannerLayer, v.drawBanners)
	v.sprites.Below(sparkLayer, v.drawSparks)
	v.sprites.Below(foregroundLayer, func() { v.drawLayers(foreground) })
	v.sprites.Below(gaugeLayer, v.drawBossHealth)
	e.Add(engine.Remember, "view", v.sprites.Remember)
	e.Add(engine.Remember, "camera", game.Camera.Remember)
	sprite.SmoothCorrections(e)
	e.Add(engine.Draw, "view", func() { v.draw(e.Alpha()) })
	return v, l.Err
}

// PrepareLights makes the textures that lights need, so that no frame of play has to. Call it before a frame is drawn.
func (v *View) PrepareLights() { v.lighting.prepare() }

// Picture returns the latest tick exactly, with nothing interpolated.
func (v *View) Picture() *image.RGBA {
	v.draw(1)
	return v.rt.Screenshot()
}

func (v *View) draw(alpha float32) {
	v.alpha = alpha
	v.pen.Font = cmp.Or(v.Words.Font(), v.font)
	v.drawSky()
	v.sprites.Draw(alpha)
	v.rt.ResetCamera()
	v.drawCurtain()
	v.drawConsole()
	v.drawGifts()
	v.drawOwnShip()
	v.drawTally()
	for _, draw := range v.over {
		draw()
	}
}

// Translated returns the name of a stage or a boss in the player's language, or as it is if no file has it as a key.
func (v *View) Translated(name string) string {
	if v.Words.Has(name) {
		return v.Words.Text(name)
	}
	return name
}

// Over adds a drawing on top of the game and its console, in the pixels of the screen.
func (v *View) Over(draw func()) { v.over = append(v.over, draw) }

// drawSky sets the camera for everything up to the console.
func (v *View) drawSky() {
	v.game.Camera.ShakeScale = v.Options.Shake
	v.rt.SetCamera(v.game.Camera.View(v.alpha))
	v.lighting.begin()
	v.rt.ClearWindow(&ink)
	v.drawLayers(backdrop)
	v.particles.Draw(v.rt, &v.game.Debris.Dust, v.alpha)
}

// depth says where a layer of a map lies, compared with its terrain.
type depth int

const (
	backdrop depth = iota
	terrain
	foreground
)

// drawLayers draws the stage's layers at one depth. The title shows only the pictures of the backdrop.
func (v *View) drawLayers(wanted depth) {
	stage := v.game.Stage()
	renderer := v.stages[stage]
	if renderer == nil {
		renderer = tilemap.NewRenderer(v.rt.Assets(), stage.ID)
		v.stages[stage] = renderer
	}
	solid, at := stage.Map().Layer(rules.TerrainLayer), backdrop
	for _, layer := range stage.Map().Layers {
		if layer == solid {
			at = terrain
		} else if at == terrain {
			at = foreground
		}
		picture := layer.Kind == tiled.ImageLayer
		if at == wanted && layer.Visible && (picture && at == backdrop || v.session.Phase != rules.Title && (picture || layer.Kind == tiled.TileLayer)) {
			renderer.DrawLayer(v.rt, layer.Name, v.engine.Elapsed())
		}
	}
}

func (v *View) drawSparks() {
	for _, pool := range v.game.Debris.Pools() {
		if pool != &v.game.Debris.Dust {
			v.particles.Draw(v.rt, pool, v.alpha)
		}
	}
}
