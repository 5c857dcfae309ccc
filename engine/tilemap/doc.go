// Package tilemap draws the maps of Tiled and LDtk, makes what is drawn solid, and
// spawns their objects. It follows a map through hot reloads and changes to its cells.
//
//   - Put a map in the world: [Install], and an entity with a [Map].
//   - Read and change its cells, or go to another level: [System.Level], [Current], [Level].
//   - Collide with it: [Level.Terrain], which packages collide and physics take as their terrain.
//   - Keep paths or shadows up to date: [Terrain.Cells], [Terrain.Watch].
//   - Use a map that never changes, with no entity: [NewRenderer], [NewTerrain].
//   - Read objects and properties: package assets/tiled.
package tilemap
