// Package hierarchy makes children move, turn and scale with their parents.
//
//   - Start: [Install], after the systems that move things and before those that collide them.
//   - Make a child: give it a [geom.Transform], a [Local] and the relation [ecs.ChildOf].
//   - Pick something up or let it go, without moving it: [System.Attach], [System.Detach].
//   - Convert by hand: [Local.In], [Within].
//
// An entity's geom.Transform is always its place in the world, so drawing and
// collision know nothing of parents. To move a child, change its Local. A tick
// costs the same for each child, whatever the depth and the order of spawning.
package hierarchy
