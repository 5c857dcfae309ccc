// Package bc decodes and encodes the block-compressed texture formats BC1 to
// BC5 and BC7, also known as S3TC, RGTC and BPTC.
//
//   - Blocks to pixels: [Decode].
//   - Pixels to blocks: [Encode], with [Options].
//
// Both take images of any size and use all cores. The output is the same on
// every machine. To make a texture file with mips, use package igxi.
package bc
