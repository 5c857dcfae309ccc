package igxi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

func ddsFile(h ddsHeader, ext *ddsExtension, data []byte) []byte {
	h.Magic = binary.LittleEndian.Uint32([]byte(DDSMagic))
	h.Size = 124
	h.Flags = 0x1007
	h.Caps = 0x1000
	h.Pixels.Size = 32
	if ext == nil {
		return append(must(binary.Append(nil, binary.LittleEndian, h)), data...)
	}
	h.Pixels = fourCC("DX10")
	return ddsFile(h, nil, append(must(binary.Append(nil, binary.LittleEndian, ext)), data...))
}

func fourCC(code string) ddsPixelFormat {
	return ddsPixelFormat{Flags: ddsFourCC, FourCC: [4]byte([]byte(code))}
}

// ddsByImageMagick returns the path of a DDS file that ImageMagick made. Beside it is a PNG of what that reads from it.
func ddsByImageMagick(t *testing.T, compression string) string {
	src := samples.Landscape(32, 16)
	if compression == "dxt5" {
		src = samples.Cutout(32, 16)
	}
	path := filepath.Join(t.TempDir(), compression+".dds")
	convert := samples.Program(t, "convert")
	encode := exec.Command(convert, "-size", "32x16", "-depth", "8", "rgba:-", "-define", "dds:compression="+compression, path)
	encode.Stdin = bytes.NewReader(src.Pix)
	must(encode.Output())
	must(exec.Command(convert, path, "png32:"+strings.TrimSuffix(path, "dds")+"png").Output())
	return path
}

func TestDDSFilesMatchTheirPictures(t *testing.T) {
	paths := append(samples.Files(t, "dds", "*.dds"), ddsByImageMagick(t, "dxt1"), ddsByImageMagick(t, "dxt5"))
	for _, path := range paths {
		file := must(os.ReadFile(path))
		img := must(ParseDDS(file))
		want := must(png.Decode(bytes.NewReader(must(os.ReadFile(strings.TrimSuffix(path, "dds") + "png")))))
		if !bytes.Equal(must(img.NRGBA(img.Formats[0], 0, 0)).Pix, FromImage(want).Data[0][0]) {
			t.Errorf("%s decodes to other pixels", path)
		}
		if !bytes.HasSuffix(file, slices.Concat(img.Data[0]...)) {
			t.Errorf("%s lost blocks", path)
		}
	}
}

func TestImageMagickReadsOurBlocksAndWeReadItsFiles(t *testing.T) {
	magick := func(input []byte, args ...string) []byte {
		cmd := exec.Command(samples.Program(t, "convert"), args...)
		cmd.Stdin = bytes.NewReader(input)
		return must(cmd.Output())
	}
	src := noise(20, 12, 1)
	for code, f := range map[string]Format{"DXT1": BC1, "DXT3": BC2, "DXT5": BC3} {
		img := must(Build(Type2D, []image.Image{src}, BuildOptions{Formats: []Format{f}, Quality: Best}))
		file := ddsFile(ddsHeader{Width: 20, Height: 12, Pixels: fourCC(code)}, nil, img.Data[0][0])
		if !bytes.Equal(magick(file, "dds:-", "-depth", "8", "rgba:-"), must(img.NRGBA(f, 0, 0)).Pix) {
			t.Errorf("ImageMagick decodes our %v to other pixels", f)
		}
	}
	file := magick(src.Pix, "-size", "20x12", "-depth", "8", "rgba:-", "-define", "dds:compression=none", "dds:-")
	if !bytes.Equal(must(ParseDDS(file)).Data[0][0], src.Pix) {
		t.Error("ImageMagick's uncompressed file has other pixels")
	}
}

func TestDDSLayersComeBeforeMips(t *testing.T) {
	var data []byte
	for layer := range byte(12) {
		data = append(data, layer, layer, layer, layer, 100+layer)
	}
	img := must(ParseDDS(ddsFile(ddsHeader{Width: 2, Height: 2, Mips: 2}, &ddsExtension{Format: 61, Flags: dx10Cube, ArraySize: 2}, data)))
	if got := must(img.Layer(R8, 1, 7)); img.Type != TypeCubeArray || img.Layers != 12 || got[0] != 107 {
		t.Errorf("got %+v, with %v in mip 1 of layer 7", img.Header, got)
	}
}

func TestDDSMipsOfOtherSizesAreMadeAnew(t *testing.T) {
	// 20, 10, 5 and 2 texels wide, where IGXI's last level has 3.
	white := bytes.Repeat([]byte{255, 255, 0, 0, 0, 0, 0, 0}, 5+3+2+1)
	img := must(ParseDDS(ddsFile(ddsHeader{Width: 20, Height: 1, Mips: 4, Pixels: fourCC("DXT1")}, nil, white)))
	if !bytes.HasPrefix(white, slices.Concat(img.Data[0][:3]...)) {
		t.Error("the levels that fit were not kept")
	}
	if got := must(img.NRGBA(BC1, 3, 0)).NRGBAAt(2, 0); got != (color.NRGBA{255, 255, 255, 255}) {
		t.Errorf("the last level ends in %v", got)
	}
}

func TestDDSMasks(t *testing.T) {
	for name, c := range map[string]struct {
		format ddsPixelFormat
		data   string
		want   color.NRGBA
	}{
		"BGR":       {ddsPixelFormat{Flags: ddsRGB, Bits: 24, Masks: [4]uint32{0xFF0000, 0xFF00, 0xFF}}, "\x01\x02\x03", color.NRGBA{3, 2, 1, 255}},
		"5:6:5":     {ddsPixelFormat{Flags: ddsRGB, Bits: 16, Masks: [4]uint32{0xF800, 0x7E0, 0x1F}}, "\x10\xf8", color.NRGBA{255, 0, 132, 255}},
		"luminance": {ddsPixelFormat{Flags: ddsLuminance | 1, Bits: 16, Masks: [4]uint32{0xFF, 0, 0, 0xFF00}}, "\x09\x80", color.NRGBA{9, 9, 9, 128}},
	} {
		img := must(ParseDDS(ddsFile(ddsHeader{Width: 1, Height: 1, Pixels: c.format}, nil, []byte(c.data))))
		if got := must(img.NRGBA(RGBA8, 0, 0)).NRGBAAt(0, 0); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

const astcFile = ASTCMagic + "\x06\x05\x01" + "\x06\x00\x00" + "\x03\x00\x00" + "\x01\x00\x00" + "sixteen of block"

func TestForeignFileErrors(t *testing.T) {
	block := make([]byte, 16)
	for name, c := range map[string]struct {
		parse func([]byte) (*Image, error)
		file  []byte
		want  error
	}{
		"short header":  {ParseDDS, []byte(DDSMagic), ErrSize},
		"huge":          {ParseDDS, ddsFile(ddsHeader{Width: 65535, Height: 65535}, &ddsExtension{Format: 2, ArraySize: 65535}, block), ErrSize},
		"too wide":      {ParseDDS, ddsFile(ddsHeader{Width: 1 << 31, Height: 4, Pixels: fourCC("DXT1")}, nil, block), ErrHeader},
		"BC6H":          {ParseDDS, ddsFile(ddsHeader{Width: 4, Height: 4}, &ddsExtension{Format: 95}, block), errors.ErrUnsupported},
		"premultiplied": {ParseDDS, ddsFile(ddsHeader{Width: 4, Height: 4, Pixels: fourCC("DXT4")}, nil, block), errPremultiplied},
		"good":          {ParseASTC, []byte(astcFile), nil},
		"short blocks":  {ParseASTC, []byte(astcFile[:31]), ErrSize},
		"3D blocks":     {ParseASTC, []byte(strings.Replace(astcFile, "\x06\x05\x01", "\x04\x04\x04", 1)), errors.ErrUnsupported},
	} {
		if _, err := c.parse(c.file); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func fuzzParser(f *testing.F, parse func([]byte) (*Image, error)) {
	f.Fuzz(func(t *testing.T, file []byte) {
		if img, err := parse(file); err == nil {
			if _, err := img.Picture(img.Formats[0], img.Mips-1, img.Layers-1); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzDDS(f *testing.F) {
	f.Add(ddsFile(ddsHeader{Width: 5, Height: 3, Mips: 2, Pixels: fourCC("DXT5")}, nil, make([]byte, 48)))
	f.Add(ddsFile(ddsHeader{Width: 2, Height: 2, Depth: 2, Mips: 2}, &ddsExtension{Format: 87, Dimension: dx10Volume}, make([]byte, 36)))
	fuzzParser(f, ParseDDS)
}

func FuzzASTC(f *testing.F) {
	f.Add([]byte(astcFile))
	fuzzParser(f, ParseASTC)
}
