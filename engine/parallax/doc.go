// Package parallax draws pictures that scroll slower or faster than the world, and so seem far or near.
//
//   - Start: [Install].
//   - Add a backdrop or a foreground: spawn a [Layer].
//   - Put layers anywhere among the sprites: [NewSystem] and [System.Draw].
//
// Layers follow whatever camera is set when they are drawn. A Tiled map has
// parallax of its own, which package tilemap draws.
package parallax
