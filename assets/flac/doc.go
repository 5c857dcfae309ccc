// Package flac reads FLAC files of up to 24 bits a sample. The frames are
// decoded by github.com/mewkiz/flac, which allocates for each one.
//
//   - Recognise a file: [Match].
//   - Decode it: [Open], and then package pcm.
//   - Play it in a game: the runtime's LoadSound or LoadMusic, which call these.
package flac
