package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

func readPicture(t *testing.T, file string) image.Image {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func runPreview(args ...string) error {
	cmd := newRootCommand()
	cmd.SetArgs(append([]string{"preview"}, args...))
	cmd.SetOut(io.Discard)
	return cmd.Execute()
}

func previewOf(t *testing.T, file string, flags ...string) image.Image {
	t.Helper()
	output := filepath.Join(t.TempDir(), "out.png")
	if err := runPreview(append(flags, file, "-o", output)...); err != nil {
		t.Fatal(err)
	}
	return readPicture(t, output)
}

// expectPicture allows each premultiplied channel to be off by a few roundings.
func expectPicture(t *testing.T, got, want image.Image) {
	t.Helper()
	if got.Bounds() != want.Bounds() {
		t.Fatalf("the picture is %v, want %v", got.Bounds(), want.Bounds())
	}
	for i := range got.Bounds().Dx() * got.Bounds().Dy() {
		x, y := i%got.Bounds().Dx(), i/got.Bounds().Dx()
		a, b := color.RGBAModel.Convert(got.At(x, y)).(color.RGBA), color.RGBAModel.Convert(want.At(x, y)).(color.RGBA)
		for _, c := range [][2]uint8{{a.R, b.R}, {a.G, b.G}, {a.B, b.B}, {a.A, b.A}} {
			if max(c[0], c[1])-min(c[0], c[1]) > 3 {
				t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, a, b)
			}
		}
	}
}

// expectAsTiled compares the preview of a map with Tiled's own drawing of it.
func expectAsTiled(t *testing.T, file string) {
	t.Helper()
	output := filepath.Join(t.TempDir(), "tiled.png")
	cmd := exec.Command(samples.Program(t, "tmxrasterizer"), "--no-smoothing", "--advance-animations", "120", file, output)
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+t.TempDir(), "XDG_RUNTIME_DIR="+t.TempDir())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("tmxrasterizer: %v: %s", err, out)
	}
	expectPicture(t, previewOf(t, file, "--time", "120ms"), readPicture(t, output))
}

// noiseFolder returns a folder with noise.png, in which no two tiles, or flips of one, look alike.
func noiseFolder(t *testing.T) (folder string, noise *image.NRGBA) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	noise = image.NewNRGBA(image.Rect(0, 0, 42, 32))
	for i := range 42 * 32 {
		c := color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
		noise.SetNRGBA(i%42, i/42, []color.NRGBA{c, c, c, {}, {255, 0, 255, 255}}[random.IntN(5)])
	}
	var data bytes.Buffer
	if err := png.Encode(&data, noise); err != nil {
		t.Fatal(err)
	}
	folder = t.TempDir()
	put(t, folder, "noise.png", data.String())
	return folder, noise
}

func put(t *testing.T, folder, name, text string) string {
	t.Helper()
	file := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestPreviewDrawsMapsAsTiledDoes(t *testing.T) {
	const tilesets = `
	<tileset firstgid="1" name="grid" tilewidth="8" tileheight="8" margin="2" spacing="2" tilecount="12" columns="4">
	 <image source="../noise.png" width="42" height="32"/>
	 <tile id="0"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="100"/></animation></tile></tileset>
	<tileset firstgid="13" name="large" tilewidth="10" tileheight="16" tilecount="8" columns="4" objectalignment="center">
	 <tileoffset x="-3" y="2"/><image source="../noise.png" trans="ff00ff" width="42" height="32"/></tileset>`
	random := rand.New(rand.NewPCG(3, 4))
	cells := func(count int) string {
		list := make([]string, count)
		for i := range list {
			list[i] = "0"
			if random.IntN(3) > 0 {
				list[i] = fmt.Sprint(1 + random.Uint32N(20) | random.Uint32N(8)<<29)
			}
		}
		return strings.Join(list, ",")
	}
	layer := func(attributes string) string {
		return `<layer width="140" height="10" ` + attributes + `><data encoding="csv">` + cells(1400) + `</data></layer>`
	}
	for name, c := range map[string]struct{ attributes, layers string }{
		"right-down": {"", layer("")},
		"left-up":    {`renderorder="left-up"`, layer("")},
		"groups": {"", layer(`visible="0"`) + `<group offsetx="5" opacity="0.8" tintcolor="#ff8080">` +
			layer(`offsety="-3" opacity="0.7"`) + `</group>` + layer(`offsetx="-4" tintcolor="#40c0ff"`)},
		"infinite": {`infinite="1"`, `<layer width="1" height="1"><data encoding="csv">` +
			`<chunk x="-32" y="-16" width="16" height="16">` + cells(256) + `</chunk>` +
			`<chunk x="0" y="0" width="16" height="16">` + cells(256) + `</chunk></data></layer>`},
		"images": {"", `<imagelayer offsetx="7" offsety="4" repeatx="1"><image source="../noise.png"/></imagelayer>` +
			`<imagelayer offsetx="30" offsety="20" opacity="0.5"><image source="../noise.png" trans="ff00ff"/></imagelayer>`},
		"objects": {"", `<objectgroup offsetx="2">
			<object gid="2" x="12" y="30" width="16" height="24"/><object gid="2147483651" x="10" y="20" width="8" height="8"/>
			<object gid="1073741838" x="60" y="40" width="20" height="32" rotation="90"/><object gid="1" x="100" y="20" rotation="180"/>
			<object gid="4" x="120" y="20" visible="0"/></objectgroup>`},
	} {
		t.Run(name, func(t *testing.T) {
			folder, _ := noiseFolder(t)
			expectAsTiled(t, put(t, folder, "maps/m.tmx", `<?xml version="1.0" encoding="UTF-8"?>
				<map version="1.8" orientation="orthogonal" width="140" height="10" tilewidth="8" tileheight="8" `+c.attributes+`>`+tilesets+c.layers+`</map>`))
		})
	}
}

func TestPreviewDrawsEveryOrientationAsTiledDoes(t *testing.T) {
	// The second tileset's picture is wider than the map says, and the first's has no size at all.
	const tilesets = `
	<tileset firstgid="1" name="flat" tilewidth="12" tileheight="8"><image source="noise.png"/></tileset>
	<tileset firstgid="13" name="tall" tilewidth="10" tileheight="16" tilecount="4" columns="2">
	 <tileoffset x="-3" y="2"/><image source="noise.png" width="20" height="32"/></tileset>`
	const objects = `<objectgroup offsetx="2"><object gid="2" x="48" y="32" width="24" height="16"/>
		<object gid="2147483663" x="40" y="24"/><object gid="3" x="80" y="40" rotation="90"/></objectgroup>`
	grids := []string{`orientation="isometric" renderorder="left-up"`}
	for _, stagger := range []string{`"x" staggerindex="odd"`, `"x" staggerindex="even"`, `"y" staggerindex="odd"`, `"y" staggerindex="even"`} {
		grids = append(grids, `orientation="staggered" staggeraxis=`+stagger, `orientation="hexagonal" hexsidelength="4" staggeraxis=`+stagger)
	}
	random := rand.New(rand.NewPCG(5, 6))
	for _, grid := range grids {
		cells := func(count int) string {
			list := make([]string, count)
			for i := range list {
				flips := random.Uint32N(8) << 29
				if strings.Contains(grid, "hexagonal") && flips&(1<<29) != 0 {
					flips |= 1 << 28 // Half a turn needs no filtering, in which Tiled and the engine differ.
				}
				list[i] = fmt.Sprint((1 + random.Uint32N(20) | flips) * min(random.Uint32N(3), 1))
			}
			return strings.Join(list, ",")
		}
		for name, body := range map[string]string{
			"finite": ` height="21"><layer width="37" height="21" offsety="-3"><data encoding="csv">` + cells(37*21) + `</data></layer>` + objects,
			// Tiled 1.8 crops an infinite isometric map in the wrong place, unless its stated height is 0.
			"infinite": ` height="0" infinite="1"><layer width="37" height="21"><data encoding="csv">` +
				`<chunk x="-32" y="-16" width="16" height="16">` + cells(256) + `</chunk>` +
				`<chunk x="0" y="0" width="16" height="16">` + cells(256) + `</chunk></data></layer>`,
		} {
			t.Run(grid+" "+name, func(t *testing.T) {
				folder, _ := noiseFolder(t)
				expectAsTiled(t, put(t, folder, "m.tmx", `<map version="1.8" width="37" tilewidth="12" tileheight="8" `+
					grid+strings.Replace(body, ">", ">"+tilesets, 1)+`</map>`))
			})
		}
	}
}

func TestPreviewDrawsBothFormsOfAMapAsTiledDoes(t *testing.T) {
	root := t.TempDir()
	own, _ := noiseFolder(t)
	put(t, own, "set.tsx", `<tileset name="set" tilewidth="8" tileheight="8" tilecount="20" columns="5"><image source="noise.png" width="42" height="32"/></tileset>`)
	put(t, own, "own.tmx", `<map version="1.8" orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="set.tsx"/>
		<layer width="3" height="1"><data encoding="csv">7,0,2684354562</data></layer></map>`)
	put(t, own, "own.tmj", `{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
		"layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [7, 0, 2684354562]}]}`)
	folders := map[string]string{"own": own}
	for _, picture := range samples.Files(t, "maps", "*/*.png") {
		folders[filepath.Base(filepath.Dir(picture))] = filepath.Dir(picture)
	}
	// Tiled outlines the objects that are only markers, and has fonts of its own.
	objects := regexp.MustCompile(`(?s)<objectgroup[^>]*[^/]>.*?</objectgroup>`)
	for name, source := range folders {
		folder := filepath.Join(root, name)
		if err := os.CopyFS(folder, os.DirFS(source)); err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) {
			xml, json := filepath.Join(folder, name+".tmx"), filepath.Join(folder, name+".tmj")
			expectPicture(t, previewOf(t, json), previewOf(t, xml))
			text, err := os.ReadFile(xml)
			if err != nil {
				t.Fatal(err)
			}
			expectAsTiled(t, put(t, folder, "plain.tmx", objects.ReplaceAllString(string(text), "")))
		})
	}
}

func TestPreviewDrawsImagesAndSheets(t *testing.T) {
	folder, noise := noiseFolder(t)
	expectPicture(t, previewOf(t, filepath.Join(folder, "noise.png")), noise)

	sheet := put(t, folder, "noise.json", `{"frames": [{"frame": {"x": 0, "y": 0, "w": 6, "h": 6}, "pivot": {"x": 0.5, "y": 0.5}},
		{"frame": {"x": 10, "y": 20, "w": 2, "h": 3}, "rotated": true, "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 6, "h": 6}}]}`)
	want := image.NewNRGBA(image.Rect(0, 0, 24, 12))
	for i := range 24 * 12 {
		switch x, y := i%24/2, i/24/2; {
		case x < 6:
			want.Set(i%24, i/24, noise.At(x, y))
		case image.Pt(x, y).In(image.Rect(7, 2, 9, 5)):
			want.Set(i%24, i/24, noise.At(12-(y-2), 20+x-7))
		}
	}
	expectPicture(t, previewOf(t, sheet, "--scale", "2"), want)
}

func TestPreviewRefusesWithTheCause(t *testing.T) {
	folder, _ := noiseFolder(t)
	picture, output := filepath.Join(folder, "noise.png"), filepath.Join(folder, "out.png")
	for want, args := range map[string][]string{
		"would overwrite the file to draw": {picture, "-o", picture},
		"must end in .png":                 {picture, "-o", filepath.Join(folder, "out.jpg")},
		"give a smaller --scale":           {picture, "-o", output, "--scale", "9999"},
		"not an image, a sheet or a map":   {put(t, folder, "a.json", "{}"), "-o", output},
		"is not orthogonal":                {put(t, folder, "a.tmx", `<map orientation="oblique"/>`), "-o", output},
	} {
		if err := runPreview(args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := os.Stat(output); err == nil {
		t.Error("a failure left a file")
	}
}
