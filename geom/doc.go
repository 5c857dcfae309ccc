// Package geom holds the vectors, rectangles and transforms of a 2D game.
//
// X grows to the right and Y downwards. Angles are radians, and a positive
// angle turns clockwise on screen.
//
//   - A point, size or direction: [Vec], made by [V].
//   - An area: [Rect], made by [R].
//   - Where a thing is, how large and which way round: [Transform], made by [At] or [AtPoint].
//   - Chained transforms and their inverses: [Matrix].
//   - Trigonometry for a simulation: [Sincos] and [Atan2].
//
// # Determinism
//
// Every function here gives the same bits on every processor. Go may fuse
// a*b + c into one instruction that rounds differently, and package math uses
// such expressions. An explicit conversion forbids the fusing, so simulation
// code writes [Mul](a, b) + c or float32(a*b) + c, or uses the methods here.
package geom
