// Package pcm is what the sound file formats have in common: a signal as
// interleaved float32 samples, where full scale is -1 to 1.
//
//   - Read a file: the Open function of package wav, ogg, mp3 or flac gives a [Decoder].
//   - Treat samples in memory as a file: [FromSamples].
//   - Make a signal fit the mixer, in mono or stereo at [Rate]: [Convert] for
//     all of it at once, [NewReader] for a piece at a time and for loops.
//   - Find how loud it gets: [Peak].
//
// A frame is one sample of every channel.
package pcm
