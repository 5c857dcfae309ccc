// Package mp3 reads MPEG Layer III files, at 11,025 Hz and above.
//
// Tags are passed over. If the encoder noted the silence that it added at each
// end, as LAME and FFmpeg do, that is taken off, so the file loops without a gap.
//
//   - Recognise a file: [Match].
//   - Decode it: [Open], and then package pcm.
//   - Play it in a game: the runtime's LoadSound or LoadMusic, which call these.
package mp3
