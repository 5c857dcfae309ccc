// Package flac reads FLAC files of up to 24 bits a sample.
//
//   - Recognise a file: [Match].
//   - Decode it: [Open], and then package pcm.
//   - Play it in a game: the runtime's LoadSound or LoadMusic, which call these.
package flac
