package assets_test

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/testrig/samples"
)

// layeredIGXI is 256x128 with 2 layers and 4 mips. Every byte of its i-th format is i+1.
func layeredIGXI(t testing.TB, formats ...igxi.Format) string {
	img := &igxi.Image{Header: igxi.Header{Width: 256, Height: 128, Length: 1, Layers: 2, Mips: 4, Type: igxi.Type2DArray}, Formats: formats}
	for i, format := range formats {
		var mips [][]byte
		for mip := range img.Mips {
			mips = append(mips, bytes.Repeat([]byte{byte(i + 1)}, 2*int(img.LayerBytes(format, mip))))
		}
		img.Data = append(img.Data, mips)
	}
	var file bytes.Buffer
	check(t, igxi.Encode(&file, img))
	return file.String()
}

func TestTextureFormatChoice(t *testing.T) {
	type formats = []igxi.Format
	for _, c := range []struct {
		stored, supported formats
		want              igxi.Format
		first             byte
	}{
		{formats{igxi.RGBA8, igxi.BC1, igxi.BC7}, formats{igxi.ASTC4x4, igxi.BC7, igxi.BC1}, igxi.BC7, 3},
		{formats{igxi.BC7, igxi.RGBA8}, nil, igxi.RGBA8, 2},
		{formats{igxi.RGBA16, igxi.SRGBA8}, nil, igxi.RGBA8, 2},
		{formats{igxi.R8, igxi.RGBA16}, formats{igxi.BC7}, igxi.RGBA8, 2},
	} {
		m := assets.NewManager(mapFS("a", layeredIGXI(t, c.stored...)))
		m.SetTextureOptions(assets.TextureOptions{Formats: c.supported})
		texture, _ := assets.Get(m, must(assets.Load[assets.Texture](m, "a"))(t))
		img := texture.Image
		check(t, img.Validate())
		if !slices.Equal(img.Formats, formats{c.want}) || img.Mips != 4 || img.Data[0][3][0] != c.first {
			t.Errorf("%v gave %v, starting with %d", c.stored, img.Formats, img.Data[0][3][0])
		}
	}
}

type countingReader struct {
	io.ReaderAt
	read int
}

func (c *countingReader) ReadAt(p []byte, offset int64) (int, error) {
	c.read += len(p)
	return c.ReaderAt.ReadAt(p, offset)
}

func TestPartialLoadInsideAPack(t *testing.T) {
	var archive bytes.Buffer
	check(t, vfs.Pack(&archive, must(vfs.From(mapFS("a.igxi", layeredIGXI(t, igxi.RGBA8, igxi.BC7))).Scan("*"))(t), nil))
	counter := &countingReader{ReaderAt: bytes.NewReader(archive.Bytes())}
	m := assets.NewManager(vfs.New(must(vfs.Zip("pack.zip", counter, int64(archive.Len())))(t)))
	m.SetTextureOptions(assets.TextureOptions{Formats: []igxi.Format{igxi.BC7}, MaxSide: 100})
	counter.read = 0
	texture, _ := assets.Get(m, must(assets.Load[assets.Texture](m, "pack/a.igxi"))(t))
	const want, headers = 2 * (64*32 + 32*16), 250
	if texture.Width != 256 || texture.Image.Width != 64 || texture.MemorySize() != want || counter.read > want+headers {
		t.Errorf("read %d bytes for a texture %d wide, kept %d wide in %d", counter.read, texture.Width, texture.Image.Width, texture.MemorySize())
	}
}

func TestIGXIFilesLoadAsTextures(t *testing.T) {
	const target = "IGXI\x01\x00\x00\x00\x80\x07\x38\x04\x01\x00\x01\x00\x00\x00\x02\x01\x44\x55\x66\x01\x77\x00"
	m := assets.NewManager(mapFS("target.igxi", target, "layers.igxi", layeredIGXI(t, igxi.R8, igxi.RGBA8), "blocks.igxi", layeredIGXI(t, igxi.BC1)))
	if paths := samples.Files(t, "igxi", "*.igxi"); paths != nil {
		m.Files().Mount(vfs.Dir(filepath.Dir(paths[0])))
	}
	for _, file := range must(m.Files().Scan("*.igxi"))(t) {
		texture, _ := assets.Get(m, must(assets.Load[assets.Texture](m, file.Path))(t))
		check(t, texture.Image.Validate())
	}
	if target := assets.Of[assets.Texture](m).Get("target.igxi"); len(target.Image.Data) != 0 || target.Width != 1920 || target.Height != 1080 {
		t.Errorf("the render target is %+v", target)
	}
	if last := assets.Of[assets.Texture](m).Get("layers.igxi").Image.Data[0][3]; !bytes.Equal(last, bytes.Repeat([]byte{2}, 2*32*16*4)) {
		t.Errorf("the last mip is %v", last)
	}
}

func TestBadTextures(t *testing.T) {
	hugeTarget := "IGXI\x01\x00\x00\x00\xff\xff\xff\xff\x01\x00\x01\x00\x00\x00\x02\x01\x44\x55\x66\x01\x03\x00"
	for want, content := range map[string]string{
		"empty": "", "nor IGXI": "<html>", "cut short": blankPNG(9, 9)[:60], "wrong size": layeredIGXI(t, igxi.R8)[:999], "too large": hugeTarget,
	} {
		_, err := assets.Load[assets.Texture](assets.NewManager(mapFS("a.png", content)), "a.png")
		wantMessage(t, err, "a.png: ", want)
	}
}
