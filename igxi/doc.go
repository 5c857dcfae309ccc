// Package igxi reads and writes IGXI texture files. A file holds one texture in
// several formats, with its mips and layers, laid out so that a machine reads
// only the format and size that it can use and hands the bytes to its GPU.
//
//   - Load part of a file: [ReadFile], [Read] or [Parse], with [Options].
//   - See what a file holds: [Stat].
//   - Get pixels, whatever the format: [Image.NRGBA], [Image.Picture].
//     Importing this package also teaches [image.Decode] the format.
//   - Get the stored bytes: [Image].Data, [Image.Layer].
//   - Make a texture with mips and compression from pictures: [Build].
//   - Keep the blocks of another file: [ParseDDS] or [ParseASTC], then [Convert].
//   - Save: [Encode].
//
// Packages bc and astc hold the codecs, and cmd/igxi is the command-line tool.
package igxi
