package imagefile_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/testrig/samples"
)

func ffmpeg(t *testing.T, input []byte, arguments string) []byte {
	t.Helper()
	cmd := exec.Command(samples.Program(t, "ffmpeg"), strings.Fields("-v error "+arguments+" -")...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	check(t, err)
	return out
}

// wantPixels checks a file's visible pixels, and that it is refused when cut short.
func wantPixels(t *testing.T, file, want []byte, tolerance byte) {
	t.Helper()
	got, err := imagefile.Decode(file)
	check(t, err)
	if len(got.Pix) != len(want) || !imagefile.Match(file[:min(len(file), imagefile.HeadSize)]) {
		t.Fatalf("got %v, want %d pixels", got.Rect, len(want)/4)
	}
	for i, v := range got.Pix {
		if visible := want[i|3] != 0 || i%4 == 3; visible && max(v, want[i])-min(v, want[i]) > tolerance {
			t.Fatalf("channel %d of pixel %d is %d, want %d", i%4, i/4, v, want[i])
		}
	}
	for _, size := range []int{5, 19, len(file) / 2} {
		if _, err := imagefile.Decode(file[:size]); err == nil {
			t.Errorf("the first %d of %d bytes decoded", size, len(file))
		}
	}
}

func TestTGAAndQOIAgainstFFmpeg(t *testing.T) {
	source := encoded(t, "png", swatch())
	for _, arguments := range []string{
		"qoi", "qoi -pix_fmt rgb24", "targa", "targa -rle 0", "targa -pix_fmt bgr24", "targa -pix_fmt gray",
		"targa -pix_fmt pal8", "targa -pix_fmt rgb555le",
	} {
		t.Run(arguments, func(t *testing.T) {
			file := ffmpeg(t, source, "-i - -f image2pipe -c:v "+arguments)
			// With no signature, a TGA cannot be read from a pipe.
			name := filepath.Join(t.TempDir(), "image."+map[byte]string{'q': "qoi", 't': "tga"}[arguments[0]])
			check(t, os.WriteFile(name, file, 0o600))
			want := ffmpeg(t, nil, "-i "+name+" -f rawvideo -pix_fmt rgba")
			wantPixels(t, file, want, 1)
		})
	}
}

func TestTIFFAndPhotoshopAgainstImageMagick(t *testing.T) {
	source := encoded(t, "png", swatch())
	for _, c := range []struct {
		changes, output string
		tolerance       byte
	}{
		{"", "-compress LZW tiff:-", 0}, {"", "-compress Zip -depth 16 tiff:-", 0}, {"-alpha off", "-compress RLE tiff:-", 0},
		{"-alpha off -colors 20", "-compress None tiff:-", 0},
		{"", "-compress RLE psd:-", 0}, {"", "-depth 16 -compress None psd:-", 1}, {"-alpha off", "-compress None psd:-", 0},
		{"-alpha off -colorspace Gray", "psd:-", 1}, {"-alpha off -colors 20", "-type Palette psd:-", 1},
	} {
		t.Run(c.changes+c.output, func(t *testing.T) {
			changed := magick(t, source, c.changes+" -depth 8 png:-")
			want, err := imagefile.Decode(changed)
			check(t, err)
			wantPixels(t, magick(t, changed, c.output), want.Pix, c.tolerance)
		})
	}
}

func TestPremultipliedTIFF(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 1, 1))
	img.SetRGBA(0, 0, color.RGBA{R: 51, A: 51})
	var file bytes.Buffer
	check(t, tiff.Encode(&file, img, nil))
	got, err := imagefile.Decode(file.Bytes())
	check(t, err)
	if got.NRGBAAt(0, 0) != (color.NRGBA{R: 255, A: 51}) {
		t.Errorf("got %v", got.Pix)
	}
}

// tgaOf returns a file of 2x2 pixels with an identifier.
func tgaOf(kind, depth, descriptor byte, pixels ...byte) []byte {
	return slices.Concat([]byte{2, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, depth, descriptor, 'i', 'd'}, pixels)
}

func withTGAAlphaType(file []byte, alphaType byte) []byte {
	footer := binary.LittleEndian.AppendUint32(nil, uint32(len(file)))
	return slices.Concat(file, make([]byte, 494), []byte{alphaType}, footer, []byte("\x00\x00\x00\x00TRUEVISION-XFILE.\x00"))
}

func TestTGACornersAndAlpha(t *testing.T) {
	firstOf := func(file []byte) color.NRGBA {
		img, err := imagefile.Decode(file)
		check(t, err)
		return img.NRGBAAt(0, 0)
	}
	for descriptor, want := range map[byte]byte{0: 3, 0x10: 4, 0x20: 1, 0x30: 2} {
		if got := firstOf(tgaOf(3, 8, descriptor, 1, 2, 3, 4)); got.R != want {
			t.Errorf("with the corner %#x, the first pixel is %v", descriptor, got)
		}
	}
	// The run goes past the end of a row, as some programs write it.
	red := func(alphaBits, alpha byte) []byte { return tgaOf(10, 32, alphaBits, 0x83, 0, 0, 51, alpha) }
	for i, c := range []struct {
		file []byte
		want color.NRGBA
	}{
		{red(8, 0), color.NRGBA{R: 51}},
		{red(0, 0), color.NRGBA{R: 51, A: 255}},
		{red(0, 9), color.NRGBA{R: 51, A: 9}},
		{withTGAAlphaType(red(0, 9), 1), color.NRGBA{R: 51, A: 255}},
		{withTGAAlphaType(red(8, 51), 4), color.NRGBA{R: 255, A: 51}},
		{tgaOf(10, 16, 1, 0x83, 0, 0x7C), color.NRGBA{R: 255}},
		{tgaOf(11, 16, 8, 0x83, 7, 9), color.NRGBA{7, 7, 7, 9}},
	} {
		if got := firstOf(c.file); got != c.want {
			t.Errorf("case %d: got %v, want %v", i, got, c.want)
		}
	}
}

func TestKritaAndOpenRasterGiveTheirFlattenedPicture(t *testing.T) {
	archive := func(mediaType, name string) []byte {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		for _, entry := range [][2]string{{"mimetype", mediaType}, {name, string(encoded(t, "png", swatch()))}} {
			body, err := w.CreateHeader(&zip.FileHeader{Name: entry[0]})
			check(t, err)
			_, err = body.Write([]byte(entry[1]))
			check(t, err)
		}
		check(t, w.Close())
		return file.Bytes()
	}
	wantPixels(t, archive("application/x-krita", "mergedimage.png"), swatch().Pix, 0)
	wantPixels(t, archive("image/openraster", "mergedimage.png"), swatch().Pix, 0)
	if _, err := imagefile.Decode(archive("application/x-krita", "preview.png")); err == nil || !strings.Contains(err.Error(), "no flattened") {
		t.Errorf("got %v", err)
	}
}

// psdOf returns a greyscale file of 2x1 pixels, with one image resource.
func psdOf(mode byte, resource string) []byte {
	header := "8BPS\x00\x01\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x02\x00\x08\x00" + string(mode) + "\x00\x00\x00\x00"
	file := binary.BigEndian.AppendUint32([]byte(header), uint32(len(resource)))
	return append(file, resource+"\x00\x00\x00\x00"+"\x00\x01\x00\x02\xff\x07"...)
}

func TestPhotoshopsWhiteIsTakenOutOfTranslucentPixels(t *testing.T) {
	file := psdOf(1, "")
	file[13] = 2 // channels
	// The layers' section has a count of -1. The picture is a grey of 100 over white, and then its alpha.
	file = append(file[:len(file)-10], "\x00\x00\x00\x06\x00\x00\x00\x02\xff\xff"+"\x00\x00\xe0\x64\x33\xff"...)
	wantPixels(t, file, []byte{100, 100, 100, 51, 100, 100, 100, 255}, 0)
}

func TestPhotoshopFilesWithNoPictureSaySo(t *testing.T) {
	const odd = "8BIM\x04\x00\x02ab\x00\x00\x00\x00\x01x\x00"
	wantPixels(t, psdOf(1, odd), []byte{7, 7, 7, 255, 7, 7, 7, 255}, 0)
	for want, file := range map[string][]byte{
		"Maximize Compatibility": psdOf(1, odd+"8BIM\x04\x21\x00\x00\x00\x00\x00\x06\x00\x00\x00\x01\x00\x00"),
		"colour mode 4":          psdOf(4, ""),
		"palette is missing":     psdOf(2, ""),
	} {
		if _, err := imagefile.Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
