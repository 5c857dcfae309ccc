package assets_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/samples"
)

// magentaPNG returns an image that is magenta but for a white top left pixel.
func magentaPNG(t *testing.T, width, height int) *fstest.MapFile {
	t.Helper()
	img := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.NRGBA{255, 0, 255, 255}, color.White})
	img.Pix[0] = 1
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func TestSheetsMatchTheirJSON(t *testing.T) {
	const (
		trimmed = `"frame": {"x": 1, "y": 2, "w": 3, "h": 4}, "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 4}, "sourceSize": {"w": 8, "h": 8}, "duration": 70`
		rotated = `"frame": {"x": 8, "y": 1, "w": 2, "h": 6}, "rotated": true, "sourceSize": {"w": 2, "h": 6}`
	)
	m := assets.NewManager(fstest.MapFS{
		"hash.json":  {Data: []byte(`{"frames": {"a 0.ase": {` + trimmed + `}, "b.png": {` + rotated + `}}, "meta": {"image": "page.png"}}`)},
		"array.json": {Data: []byte(`{"frames": [{"filename": "a", ` + trimmed + `}, {"filename": "b", ` + rotated + `}], "meta": {"image": "page.png"}}`)},
		"page.png":   magentaPNG(t, 16, 8),
	})
	names := []string{"hash.json", "array.json"}
	for _, path := range samples.Files(t, "sheets", "*.json") {
		m.Files().Mount(vfs.Dir(filepath.Dir(path)))
		names = append(names, filepath.Base(path))
	}
	for _, name := range names {
		id, err := assets.Load[assets.Sheet](m, name)
		if err != nil {
			t.Fatal(err)
		}
		s, _ := assets.Get(m, id)
		data, _ := m.Files().ReadFile(name)
		type frame struct {
			Filename                            string
			Frame, SpriteSourceSize, SourceSize struct{ X, Y, W, H int }
			Rotated                             bool
			Duration                            time.Duration
		}
		var array struct{ Frames []frame }
		var hash struct{ Frames map[string]frame }
		if json.Unmarshal(data, &array) != nil && json.Unmarshal(data, &hash) != nil {
			t.Fatalf("%s is neither form", name)
		}
		for key, f := range hash.Frames {
			f.Filename = key
			array.Frames = append(array.Frames, f)
		}
		if len(s.Frames) != len(array.Frames) {
			t.Fatalf("%s: %d frames, want %d", name, len(s.Frames), len(array.Frames))
		}
		for _, want := range array.Frames {
			id, err := assets.Load[assets.Sprite](m, name+"#"+want.Filename)
			if err != nil || id != s.Sprite(want.Filename) {
				t.Fatalf("%s#%s is %v: %v", name, want.Filename, id, err)
			}
			got, _ := assets.Get(m, id)
			size := got.Region.Size()
			if got.Rotated {
				size = image.Pt(size.Y, size.X)
			}
			i, _ := s.Frame(want.Filename)
			if got.Region.Min != image.Pt(want.Frame.X, want.Frame.Y) || size != image.Pt(want.Frame.W, want.Frame.H) || got.Rotated != want.Rotated ||
				got.Offset != image.Pt(want.SpriteSourceSize.X, want.SpriteSourceSize.Y) || got.Size != image.Pt(want.SourceSize.W, want.SourceSize.H) ||
				want.Duration != 0 && s.Frames[i].Duration != want.Duration*time.Millisecond {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestAFrameKeepsItsIDThroughAReload(t *testing.T) {
	text := `{"frames": {"run": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}, "gone": {"frame": {}}}}`
	files := fstest.MapFS{"art/hero.json": {Data: []byte(text)}, "art/hero.png": magentaPNG(t, 8, 4)}
	m := assets.NewManager(files)
	id, err := assets.Load[assets.Sprite](m, "art/hero.json#run")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ x, fault string }{{"4", ""}, {"5", `frame 0 ("run"): 4x4 at (5, 0) reaches outside hero.png, which is 8x4`}} {
		files["art/hero.json"].Data = []byte(strings.Replace(text, `"x": 0`, `"x": `+c.x, 1))
		m.Touch("art/hero.json")
		err := m.ApplyReloads()[0].Err
		if sprite, _ := assets.Get(m, id); sprite.Region.Min.X != 4 || (err != nil) != (c.fault != "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("x = %s: the sprite is %+v, and the error %v", c.x, sprite, err)
		}
	}
	empty, _ := assets.Find[assets.Sprite](m, "art/hero.json#gone")
	sprite, _ := assets.Get(m, empty)
	if texture, _ := assets.Get(m, sprite.Texture); texture.Width != 1 {
		t.Error("an empty frame shows the whole sheet")
	}
}

func TestAMapReloadsWithItsTilesetAndImage(t *testing.T) {
	set := `<tileset name="t" tilewidth="4" tileheight="4" columns="2" tilecount="2"><image source="../T.PNG"/></tileset>`
	files := fstest.MapFS{
		"maps/a.tmx": {Data: []byte(`<map orientation="orthogonal" tilewidth="4" tileheight="4"><tileset firstgid="1" source="t.tsx"/></map>`)},
		"maps/t.tsx": {Data: []byte(set)},
		"t.png":      magentaPNG(t, 8, 4),
	}
	m := assets.NewManager(files)
	id, err := assets.Load[assets.Sprite](m, "maps/a.tmx#2")
	if err != nil {
		t.Fatal(err)
	}
	pixels := func() []byte {
		sprite, _ := assets.Get(m, id)
		texture, _ := assets.Get(m, sprite.Texture)
		return texture.Image.Data[0][0][:8]
	}
	if pixels()[7] != 255 {
		t.Errorf("the image starts %v", pixels())
	}
	files["maps/t.tsx"].Data = []byte(strings.Replace(set, "<image", `<image trans="ff00ff"`, 1))
	m.Touch("maps/t.tsx")
	if reloads := m.ApplyReloads(); len(reloads) != 1 || reloads[0].Err != nil || pixels()[3] != 255 || pixels()[7] != 0 {
		t.Errorf("with a transparent colour: %v, %v", reloads, pixels())
	}
	files["t.png"] = magentaPNG(t, 3, 4)
	m.Touch("t.png")
	if reloads := m.ApplyReloads(); len(reloads) != 1 || reloads[0].Err == nil || !strings.Contains(reloads[0].Err.Error(), "no tile of 4x4 pixels fits in T.PNG, which is 3x4") {
		t.Errorf("with too small an image: %v", reloads)
	}
}

func TestAMapWithManyImagesLoadsThemAllOrNone(t *testing.T) {
	files, tiles := mapFS(), ""
	for i := range 40 {
		name := fmt.Sprint(i, ".png")
		files[name] = &fstest.MapFile{Data: []byte(blankPNG(i+1, 1))}
		tiles += fmt.Sprintf(`<tile id="%d"><image source=%q width="1" height="1"/></tile>`, i, name)
	}
	files["a.tmx"] = &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" tilewidth="1" tileheight="1">
		<tileset firstgid="1" name="props">` + tiles + `</tileset></map>`)}
	m := assets.NewManager(files)
	id := must(assets.Load[assets.TileMap](m, "a.tmx"))(t)
	level, _ := assets.Get(m, id)
	for g := range level.Tiles() {
		sprite, _ := assets.Get(m, level.Sprite(g))
		if texture, _ := assets.Get(m, sprite.Texture); texture.Width != g.Number() {
			t.Errorf("tile %d has the image %d wide", g, texture.Width)
		}
	}
	assets.Destroy(m, id)
	delete(files, "17.png")
	files["30.png"].Data = nil
	_, err := assets.Load[assets.TileMap](m, "a.tmx")
	wantMessage(t, err, `a.tmx: tileset "props": tile 17: `, "17.png")
	wantResources(t, m, "")
}

func TestAMisspeltFrameGetsTheNearestName(t *testing.T) {
	m := assets.NewManager(fstest.MapFS{"a.json": {Data: []byte(`{"frames": {"walk": {"frame": {}}}}`)}, "a.png": magentaPNG(t, 1, 1)})
	_, err := assets.Load[assets.Sprite](m, "a.json#wlak")
	wantMessage(t, err, `did you mean "walk"?`)
}

func TestEveryJSONFileHasOneDialect(t *testing.T) {
	const comment = "// By hand.\n"
	m := assets.NewManager(fstest.MapFS{
		"a.png":     magentaPNG(t, 8, 8),
		"sprite":    {Data: []byte(comment + `{"texture": "a.png", "layer": 0.0,}`)},
		"a.json":    {Data: []byte(comment + `{"frames": {"a,": {"frame": {"w": 2.0, /* tall */ "h": 2,},}, "a,": {"frame": {}},},}`)},
		"null.json": {Data: []byte(comment + `{"frames": {"a": {"frame": {"w": null}}}}`)},
		"note":      {Data: []byte(comment + `{"Sped": 2,}`)},
	})
	must(assets.Load[assets.Sprite](m, "sprite"))(t)
	if sheet, _ := assets.Get(m, must(assets.Load[assets.Sheet](m, "a.json"))(t)); len(sheet.Frames) != 2 || sheet.Frames[0].Size != image.Pt(2, 2) {
		t.Errorf("the frames are %+v", sheet.Frames)
	}
	_, err := assets.Load[assets.Sheet](m, "null.json")
	wantMessage(t, err, "null.json:2:34: ", "not null")

	type ship struct{ Speed int }
	assets.Register(m.Loaders(), func(ctx *assets.Context) (*ship, error) {
		check(t, ctx.JSON(&ship{}))
		return &ship{}, ctx.StrictJSON(&ship{})
	})
	_, err = assets.Load[ship](m, "note")
	wantMessage(t, err, "note:2:2: ", `did you mean "speed"?`)
}

func TestDiskFilesHasWhatAResourceRefersTo(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, fstest.MapFS{
		"a.tmx":  {Data: []byte(`<map orientation="orthogonal" tilewidth="4" tileheight="4"><tileset firstgid="1" source="t.tsx"/></map>`)},
		"t.tsx":  {Data: []byte(`<tileset name="t" tilewidth="4" tileheight="4" columns="1" tilecount="1"><image source="T.PNG"/></tileset>`)},
		"t.png":  magentaPNG(t, 4, 4),
		"unused": {},
	}))
	m := assets.NewManager(vfs.Dir(dir))
	must(assets.Load[assets.TileMap](m, "a.tmx"))(t)
	want := []string{filepath.Join(dir, "a.tmx"), filepath.Join(dir, "t.png"), filepath.Join(dir, "t.tsx")}
	if got := m.DiskFiles(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
