package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// entryMargin is how far beyond the right edge of the screen enemies appear.
const entryMargin = 40

// Wave is a file of enemies that is still coming on.
type Wave struct {
	Prefab Prefab
	At     geom.Vec // on the screen
	Flip   bool
	Left   int
	// Gap is the ticks between two enemies, and Wait those until the next.
	Gap, Wait int
}

func (g *Game) waveSystem() func() {
	waves, maker := ecs.NewQuery1[Wave](g.world), ecs.NewMap1[Wave](g.world)
	return func() {
		if g.Session.Phase != Playing {
			return
		}
		objects := g.Content.waveObjects()
		for i := range objects {
			object := &objects[i]
			at := object.Position.Sub(g.Field().Min)
			past := ScreenWidth + entryMargin - at.X
			// What lies on the first screen has no edge to cross, and comes at once.
			if past < 0 || past >= g.Session.Pace && g.Session.Since > 1 {
				continue
			}
			prefab, err := g.Content.wavePrefab(object)
			if err != nil {
				g.engine.Stop(err)
				return
			}
			p := object.Properties
			maker.Spawn(Wave{Prefab: prefab, At: at, Flip: p.Bool("flip", false), Left: p.Int("count", 1), Gap: p.Int("gap", 12)})
		}
		for e, row := range waves.All() {
			wave := row.Get()
			if wave.Wait--; wave.Wait > 0 {
				continue
			}
			g.sendEnemy(wave)
			if wave.Wait, wave.Left = wave.Gap, wave.Left-1; wave.Left <= 0 {
				g.world.Despawn(e)
			}
		}
	}
}

func (g *Game) sendEnemy(wave *Wave) {
	e := g.spawn(wave.Prefab, wave.At.Add(g.Field().Min))
	if look := ecs.Get[sprite.Sprite](g.world, e); look != nil && wave.Flip {
		look.FlipY = !look.FlipY
	}
	if gun := ecs.Get[Gun](g.world, e); gun != nil {
		gun.Wait += g.engine.Random().IntN(max(gun.Jitter, 0) + 1)
	}
}
