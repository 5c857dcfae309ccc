package igxi

import "image"

// A raster is one level of one layer as straight RGBA, with big-endian channels
// of 1 or 2 bytes, as in package image.
type raster struct {
	width, height, length int
	channelBytes          int
	pix                   []byte
}

// top returns the largest value of a channel.
func (r raster) top() int { return 1<<(8*r.channelBytes) - 1 }

// channel returns the i-th of all channels.
func (r raster) channel(i int) int {
	if r.channelBytes == 1 {
		return int(r.pix[i])
	}
	return int(r.pix[2*i])<<8 | int(r.pix[2*i+1])
}

// slice returns one slice with 8 bits a channel.
func (r raster) slice(z int) *image.NRGBA {
	bounds, n := image.Rect(0, 0, r.width, r.height), r.width*r.height*4
	if r.channelBytes == 1 {
		return &image.NRGBA{Pix: r.pix[z*n:][:n], Stride: r.width * 4, Rect: bounds}
	}
	dst := image.NewNRGBA(bounds)
	for i := range dst.Pix {
		dst.Pix[i] = uint8((r.channel(z*n+i) + 128) / 257)
	}
	return dst
}
