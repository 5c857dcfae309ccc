// Package aseprite reads the .aseprite and .ase files that Aseprite saves, and flattens
// their layers into pictures. A game loads such a file as an assets.Sheet, Sprite or Texture.
//
//   - Recognise a file: [Match].
//   - Read its layers, frames, tags and slices: [Parse].
//   - Get a frame's pixels: [File.Image], or [File.Painted] for only the part that has cels.
//   - Tell a change of rules from one of art: [WithoutArt].
//
// Colour profiles, the pixel ratio and the properties of user data are ignored.
package aseprite
