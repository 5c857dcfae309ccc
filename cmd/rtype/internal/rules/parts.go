package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
)

// Sway moves a child up and down about its place on its parent.
type Sway struct{ Swing }

// isPart reports whether an entity with this Local, which may be nil, is a part of its parent:
// a child that follows the parent's position alone. Routines and hazards move a part's offset.
func isPart(local *hierarchy.Local) bool { return local != nil && local.PositionOnly }

// hierarchySystem places every child. A sway is added to the child's Local only
// meanwhile, so that other systems see, and move, the place that it sways about.
func (g *Game) hierarchySystem() func() {
	children := hierarchy.NewSystem(g.world)
	swaying := ecs.NewQuery2[hierarchy.Local, Sway](g.world)
	var heights []float32
	return func() {
		heights = heights[:0]
		for _, row := range swaying.All() {
			local, sway := row.Get()
			heights = append(heights, local.Position.Y)
			local.Position.Y += sway.offset()
		}
		children.Tick()
		i := 0
		for _, row := range swaying.All() {
			local, _ := row.Get()
			local.Position.Y = heights[i]
			i++
		}
	}
}
