// Package tiled reads maps, tilesets and object templates that were
// made with Tiled, as XML or JSON. A game loads a map as an assets.TileMap,
// which adds the textures, and draws it with package tilemap. Package ldtk
// gives the same types.
//
//   - Read a file: [Parse], [ParseTileset], [ParseTemplate]; with its pictures measured, [Files].
//   - Find a layer or an object: [Map.Layer], [Map.Objects], [Map.Object].
//   - Read a cell: [Layer.At], then [Map.Tile].
//   - Convert between cells and pixels, and find neighbours: [Grid].
//   - Generate cells before play: [Layer.Set].
//   - Measure it: [Map.Bounds] in cells, [Map.Area] in pixels.
//   - Read custom properties: [Properties].
package tiled
