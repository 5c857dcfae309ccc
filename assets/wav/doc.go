// Package wav reads and writes WAV files.
//
// [Open] reads integers of up to 32 bits, floats of 32 and 64 bits, A-law and
// µ-law, under plain, extensible or RF64 headers. [Encode] writes 16 bits.
//
//   - Recognise a file: [Match].
//   - Decode it: [Open], and then package pcm.
//   - Write one: [Encode].
package wav
