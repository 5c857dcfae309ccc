package igxi

import "io"

// Encode writes img as an IGXI file. It writes nothing if img is not valid.
func Encode(w io.Writer, img *Image) error {
	if err := img.Validate(); err != nil {
		return err
	}
	if _, err := w.Write(Info{img.Header, img.Formats, len(img.Data) > 0}.bytes()); err != nil {
		return failf(ErrWrite, "%w", err)
	}
	for _, levels := range img.Data {
		for _, level := range levels {
			if _, err := w.Write(level); err != nil {
				return failf(ErrWrite, "%w", err)
			}
		}
	}
	return nil
}
