// Package tilemap draws Tiled maps, and answers which of their cells are solid.
// Both follow a map through hot reloads and through changes to its cells.
//
//   - Draw a whole map, or a layer at a time with sprites between: [NewRenderer],
//     [Renderer.Draw], [Renderer.DrawLayer].
//   - Collide with it: [NewTerrain], which package collide takes as its terrain.
//   - Read objects and properties: package assets/tiled.
package tilemap
