// Package blocks walks an image block by block on all cores, for the codecs.
// Blocks are independent, so the output does not depend on the number of cores.
package blocks

import (
	"fmt"
	"image"
	"runtime"
	"sync"
	"sync/atomic"
)

// Progress is told how many more pixels of the image are finished. Calls come
// from any goroutine, one at a time.
type Progress func(pixels int)

// Shape is the size of a block, in pixels and in bytes.
type Shape struct{ Width, Height, Bytes int }

// Count returns the number of blocks across and down an image of the given size.
func (s Shape) Count(size image.Point) (across, down int) {
	return (size.X + s.Width - 1) / s.Width, (size.Y + s.Height - 1) / s.Height
}

// An Encoder fills block, which starts as zeros, from pixels: the block's RGBA
// bytes row by row, which it may change.
type Encoder func(block, pixels []byte)

// A Decoder writes one whole block as RGBA at the start of pixels, whose rows
// are stride bytes apart.
type Decoder func(pixels []byte, stride int, block []byte)

// Encode returns the blocks of src, row by row. Blocks that overhang repeat the
// last column and row. Each goroutine calls newEncoder once, so an Encoder may
// keep scratch space. Progress may be nil.
func Encode(src *image.NRGBA, s Shape, progress Progress, newEncoder func() Encoder) []byte {
	size := src.Rect.Size()
	across, down := s.Count(size)
	out := make([]byte, across*down*s.Bytes)
	var reporting sync.Mutex
	Rows(down, func() func(int) {
		encode, pixels := newEncoder(), make([]byte, s.Width*s.Height*4)
		return func(row int) {
			for col := range across {
				s.gather(pixels, src, col*s.Width, row*s.Height)
				at := (row*across + col) * s.Bytes
				encode(out[at:at+s.Bytes], pixels)
			}
			if progress != nil {
				reporting.Lock()
				defer reporting.Unlock()
				progress(size.X * min(s.Height, size.Y-row*s.Height))
			}
		}
	})
	return out
}

func (s Shape) gather(pixels []byte, src *image.NRGBA, left, top int) {
	size := src.Rect.Size()
	inside := min(s.Width, size.X-left) * 4
	for y := range s.Height {
		line := pixels[y*s.Width*4:][:s.Width*4]
		copy(line, src.Pix[min(top+y, size.Y-1)*src.Stride+left*4:][:inside])
		for x := inside; x < len(line); x++ {
			line[x] = line[x-4]
		}
	}
}

// Decode fills dst from data, which must be exactly the blocks of an image of
// that size. Each goroutine calls newDecoder once.
func Decode(dst *image.NRGBA, data []byte, s Shape, newDecoder func() Decoder) error {
	size := dst.Rect.Size()
	across, down := s.Count(size)
	if want := across * down * s.Bytes; len(data) != want {
		return fmt.Errorf("a %dx%d image takes %d bytes of blocks, not %d", size.X, size.Y, want, len(data))
	}
	Rows(down, func() func(int) {
		decode, spare := newDecoder(), make([]byte, s.Width*s.Height*4)
		return func(row int) {
			height := min(s.Height, size.Y-row*s.Height)
			for col := range across {
				block := data[(row*across+col)*s.Bytes:][:s.Bytes]
				pixels := dst.Pix[row*s.Height*dst.Stride+col*s.Width*4:]
				width := min(s.Width, size.X-col*s.Width)
				if width == s.Width && height == s.Height {
					decode(pixels, dst.Stride, block)
					continue
				}
				decode(spare, s.Width*4, block)
				for y := range height {
					copy(pixels[y*dst.Stride:], spare[y*s.Width*4:][:width*4])
				}
			}
		}
	})
	return nil
}

// Rows does rows 0 to n-1 on all cores, in no fixed order. Each goroutine calls
// newWorker once, and the result once for each row that it takes.
func Rows(n int, newWorker func() func(row int)) {
	var next atomic.Int64
	work := func() {
		do := newWorker()
		for row := int(next.Add(1)) - 1; row < n; row = int(next.Add(1)) - 1 {
			do(row)
		}
	}
	// Threads beyond the cores are left free: sound output relies on them.
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), runtime.NumCPU(), n/2) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}
