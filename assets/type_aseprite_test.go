package assets_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/aseprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/asefile"
)

func solidCel(at asefile.Cel, width, height int, level byte) asefile.Chunk {
	return at.Image(width, height, bytes.Repeat([]byte{level, level, level, 255}, width*height)...)
}

// heroSprite has a square of 2x2 that moves, and then an empty frame.
func heroSprite(level byte) []byte {
	return asefile.File{Width: 8, Height: 8, Depth: 32, Flags: 1, Frames: []asefile.Frame{
		{Millis: 50, Chunks: []asefile.Chunk{
			asefile.Plain("body"), solidCel(asefile.Cel{X: 2, Y: 2}, 2, 2, level),
			asefile.Tags(asefile.Tag{Name: "all", To: 9}, asefile.Tag{Name: "walk", From: 1, To: 2, Direction: 1}, asefile.Tag{Name: "gone", From: 7, To: 9}),
			asefile.Slice("panel", 0, image.Rect(3, 0, 7, 3), image.Rect(1, 1, 2, 2), image.Pt(1, 2)),
		}},
		{Chunks: []asefile.Chunk{solidCel(asefile.Cel{X: 4, Y: 3}, 2, 2, level), asefile.UserData("step, dust\r\nstep")}},
		{},
	}}.Bytes()
}

// spritePixels returns the untrimmed frame of a sprite of a sheet.
func spritePixels(m *assets.Manager, id assets.ID[assets.Sprite]) *image.NRGBA {
	sprite, _ := assets.Get(m, id)
	texture, _ := assets.Get(m, sprite.Texture)
	frame := image.NewNRGBA(image.Rectangle{Max: sprite.Size})
	for y := range sprite.Region.Dy() {
		row := texture.Image.Data[0][0][4*((sprite.Region.Min.Y+y)*texture.Width+sprite.Region.Min.X):]
		copy(frame.Pix[frame.PixOffset(sprite.Offset.X, sprite.Offset.Y+y):], row[:4*sprite.Region.Dx()])
	}
	return frame
}

func TestAnAsepriteFileIsASheetASpriteAndATexture(t *testing.T) {
	files := fstest.MapFS{"hero.ASE": {Data: heroSprite(10)}}
	m := assets.NewManager(files)
	id := must(assets.Load[assets.Sheet](m, "hero.ASE"))(t)
	whole := must(assets.Load[assets.Texture](m, "hero.ASE"))(t)
	must(assets.Load[assets.Sprite](m, "hero.ASE"))(t)
	walk := must(assets.Load[assets.Sprite](m, "hero.ASE#walk 0"))(t)
	panel := must(assets.Load[assets.Sprite](m, "hero.ASE#panel"))(t)

	sheet, _ := assets.Get(m, id)
	first := sheet.Frames[0]
	if first.Name != "all 0" || first.Duration != 50*time.Millisecond || first.Origin != geom.V(4, 2) || first.Region != sheet.Frames[1].Region {
		t.Errorf("the frames are %+v", sheet.Frames)
	}
	if !slices.Equal(sheet.Tag("walk").Frames, []int{2, 1}) || len(sheet.Tags) != 2 || !slices.Equal(sheet.Events(1), []string{"step", "dust"}) {
		t.Errorf("got the tags %+v, and the events %q", sheet.Tags, sheet.Events(1))
	}
	cut, _ := assets.Get(m, panel)
	if key, _ := sheet.Slice("panel", 2); key.Center != image.Rect(4, 1, 5, 2) || sheet.Sprite("panel") != panel || cut.Origin != geom.V(1, 2) {
		t.Errorf("the slice is %+v, and its sprite %+v", key, cut)
	}
	for _, level := range []byte{10, 20} {
		files["hero.ASE"].Data = heroSprite(level)
		m.Touch("hero.ASE")
		for _, reload := range m.ApplyReloads() {
			check(t, reload.Err)
		}
		texture, _ := assets.Get(m, whole)
		got := []byte{texture.Image.Data[0][0][4*(2*8+2)], spritePixels(m, walk).NRGBAAt(5, 4).R, spritePixels(m, panel).NRGBAAt(0, 2).R}
		if !bytes.Equal(got, []byte{level, level, level}) || spritePixels(m, panel).NRGBAAt(1, 2).A != 0 {
			t.Errorf("the texture, frame and slice have %v, want %d", got, level)
		}
	}
}

func TestPackedFramesKeepTheirPixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 12)
		file := asefile.File{Width: side.Draw(t, "width"), Height: side.Draw(t, "height"), Depth: 16}
		for range rapid.IntRange(1, 6).Draw(t, "frames") {
			at := asefile.Cel{X: side.Draw(t, "x") - 4, Y: side.Draw(t, "y") - 4}
			width, height := side.Draw(t, "w"), side.Draw(t, "h")
			pixels := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 0, 99, 255}), 2*width*height, 2*width*height).Draw(t, "pixels")
			file.Frames = append(file.Frames, asefile.Frame{Chunks: []asefile.Chunk{at.Raw(width, height, pixels...)}})
		}
		file.Frames[0].Chunks = slices.Insert(file.Frames[0].Chunks, 0, asefile.Plain("ink"))
		m := assets.NewManager(fstest.MapFS{"a.aseprite": {Data: file.Bytes()}})
		id, err := assets.Load[assets.Sheet](m, "a.aseprite")
		if err != nil {
			t.Fatal(err)
		}
		sheet, _ := assets.Get(m, id)
		parsed, _ := aseprite.Parse(file.Bytes())
		for i, sprite := range sheet.Sprites {
			if want, _ := parsed.Image(i); !bytes.Equal(spritePixels(m, sprite).Pix, want.Pix) {
				t.Fatalf("frame %d differs", i)
			}
		}
	})
}

func TestTallFramesSpillOntoMorePagesAndEndlessLinksAreRefused(t *testing.T) {
	file := asefile.File{Width: 80, Height: 3000, Depth: 32}
	for i := range 7 {
		file.Frames = append(file.Frames, asefile.Frame{Chunks: []asefile.Chunk{solidCel(asefile.Cel{}, 80, 3000, byte(i))}})
	}
	file.Frames[0].Chunks = slices.Insert(file.Frames[0].Chunks, 0, asefile.Plain("ink"))
	file.Frames = append(file.Frames, slices.Repeat([]asefile.Frame{{Chunks: []asefile.Chunk{asefile.Cel{}.Linked(0)}}}, 2000)...)
	m := assets.NewManager(fstest.MapFS{"long.ase": {Data: file.Bytes()}})
	_, err := assets.Load[assets.Sheet](m, "long.ase")
	wantMessage(t, err, "long.ase", "split the file")

	file = asefile.File{Width: 60, Height: 3000, Depth: 8, Frames: make([]asefile.Frame, 60)}
	for i := range file.Frames {
		pixels := bytes.Repeat([]byte{1}, 60*3000)
		pixels[60+i] = 0
		file.Frames[i].Chunks = []asefile.Chunk{asefile.Cel{}.Raw(60, 3000, pixels...)}
	}
	file.Frames[0].Chunks = slices.Insert(file.Frames[0].Chunks, 0, asefile.Plain("ink"), asefile.Palette(1, [4]byte{3: 255}))
	m = assets.NewManager(fstest.MapFS{"tall.ase": {Data: file.Bytes()}})
	sheet, _ := assets.Get(m, must(assets.Load[assets.Sheet](m, "tall.ase"))(t))
	if last := spritePixels(m, sheet.Sprites[59]); sheet.Frames[59].Image != "(page 1)" || last.NRGBAAt(59, 1).A != 0 || last.NRGBAAt(58, 1).A == 0 {
		t.Errorf("the last frame is %+v", sheet.Frames[59])
	}
}

// BenchmarkAseprite loads a character of 64x64 pixels and four layers.
func BenchmarkAseprite(b *testing.B) {
	for _, frames := range []int{100, 1000} {
		random := rand.New(rand.NewPCG(1, 2))
		file := asefile.File{Width: 64, Height: 64, Depth: 32, Flags: 1, Frames: make([]asefile.Frame, frames)}
		for layer := range 4 {
			file.Frames[0].Chunks = append(file.Frames[0].Chunks, asefile.Plain("layer"))
			for i := range file.Frames {
				var pixels []byte
				for range 32 * 32 / 4 {
					pixels = append(pixels, bytes.Repeat([]byte{byte(random.IntN(8) * 32), 90, 30, byte(min(random.IntN(4), 1) * 255)}, 4)...)
				}
				file.Frames[i].Chunks = append(file.Frames[i].Chunks, asefile.Cel{Layer: layer, X: 8 * layer, Y: 8 * layer}.Image(32, 32, pixels...))
			}
		}
		files := fstest.MapFS{"hero.aseprite": {Data: file.Bytes()}}
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			for b.Loop() {
				must(assets.Load[assets.Sheet](assets.NewManager(files), "hero.aseprite"))(b)
			}
		})
	}
}
