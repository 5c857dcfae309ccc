package igxi

import "slices"

// Image is a texture in one or more formats.
type Image struct {
	Header
	Formats []Format
	// Data[format][mip] holds every layer in turn, each by z, y (top first)
	// and x, with straight alpha. An image with none describes a render target.
	Data [][][]byte
}

// Validate reports whether the header, formats and data agree.
func (img *Image) Validate() error {
	if err := img.validate(); err != nil {
		return err
	}
	if len(img.Formats) == 0 || len(img.Data) > 0 && len(img.Data) != len(img.Formats) {
		return failf(ErrFormatCount, "%d are listed, and there is data for %d", len(img.Formats), len(img.Data))
	}
	if err := validateFormats(img.Formats); err != nil {
		return err
	}
	for i, levels := range img.Data {
		f := img.Formats[i]
		if len(levels) != img.Mips {
			return failf(ErrMipCount, "%v has %d, and the header says %d", f, len(levels), img.Mips)
		}
		for mip, level := range levels {
			if want := img.LayerBytes(f, mip); len(level)%img.Layers != 0 || int64(len(level)/img.Layers) != want {
				return failf(ErrDataSize, "mip %d of %v has %d bytes, not %d layers of %d", mip, f, len(level), img.Layers, want)
			}
		}
	}
	return nil
}

// Layer returns the stored bytes of one layer of one level, without copying.
func (img *Image) Layer(format Format, mip, layer int) ([]byte, error) {
	if err := img.Validate(); err != nil {
		return nil, err
	}
	i := slices.Index(img.Formats, format)
	if i < 0 {
		return nil, failf(ErrNoFormat, "the image has %v, and not %v", img.Formats, format)
	}
	if _, _, err := (Options{StartMip: mip, StartLayer: layer}).part(img.Header); err != nil {
		return nil, err
	}
	if len(img.Data) == 0 {
		return nil, failf(ErrNoData, "the image only describes a render target")
	}
	size := int(img.LayerBytes(format, mip))
	return img.Data[i][mip][layer*size:][:size:size], nil
}
