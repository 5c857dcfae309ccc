package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/testrig/disktest"
	"github.com/sortie/sortie/testrig/samples"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tool runs a command line that must succeed, and returns its output.
func tool(t testing.TB, line string, more ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := run(t.Context(), append(strings.Fields(line), more...), &stdout, &stderr); status != 0 || stderr.Len() > 0 {
		t.Fatalf("igxi %s: status %d: %s", line, status, &stderr)
	}
	return stdout.String()
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(read(t, path)))
	check(t, err)
	return picture
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, data, 0o666))
}

func pngFile(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	check(t, png.Encode(&file, picture))
	return file.Bytes()
}

// workspace moves to a new folder with six different pictures of 10x10, 0.png to 5.png.
func workspace(t *testing.T) {
	t.Chdir(t.TempDir())
	for n := range 6 {
		picture := image.NewNRGBA(image.Rect(0, 0, 10, 10))
		for i := range picture.Pix {
			picture.Pix[i] = byte(i*7 + n*40)
		}
		write(t, fmt.Sprint(n, ".png"), pngFile(t, picture))
	}
}

func tree(t *testing.T, root string) (names []string) {
	check(t, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		names = append(names, path)
		return err
	}))
	return names[1:]
}

func describe(t *testing.T, path string) (r report) {
	check(t, json.Unmarshal([]byte(tool(t, "info --json "+path)), &r))
	return r
}

func TestEachTypeComesBackUnchanged(t *testing.T) {
	workspace(t)
	const six = "0.png 1.png 2.png 3.png 4.png 5.png"
	for _, c := range []struct {
		args, textureType     string
		layers, length, layer int
	}{
		{"0.png", "2d", 1, 1, 0},
		{"0.png 1.png --format bc7,RGBA8,astc4x4", "array", 2, 1, 1},
		{six + " --type cube", "cube", 6, 1, 4},
		{six + " " + six + " --type cube", "cube-array", 12, 1, 5},
		{six + " --type 3d", "3d", 1, 6, 3},
	} {
		tool(t, "convert -o t.igxi "+c.args)
		if r := describe(t, "t.igxi"); r.Type != c.textureType || r.Layers != c.layers || r.Length != c.length || r.Mips != 4 {
			t.Errorf("%s made %+v", c.args, r)
		}
		tool(t, fmt.Sprint("extract t.igxi -o out.png --layer ", c.layer))
		if !reflect.DeepEqual(readPNG(t, "out.png"), readPNG(t, fmt.Sprint(c.layer, ".png"))) {
			t.Errorf("%s: layer %d changed", c.args, c.layer)
		}
	}
}

func TestSixteenBitsSurvive(t *testing.T) {
	workspace(t)
	deep := image.NewNRGBA64(image.Rect(0, 0, 3, 3))
	deep.SetNRGBA64(1, 1, color.NRGBA64{0x1234, 0x5678, 0x9ABC, 0xDEF0})
	write(t, "deep.png", pngFile(t, deep))
	tool(t, "convert deep.png -o t.igxi")
	tool(t, "extract t.igxi -o out.png")
	if !reflect.DeepEqual(readPNG(t, "out.png"), readPNG(t, "deep.png")) {
		t.Error("the picture changed")
	}
}

func TestInfoAndExtractOfOneLevel(t *testing.T) {
	workspace(t)
	tool(t, "convert 0.png -o t.igxi --format bc1,r8 --mips 2 --quality fast")
	var got, want any
	check(t, json.Unmarshal([]byte(tool(t, "info --json t.igxi")), &got))
	check(t, json.Unmarshal([]byte(`{"width": 10, "height": 10, "length": 1, "layers": 1, "mips": 2, "type": "2d",
		"formats": ["bc1", "r8"], "usage": [], "hasData": true, "fileSize": 257, "sizes": {"bc1": 104, "r8": 125},
		"levels": [{"width": 10, "height": 10, "length": 1, "sizes": {"bc1": 72, "r8": 100}},
			{"width": 5, "height": 5, "length": 1, "sizes": {"bc1": 32, "r8": 25}}]}`), &want))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if text := tool(t, "info t.igxi"); !strings.Contains(text, "formats  bc1, r8") || !strings.Contains(text, "5x5") {
		t.Errorf("info printed:\n%s", text)
	}
	tool(t, "extract t.igxi -o out.png --format r8 --mip 1")
	level, err := png.Decode(bytes.NewReader(read(t, "out.png")))
	check(t, err)
	if v := read(t, "t.igxi")[256]; level.Bounds().Dx() != 5 || level.At(4, 4) != (color.RGBA{v, v, v, 255}) {
		t.Errorf("the level is %v, ending in %v; want grey %d", level.Bounds(), level.At(4, 4), v)
	}
}

func TestCompressedInputsKeepTheirBlocks(t *testing.T) {
	workspace(t)
	write(t, "8.png", pngFile(t, samples.Cutout(8, 8)))
	check(t, exec.Command(samples.Program(t, "convert"), "8.png", "-define", "dds:compression=dxt5", "-define", "dds:mipmaps=0", "own.dds").Run())
	check(t, exec.Command(samples.Program(t, "astcenc"), "-cl", "0.png", "own.astc", "6x5", "-fastest").Run())
	for _, c := range []struct {
		paths       []string
		format      string
		headerBytes int
	}{
		{[]string{"own.dds"}, "bc3", 128},
		{[]string{"own.astc"}, "astc6x5", 16},
		{samples.Files(t, "dds", "bc7-argb*.dds"), "bc7", 148},
		{samples.Files(t, "dds", "dxt3*.dds"), "bc2", 128},
		{samples.Files(t, "astc", "footprint_10x8.astc"), "astc10x8", 16},
	} {
		for _, source := range c.paths {
			const output = "t.igxi"
			tool(t, "convert -o", output, source)
			img, err := igxi.Parse(read(t, output), igxi.Options{AllFormats: true})
			check(t, err)
			if fmt.Sprint(img.Formats) != "["+c.format+"]" || !bytes.Equal(slices.Concat(img.Data[0]...), read(t, source)[c.headerBytes:]) {
				t.Errorf("%s became %v, or other blocks", source, img.Formats)
			}
		}
	}
}

func TestFolderConvertsAsABatch(t *testing.T) {
	workspace(t)
	for _, name := range []string{"a.png", "ships/B.PNG", ".cache/c.png", "._a.png", "notes.txt"} {
		write(t, "art/"+name, read(t, "0.png"))
	}
	tool(t, "convert art -o new/out --format bc7")
	if got, want := tree(t, "new"), []string{"out", "out/a.igxi", "out/ships", "out/ships/B.igxi"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if r := describe(t, "new/out/ships/B.igxi"); !slices.Equal(r.Formats, []string{"bc7"}) {
		t.Errorf("the formats are %v", r.Formats)
	}
}

func TestFailureSaysWhyAndWritesNothing(t *testing.T) {
	workspace(t)
	good := read(t, "0.png")
	for name, data := range map[string][]byte{
		"cut/a.png": good, "cut/b.png": good[:60], "twins/a.png": good, "twins/A.jpg": good, "fine/sub/a.png": good,
		"blocked/sub": good, "text/a.txt": []byte("words"), "small.png": pngFile(t, image.NewGray(image.Rect(0, 0, 2, 2))),
	} {
		write(t, name, data)
	}
	tool(t, "convert 0.png -o t.igxi")
	check(t, os.Mkdir("linked", 0o777))
	disktest.Symlink(t, "t.igxi", "link.igxi")
	disktest.Symlink(t, "../t.igxi", "linked/t.png")
	before, texture := tree(t, "."), read(t, "t.igxi")
	fails := func(ctx context.Context, line, want string) {
		var output strings.Builder
		if status := run(ctx, strings.Fields(line), &output, &output); status != 1 || !strings.Contains(output.String(), want) {
			t.Errorf("igxi %s: status %d and %q, want %q", line, status, &output, want)
		}
		if !slices.Equal(tree(t, "."), before) || !bytes.Equal(read(t, "t.igxi"), texture) {
			t.Fatalf("igxi %s changed the folder to %v", line, tree(t, "."))
		}
	}
	for line, want := range map[string]string{
		"convert 0.png":                           "-o",
		"convert -o t.igxi":                       "usage: igxi convert IN",
		"convert 0.png -o 0.png":                  "must end in .igxi",
		"convert gone.png -o t.igxi":              "gone.png",
		"convert text/a.txt -o t.igxi":            "a.txt: not a PNG",
		"convert 0.png small.png -o t.igxi":       "small.png is 2x2 and 0.png is 10x10",
		"convert 0.png -o t.igxi --format bc6":    `unknown format "bc6"`,
		"convert 0.png -o t.igxi --mips 0":        "at least 1",
		"convert 0.png -o t.igxi --quality x":     "fast, default or best",
		"convert 0.png -o t.igxi --type cube":     "6 faces",
		"convert 0.png 1.png -o t.igxi --type 2d": "takes 1 image",
		"convert cut -o t.igxi":                   "is a folder",
		"convert cut -o out":                      "b.png: ",
		"convert twins -o out":                    "would both become",
		"convert fine -o blocked":                 "cannot write the output",
		"convert t.igxi -o ./t.igxi --format bc1": "would overwrite the input t.igxi",
		"convert 0.png t.igxi -o link.igxi":       "would overwrite the input t.igxi",
		"convert 0.png -o missing/t.igxi":         "cannot write the output",
		"convert linked -o .":                     "would overwrite the input",
		"extract t.igxi -o linked/t.png":          "would overwrite the input",
		"convert text -o out":                     "has no images",
		"extract t.igxi -o x.png --mip 4":         "0 to 3",
		"extract t.igxi -o x.png --layer 1":       "0 to 0",
		"extract t.igxi -o x.png --format bc7":    "the file has [rgba8]",
		"info 0.png":                              "0.png: invalid header",
	} {
		fails(t.Context(), line, want)
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	fails(interrupted, "convert fine -o out", "interrupted")
}

func TestProgressAddsItsParts(t *testing.T) {
	var screen strings.Builder
	bar := &progress{out: &screen}
	bar.part(0.5)(1, 2)
	if !strings.Contains(screen.String(), "25%") {
		t.Errorf("half of a half shows as %q", &screen)
	}
}
