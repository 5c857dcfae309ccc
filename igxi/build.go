package igxi

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/sortie/sortie/igxi/internal/blocks"
)

// Quality is how hard the compressors search. The size of a file is the same at each.
type Quality = blocks.Quality

// The qualities.
const (
	Default = blocks.Default
	Fast    = blocks.Fast
	Best    = blocks.Best
)

// BuildOptions adjusts [Build] and [Convert]. The zero value loses nothing.
type BuildOptions struct {
	// Formats are those to store. None means those of the sources: for
	// pictures RGBA8, or RGBA16 if one has 16 bits a channel.
	Formats []Format
	// Mips is the most levels to store. With 0 a picture gets all but the
	// 1x1 level, and a texture that has mips or blocks gains none.
	Mips    int
	Quality Quality
	// Data says that the channels are not colour and coverage, as in a normal
	// map. Mips then average the stored values, and alpha weights nothing.
	Data bool
	// Progress, if set, is told how many of all the texels to make are done.
	// Calls come from any goroutine, one at a time.
	Progress func(done, total int64)
}

// Build makes a texture from pictures of one size: one for a 2D texture, or
// the layers of an array, the faces of a cube or the slices of a volume.
// The result may share memory with the pictures.
func Build(t Type, pictures []image.Image, opts BuildOptions) (*Image, error) {
	sources := make([]*Image, len(pictures))
	for i, p := range pictures {
		sources[i] = FromImage(p)
	}
	return Convert(t, sources, opts)
}

// Convert joins the layers of textures of one size into a texture of type t,
// with the chosen formats and mips. It keeps the bytes of each level that a
// source has in a chosen format or its sRGB twin, and may share them. It makes
// other levels from the most faithful format of the source.
func Convert(t Type, sources []*Image, opts BuildOptions) (*Image, error) {
	header, layers, err := join(t, sources)
	if err != nil {
		return nil, err
	}
	img := &Image{Header: header, Formats: slices.Clone(opts.Formats)}
	if len(img.Formats) == 0 {
		img.Formats = losslessFormats(sources)
	}
	img.Mips = min(opts.Mips, img.fullMips())
	if opts.Mips == 0 {
		img.Mips = defaultMips(header, sources)
	}
	if err := img.Validate(); err != nil {
		return nil, err
	}

	b := builder{BuildOptions: opts, img: img}
	for _, f := range img.Formats {
		img.Data = append(img.Data, make([][]byte, img.Mips))
		for mip := range img.Mips {
			for _, l := range layers {
				if !l.has(f, mip) {
					b.total += img.LayerBytes(R8, mip)
				}
			}
		}
	}
	for _, l := range layers {
		if err := b.addLayer(l); err != nil {
			return nil, err
		}
	}
	return img, nil
}

// portableMips returns the most levels that the format's C++ reader accepts:
// all but the last of the full chain, and at least 1.
func (h Header) portableMips() int { return max(h.fullMips()-1, 1) }

func defaultMips(h Header, sources []*Image) int {
	most := 1
	for _, src := range sources {
		if f := Finest(src.Formats); src.Mips == 1 && !f.IsCompressed() && f.Kind() == Unorm {
			return h.portableMips()
		}
		most = max(most, src.Mips)
	}
	return min(most, h.portableMips())
}

func losslessFormats(sources []*Image) []Format {
	first := sources[0].Formats
	switch {
	case !slices.ContainsFunc(sources, func(src *Image) bool { return !slices.Equal(src.Formats, first) }):
		return slices.Clone(first)
	case slices.ContainsFunc(sources, func(src *Image) bool { return Finest(src.Formats).ChannelBytes() > 1 }):
		return []Format{RGBA16}
	}
	return []Format{RGBA8}
}

// join returns the header of the joined sources, and what each layer is made from.
func join(t Type, sources []*Image) (Header, []sourceLayer, error) {
	if len(sources) == 0 {
		return Header{}, nil, errors.New("no pictures to make a texture from")
	}
	h := sources[0].Header
	var layers []sourceLayer
	var volume sourceLayer
	length := 0
	for i, src := range sources {
		if err := src.Validate(); err != nil {
			return h, nil, fmt.Errorf("source %d: %w", i, err)
		}
		if len(src.Data) == 0 {
			return h, nil, failf(ErrNoData, "source %d only describes a render target", i)
		}
		if src.Width != h.Width || src.Height != h.Height || src.Length != h.Length && t != Type3D {
			return h, nil, failf(ErrSize, "source %d is %dx%dx%d, and the first is %dx%dx%d",
				i, src.Width, src.Height, src.Length, h.Width, h.Height, h.Length)
		}
		for layer := range src.Layers {
			layers = append(layers, sourceLayer{{src, layer}})
			volume = append(volume, sourcePart{src, layer})
			length += src.Length
		}
	}
	if t == Type3D {
		layers = []sourceLayer{volume}
		h.Length = length
	}
	h.Type = t
	h.Layers = len(layers)
	return h, layers, nil
}

// A builder fills the data of an image, layer by layer.
type builder struct {
	BuildOptions
	img         *Image
	done, total int64
}

func (b *builder) addLayer(l sourceLayer) error {
	var light *lightVolume // the last level, once mips are being filtered
	for mip := range b.img.Mips {
		var level raster
		last := mip == l.mips()-1 && mip < b.img.Mips-1
		switch {
		case mip >= l.mips():
			light = light.halve()
			level = light.raster()
		case last || slices.ContainsFunc(b.img.Formats, func(f Format) bool { return !l.has(f, mip) }):
			var err error
			if level, err = l.raster(mip); err != nil {
				return err
			}
			light = newLightVolume(level, b.Data)
		}
		for i, f := range b.img.Formats {
			data, err := b.levelData(l, level, f, mip)
			if err != nil {
				return fmt.Errorf("%v: %w", f, err)
			}
			if b.img.Layers > 1 {
				dst := b.img.Data[i][mip]
				data = append(slices.Grow(dst, b.img.Layers*len(data)-len(dst)), data...)
			}
			b.img.Data[i][mip] = data
		}
	}
	return nil
}

func (b *builder) levelData(l sourceLayer, level raster, f Format, mip int) ([]byte, error) {
	if l.has(f, mip) {
		return l.stored(f, mip)
	}
	if !f.IsCompressed() {
		defer b.advance(level.width * level.height * level.length)
		return packTexels(level, f)
	}
	var data []byte
	for z := range level.length {
		slice, err := encodeBlocks(level.slice(z), f, b.BuildOptions, b.advance)
		if err != nil {
			return nil, err
		}
		data = append(data, slice...)
	}
	return data, nil
}

func (b *builder) advance(texels int) {
	b.done += int64(texels)
	if b.Progress != nil {
		b.Progress(b.done, b.total)
	}
}
