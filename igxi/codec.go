package igxi

import (
	"image"

	"github.com/sortie/sortie/igxi/astc"
	"github.com/sortie/sortie/igxi/bc"
)

// The low digit of a BC format's code is its number.
func (f Format) bc() bc.Format { return bc.Format(f & 0xF) }

func decodeBlocks(dst *image.NRGBA, data []byte, f Format) error {
	if f.IsBC() {
		return bc.Decode(dst, data, f.bc())
	}
	width, height := f.BlockSize()
	return astc.Decode(dst, data, width, height, f.IsSRGB())
}

func encodeBlocks(src *image.NRGBA, f Format, opts BuildOptions, progress func(pixels int)) ([]byte, error) {
	if f.IsBC() {
		return bc.Encode(src, f.bc(), bc.Options{Quality: opts.Quality, Unweighted: opts.Data, Progress: progress}), nil
	}
	width, height := f.BlockSize()
	return astc.Encode(src, width, height, astc.Options{Quality: opts.Quality, Progress: progress})
}
