package astc

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/testrig/samples"
)

const fileHeaderBytes = 16

// For an HDR subset of a linear texture, astcenc 4.2 gives dimMagenta where the
// specification asks for magenta.
var magenta, dimMagenta = color.NRGBA{255, 0, 255, 255}, color.NRGBA{254, 0, 254, 254}

// A texture is the content of an .astc file.
type texture struct {
	blockW, blockH int
	size           image.Point
	data           []byte
}

func readTexture(t testing.TB, path string) texture {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	side := func(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }
	return texture{int(file[4]), int(file[5]), image.Pt(side(file[7:]), side(file[10:])), file[fileHeaderBytes:]}
}

func encode(t testing.TB, src *image.NRGBA, blockW, blockH int, quality Quality) texture {
	t.Helper()
	data, err := Encode(src, blockW, blockH, Options{Quality: quality})
	if err != nil {
		t.Fatal(err)
	}
	return texture{blockW, blockH, src.Rect.Size(), data}
}

func (x texture) decode(t testing.TB, srgb bool) *image.NRGBA {
	t.Helper()
	dst := image.NewNRGBA(image.Rectangle{Max: x.size})
	if err := Decode(dst, x.data, x.blockW, x.blockH, srgb); err != nil {
		t.Fatal(err)
	}
	return dst
}

func astcenc(t testing.TB, args ...string) string {
	t.Helper()
	out, err := exec.Command(samples.Program(t, "astcenc"), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("astcenc %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// decodeWithAstcenc returns what the reference decoder makes of the texture.
func (x texture) decodeWithAstcenc(t testing.TB, srgb bool) *image.NRGBA {
	t.Helper()
	header := []byte{0x13, 0xAB, 0xA1, 0x5C, byte(x.blockW), byte(x.blockH), 1}
	for _, side := range []int{x.size.X, x.size.Y, 1} {
		header = append(header, byte(side), byte(side>>8), byte(side>>16))
	}
	dir := t.TempDir()
	in, out := filepath.Join(dir, "in.astc"), filepath.Join(dir, "out.png")
	if err := os.WriteFile(in, append(header, x.data...), 0o600); err != nil {
		t.Fatal(err)
	}
	astcenc(t, map[bool]string{false: "-dl", true: "-ds"}[srgb], in, out, "-j", "1")
	return readPNG(t, out)
}

// checkAgainstAstcenc fails unless both decoders give the same pixels.
func (x texture) checkAgainstAstcenc(t testing.TB, srgb bool) {
	t.Helper()
	got, want := x.decode(t, srgb), x.decodeWithAstcenc(t, srgb)
	across := (x.size.X + x.blockW - 1) / x.blockW
	for y := range x.size.Y {
		for col := range x.size.X {
			if g, w := got.NRGBAAt(col, y), want.NRGBAAt(col, y); g != w && (g != magenta || w != dimMagenta) {
				block := x.data[(y/x.blockH*across+col/x.blockW)*blockBytes:][:blockBytes]
				t.Fatalf("%dx%d, sRGB %v: pixel %d,%d of block %x is %v, and %v in astcenc", x.blockW, x.blockH, srgb, col, y, block, g, w)
			}
		}
	}
}

func readPNG(t testing.TB, path string) *image.NRGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	src, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if straight, ok := src.(*image.NRGBA); ok {
		return straight
	}
	dst := image.NewNRGBA(src.Bounds())
	draw.Draw(dst, dst.Rect, src, image.Point{}, draw.Src)
	return dst
}

func writePNG(t testing.TB, path string, src *image.NRGBA) {
	t.Helper()
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(file, src); err != nil {
		t.Fatal(err)
	}
}

// psnr compares the first channels of two images, in decibels.
func psnr(a, b *image.NRGBA, channels int) float64 {
	var sum int64
	size := a.Rect.Size()
	for y := range size.Y {
		p, q := a.Pix[y*a.Stride:][:4*size.X], b.Pix[y*b.Stride:]
		for i := range p {
			if i%4 < channels {
				d := int64(p[i]) - int64(q[i])
				sum += d * d
			}
		}
	}
	return 10 * math.Log10(255*255*float64(size.X*size.Y*channels)/float64(sum))
}

// encodeWithAstcenc runs the reference encoder at its fastest on one core. It
// returns the coding time that it reports, without start-up and file access.
func encodeWithAstcenc(t testing.TB, src *image.NRGBA, side int) (texture, time.Duration) {
	t.Helper()
	dir := t.TempDir()
	in, out := filepath.Join(dir, "in.png"), filepath.Join(dir, "out.astc")
	writePNG(t, in, src)
	size := fmt.Sprintf("%dx%d", side, side)
	report := astcenc(t, "-cl", in, out, size, "-fastest", "-j", "1")
	var seconds float64
	_, figure, _ := strings.Cut(report, "Coding time:")
	if _, err := fmt.Sscan(figure, &seconds); err != nil {
		t.Fatalf("no coding time in %q: %v", report, err)
	}
	return readTexture(t, out), time.Duration(seconds * float64(time.Second))
}
