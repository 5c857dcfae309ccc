package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"io"
	"slices"

	"github.com/xfmoulet/qoi"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"github.com/sortie/sortie/assets/aseprite"
	"github.com/sortie/sortie/assets/internal/inflate"
)

// maxSide is the largest width or height, in pixels.
const maxSide = 16384

// HeadSize is how much of a file [Match] needs.
const HeadSize = 64

// ErrFormat means that the data is in none of the formats.
var ErrFormat = errors.New("not a PNG, JPEG, GIF, BMP, WebP, TGA, QOI, TIFF, Aseprite, Photoshop, Krita or OpenRaster image")

type format struct {
	name   string
	match  func(head []byte) bool
	config func([]byte) (image.Config, error)
	decode func([]byte) (image.Image, error)
	levels levels
	// density is the most pixels that one byte of a file is believed to hold.
	density int
	// trustedSide is the side of the largest square that is decoded whatever its density.
	// Lossless WebP and Aseprite need more, as they can spend no bits at all on a pixel.
	trustedSide int
}

// formats is in the order in which they are tried. An Aseprite file starts with its size, which
// can look like another's signature, and a TGA file has no signature.
var formats = [...]format{
	{"Aseprite", aseprite.Match, asepriteConfig, decodeAseprite, fullLevels, 1 << 15, 8192},
	{"PNG", startsWith("\x89PNG"), pngConfig, decodePNG, fullLevels, 8 * inflate.MaxRatio, 2048},
	{"JPEG", startsWith("\xff\xd8\xff"), ofBytes(jpeg.DecodeConfig), ofBytes(jpeg.Decode), fullLevels, 8 * 64, 2048},
	{"GIF", startsWith("GIF8"), ofBytes(gif.DecodeConfig), ofBytes(gif.Decode), fullLevels, 4096, 2048},
	{"BMP", startsWith("BM"), bmpConfig, decodeBMP, fullLevels, 4096, 2048},
	{"WebP", startsWith("RIFF????WEBP"), webpConfig, ofBytes(webp.Decode), videoLevels, 1 << 15, 8192},
	{"QOI", startsWith("qoif"), ofBytes(qoi.DecodeConfig), decodeQOI, fullLevels, 64, 0},
	{"TIFF", startsWith("II*\x00", "MM\x00*"), ofBytes(tiff.DecodeConfig), decodeTIFF, fullLevels, 8 * inflate.MaxRatio, 2048},
	{"Photoshop", startsWith("8BPS"), psdConfig, decodePSD, fullLevels, 64, 0},
	{"TGA", isTGA, tgaConfig, decodeTGA, fullLevels, 64, 0},
}

// startsWith returns a test for any of some signatures, in which '?' is any byte.
func startsWith(signatures ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(signatures, func(signature string) bool {
			match := len(head) >= len(signature)
			for i := 0; match && i < len(signature); i++ {
				match = signature[i] == '?' || signature[i] == head[i]
			}
			return match
		})
	}
}

func ofBytes[T any](read func(io.Reader) (T, error)) func([]byte) (T, error) {
	return func(data []byte) (T, error) { return read(bytes.NewReader(data)) }
}

func webpConfig(data []byte) (image.Config, error) {
	const animated = 1 << 1
	if len(data) > 20 && string(data[12:16]) == "VP8X" && data[20]&animated != 0 {
		return image.Config{}, errors.New("an animated WebP is not supported; export its frames as a sheet")
	}
	if int64(binary.LittleEndian.Uint32(data[4:])) > int64(len(data)-8) {
		return image.Config{}, io.ErrUnexpectedEOF
	}
	return webp.DecodeConfig(bytes.NewReader(data))
}

func formatOf(head []byte) (format, bool) {
	for _, f := range formats {
		if f.match(head) {
			return f, true
		}
	}
	return format{}, false
}

// Match reports whether a file that starts with head is in one of the formats.
func Match(head []byte) bool {
	_, ok := formatOf(head)
	return ok || isLayerArchive(head)
}

// Decode returns the image in data, whose contents decide the format. A size
// past maxSide, or more than so few bytes could hold, is refused before any pixels are allocated.
func Decode(data []byte) (*image.NRGBA, error) {
	if isLayerArchive(data[:min(len(data), HeadSize)]) {
		merged, err := mergedImage(data)
		if err != nil {
			return nil, err
		}
		data = merged
	}
	f, ok := formatOf(data)
	if !ok {
		return nil, ErrFormat
	}
	img, err := f.read(data)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the %s image is cut short at byte %d: %w", f.name, len(data), io.ErrUnexpectedEOF)
	}
	return img, err
}

func (f format) read(data []byte) (*image.NRGBA, error) {
	config, err := f.config(data)
	if err != nil {
		return nil, err
	}
	w, h := config.Width, config.Height
	if w < 1 || h < 1 || w > maxSide || h > maxSide {
		return nil, fmt.Errorf("the %s image claims to be %dx%d; each side must be 1 to %d", f.name, w, h, maxSide)
	}
	if w*h > f.trustedSide*f.trustedSide && w*h/f.density > len(data) {
		return nil, fmt.Errorf("the %s image claims to be %dx%d, too large for its %d bytes", f.name, w, h, len(data))
	}
	decoded, err := f.decode(data)
	if err != nil {
		return nil, err
	}
	img := toNRGBA(decoded, image.Rect(0, 0, w, h), f.levels)
	if f.name == "JPEG" {
		img = upright(img, jpegOrientation(data))
	}
	return img, nil
}
