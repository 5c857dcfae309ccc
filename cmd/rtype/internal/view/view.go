// Package view shows the game and plays its sounds. It only reads the simulation.
package view

import (
	"image"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The sprite layers beneath which the terrain and the sparks are drawn. See docs/playing.md for the rest.
const (
	terrainLayer = 10
	sparkLayer   = 39
)

// View draws a game.
type View struct {
	engine    *engine.Engine
	rt        runtime.IRuntime
	game      *rules.Game
	session   *rules.Session
	bosses    *ecs.Query2[rules.Enemy, rules.Boss]
	stage     *tilemap.Renderer
	sprites   *sprite.System
	particles particle.Renderer
	alpha     float32 // of the draw in progress

	font runtime.FontID
	art  struct{ logo, panel, life, empty, filled, full, foe runtime.SpriteID }
}

// Install adds the systems that draw the game.
func Install(e *engine.Engine, game *rules.Game) (*View, error) {
	l := &rules.Loader{Manager: e.Runtime.Assets()}
	hud := func(name string) runtime.SpriteID { return rules.Load[assets.Sprite](l, "sprites/hud.json#"+name+"0") }
	v := &View{
		engine: e, rt: e.Runtime, game: game, session: game.Session, bosses: ecs.NewQuery2[rules.Enemy, rules.Boss](e.World),
		stage: tilemap.NewRenderer(l.Manager, game.Content.Stage), font: rules.Load[assets.Font](l, "fonts/pixel.ttf"),
	}
	v.art.logo = rules.Load[assets.Sprite](l, "pictures/logo.png")
	v.art.panel, v.art.life, v.art.foe = hud("panel"), hud("life"), hud("foe")
	v.art.empty, v.art.filled, v.art.full = hud("empty"), hud("filled"), hud("full")

	v.sprites = sprite.NewSystem(e.World, v.rt)
	v.sprites.Below(terrainLayer, v.drawTerrain)
	v.sprites.Below(sparkLayer, v.drawSparks)
	e.Add(engine.Remember, "view", v.sprites.Remember)
	e.Add(engine.Draw, "view", func() { v.draw(e.Alpha()) })
	return v, l.Err
}

// Picture returns the latest tick exactly, with nothing interpolated.
func (v *View) Picture() *image.RGBA {
	v.draw(1)
	return v.rt.Screenshot()
}

func (v *View) draw(alpha float32) {
	v.alpha = alpha
	v.drawSky()
	v.sprites.Draw(alpha)
	v.drawConsole()
	v.drawScreens()
}

func (v *View) stageMap() *assets.TileMap {
	stage, _ := assets.Get(v.rt.Assets(), v.game.Content.Stage)
	return stage
}

func (v *View) elapsed() time.Duration {
	return time.Duration(v.engine.Ticks()) * time.Second / engine.TickRate
}

// drawSky sets the camera for everything up to the console.
func (v *View) drawSky() {
	s := v.session
	shake := geom.Polar(s.Shake, float32(v.engine.Ticks()%64)*2.4).Round()
	left := s.Scroll - s.Pace*(1-v.alpha)
	v.rt.SetCamera(runtime.Camera{Center: geom.V(left+rules.ScreenWidth/2, rules.ScreenHeight/2).Add(shake)})
	v.rt.ClearWindow(&ink)
	for _, layer := range v.stageMap().Layers {
		if layer.Kind == tiled.ImageLayer {
			v.stage.DrawLayer(v.rt, layer.Name, v.elapsed())
		}
	}
	v.particles.Draw(v.rt, &v.game.Debris.Dust, v.alpha)
}

func (v *View) drawTerrain() {
	if v.session.Phase != rules.Title {
		v.stage.DrawLayer(v.rt, "terrain", v.elapsed())
	}
}

func (v *View) drawSparks() {
	for _, pool := range v.game.Debris.Pools() {
		if pool != &v.game.Debris.Dust {
			v.particles.Draw(v.rt, pool, v.alpha)
		}
	}
}
