package rules

import (
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// entryMargin is how far beyond the right edge of the screen enemies appear.
const entryMargin = 40

// Wave is a line of enemies, of which some have yet to be spawned.
type Wave struct {
	Prefab Prefab
	At     geom.Vec // on the screen
	Flip   bool
	Route  Route // if it has points, they replace those of the enemies' Path
	Left   int
	// Gap is the ticks between two enemies, and Wait those until the next.
	Gap, Wait int
}

func (g *Game) waveSystem() func() {
	maker := ecs.NewMap1[Wave](g.world)
	return func() {
		if g.Session.Phase != Playing {
			return
		}
		g.startWaves(maker)
		for e, row := range g.waves.All() {
			wave := row.Get()
			wave.Wait--
			if wave.Wait > 0 {
				continue
			}
			g.sendEnemy(wave)
			wave.Wait = wave.Gap
			wave.Left--
			if wave.Left <= 0 {
				g.world.Despawn(e)
			}
		}
	}
}

// startWaves makes a Wave of each object of the map that the screen has just come near.
func (g *Game) startWaves(maker *ecs.Map1[Wave]) {
	s, stage := g.Session, g.Stage()
	objects := stage.objects("waves")
	edge := s.Scroll + ScreenWidth + entryMargin
	atCheckpoint := s.Fresh && s.Served >= 0
	for i := range objects {
		object := &objects[i]
		x := object.Position.X
		if x > edge || !s.Fresh && x <= s.Sent {
			continue
		}
		if atCheckpoint && x < edge-s.Pace && !object.Properties.Bool("persist", false) {
			continue
		}
		prefab, err := g.Stages.wavePrefab(stage, object)
		if err != nil {
			continue // the name was typed into a map that is being edited, and Check reports it
		}
		wave := waveOf(object)
		wave.Prefab = prefab
		wave.At = object.Position.Sub(g.Field().Min)
		if object.Properties.Bool("behind", false) {
			wave.At.X = -entryMargin
		}
		maker.Spawn(wave)
	}
	s.Sent = edge
	s.Fresh = false
}

// waveOf returns the route and timing that an object of the map gives its wave.
func waveOf(object *tiled.Object) Wave {
	p := object.Properties
	return Wave{Route: routeOf(object), Flip: p.Bool("flip", false), Left: p.Int("count", 1), Gap: p.Int("gap", 12), Wait: p.Int("delay", 0)}
}

// routeOf returns the path of a wave that is drawn as a polyline.
func routeOf(wave *tiled.Object) (route Route) {
	for i := 1; i < len(wave.Points) && i <= len(route); i++ {
		route[i-1] = wave.Points[i].Sub(wave.Points[0])
	}
	return route
}

func (g *Game) sendEnemy(wave *Wave) {
	e := g.spawn(wave.Prefab, wave.At.Add(g.Field().Min))
	if look := ecs.Get[sprite.Sprite](g.world, e); look != nil && wave.Flip {
		look.FlipY = !look.FlipY
	}
	if path := ecs.Get[Path](g.world, e); path != nil && wave.Route.length() > 0 {
		path.Points = wave.Route
		path.Loop = 0
	}
	if gun := ecs.Get[Gun](g.world, e); gun != nil {
		gun.Wait += g.jitter(gun)
	}
}
