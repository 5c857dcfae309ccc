// Package sheet reads the JSON that Aseprite and TexturePacker write beside a
// sprite sheet. A game loads one as an assets.Sheet, which adds the sprites.
//
//   - Read a file: [Parse].
//   - Find things by name: [Sheet.Frame], [Sheet.Tag], [Sheet.Slice].
//   - Play an animation: [Tag.At].
package sheet
