// Package tilemap draws Tiled maps, and makes what is drawn solid.
// Both follow a map through hot reloads and through changes to its cells.
//
//   - Draw a whole map, or a layer at a time with sprites between: [NewRenderer],
//     [Renderer.Draw], [Renderer.DrawLayer].
//   - Collide with it: [NewTerrain], which packages collide and physics take as their terrain.
//   - Read objects and properties: package assets/tiled.
package tilemap
