package assets_test

import (
	"image"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
)

func TestSpriteDefinitionHoweverItIsSaved(t *testing.T) {
	clean := string(must(os.ReadFile("testdata/sprite-v1.json"))(t))
	for name, text := range map[string]string{
		"clean.json":   clean,
		"windows.JSON": "\ufeff" + strings.NewReplacer("\n", "\r\n", "/", `\\`).Replace(clean),
		"floats.json":  strings.NewReplacer("1,", "1.0,", "32", "32.00").Replace(clean),
		"upper.json":   strings.ToUpper(clean),
		"utf16.sprite": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))(t),
	} {
		m := assets.NewManager(mapFS("sprites/"+name, text, "art/ships.igxi", layeredIGXI(t, igxi.RGBA8)))
		got, _ := assets.Get(m, must(assets.Load[assets.Sprite](m, "sprites/"+name))(t))
		texture, _ := assets.Find[assets.Texture](m, "art/ships.igxi")
		if want := (assets.Sprite{Texture: texture, Layer: 1, Region: image.Rect(32, 8, 48, 32), Origin: geom.V(8, 12.5)}); *got != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestSpriteFromAnImage(t *testing.T) {
	m := assets.NewManager(mapFS("a.png", blankPNG(3, 2)))
	for _, src := range []assets.Source{assets.File("a.png"), assets.Stream(strings.NewReader(blankPNG(3, 2)))} {
		id := must(assets.Add[assets.Sprite](m, "ship", src, assets.MustBeNew))(t)
		sprite, _ := assets.Get(m, id)
		if texture, _ := assets.Get(m, sprite.Texture); texture.Width != 3 || !sprite.Region.Empty() {
			t.Errorf("got %+v", sprite)
		}
		assets.Destroy(m, id)
		wantResources(t, m, "")
	}
}

var badDefinitions = map[string]string{
	"{\r\n \"texture\": \"a.png\":\r\n}":                     "s.json:2:20: invalid character ':'",
	`{"texture": "a.png"`:                                    "s.json:1:19: unexpected end",
	`{"texture": 7}`:                                         "s.json:1:13: texture: want a string, not number",
	"{\"texture\": \"é\xe9\"}":                               "s.json:1:15: not UTF-8",
	`{}`:                                                     `needs a "texture"`,
	`{"version": 2, "glow": 1}`:                              "s.json:1:2: version 2",
	`{"frames": []}`:                                         `"s.json#frame"`,
	`{"texture": "b.png"}`:                                   `s.json:1:2: open b.png: no such file`,
	`{"texture": "../a.png"}`:                                "outside",
	`{"texture": "a.png", "Texture": "a.png"}`:               "s.json:1:22: field \"Texture\" is given twice",
	`{"texture": "a.png", "pivot": {}}`:                      `s.json:1:22: unknown field "pivot"`,
	`{"texture": "a.png", "region": {"w": 1}}`:               `s.json:1:33: unknown field "w"; the fields are x, y, width, height`,
	`{"texture": "a.png", "layer": 1}`:                       "s.json:1:22: layer 1",
	`{"texture": "a.png", "region": {"width":5,"height":1}}`: "which is 4x4",
}

func TestBadSpriteDefinitions(t *testing.T) {
	for text, want := range badDefinitions {
		m := assets.NewManager(mapFS("s.json", text, "a.png", blankPNG(4, 4)))
		_, err := assets.Load[assets.Sprite](m, "s.json")
		wantMessage(t, err, want)
		wantResources(t, m, "")
	}
}

func FuzzSpriteDefinition(f *testing.F) {
	for text := range badDefinitions {
		f.Add(text)
	}
	picture := blankPNG(4, 4)
	f.Fuzz(func(t *testing.T, text string) {
		m := assets.NewManager(mapFS("s.json", text, "a.png", picture))
		id, err := assets.Load[assets.Sprite](m, "s.json")
		if sprite, ok := assets.Get(m, id); !ok {
			wantMessage(t, err, "s.json")
		} else if !sprite.Region.In(image.Rect(0, 0, 4, 4)) {
			t.Fatalf("the region is %v", sprite.Region)
		}
	})
}

type countedOpens struct {
	fstest.MapFS
	opens *atomic.Int32
}

func (c countedOpens) Open(name string) (fs.File, error) {
	c.opens.Add(1)
	return c.MapFS.Open(name)
}

// From a web server, each open is a download.
func TestASpriteOpensItsImageOnce(t *testing.T) {
	files := countedOpens{mapFS("a.png", blankPNG(2, 2), "b.sprite", ` {"texture": "a.png"}`), new(atomic.Int32)}
	m := assets.NewManager(files)
	image, _ := assets.Get(m, must(assets.Load[assets.Sprite](m, "a.png"))(t))
	if n := files.opens.Load(); n != 1 {
		t.Errorf("opened %d times", n)
	}
	if defined, _ := assets.Get(m, must(assets.Load[assets.Sprite](m, "b.sprite"))(t)); defined.Texture != image.Texture {
		t.Errorf("a definition by another extension has texture %v, want %v", defined.Texture, image.Texture)
	}
	wantResources(t, m, "a.png a.png b.sprite")
}
