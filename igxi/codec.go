package igxi

import (
	"errors"
	"image"
)

func decodeBlocks(_ *image.NRGBA, _ []byte, f Format) error {
	return failf(errors.ErrUnsupported, "no decoder for %v", f)
}
