// Package tiled reads orthogonal maps, tilesets and object templates that were
// made with Tiled, as XML or JSON. A game loads a map as an assets.TileMap,
// which adds the textures, and draws it with package tilemap.
//
//   - Read a file: [Parse], [ParseTileset], [ParseTemplate].
//   - Find a layer or an object: [Map.Layer], [Map.Objects], [Map.Object].
//   - Read or change a cell: [Layer.At], [Layer.Set], then [Map.Tile].
//   - Measure it: [Map.Bounds] in cells, [Map.Area] in pixels.
//   - Read custom properties: [Properties].
package tiled
