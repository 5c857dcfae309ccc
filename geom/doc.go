// Package geom holds the vectors, rectangles and transforms of a 2D game.
//
// X grows to the right and Y downwards. Angles are radians, and a positive
// angle turns clockwise on screen.
//
//   - A point, size or direction: [Vec], made by [V] or [FromPoint].
//   - An area: [Rect], made by [R] or [FromRectangle].
//   - Where a thing is, how large and which way round: [Transform], made by [At] or [AtPoint].
//   - Chained transforms and their inverses: [Matrix].
//   - Package math for a simulation: [Sincos], [Atan2], [Pow], [Exp], [Log] and the other twins.
//
// # Determinism
//
// Every function here gives the same bits on every processor. Go may fuse
// a*b + c into one instruction that rounds differently, and package math uses
// such expressions. An explicit conversion forbids the fusing, so simulation
// code writes [Mul](a, b) + c or float32(a*b) + c, or uses the methods here.
// The command "sortie vet" finds the places that need it.
//
// Each function of package math whose result depends on the processor has a twin
// of the same name here, for float32. A twin is within one unit in the last place
// of the true value, unless its comment gives another bound. [Tan] is so for
// angles up to 10,000. Near their zeros, [Lgamma] and the Bessel functions are
// within 1e-12, the latter for arguments up to a million.
package geom
