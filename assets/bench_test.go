package assets_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/sortie/sortie/assets"
)

func filledManager(b *testing.B) (m *assets.Manager, ids [1024]assets.ID[assets.Sprite], names [1024]string) {
	m = assets.NewManager(nil)
	for i := range ids {
		name := func() string { return fmt.Sprintf("sprites/enemies/ship-%04d.png", i) }
		must(assets.Store(m, name(), &assets.Texture{}, assets.MustBeNew))(b)
		ids[i] = must(assets.Store(m, name(), &assets.Sprite{Layer: 1}, assets.MustBeNew))(b)
		names[i] = name()
	}
	return m, ids, names
}

func BenchmarkGet(b *testing.B) {
	m, ids, _ := filledManager(b)
	b.ReportAllocs()
	b.ResetTimer()
	sum := 0
	for i := range b.N {
		sprite, _ := assets.Get(m, ids[i%len(ids)])
		sum += sprite.Layer
	}
	if sum != b.N {
		b.Fatal("wrong sprites")
	}
}

func BenchmarkFind(b *testing.B) {
	m, ids, names := filledManager(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(ids) {
		if id, _ := assets.Find[assets.Sprite](m, names[i]); id != ids[i] {
			b.Fatal("wrong sprite")
		}
	}
}

func BenchmarkLoadAgain(b *testing.B) {
	m, ids, names := filledManager(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(ids) {
		if id, _ := assets.Load[assets.Sprite](m, names[i]); id != ids[i] {
			b.Fatal("wrong sprite")
		}
	}
}

func BenchmarkStoreAndDestroy(b *testing.B) {
	m, _, _ := filledManager(b)
	b.ReportAllocs()
	for b.Loop() {
		id, _ := assets.Store(m, "sprites/new.png", &assets.Sprite{}, assets.MustBeNew)
		assets.Destroy(m, id)
	}
}

// shadedDisc is a sprite: a disc with noisy shading on a transparent ground.
func shadedDisc(side int, random *rand.Rand) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	tint := byte(random.Uint32())
	for y := range side {
		for x := range side {
			if dx, dy := 2*x-side, 2*y-side; dx*dx+dy*dy < side*side {
				noise := byte(random.IntN(6))
				copy(img.Pix[img.PixOffset(x, y):], []byte{byte(x*200/side) + noise, byte(y*200/side) + noise, tint + noise, 255})
			}
		}
	}
	return img
}

// BenchmarkPreload loads 1,000 PNGs from the disk, beside a loop of png.Decode.
func BenchmarkPreload(b *testing.B) {
	for _, side := range []int{16, 64, 256} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
			var files [10]bytes.Buffer
			var names []string
			for i := range 1000 {
				if i < len(files) {
					check(b, png.Encode(&files[i], shadedDisc(side, random)))
				}
				names = append(names, fmt.Sprintf("%04d.png", i))
				check(b, os.WriteFile(filepath.Join(dir, names[i]), files[i%len(files)].Bytes(), 0o666))
			}
			b.Run("png.Decode", func(b *testing.B) {
				for b.Loop() {
					images := make([]image.Image, len(names))
					for i, name := range names {
						images[i] = must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, name)))(b))))(b)
					}
				}
			})
			b.Run("Preload", func(b *testing.B) {
				for b.Loop() {
					m := assets.NewManager(os.DirFS(dir))
					check(b, assets.Preload(b.Context(), m, assets.Names[assets.Texture](names...)).Wait())
				}
			})
		})
	}
}
