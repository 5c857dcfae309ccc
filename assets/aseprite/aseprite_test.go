package aseprite_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/aseprite"
	"github.com/sortie/sortie/testrig/asefile"
	"github.com/sortie/sortie/testrig/samples"
)

type (
	chunks = []asefile.Chunk
	cel    = asefile.Cel
	layer  = asefile.Layer
)

// inks gives the colours that the tests write as letters. Capitals are half transparent.
var inks = map[rune][4]byte{
	'.': {}, 'r': {255, 0, 0, 255}, 'g': {0, 255, 0, 255}, 'b': {0, 0, 255, 255}, 'w': {255, 255, 255, 255}, 'k': {0, 0, 0, 255},
	'R': {255, 0, 0, 128}, 'G': {0, 255, 0, 128}, 'W': {255, 255, 255, 128},
}

func pixels(letters string) (data []byte) {
	for _, letter := range strings.ReplaceAll(letters, " ", "") {
		ink := inks[letter]
		data = append(data, ink[:]...)
	}
	return data
}

func sprite(width, height int, frames ...chunks) asefile.File {
	file := asefile.File{Width: width, Height: height, Depth: 32, Flags: 1}
	for _, frame := range frames {
		file.Frames = append(file.Frames, asefile.Frame{Chunks: frame})
	}
	return file
}

func parse(t testing.TB, file asefile.File) *aseprite.File {
	t.Helper()
	parsed, err := aseprite.Parse(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func draw(t testing.TB, file *aseprite.File, frame int) []byte {
	t.Helper()
	picture, err := file.Image(frame)
	if err != nil {
		t.Fatal(err)
	}
	return picture.Pix
}

func wantFrames(t *testing.T, file asefile.File, frames ...string) {
	t.Helper()
	parsed := parse(t, file)
	for i, want := range frames {
		if got := draw(t, parsed, i); !bytes.Equal(got, pixels(want)) {
			t.Errorf("frame %d is %v, want %q", i, got, want)
		}
	}
}

func dot(c cel, ink string) asefile.Chunk { return c.Image(1, 1, pixels(ink)...) }

func TestCelsAreClippedToTheCanvas(t *testing.T) {
	wantFrames(t, sprite(3, 2,
		chunks{asefile.Plain("a"), cel{X: -1, Y: -1}.Image(2, 2, pixels("rg bw")...)},
		chunks{cel{X: 2, Y: 1}.Raw(2, 2, pixels("rg bw")...)},
		chunks{dot(cel{X: 9}, "r")},
		nil,
	), "w.. ...", "... ..r", "... ...", "... ...")
}

func TestWhichLayersShow(t *testing.T) {
	file := sprite(5, 1, chunks{
		layer{Name: "hidden", Opacity: 255}.Chunk(),
		layer{Name: "shut", Type: asefile.Group}.Chunk(),
		layer{Name: "inner", Flags: asefile.Visible, Type: asefile.Group, Depth: 1}.Chunk(),
		layer{Name: "deep", Flags: asefile.Visible, Depth: 2, Opacity: 255}.Chunk(),
		layer{Name: "open", Flags: asefile.Visible, Type: asefile.Group}.Chunk(),
		layer{Name: "member", Flags: asefile.Visible, Depth: 1, Opacity: 128}.Chunk(),
		layer{Name: "sketch", Flags: asefile.Visible | asefile.Reference, Opacity: 255}.Chunk(),
		asefile.Plain("top"),
		dot(cel{Layer: 0}, "r"), dot(cel{Layer: 3, X: 1}, "b"), dot(cel{Layer: 5, X: 2}, "g"),
		dot(cel{Layer: 6, X: 3}, "w"), dot(cel{Layer: 7, X: 4, Fade: 127}, "r"),
	})
	wantFrames(t, file, "..G.R")
	parsed := parse(t, file)
	parsed.Layers[1].Visible = true
	if got := draw(t, parsed, 0); !bytes.Equal(got, pixels(".bG.R")) {
		t.Errorf("with the group shown: %v", got)
	}
	file.Flags = 0 // The oldest files have no opacity of layers.
	wantFrames(t, file, "..g.R")
}

func TestAGroupIsFlattenedFirstIfTheFileSaysSo(t *testing.T) {
	member := layer{Flags: asefile.Visible, Depth: 2, Opacity: 255}.Chunk()
	file := sprite(2, 1, chunks{
		layer{Flags: asefile.Visible, Type: asefile.Group, Opacity: 128}.Chunk(),
		layer{Flags: asefile.Visible, Type: asefile.Group, Depth: 1, Opacity: 255}.Chunk(),
		member, member, dot(cel{Layer: 2}, "r"), cel{Layer: 3}.Image(2, 1, pixels("gw")...),
	})
	wantFrames(t, file, "gw")
	file.Flags = 3
	wantFrames(t, file, "GW")
}

func TestZIndexAndLinks(t *testing.T) {
	layers := chunks{asefile.Plain("red"), asefile.Plain("green"), asefile.Plain("blue")}
	moved := func(red, green, blue int) chunks {
		return chunks{cel{Layer: 2, Z: blue}.Linked(0), cel{Layer: 1, Z: green}.Linked(0), cel{Layer: 0, Z: red}.Linked(0)}
	}
	file := sprite(1, 1, append(layers, dot(cel{Layer: 0}, "r"), dot(cel{Layer: 1}, "g"), dot(cel{Layer: 2}, "b")),
		moved(1, 0, 0), moved(2, 0, 0), moved(0, 0, -1), moved(2, 1, 0))
	wantFrames(t, file, "b", "b", "r", "g", "r")
	file.Flags = 3
	wantFrames(t, file, "b", "b", "r", "g", "r")
}

func TestGreyscaleAndIndexedColour(t *testing.T) {
	grey := sprite(3, 1, chunks{asefile.Plain("a"), cel{}.Image(3, 1, 255, 128, 0, 255, 9, 0)})
	grey.Depth = 16
	wantFrames(t, grey, "Wk.")

	oldPalette := func(kind int, full byte) asefile.Chunk { return asefile.NewChunk(kind, []byte{1, 0, 2, 1, 0, 0, full}) }
	indexed := sprite(4, 1,
		chunks{
			asefile.Palette(0, inks['r'], inks['w'], inks['G']), oldPalette(0x0004, 255),
			layer{Flags: asefile.Visible | asefile.Background, Opacity: 255}.Chunk(), asefile.Plain("a"),
			cel{}.Image(1, 1, 1), cel{Layer: 1, X: 1}.Image(3, 1, 0, 1, 2),
		},
		chunks{asefile.Palette(2, inks['k']), cel{Layer: 1, X: 1}.Linked(0)},
		chunks{cel{Layer: 1}.Linked(0)},
		chunks{oldPalette(0x0004, 255), cel{Layer: 1}.Linked(0)},
		chunks{asefile.Palette(2, inks['k'])},
		chunks{oldPalette(0x0011, 63), cel{Layer: 1}.Linked(0)},
	)
	indexed.Depth = 8
	indexed.TransparentIndex = 1
	wantFrames(t, indexed, "wr.G", ".r.k", "r.k.", "r.b.", "....", "r.b.")
}

func tiled(tiles ...uint32) asefile.File {
	return sprite(2*len(tiles), 2, chunks{
		asefile.Tileset(2, 2, 2, pixels("kkkk rg bw")...),
		layer{Flags: asefile.Visible, Type: asefile.Tilemap, Opacity: 255}.Chunk(), cel{}.Tiles(len(tiles), 1, tiles...),
	})
}

func TestTilesAndTheirFlips(t *testing.T) {
	file := tiled(0, 1, 1|asefile.FlipX, 1|asefile.FlipY, 1|asefile.FlipDiagonal, 1|asefile.FlipDiagonal|asefile.FlipX, 7)
	wantFrames(t, file, ".. rg gr bw rb br .."+".. bw wb rg gw wg ..")
	file.Frames[0].Chunks[2] = cel{X: -1, Y: -3}.Tiles(2, 2, 0, 0, 1, 1|asefile.FlipX)
	file.Width = 4
	wantFrames(t, file, "wwb. ....")
}

func blended(t *testing.T, mode int, below, above []byte) []byte {
	width := len(below) / 4
	return draw(t, parse(t, sprite(width, 1, chunks{
		asefile.Plain("below"), layer{Flags: asefile.Visible, Blend: mode, Opacity: 255}.Chunk(),
		cel{}.Image(width, 1, below...), cel{Layer: 1}.Image(width, 1, above...),
	})), 0)
}

func randomOpaque(random *rand.Rand, count int) []byte {
	data := make([]byte, 4*count)
	for i := range data {
		data[i] = byte(random.Uint32())
		if i%4 == 3 {
			data[i] = 255
		}
	}
	return data
}

func TestBlendModesAgainstImageMagick(t *testing.T) {
	const count = 500
	random := rand.New(rand.NewPCG(1, 2))
	below, above := randomOpaque(random, count), randomOpaque(random, count)
	arguments := []string{"-size", fmt.Sprint(count, "x1"), "-depth", "8"}
	for i, data := range [][]byte{below, above} {
		name := filepath.Join(t.TempDir(), fmt.Sprint(i))
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
		arguments = append(arguments, "rgba:"+name)
	}
	for mode, name := range map[int]string{
		1: "Multiply", 2: "Screen", 3: "Overlay", 4: "Darken", 5: "Lighten", 6: "ColorDodge", 7: "ColorBurn", 8: "HardLight",
		9: "SoftLight", 10: "Difference", 11: "Exclusion", 16: "Plus", 17: "MinusSrc", 18: "DivideSrc",
	} {
		want, err := exec.Command(samples.Program(t, "convert"), slices.Concat(arguments, []string{"-compose", name, "-composite", "rgba:-"})...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range blended(t, mode, below, above) {
			if difference := int(got) - int(want[i]); i%4 != 3 && difference*difference > 4 {
				t.Errorf("%s of %d and %d is %d, want %d", name, below[i], above[i], got, want[i])
				break
			}
		}
	}
}

func TestBlendModesOfHueAndOfTranslucentPixels(t *testing.T) {
	const multiply, hue, saturation, color, luminosity = 1, 12, 13, 14, 15
	brown, blue := []byte{150, 100, 50, 255}, []byte{40, 60, 240, 255}
	// The luminosities are 109.5 and 73.8, and the saturations 100 and 200.
	for _, c := range []struct {
		mode               int
		below, above, want []byte
	}{
		{hue, brown, blue, []byte{93, 103, 193, 255}},
		{saturation, brown, blue, []byte{184, 92, 0, 255}},
		{color, brown, blue, []byte{80, 97, 255, 255}},
		{luminosity, brown, blue, []byte{114, 64, 14, 255}},
		{hue, brown, pixels("w"), []byte{109, 109, 109, 255}},
		{multiply, pixels("."), blue, blue},
		{multiply, pixels("R"), pixels("g"), []byte{0, 63, 0, 255}},
		{multiply, pixels("r"), pixels("G"), []byte{127, 0, 0, 255}},
		{0, pixels("R"), pixels("G"), []byte{85, 170, 0, 192}},
	} {
		near := func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }
		if got := blended(t, c.mode, c.below, c.above); !slices.EqualFunc(got, c.want, near) {
			t.Errorf("mode %d of %v and %v is %v, want %v", c.mode, c.below, c.above, got, c.want)
		}
	}
}

func annotated() asefile.File {
	celExtra := asefile.NewChunk(0x2006, make([]byte, 36))
	file := sprite(8, 8,
		chunks{
			asefile.NewChunk(0x2007, make([]byte, 16)), asefile.Palette(0, inks['k']), asefile.UserData("of the sprite"),
			asefile.Tags(asefile.Tag{Name: "idle"}, asefile.Tag{Name: "wälk", To: 1, Direction: 3, Repeat: 2}),
			asefile.UserData(""), asefile.UserData("fast"),
			asefile.Plain("a"), asefile.UserData("of the layer"), layer{Name: "notes"}.Chunk(),
			dot(cel{Layer: 1}, "r"), celExtra, asefile.UserData("step"), dot(cel{}, "r"),
			asefile.Slice("panel", 1, image.Rect(-1, 2, 5, 8), image.Rect(1, 1, 3, 4), image.Pt(2, -3)), asefile.UserData("ui"),
		},
		chunks{cel{Layer: 1}.Linked(0)},
	)
	file.Frames[1].Millis = 250
	return file
}

func TestTagsSlicesAndUserData(t *testing.T) {
	file := parse(t, annotated())
	tags := []aseprite.Tag{{Name: "idle"}, {Name: "wälk", To: 1, Direction: aseprite.PingPongReverse, Repeat: 2, Data: "fast"}}
	panel := []aseprite.Slice{{Name: "panel", Data: "ui", Keys: []aseprite.SliceKey{
		{Frame: 1, Bounds: image.Rect(-1, 2, 5, 8), Center: image.Rect(1, 1, 3, 4), Pivot: image.Pt(2, -3), HasPivot: true},
	}}}
	if !slices.Equal(file.Tags, tags) || !reflect.DeepEqual(file.Slices, panel) {
		t.Errorf("got %+v and %+v", file.Tags, file.Slices)
	}
	for i, millis := range []time.Duration{70, 250} {
		if frame := file.Frames[i]; frame.Duration != millis*time.Millisecond || !slices.Equal(frame.Data, []string{"step"}) {
			t.Errorf("frame %d lasts %v, and has %q", i, frame.Duration, frame.Data)
		}
	}
}

// firstError parses a file, and draws those of its frames that are small.
func firstError(data []byte) error {
	file, err := aseprite.Parse(data)
	for i := 0; err == nil && i < len(file.Frames); i++ {
		if drawn, _ := file.Work(i); drawn < 1<<20 {
			_, err = file.Painted(i)
		}
	}
	return err
}

func TestBadFilesAreRefusedCheaply(t *testing.T) {
	with := func(more ...asefile.Chunk) []byte {
		return sprite(4, 4, append(chunks{asefile.Plain("ink")}, more...)).Bytes()
	}
	tilemap := layer{Name: "map", Flags: asefile.Visible, Type: asefile.Tilemap}.Chunk()
	var nest chunks
	for depth := range 70 {
		nest = append(nest, layer{Type: asefile.Group, Depth: depth}.Chunk())
	}
	for want, data := range map[string][]byte{
		"not an Aseprite file": []byte("a text of some length"),
		"no frames":            sprite(1, 1).Bytes(),
		"20000x1":              sprite(20000, 1, nil).Bytes(),
		`frame 0: the cel at byte 171: layer "ink": it is linked to frame 0`: with(cel{}.Linked(0)),
		"which has no cel":                sprite(1, 1, chunks{asefile.Plain("ink")}, chunks{cel{}.Linked(0)}).Bytes(),
		"no layer 3":                      with(dot(cel{Layer: 3}, "r")),
		"two cels":                        with(dot(cel{}, "r"), dot(cel{}, "g")),
		"cannot hold":                     with(cel{}.Image(9000, 9000, 1)),
		"and the limit is":                with(asefile.Tileset(1<<30, 16, 16, 1)),
		`layer "ink": its compressed`:     with(cel{}.Image(2, 2, 1)),
		"cel at byte 171: it is cut":      with(cel{}.Raw(2, 2, 1)),
		"blend mode 19":                   with(layer{Blend: 19}.Chunk()),
		"not a group":                     with(layer{Depth: 1}.Chunk()),
		"over 64 groups":                  with(nest...),
		"direction 4":                     with(asefile.Tags(asefile.Tag{Direction: 4})),
		"no tileset 0":                    with(tilemap, cel{Layer: 1}.Tiles(1, 1, 1)),
		`"tiles" is in another file`:      with(asefile.Tileset(2, 1, 1), tilemap, cel{Layer: 1}.Tiles(1, 1, 1)),
		"does not fit in its frame":       with(asefile.Chunk{2, 0, 0, 0, 0, 0}),
		`"big" has a size that is negati`: with(asefile.Slice("big", 0, image.Rect(0, 0, 1<<21, 1), image.Rectangle{}, image.Point{})),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := firstError(data)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 1<<20 {
			t.Errorf("got %v after allocating %d bytes, want %q", err, used, want)
		}
	}
	whole := annotated().Bytes()
	for size := range whole {
		if firstError(whole[:size]) == nil {
			t.Fatalf("the first %d of %d bytes were read", size, len(whole))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(annotated().Bytes())
	f.Add(tiled(1, 1|asefile.FlipDiagonal).Bytes())
	grouped := sprite(2, 2, chunks{
		layer{Flags: asefile.Visible, Type: asefile.Group, Blend: 12, Opacity: 9}.Chunk(),
		layer{Flags: asefile.Visible, Depth: 1, Blend: 7, Opacity: 200}.Chunk(), cel{Layer: 1}.Raw(2, 1, pixels("Rg")...),
	})
	grouped.Flags = 3
	f.Add(grouped.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := firstError(data); err != nil && err.Error() == "" {
			t.Fatal("an error with no message")
		}
	})
}
