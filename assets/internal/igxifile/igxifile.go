// Package igxifile reads from an IGXI file the one format, and the mips, that a backend will use.
package igxifile

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/igxi"
)

// Read returns the texture in the first of the supported formats that the file has, or else decoded
// to RGBA8. It leaves out mips with a side over maxSide, unless that is 0, and also returns what the whole file holds.
func Read(r *io.SectionReader, supported []igxi.Format, maxSide int) (*igxi.Image, igxi.Info, error) {
	info, err := igxi.Stat(r, r.Size())
	if err != nil {
		return nil, igxi.Info{}, err
	}
	format, usable := chooseFormat(info.Formats, supported)
	part := igxi.Options{Formats: []igxi.Format{format}, HeaderOnly: true}
	if info.HasData {
		part.StartMip = info.MipWithin(maxSide)
	}
	img, err := igxi.Read(r, r.Size(), part)
	if err != nil {
		return nil, igxi.Info{}, err
	}
	size := img.FormatBytes(format)
	if !usable {
		size = max(size, img.FormatBytes(igxi.RGBA8))
	}
	if size > vfs.MaxFileSize {
		return nil, igxi.Info{}, fmt.Errorf("%w: the texture needs %d bytes, and the limit is %d", vfs.ErrTooLarge, size, vfs.MaxFileSize)
	}
	part.HeaderOnly = false
	if info.HasData {
		if img, err = igxi.Read(splitReader{r}, r.Size(), part); err != nil {
			return nil, igxi.Info{}, err
		}
	}
	if !usable {
		if img, err = decodeToRGBA8(img); err != nil {
			return nil, igxi.Info{}, err
		}
	}
	return img, info, nil
}

// splitReader reads a large block in two halves at once. From the system's cache, reading is all copying, which two cores do faster.
type splitReader struct{ io.ReaderAt }

func (r splitReader) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) < 2<<20 {
		return r.ReaderAt.ReadAt(p, offset)
	}
	half := len(p) / 2
	var rest sync.WaitGroup
	var restN int
	var restErr error
	rest.Go(func() { restN, restErr = r.ReaderAt.ReadAt(p[half:], offset+int64(half)) })
	n, err := r.ReaderAt.ReadAt(p[:half], offset)
	rest.Wait()
	if n < half {
		return n, err
	}
	return half + restN, restErr
}

// chooseFormat returns the stored format to read, and whether the backend takes it as it is.
func chooseFormat(stored, supported []igxi.Format) (format igxi.Format, usable bool) {
	for _, f := range slices.Concat(supported, []igxi.Format{igxi.RGBA8}) {
		if slices.Contains(stored, f) {
			return f, true
		}
	}
	if slices.Contains(stored, igxi.SRGBA8) {
		return igxi.SRGBA8, false
	}
	return igxi.Finest(stored), false
}

func decodeToRGBA8(src *igxi.Image) (*igxi.Image, error) {
	dst := &igxi.Image{Header: src.Header, Formats: []igxi.Format{igxi.RGBA8}, Data: src.Data}
	if len(src.Data) == 0 || src.Formats[0] == igxi.SRGBA8 {
		return dst, nil
	}
	mips := make([][]byte, src.Mips)
	for mip := range mips {
		for layer := range src.Layers {
			img, err := src.NRGBA(src.Formats[0], mip, layer)
			if err != nil {
				return nil, err
			}
			if layer == 0 {
				mips[mip] = slices.Grow(img.Pix, len(img.Pix)*(src.Layers-1))
			} else {
				mips[mip] = append(mips[mip], img.Pix...)
			}
		}
	}
	dst.Data = [][][]byte{mips}
	return dst, nil
}
