package igxi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/testrig/samples"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encoded(t testing.TB, img *Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// patterned fills an image with the pattern of the sample files.
func patterned(h Header, formats ...Format) *Image {
	img := &Image{Header: h, Formats: formats}
	for f, format := range formats {
		levels := make([][]byte, h.Mips)
		for mip := range levels {
			for layer := range h.Layers {
				for i := range int(h.LayerBytes(format, mip)) {
					levels[mip] = append(levels[mip], byte((97*f+31*mip+13*layer+i)%251))
				}
			}
		}
		img.Data = append(img.Data, levels)
	}
	return img
}

func arrayFile(t testing.TB) []byte {
	return encoded(t, patterned(Header{Width: 8, Height: 5, Length: 1, Layers: 3, Mips: 3, Type: Type2DArray}, RGBA8, BC7))
}

// writeByHand writes a file with the pattern of the samples, byte by byte as the
// format lays it out. Each format is its code, and then the size of a layer at each mip.
func writeByHand(t *testing.T, name string, size [4]uint16, shape Type, formats ...[]int) string {
	mips := len(formats[0]) - 1
	file := must(binary.Append([]byte("IGXI\x01\x00\x00\x00"), binary.LittleEndian, size))
	file = append(file, 1, 0, byte(shape), byte(mips), 0, 0, 0, byte(len(formats)))
	for _, format := range formats {
		file = binary.LittleEndian.AppendUint16(file, uint16(format[0]))
	}
	for f, format := range formats {
		for mip, layerBytes := range format[1:] {
			for i := range int(size[3]) * layerBytes {
				file = append(file, byte((97*f+31*mip+13*(i/layerBytes)+i%layerBytes)%251))
			}
		}
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFilesFromOtherWritersLoadAndSaveAsTheyAre(t *testing.T) {
	const r8, rgba8, bc1, astc4x4 = 0, 3, 0x1001, 0x2000
	paths := append(samples.Files(t, "igxi", "*.igxi"),
		writeByHand(t, "array", [4]uint16{5, 3, 1, 2}, 10, []int{rgba8, 60, 24, 8}, []int{r8, 15, 6, 2}),
		writeByHand(t, "cube", [4]uint16{6, 6, 1, 6}, 0, []int{bc1, 32, 8}, []int{astc4x4, 64, 16}),
		writeByHand(t, "volume", [4]uint16{4, 2, 3, 1}, 3, []int{r8, 24, 4}))
	for _, path := range paths {
		img, err := ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path), Options{AllFormats: true})
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(path, "no-data") && !reflect.DeepEqual(img, patterned(img.Header, img.Formats...)) {
			t.Errorf("%s: the data is not the pattern", path)
		}
		want := must(os.ReadFile(path))
		copy(want[20:], signature)
		if !bytes.Equal(encoded(t, img), want) {
			t.Errorf("%s changed when saved", path)
		}
	}
}

func TestVersion1FixtureOpensWhole(t *testing.T) {
	want := patterned(Header{Width: 7, Height: 5, Length: 1, Layers: 2, Mips: 3, Type: Type2DArray, Usage: UsageCPURead},
		SRGBA8, R32F, BC7, ASTC6x6.SRGB())
	if got := must(ReadFile(os.DirFS("testdata"), "version1.igxi", Options{AllFormats: true})); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v in %v, or other data", got.Header, got.Formats)
	}
}

type countingReader struct {
	io.ReaderAt
	bytes int
}

func (c *countingReader) ReadAt(p []byte, at int64) (int, error) {
	c.bytes += len(p)
	return c.ReaderAt.ReadAt(p, at)
}

func randomImage(random *rand.Rand, all []Format) *Image {
	types := []Type{TypeCube, Type1D, Type2D, Type3D, TypeMultisample}
	h := Header{Width: 1 + random.IntN(13), Height: 1 + random.IntN(13), Length: 1, Layers: 1,
		Type: types[random.IntN(len(types))], Usage: Usage(random.IntN(64))}
	switch h.Type {
	case TypeCube:
		h.Height = h.Width
		h.Layers = 6
	case Type1D:
		h.Height = 1
	case Type3D:
		h.Length = 1 + random.IntN(5)
	}
	if random.IntN(2) == 0 {
		h.Type |= arrayBit
		h.Layers *= 1 + random.IntN(3)
	}
	h.Mips = 1 + random.IntN(h.fullMips())
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return patterned(h, all[:1+random.IntN(3)]...)
}

func TestAnyPartReadsOnlyItsBytes(t *testing.T) {
	random, all := rand.New(rand.NewPCG(5, 6)), Formats()
	for range 500 {
		whole := randomImage(random, all)
		file := encoded(t, whole)
		opts := Options{AllFormats: random.IntN(2) == 0, StartMip: random.IntN(whole.Mips), StartLayer: random.IntN(whole.Layers)}
		opts.MipCount = random.IntN(whole.Mips - opts.StartMip + 1)
		opts.LayerCount = random.IntN(whole.Layers - opts.StartLayer + 1)
		opts.Formats = slices.Clone(all[:4]) // some that the file lacks
		slices.Reverse(opts.Formats)
		for range random.IntN(2) * random.IntN(8) {
			opts.Layers = append(opts.Layers, random.IntN(max(opts.LayerCount, 1)))
		}

		counter := &countingReader{ReaderAt: bytes.NewReader(file)}
		part := must(Read(counter, int64(len(file)), opts))
		if !reflect.DeepEqual(part, must(Parse(file, opts))) {
			t.Fatalf("%+v: Read and Load differ", opts)
		}
		if part.Formats[0] != whole.Formats[len(whole.Formats)-1] || opts.AllFormats && len(part.Formats) != len(whole.Formats) {
			t.Fatalf("%+v chose %v from %v", opts, part.Formats, whole.Formats)
		}
		want := headerBytes + 2*len(whole.Formats)
		for _, f := range part.Formats {
			for i := range part.Mips * part.Layers {
				mip, layer := i/part.Layers, i%part.Layers
				got := must(part.Layer(f, mip, layer))
				if len(opts.Layers) > 0 {
					layer = opts.Layers[layer]
				}
				if !bytes.Equal(got, must(whole.Layer(f, opts.StartMip+mip, opts.StartLayer+layer))) {
					t.Fatalf("%+v of %+v: wrong bytes in mip %d, layer %d", opts, whole.Header, mip, layer)
				}
				want += len(got)
			}
		}
		if counter.bytes != want {
			t.Fatalf("%+v: read %d bytes to return %d", opts, counter.bytes, want)
		}
	}
}

func TestCountsAndHeaderOnly(t *testing.T) {
	got := must(Parse(arrayFile(t), Options{StartMip: 1, StartLayer: 1, HeaderOnly: true}))
	want := &Image{Header: Header{Width: 4, Height: 3, Length: 1, Layers: 2, Mips: 2, Type: Type2DArray}, Formats: []Format{RGBA8}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	h := Header{Width: 100, Height: 33, Length: 1, Mips: 4}
	for limit, want := range map[int]int{0: 0, 100: 0, 99: 1, 25: 2, 24: 3, 1: 3} {
		if got := h.MipWithin(limit); got != want {
			t.Errorf("within %d: mip %d, want %d", limit, got, want)
		}
	}
}

func TestLoadPointsIntoMemory(t *testing.T) {
	file := arrayFile(t)
	img := must(Parse(file, Options{AllFormats: true, StartMip: 1, Layers: []int{1, 2}}))
	picture := must(img.NRGBA(RGBA8, 0, 1))
	clear(file)
	if slices.Max(slices.Concat(slices.Concat(img.Data...)...)) != 0 || slices.Max(picture.Pix) != 0 {
		t.Error("the data was copied")
	}
}

func TestLoadErrors(t *testing.T) {
	good := arrayFile(t)
	with := func(at int, b ...byte) []byte {
		file := slices.Clone(good)
		copy(file[at:], b)
		return file
	}
	huge := with(8, 255, 255, 255, 255, 255, 255, 255, 255, 1, 0, byte(Type3DArray))
	for name, c := range map[string]struct {
		file []byte
		opts Options
		want error
	}{
		"magic":          {with(0, 'P'), Options{}, ErrHeader},
		"version":        {with(4, 2), Options{}, ErrHeader},
		"no width":       {with(8, 0), Options{}, ErrHeader},
		"flags":          {with(16, 3), Options{}, ErrHeader},
		"usage":          {with(17, 0x40), Options{}, ErrHeader},
		"type":           {with(18, 4), Options{}, ErrHeader},
		"oblong cube":    {with(18, 0), Options{}, ErrHeader},
		"too many mips":  {with(19, 5), Options{}, ErrHeader},
		"signature":      {with(20, 1), Options{}, ErrHeader},
		"no formats":     {with(23, 0), Options{}, ErrHeader},
		"rgb8":           {with(24, 2), Options{}, ErrHeader},
		"format twice":   {with(26, 3, 0), Options{}, ErrHeader},
		"empty":          {nil, Options{}, ErrSize},
		"cut in formats": {good[:25], Options{}, ErrSize},
		"cut in data":    {good[:len(good)-1], Options{}, ErrSize},
		"too long":       {append(slices.Clone(good), 0), Options{}, ErrSize},
		"past 64 bits":   {huge, Options{}, ErrSize},
		"no match":       {good, Options{Formats: []Format{BC1}}, ErrNoFormat},
		"start mip":      {good, Options{StartMip: 3}, ErrRange},
		"mip count":      {good, Options{StartMip: 1, MipCount: 3}, ErrRange},
		"start layer":    {good, Options{StartLayer: -1}, ErrRange},
		"listed layer":   {good, Options{StartLayer: 1, Layers: []int{2}}, ErrRange},
	} {
		_, err := ReadFile(fstest.MapFS{"a.igxi": {Data: c.file}}, "a.igxi", c.opts)
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), "a.igxi") {
			t.Errorf("%s: got %v, want %v with the file's name", name, err, c.want)
		}
	}
	if _, err := ReadFile(fstest.MapFS{}, "a.igxi", Options{}); !errors.Is(err, ErrRead) || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := Read(broken{}, 100, Options{}); !errors.Is(err, ErrRead) || !errors.Is(err, fs.ErrClosed) {
		t.Errorf("a failing reader gave %v", err)
	}
	if got := must(Parse(with(18, 0x0C), Options{})).Type; got != TypeMultisampleArray {
		t.Errorf("type 0x0C read as %v", got)
	}
}

type broken struct{}

func (broken) ReadAt([]byte, int64) (int, error) { return 0, fs.ErrClosed }
func (broken) Write([]byte) (int, error)         { return 0, fs.ErrClosed }

func TestSaveErrors(t *testing.T) {
	for want, spoil := range map[error]func(*Image){
		ErrWrite:       func(*Image) {},
		ErrHeader:      func(img *Image) { img.Width = MaxSide + 1 },
		ErrFormatCount: func(img *Image) { img.Data = img.Data[:1] },
		ErrMipCount:    func(img *Image) { img.Data[1] = img.Data[1][:2] },
		ErrDataSize:    func(img *Image) { img.Data[1][2] = img.Data[1][2][1:] },
	} {
		img := must(Parse(arrayFile(t), Options{AllFormats: true}))
		spoil(img)
		if err := Encode(broken{}, img); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(arrayFile(f))
	f.Add(must(os.ReadFile("testdata/version1.igxi")))
	f.Fuzz(func(t *testing.T, file []byte) {
		img, err := Parse(file, Options{AllFormats: true})
		if err != nil {
			return
		}
		if saved := encoded(t, img); !bytes.Equal(saved[23:], file[23:]) {
			t.Fatal("the file changed when saved")
		}
		picture, _, err := image.Decode(bytes.NewReader(file))
		if len(img.Data) == 0 && errors.Is(err, ErrNoData) {
			return
		}
		config, _, _ := image.DecodeConfig(bytes.NewReader(file))
		if err != nil || picture.Bounds().Size() != image.Pt(config.Width, config.Height) || picture.ColorModel() != config.ColorModel {
			t.Fatalf("the picture does not match %+v: %v", config, err)
		}
	})
}
