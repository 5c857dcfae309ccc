// Package ogg reads Ogg Vorbis files, at their exact length.
//
//   - Recognise a file: [Match].
//   - Decode it: [Open], and then package pcm.
//   - Play it in a game: the runtime's LoadSound or LoadMusic, which call these.
package ogg
