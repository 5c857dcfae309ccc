// Package text turns strings into positioned glyphs, and glyphs into
// pictures. It knows nothing of textures or backends.
//
// A paragraph is cut into pieces (words, single digits and single spaces), each
// shaped once by HarfBuzz, in ems, and joined with the kerning of the two
// characters that meet. Pieces and whole paragraphs are cached. So the same
// text costs one look-up at any size, and a number that changes every frame is
// put together from pieces that are already there.
//
// [Shaper.Layout] places plain text and keeps nothing. [Shaper.LayOutBlock] takes the
// same steps over spans of different fonts and sizes, and keeps the place of every grapheme.
package text
