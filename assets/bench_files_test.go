package assets_test

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/testrig/soundtest"
)

// folderOf writes count copies of a file, and returns the folder and their names.
func folderOf(b *testing.B, count int, extension string, data []byte) (dir string, names []string) {
	dir = b.TempDir()
	check(b, os.Mkdir(filepath.Join(dir, "art"), 0o777))
	for i := range count {
		names = append(names, fmt.Sprintf("art/%05d%s", i, extension))
		check(b, os.WriteFile(filepath.Join(dir, names[i]), data, 0o666))
	}
	return dir, names
}

func discPNG(b *testing.B, side int) []byte {
	var file bytes.Buffer
	check(b, png.Encode(&file, shadedDisc(side, rand.New(rand.NewPCG(3, 4)))))
	return file.Bytes()
}

func loadAll[T any](b *testing.B, files *vfs.Stack, names ...string) *assets.Manager {
	m := assets.NewManager(files)
	for _, name := range names {
		if _, err := assets.Load[T](m, name); err != nil {
			b.Fatal(err)
		}
	}
	return m
}

func benchmarkLoad[T any](b *testing.B, name string, files *vfs.Stack, names ...string) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			loadAll[T](b, files, names...)
		}
	})
}

// BenchmarkSprites loads PNGs of 32x32 one after another.
func BenchmarkSprites(b *testing.B) {
	for _, count := range []int{200, 2000} {
		dir, names := folderOf(b, count, ".png", discPNG(b, 32))
		files := vfs.New(vfs.Dir(dir))
		benchmarkLoad[assets.Sprite](b, fmt.Sprint("folder/", count), files, names...)

		b.Run(fmt.Sprint("watched/", count), func(b *testing.B) {
			for b.Loop() {
				m := assets.NewManager(files)
				check(b, m.Watch())
				for _, name := range names {
					must(assets.Load[assets.Sprite](m, name))(b)
				}
				check(b, m.Close())
			}
		})
		b.Run(fmt.Sprint("packing/", count), func(b *testing.B) {
			for b.Loop() {
				check(b, vfs.Pack(io.Discard, must(files.Scan("**"))(b), nil))
			}
		})

		var archive bytes.Buffer
		check(b, vfs.Pack(&archive, must(files.Scan("**"))(b), nil))
		b.Run(fmt.Sprint("pack/", count), func(b *testing.B) {
			for b.Loop() {
				mount := must(vfs.Zip("art.zip", bytes.NewReader(archive.Bytes()), int64(archive.Len())))(b)
				loadAll[assets.Sprite](b, vfs.New(mount), names...)
			}
		})
		b.Run(fmt.Sprint("reload one/", count), func(b *testing.B) {
			m := loadAll[assets.Sprite](b, files, names...)
			for b.Loop() {
				m.Touch(names[7])
				if reloads := m.ApplyReloads(); len(reloads) != 1 || reloads[0].Err != nil {
					b.Fatal(reloads)
				}
			}
		})
	}
}

// BenchmarkSheet loads a sheet in hash form, with a blank image.
func BenchmarkSheet(b *testing.B) {
	for _, count := range []int{200, 2000} {
		frames := make([]string, count)
		for i := range frames {
			frames[i] = fmt.Sprintf(`
  "hero %d.aseprite": {
   "frame": { "x": %d, "y": %d, "w": 2, "h": 2 },
   "rotated": false,
   "trimmed": false,
   "spriteSourceSize": { "x": 0, "y": 0, "w": 2, "h": 2 },
   "sourceSize": { "w": 2, "h": 2 },
   "duration": 100
  }`, i, i%50*2, i/50*2)
		}
		files := mapFS("a.png", blankPNG(100, 100), "a.json", `{"frames": {`+strings.Join(frames, ",")+`}, "meta": {"image": "a.png"}}`)
		benchmarkLoad[assets.Sheet](b, fmt.Sprint(count), vfs.From(files), "a.json")
	}
}

// BenchmarkTileset loads a map of one cell, whose tileset has many tiles of one pixel.
func BenchmarkTileset(b *testing.B) {
	for _, count := range []int{2000, 20000} {
		files := mapFS("a.png", blankPNG(100, count/100), "a.tmx", fmt.Sprintf(`<map orientation="orthogonal" tilewidth="1" tileheight="1">
			<tileset firstgid="1" tilewidth="1" tileheight="1" columns="100" tilecount="%d"><image source="a.png"/></tileset>
			<layer width="1" height="1"><data encoding="csv">1</data></layer></map>`, count))
		benchmarkLoad[assets.TileMap](b, fmt.Sprint(count), vfs.From(files), "a.tmx")
	}
}

// BenchmarkShortSounds loads WAV files of a tenth of a second, in mono at 44.1 kHz.
func BenchmarkShortSounds(b *testing.B) {
	var file bytes.Buffer
	check(b, wav.Encode(&file, soundtest.Sine(440, 0.5, 44100, 4410), 44100, 1))
	dir, names := folderOf(b, 50, ".wav", file.Bytes())
	benchmarkLoad[assets.Sound](b, "50", vfs.New(vfs.Dir(dir)), names...)
}

// BenchmarkGameData loads the files of cmd/rtype.
func BenchmarkGameData(b *testing.B) {
	const dir = "../cmd/rtype/data"
	files := vfs.New(vfs.Dir(dir))
	named := func(pattern string) (names []string) {
		for _, file := range must(files.Scan(pattern))(b) {
			names = append(names, file.Path)
		}
		return names
	}
	b.Run("png.Decode", func(b *testing.B) {
		names := named("**/*.png")
		for b.Loop() {
			for _, name := range names {
				must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, name)))(b))))(b)
			}
		}
	})
	benchmarkLoad[assets.Texture](b, "PNGs", files, named("**/*.png")...)
	benchmarkLoad[assets.TileMap](b, "maps", files, named("stages/*.tmj")...)
	benchmarkLoad[assets.Sheet](b, "sheets", files, named("sprites/*.json")...)
	benchmarkLoad[assets.Sound](b, "sounds", files, named("sounds/*.wav")...)
	benchmarkLoad[assets.Music](b, "music", files, named("music/*.flac")...)
}
