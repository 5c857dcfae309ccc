// Package sheet reads the JSON that Aseprite and TexturePacker write beside a sprite sheet,
// and makes sheets of Aseprite's own files. A game loads one as an assets.Sheet, which adds the sprites.
//
//   - Read a file: [Parse], or [FromAseprite].
//   - Find things by name: [Sheet.Frame], [Sheet.Tag], [Sheet.Slice].
//   - Play an animation: [Tag.At], [Sheet.Events].
package sheet
