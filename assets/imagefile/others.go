package imagefile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/xfmoulet/qoi"
	"golang.org/x/image/tiff"

	"github.com/sortie/sortie/assets/aseprite"
)

// decodeQOI makes the end of the data an error. The library would take it for the end of the picture.
func decodeQOI(file []byte) (image.Image, error) {
	return qoi.Decode(strictReader{bytes.NewReader(file)})
}

// strictReader gives io.ErrUnexpectedEOF in place of io.EOF.
type strictReader struct{ io.Reader }

func (r strictReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// decodeTIFF returns the first page.
func decodeTIFF(file []byte) (image.Image, error) {
	img, err := tiff.Decode(bytes.NewReader(file))
	if rgba, ok := img.(*image.RGBA); ok && !rgba.Opaque() {
		return translucent{img}, err
	}
	if rgba, ok := img.(*image.RGBA64); ok && !rgba.Opaque() {
		return translucent{img}, err
	}
	return img, err
}

func asepriteConfig(data []byte) (image.Config, error) {
	file, err := aseprite.Parse(data)
	if err != nil {
		return image.Config{}, err
	}
	return image.Config{Width: file.Width, Height: file.Height}, nil
}

// decodeAseprite returns the first frame.
func decodeAseprite(data []byte) (image.Image, error) {
	file, err := aseprite.Parse(data)
	if err != nil {
		return nil, err
	}
	return file.Image(0)
}

// isLayerArchive recognises the files of Krita and OpenRaster: zips that start with their media type.
func isLayerArchive(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) &&
		(bytes.Contains(head, []byte("application/x-krita")) || bytes.Contains(head, []byte("image/openraster")))
}

// mergedImage returns the PNG of the flattened layers in a Krita or OpenRaster file.
func mergedImage(file []byte) ([]byte, error) {
	// A PNG is compressed already, so zipping it gains far less than this.
	const maxRatio, allowance = 100, 1 << 20
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, fmt.Errorf("the Krita or OpenRaster file is damaged: %w", err)
	}
	entry, err := archive.Open("mergedimage.png")
	if err != nil {
		return nil, fmt.Errorf("the Krita or OpenRaster file has no flattened picture; save it as .kra, .ora or PNG: %s", err.Error())
	}
	defer entry.Close()
	return io.ReadAll(io.LimitReader(entry, maxRatio*int64(len(file))+allowance))
}
