// Package ldtk reads projects that were saved by LDtk 1.0 or later, into the types of
// package tiled. A game loads a project or one of its levels as an assets.TileMap.
//
// A layer of LDtk becomes a layer of the same name. Where that takes several, it is a group:
//
//   - "values" holds those of an IntGrid, each as a tile with the value as its ID and the
//     value's name as its class. It is hidden if the layer has tiles, and only it is solid.
//   - "tiles 1", "tiles 2" and so on hold tiles that lie on top of each other.
//   - "loose 1" and so on hold, as objects, the tiles that are translucent or do not fill a cell.
//
// An entity is an object with its identifier as the class, its iid as the name, its pivot
// as the anchor and its fields as properties.
package ldtk
