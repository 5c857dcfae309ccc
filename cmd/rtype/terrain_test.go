package main

import (
	"path"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/geom"
)

// A ship that cannot be hurt drifts through each stage without firing, so that every wave flies its whole course.
func TestNothingFliesThroughAWall(t *testing.T) {
	// The cave's walls are drawn in front of these, which burrow or grow out of them.
	burrowers := []string{"serpent.json", "coil.json", "knot.json", "sting.json", "lamprey.json", "fang.json", "sinew.json"}
	const graze = 12 // ticks
	a, _ := start(t, endless+" -uncapped")
	g, w := a.game, a.engine.World
	fliers := ecs.NewQuery2[geom.Transform, anim.Player](w, ecs.With[rules.Enemy](), ecs.With[rules.Velocity]())
	ships := ecs.NewQuery2[geom.Transform, rules.Ship](w)
	everyEnemy := ecs.NewQuery(w, ecs.With[rules.Enemy]())
	for stage := 1; stage <= g.Stages.Count(); stage++ {
		g.Start(rules.Setup{Stage: stage})
		buried := map[ecs.Entity]int{}
		for g.Session.Scroll < g.Stage().End() {
			a.engine.Step(engine.Input{})
			if g.Session.Pace == 0 {
				w.DespawnBatch(everyEnemy)
			}
			for _, row := range ships.All() {
				at, ship := row.Get()
				ship.Shield = 2
				at.Position.Y = g.ClearHeight(at.Position, 32)
			}
			for e, row := range fliers.All() {
				at, animation := row.Get()
				if !g.Field().Grow(-8).Contains(at.Position) || !g.Stage().Terrain.SolidAt(at.Position) {
					continue
				}
				sheet := path.Base(assets.NameOf(a.engine.Runtime.Assets(), animation.Sheet))
				buried[e]++
				if buried[e] == graze && !slices.Contains(burrowers, sheet) {
					t.Errorf("stage %d: %s is in a wall at tile %.1f, %.1f", stage, sheet, at.Position.X/16, at.Position.Y/16)
				}
			}
		}
	}
}
