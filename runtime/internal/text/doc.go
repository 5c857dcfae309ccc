// Package text turns strings into positioned glyphs, and glyphs into coverage
// masks. It knows nothing of textures or backends.
//
// A paragraph is cut into pieces (words, single digits and single spaces), each
// shaped once by HarfBuzz, in ems, and joined with the kerning of the two
// characters that meet. Pieces and whole paragraphs are cached. So the same
// text costs one look-up at any size, and a number that changes every frame is
// put together from pieces that are already there.
package text
