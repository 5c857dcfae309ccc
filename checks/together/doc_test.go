// Package together plays one small game that uses the engine's parts at once: a map, physics,
// paths, lights, particles, animation, a sequence, placed sound and a view for each player.
package together
