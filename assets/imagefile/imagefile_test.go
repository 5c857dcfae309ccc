package imagefile_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/testrig/samples"
)

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// swatch has colour edges, gradients and an odd size.
func swatch() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 37, 21))
	for y := range 21 {
		for x := range 37 {
			img.SetNRGBA(x, y, color.NRGBA{byte(x * 7), byte(y * 12), byte(x / 9 % 2 * 255), byte(255 - max(0, x-20)*15)})
		}
	}
	return img
}

func encoded(t rapid.TB, format string, img image.Image) []byte {
	var file bytes.Buffer
	switch format {
	case "png":
		check(t, png.Encode(&file, img))
	case "jpeg":
		check(t, jpeg.Encode(&file, img, nil))
	case "gif":
		check(t, gif.Encode(&file, img, nil))
	}
	return file.Bytes()
}

func magick(t *testing.T, input []byte, arguments string) []byte {
	t.Helper()
	cmd := exec.Command(samples.Program(t, "convert"), append([]string{"-"}, strings.Fields(arguments)...)...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	check(t, err)
	return out
}

// compare checks a file against ImageMagick's reading of it.
func compare(t *testing.T, file []byte, tolerance float64) {
	t.Helper()
	got, err := imagefile.Decode(file)
	check(t, err)
	want := magick(t, file, "-auto-orient -set colorspace sRGB -depth 16 -endian MSB rgba:-")
	if len(want) != 2*len(got.Pix) {
		t.Fatalf("got %v, want %d pixels", got.Rect, len(want)/8)
	}
	for i, v := range got.Pix {
		w := math.Round(float64(binary.BigEndian.Uint16(want[2*i:])) / 257)
		if invisible := got.Pix[i|3] == 0 && i%4 != 3; !invisible && math.Abs(float64(v)-w) > tolerance {
			t.Fatalf("channel %d at (%d, %d) is %d, want %v", i%4, i%got.Stride/4, i/got.Stride, v, w)
		}
	}
}

// TestEveryKindOfPNG covers each colour type and depth, and the outside PngSuite if it is there.
func TestEveryKindOfPNG(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for colorType, depths := range map[byte][]byte{0: {1, 2, 4, 8, 16}, 2: {8, 16}, 3: {1, 2, 4, 8}, 4: {8, 16}, 6: {8, 16}} {
		channels := [...]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colorType]
		for _, depth := range depths {
			// The first pixel is zero, so that the transparent colour is in the image.
			rows := make([]byte, 5*(1+channels*int(depth)))
			_, _ = random.Read(rows)
			for y := range 5 {
				rows[y*len(rows)/5] = byte(y) // the row's filter
			}
			clear(rows[1 : 1+(channels*int(depth)+7)/8])
			var extra []byte
			switch colorType {
			case 0, 2:
				extra = chunk("tRNS", make([]byte, 2*channels))
			case 3:
				palette := make([]byte, 3<<depth)
				_, _ = random.Read(palette)
				extra = slices.Concat(chunk("PLTE", palette), chunk("tRNS", palette[:2]))
			}
			t.Run(fmt.Sprint("type ", colorType, " of ", depth), func(t *testing.T) {
				compare(t, pngOf(8, 5, depth, colorType, extra, chunk("IDAT", deflated(rows))), 0)
			})
		}
	}
	names := samples.Files(t, "png", "*.png")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			file, err := os.ReadFile(name)
			check(t, err)
			compare(t, file, 0)
		})
	}
}

func chunk(name string, body []byte) []byte {
	file := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	file = append(append(file, name...), body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[4:]))
}

func pngOf(width, height, depth, colorType byte, chunks ...[]byte) []byte {
	header := chunk("IHDR", []byte{0, 0, 0, width, 0, 0, 0, height, depth, colorType, 0, 0, 0})
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), header, slices.Concat(chunks...), chunk("IEND", nil))
}

func deflated(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data) // A buffer takes all.
	w.Close()
	return out.Bytes()
}

func TestPNGFaultsThatViewersForgive(t *testing.T) {
	pixel := deflated([]byte{0, 1, 2, 3, 4})
	data, index := chunk("IDAT", pixel), chunk("IDAT", deflated([]byte{0, 0}))
	palette, alpha := chunk("PLTE", []byte{1, 2, 3, 0, 0, 0, 0, 0, 0}), chunk("tRNS", []byte{4})
	for fault, file := range map[string][]byte{
		"damaged text":          pngOf(1, 1, 8, 6, bytes.Replace(chunk("tEXt", []byte("a")), []byte("a"), []byte("b"), 1), data),
		"transparency in RGBA":  pngOf(1, 1, 8, 6, alpha, data),
		"text between the data": pngOf(1, 1, 8, 6, chunk("IDAT", pixel[:4]), chunk("tEXt", nil), chunk("IDAT", pixel[4:])),
		"no zlib checksum":      pngOf(1, 1, 8, 6, chunk("IDAT", pixel[:len(pixel)-4])),
		"a row too many":        pngOf(1, 1, 8, 6, chunk("IDAT", deflated([]byte{0, 1, 2, 3, 4, 0, 5, 6, 7, 8}))),
		"too long a palette":    pngOf(1, 1, 1, 3, palette, alpha, index),
		"chunks out of order":   pngOf(1, 1, 8, 3, alpha, palette, index),
	} {
		if img, err := imagefile.Decode(file); err != nil || !bytes.Equal(img.Pix, []byte{1, 2, 3, 4}) {
			t.Errorf("%s: got %v, %v", fault, img, err)
		}
	}

	// Interlacing changes where the last row ends.
	file := magick(t, encoded(t, "png", swatch()), "-strip -interlace PNG png32:-")
	file[len(file)-12-4-1] ^= 1 // the end of the zlib checksum
	if img, err := imagefile.Decode(withChecksums(file)); err != nil || !bytes.Equal(img.Pix, swatch().Pix) {
		t.Errorf("interlaced, with a wrong zlib checksum: %v", err)
	}
}

func TestAgainstImageMagick(t *testing.T) {
	source := encoded(t, "png", swatch())
	for arguments, tolerance := range map[string]float64{
		"-interlace PNG png32:-": 0, "-interlace PNG -crop 2x3+0+0 png48:-": 0, "png8:-": 0, "-colorspace Gray png:-": 0,
		"-sampling-factor 1x1 jpg:-": 4, "-sampling-factor 2x2 jpg:-": 4, "-sampling-factor 2x1 jpg:-": 4,
		"-sampling-factor 1x2 jpg:-": 4, "-sampling-factor 4x1 jpg:-": 4, "-interlace JPEG jpg:-": 4, "-colorspace Gray jpg:-": 1,
		"gif:-": 0, "-interlace GIF gif:-": 0,
		"bmp:-": 0, "bmp2:-": 0, "bmp3:-": 0, "-alpha off -monochrome bmp3:-": 0, "-alpha off -colors 13 bmp3:-": 0,
		"-alpha off -colors 200 -compress RLE bmp3:-": 0, "-alpha off -colors 200 -compress None bmp:-": 0,
		"-alpha off -define bmp:subtype=RGB565 bmp:-": 1, "-alpha off -define bmp:subtype=RGB555 bmp:-": 7,
		"-define webp:lossless=true webp:-": 0, "-quality 80 webp:-": 2, "-alpha off -quality 80 webp:-": 2,
	} {
		t.Run(arguments, func(t *testing.T) {
			file := magick(t, source, arguments)
			compare(t, file, tolerance)
			for _, size := range []int{0, 5, 20, len(file) / 2, len(file) * 3 / 4} {
				if _, err := imagefile.Decode(file[:size]); err == nil {
					t.Errorf("the first %d of %d bytes decoded", size, len(file))
				}
			}
		})
	}
}

func withOrientation(file []byte, order binary.AppendByteOrder, orientation uint16) []byte {
	exif := []byte("\xff\xe1\x00\x22Exif\x00\x00")
	exif = append(exif, map[bool]string{true: "II", false: "MM"}[order == binary.LittleEndian]...)
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint16(exif, 1), 0x0112), 3)
	exif = order.AppendUint16(order.AppendUint32(exif, 1), orientation)
	return slices.Concat(file[:2], exif, make([]byte, 6), file[2:])
}

func TestJPEGOrientation(t *testing.T) {
	for orientation := range uint16(9) {
		order := []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian}[orientation%2]
		t.Run(fmt.Sprint(orientation), func(t *testing.T) {
			compare(t, withOrientation(encoded(t, "jpeg", swatch()), order, orientation), 4)
		})
	}
}

func TestGIFFrameKeepsItsPlace(t *testing.T) {
	frame := image.NewPaletted(image.Rect(1, 1, 2, 2), color.Palette{color.White})
	var file bytes.Buffer
	check(t, gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 3, Height: 2}}))
	img, err := imagefile.Decode(file.Bytes())
	check(t, err)
	if want := slices.Concat(make([]byte, 16), []byte{255, 255, 255, 255}, make([]byte, 4)); !bytes.Equal(img.Pix, want) {
		t.Errorf("got %v", img.Pix)
	}
}

// bmpOf returns a file whose colour i has the blue value i.
func bmpOf(width, height int32, depth uint16, compression uint32, pixels ...byte) []byte {
	file, _ := binary.Append([]byte("BM"), binary.LittleEndian, struct {
		Size, _, Start, Header uint32
		Width, Height          int32
		Planes, Depth          uint16
		Compression            uint32
		_                      [20]byte
		Palette                [4]uint32
	}{Start: 70, Header: 40, Width: width, Height: height, Planes: 1, Depth: depth, Compression: compression, Palette: [4]uint32{0, 1, 2, 3}})
	return append(file, pixels...)
}

func TestBMPsThatImageMagickDoesNotWrite(t *testing.T) {
	for name, c := range map[string]struct{ file, blueAndAlpha []byte }{
		"4-bit runs": {bmpOf(3, 2, 4, 2, 3, 0x12, 0, 0, 0, 3, 0x32, 0x10, 0, 1), []byte{3, 255, 2, 255, 1, 255, 1, 255, 2, 255, 1, 255}},
		"skip":       {bmpOf(2, 1, 8, 1, 0, 2, 1, 0, 1, 3, 0, 1), []byte{0, 0, 3, 255}},
		"padding":    {bmpOf(1, -2, 32, 0, 5, 0, 0, 0, 6, 0, 0, 0), []byte{5, 255, 6, 255}},
		"alpha":      {bmpOf(2, 1, 32, 0, 5, 0, 0, 0, 6, 0, 0, 9), []byte{5, 0, 6, 9}},
	} {
		img, err := imagefile.Decode(c.file)
		check(t, err)
		for i, want := range c.blueAndAlpha {
			if img.Pix[i/2*4+2+i%2] != want {
				t.Fatalf("%s: got %v", name, img.Pix)
			}
		}
	}
}

func TestPNGRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		img := image.NewNRGBA(image.Rect(0, 0, rapid.IntRange(1, 12).Draw(t, "width"), rapid.IntRange(1, 12).Draw(t, "height")))
		img.Pix = rapid.SliceOfN(rapid.Byte(), len(img.Pix), len(img.Pix)).Draw(t, "pixels")
		if rapid.Bool().Draw(t, "opaque") {
			for i := range img.Pix {
				img.Pix[i|3] = 255
			}
		}
		got, err := imagefile.Decode(encoded(t, "png", img))
		if err != nil || !bytes.Equal(got.Pix, img.Pix) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

// withChecksums corrects the checksums of a PNG.
func withChecksums(file []byte) []byte {
	for rest := file[min(8, len(file)):]; len(rest) >= 12; {
		end := 8 + uint64(binary.BigEndian.Uint32(rest))
		if end+4 > uint64(len(rest)) {
			break
		}
		binary.BigEndian.PutUint32(rest[end:], crc32.ChecksumIEEE(rest[4:end]))
		rest = rest[end+4:]
	}
	return file
}

func TestBadImagesCostLittle(t *testing.T) {
	patched := func(format string, at int, patch string) []byte {
		file := encoded(t, format, swatch())
		if format == "jpeg" {
			at += bytes.Index(file, []byte{0xFF, 0xC0})
		}
		copy(file[at:], patch)
		return file
	}
	for want, file := range map[string][]byte{
		"100000x100000":  withChecksums(patched("png", 16, "\x00\x01\x86\xa0\x00\x01\x86\xa0")),
		"16384x16384":    withChecksums(patched("png", 16, "\x00\x00\x40\x00\x00\x00\x40\x00")),
		"too few":        withChecksums(patched("png", 16, "\x00\x00\x08\x00\x00\x00\x08\x00")),
		"not enough":     withChecksums(patched("png", 23, "\x20")),
		"byte 33":        patched("png", 50, "damage"),
		"line endings":   bytes.ReplaceAll(encoded(t, "png", swatch()), []byte("\r\n"), []byte("\n")),
		"12288x12288":    patched("jpeg", 5, "\x30\x00\x30\x00"),
		"8192x8192":      patched("gif", 6, "\x00\x20\x00\x20"),
		"16000x16000":    bmpOf(16000, 16000, 8, 1, 0, 1),
		"cut short":      bmpOf(2000, 2000, 24, 0, 0),
		"16383x16383":    []byte("RIFF\x12\x00\x00\x00WEBPVP8L\x06\x00\x00\x00\x2f\xfe\xbf\xff\x0f\x00"),
		"animated WebP":  []byte("RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00"),
		"not a PNG, JPE": []byte("hello"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := imagefile.Decode(file)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 1<<20 {
			t.Errorf("got %v after allocating %d bytes, want %q", err, used, want)
		}
	}
}

func TestLargeWebPOfOneColour(t *testing.T) {
	// 4096x2160, with no transforms, and one symbol in each of the five codes.
	const file = "RIFF\x18\x00\x00\x00WEBPVP8L\x0c\x00\x00\x00\x2f\xff\xcf\x1b\x02\x28\x60\xff\x0b\xd4\xff\x00"
	img, err := imagefile.Decode([]byte(file))
	check(t, err)
	if img.Rect != image.Rect(0, 0, 4096, 2160) || img.NRGBAAt(4095, 2159) != (color.NRGBA{255, 128, 64, 255}) {
		t.Errorf("got %v of %v", img.Rect, img.NRGBAAt(4095, 2159))
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(withOrientation(encoded(f, "jpeg", swatch()), binary.BigEndian, 6))
	f.Add(encoded(f, "gif", swatch()))
	f.Add(bmpOf(3, 2, 4, 2, 3, 0x12, 0, 0, 0, 3, 0x32, 0x10, 0, 1))
	f.Add(bmpOf(1, 1, 16, 3, 1, 2, 3, 4))
	f.Add(tgaOf(10, 32, 8, 0x81, 1, 2, 3, 4, 1, 1, 2, 3, 4, 5, 6, 7, 8))
	f.Add(psdOf(1, "8BIM\x04\x17\x00\x00\x00\x00\x00\x02\x00\x07"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if img, err := imagefile.Decode(file); err == nil && len(img.Pix) != 4*img.Rect.Dx()*img.Rect.Dy() {
			t.Fatalf("%d bytes for %v", len(img.Pix), img.Rect)
		}
	})
}

// FuzzPNG also checks that whatever image/png reads as plain RGBA gives the same pixels here.
func FuzzPNG(f *testing.F) {
	f.Add(encoded(f, "png", swatch().SubImage(image.Rect(20, 0, 26, 5))))
	f.Add(encoded(f, "png", image.NewGray16(image.Rect(0, 0, 9, 9))))
	f.Add(encoded(f, "png", image.NewPaletted(image.Rect(0, 0, 9, 9), color.Palette{color.Transparent})))
	f.Fuzz(func(t *testing.T, file []byte) {
		file = withChecksums(bytes.Clone(file))
		got, err := imagefile.Decode(file)
		if err != nil {
			return
		}
		theirs, _ := png.Decode(bytes.NewReader(file))
		if want, ok := theirs.(*image.NRGBA); ok && !bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("the pixels differ")
		}
	})
}

// BenchmarkPhotos decodes a photograph on one core, beside image/png alone.
func BenchmarkPhotos(b *testing.B) {
	file := encoded(b, "png", samples.PhotosOrLandscape(b).SubImage(image.Rect(768, 0, 1536, 512)))
	b.Run("png.Decode", func(b *testing.B) {
		for b.Loop() {
			_, err := png.Decode(bytes.NewReader(file))
			check(b, err)
		}
	})
	b.Run("Decode", func(b *testing.B) {
		for b.Loop() {
			_, err := imagefile.Decode(file)
			check(b, err)
		}
	})
}
