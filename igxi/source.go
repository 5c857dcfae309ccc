package igxi

import (
	"errors"
	"slices"
)

// A sourceLayer is what one layer of a new texture is made from: one layer of
// a source, or several that stack up to a volume.
type sourceLayer []sourcePart

type sourcePart struct {
	img   *Image
	layer int
}

// twin returns the stored format with the same bytes as f.
func (p sourcePart) twin(f Format) (Format, bool) {
	for _, twin := range [...]Format{f, f.Linear(), f.SRGB()} {
		if slices.Contains(p.img.Formats, twin) {
			return twin, true
		}
	}
	return 0, false
}

// mips returns the number of levels that need no filtering.
func (l sourceLayer) mips() int {
	if len(l) > 1 {
		return 1
	}
	return l[0].img.Mips
}

func (l sourceLayer) has(f Format, mip int) bool {
	return mip < l.mips() && !slices.ContainsFunc(l, func(p sourcePart) bool {
		_, ok := p.twin(f)
		return !ok
	})
}

// stored returns a level that l has.
func (l sourceLayer) stored(f Format, mip int) ([]byte, error) {
	return l.concat(func(p sourcePart) ([]byte, error) {
		twin, _ := p.twin(f)
		return p.img.Layer(twin, mip, p.layer)
	})
}

func (l sourceLayer) concat(bytesOf func(sourcePart) ([]byte, error)) ([]byte, error) {
	var all []byte
	for _, p := range l {
		data, err := bytesOf(p)
		if err != nil || len(l) == 1 {
			return data, err
		}
		all = append(all, data...)
	}
	return all, nil
}

// raster decodes a level that needs no filtering.
func (l sourceLayer) raster(mip int) (raster, error) {
	r := raster{channelBytes: 1}
	for _, p := range l {
		f := Finest(p.img.Formats)
		if f.Kind() != Unorm {
			return r, failf(errors.ErrUnsupported, "new formats and mips cannot be made from %v, whose values would be clamped", f)
		}
		var length int
		r.width, r.height, length = p.img.MipSize(mip)
		r.length += length
		r.channelBytes = max(r.channelBytes, f.ChannelBytes())
	}
	var err error
	r.pix, err = l.concat(func(p sourcePart) ([]byte, error) {
		f := Finest(p.img.Formats)
		if f.ChannelBytes() > 1 {
			wide, err := p.img.nrgba64(f, mip, p.layer)
			if err != nil {
				return nil, err
			}
			return wide.Pix, nil
		}
		narrow, err := p.img.NRGBA(f, mip, p.layer)
		if err != nil {
			return nil, err
		}
		if r.channelBytes == 1 {
			return narrow.Pix, nil
		}
		pix := make([]byte, 2*len(narrow.Pix))
		unpackTexels(pix, 2, narrow.Pix, RGBA8)
		return pix, nil
	})
	return r, err
}
