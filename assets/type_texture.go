package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/assets/internal/igxifile"
	"github.com/sortie/sortie/igxi"
)

// Texture is an image that is ready for a GPU. It loads from IGXI and the
// formats of package imagefile, whatever the file's extension says.
type Texture struct {
	// Width and Height are the full size, in which sprites are measured, even
	// if [TextureOptions.MaxSide] left out the large mips.
	Width, Height int
	// Image has exactly one format, with straight alpha: one of
	// [TextureOptions.Formats], or else RGBA8. With no Data it is a render target.
	Image *igxi.Image
	// Compressed says that the file holds a compressed format, even if Image is in another.
	Compressed bool
}

// NewTexture returns a texture that shares the pixels of img, for [Store].
func NewTexture(img *image.NRGBA) *Texture {
	return &Texture{Width: img.Rect.Dx(), Height: img.Rect.Dy(), Image: igxi.FromNRGBA(img)}
}

// MemorySize returns the bytes of pixel data.
func (t *Texture) MemorySize() int {
	if t.Image == nil || len(t.Image.Formats) == 0 {
		return 0
	}
	return int(t.Image.FormatBytes(t.Image.Formats[0]))
}

// TextureOptions chooses what is read from an IGXI file. The zero value is all of it, as RGBA8.
type TextureOptions struct {
	// Formats are those that the backend uploads as they are, best first.
	Formats []igxi.Format
	// MaxSide leaves out the mips with a longer side, as far as the file has smaller ones. 0 is no limit.
	MaxSide int
}

// SetTextureOptions applies to textures that load from now on. The runtime calls it for its backend.
func (m *Manager) SetTextureOptions(options TextureOptions) {
	options.Formats = slices.Clone(options.Formats)
	m.textures.Store(&options)
}

func loadTexture(ctx *Context) (*Texture, error) {
	head, err := ctx.Peek(imagefile.HeadSize)
	switch {
	case err != nil:
		return nil, err
	case len(head) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(head, []byte(igxi.Magic)):
		return loadIGXI(ctx)
	case !imagefile.Match(head):
		return nil, fmt.Errorf("%w, nor IGXI: it starts with %q", imagefile.ErrFormat, head[:min(len(head), 16)])
	}
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	img, err := imagefile.Decode(data)
	if err != nil {
		return nil, err
	}
	return NewTexture(img), nil
}

func loadIGXI(ctx *Context) (*Texture, error) {
	var options TextureOptions
	if m := ctx.Manager(); m != nil {
		options = *m.textures.Load()
	}
	r, err := ctx.ReaderAt()
	if err != nil {
		return nil, err
	}
	img, file, err := igxifile.Read(r, options.Formats, options.MaxSide)
	if err != nil {
		return nil, err
	}
	compressed := slices.ContainsFunc(file.Formats, igxi.Format.IsCompressed)
	return &Texture{Width: file.Width, Height: file.Height, Image: img, Compressed: compressed}, nil
}
