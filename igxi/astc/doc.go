// Package astc decodes and encodes ASTC, the block compression of mobile GPUs,
// in its 2D LDR profile. A block takes 16 bytes and covers from 4x4 to 12x12
// pixels; blocks run row by row, without a file header.
//
//   - Blocks to pixels: [Decode].
//   - Pixels to blocks: [Encode], with [Options] for quality and progress.
//
// Both use all cores, and give the same bytes on every processor and with any
// number of cores. The tables of a block size are built when it is first used.
package astc
