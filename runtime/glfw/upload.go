//go:build glfw

package glfw

import (
	"cmp"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime/driver"
)

var textureKinds = map[igxi.Type]uint32{
	igxi.Type1D: gl.TEXTURE_1D, igxi.Type1DArray: gl.TEXTURE_1D_ARRAY,
	igxi.Type2D: gl.TEXTURE_2D, igxi.Type2DArray: gl.TEXTURE_2D_ARRAY,
	igxi.TypeCube: gl.TEXTURE_CUBE_MAP, igxi.TypeCubeArray: gl.TEXTURE_CUBE_MAP_ARRAY,
	igxi.Type3D: gl.TEXTURE_3D,
}

var bcFormats = map[igxi.Format]uint32{
	igxi.BC1: gl.COMPRESSED_RGBA_S3TC_DXT1_EXT, igxi.BC2: gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, igxi.BC3: gl.COMPRESSED_RGBA_S3TC_DXT5_EXT,
	igxi.BC4: gl.COMPRESSED_RED_RGTC1, igxi.BC5: gl.COMPRESSED_RG_RGTC2, igxi.BC7: gl.COMPRESSED_RGBA_BPTC_UNORM_ARB,
}

// plainFormats holds, for each kind and for 1, 2 and 4 bytes a channel, the
// channel's type and then the internal formats of 1 to 4 channels.
var plainFormats = map[igxi.Kind][3][5]uint32{
	igxi.Unorm: {{gl.UNSIGNED_BYTE, gl.R8, gl.RG8, 0, gl.RGBA8}, {gl.UNSIGNED_SHORT, gl.R16, gl.RG16, 0, gl.RGBA16}},
	igxi.Snorm: {{gl.BYTE, gl.R8_SNORM, gl.RG8_SNORM, 0, gl.RGBA8_SNORM}, {gl.SHORT, gl.R16_SNORM, gl.RG16_SNORM, 0, gl.RGBA16_SNORM}},
	igxi.Uint: {
		{gl.UNSIGNED_BYTE, gl.R8UI, gl.RG8UI, 0, gl.RGBA8UI}, {gl.UNSIGNED_SHORT, gl.R16UI, gl.RG16UI, 0, gl.RGBA16UI},
		{gl.UNSIGNED_INT, gl.R32UI, gl.RG32UI, gl.RGB32UI, gl.RGBA32UI},
	},
	igxi.Sint:  {{gl.BYTE, gl.R8I, gl.RG8I, 0, gl.RGBA8I}, {gl.SHORT, gl.R16I, gl.RG16I, 0, gl.RGBA16I}, {gl.INT, gl.R32I, gl.RG32I, gl.RGB32I, gl.RGBA32I}},
	igxi.Float: {{}, {gl.HALF_FLOAT, gl.R16F, gl.RG16F, 0, gl.RGBA16F}, {gl.FLOAT, gl.R32F, gl.RG32F, gl.RGB32F, gl.RGBA32F}},
}

// Formats puts those with more channels first; then compressed ones, finest first, as they take least memory.
func (r *renderer) Formats() []igxi.Format {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	has := map[string]bool{}
	for i := range uint32(count) {
		has[gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i))] = true
	}
	formats := slices.DeleteFunc(igxi.Formats(), func(f igxi.Format) bool {
		f = f.Linear()
		switch {
		case f.IsASTC():
			return !has["GL_KHR_texture_compression_astc_ldr"]
		case f == igxi.BC7:
			return !has["GL_ARB_texture_compression_bptc"]
		case f == igxi.BC1 || f == igxi.BC2 || f == igxi.BC3:
			return !has["GL_EXT_texture_compression_s3tc"]
		}
		return f.ChannelBytes() > 4
	})
	rank := func(f igxi.Format) int {
		return slices.Index([]bool{f.Linear() == igxi.BC7, f.IsASTC(), f.IsBC() && f.Linear() != igxi.BC1, f.IsBC(), true}, true)
	}
	slices.SortStableFunc(formats, func(a, b igxi.Format) int {
		return cmp.Or(b.Channels()-a.Channels(), rank(a)-rank(b), cmp.Compare(a.Linear(), b.Linear()))
	})
	return formats
}

// Upload takes sRGB data as its plain twin: blending works on the stored values, as it does for a PNG.
func (r *renderer) Upload(img *igxi.Image) (driver.Texture, error) {
	kind, ok := textureKinds[img.Type]
	if !ok {
		return 0, fmt.Errorf("OpenGL cannot fill a %v texture from a file", img.Type)
	}
	// A user's shader may have left an error behind, which must not fail this image.
	gl.GetError()
	format, mips := img.Formats[0].Linear(), fittingMips(img)
	t := newTexture(kind, image.Pt(img.Width, img.Height), mips)
	t.straight = true
	handle := r.textures.Add(t)
	if format.Channels() == 1 {
		gl.TexParameteri(kind, gl.TEXTURE_SWIZZLE_G, gl.RED)
		gl.TexParameteri(kind, gl.TEXTURE_SWIZZLE_B, gl.RED)
	}
	if format.Kind() == igxi.Uint || format.Kind() == igxi.Sint {
		gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST)
		gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	for mip := range mips {
		if err := uploadLevel(img, kind, mip); err != nil {
			r.FreeTexture(handle)
			return 0, err
		}
	}
	return handle, nil
}

// fittingMips counts the levels that have the size OpenGL wants: it rounds
// halves down and IGXI up. Cropping the others to fit would shift them.
func fittingMips(img *igxi.Image) int {
	for mip := range img.Mips {
		width, height, length := img.MipSize(mip)
		if width != max(img.Width>>mip, 1) || height != max(img.Height>>mip, 1) || length != max(img.Length>>mip, 1) {
			return mip
		}
	}
	return img.Mips
}

func uploadLevel(img *igxi.Image, kind uint32, mip int) error {
	format, data := img.Formats[0].Linear(), img.Data[0][mip]
	width, height, length := img.MipSize(mip)
	// OpenGL compresses neither lines nor, in most formats, volumes.
	if format.IsCompressed() && img.Type.Element() != igxi.Type2D && img.Type.Element() != igxi.TypeCube {
		format = igxi.RGBA8
		data = nil
		for layer := range img.Layers {
			pixels, err := img.NRGBA(img.Formats[0], mip, layer)
			if err != nil {
				return err
			}
			data = append(data, pixels.Pix...)
		}
	}
	switch kind {
	case gl.TEXTURE_1D:
		texImage(kind, mip, format, data, width)
	case gl.TEXTURE_2D, gl.TEXTURE_1D_ARRAY:
		texImage(kind, mip, format, data, width, height*img.Layers)
	case gl.TEXTURE_CUBE_MAP:
		for face, size := 0, len(data)/6; face < 6; face++ {
			texImage(gl.TEXTURE_CUBE_MAP_POSITIVE_X+uint32(face), mip, format, data[face*size:][:size], width, height)
		}
	default:
		texImage(kind, mip, format, data, width, height, length*img.Layers)
	}
	if code := gl.GetError(); code != gl.NO_ERROR {
		return fmt.Errorf("OpenGL refused level %d of a %v %v texture of %dx%dx%d: error %#x", mip, format, img.Type, width, height, length*img.Layers, code)
	}
	return nil
}

func texImage(kind uint32, mip int, format igxi.Format, data []byte, sides ...int) {
	var size [3]int32
	for i, side := range sides {
		size[i] = int32(side)
	}
	level := int32(mip)
	if format.IsCompressed() {
		internal := either(format.IsASTC(), gl.COMPRESSED_RGBA_ASTC_4x4_KHR+uint32(format-igxi.ASTC4x4), bcFormats[format])
		if len(sides) == 2 {
			gl.CompressedTexImage2D(kind, level, internal, size[0], size[1], 0, int32(len(data)), address(data))
		} else {
			gl.CompressedTexImage3D(kind, level, internal, size[0], size[1], size[2], 0, int32(len(data)), address(data))
		}
		return
	}
	row := plainFormats[format.Kind()][bits.Len(uint(format.ChannelBytes()))-1]
	layouts := either(format.Kind() == igxi.Uint || format.Kind() == igxi.Sint,
		[...]uint32{gl.RED_INTEGER, gl.RG_INTEGER, gl.RGB_INTEGER, gl.RGBA_INTEGER}, [...]uint32{gl.RED, gl.RG, gl.RGB, gl.RGBA})
	internal, layout := int32(row[format.Channels()]), layouts[format.Channels()-1]
	switch len(sides) {
	case 1:
		gl.TexImage1D(kind, level, internal, size[0], 0, layout, row[0], address(data))
	case 2:
		gl.TexImage2D(kind, level, internal, size[0], size[1], 0, layout, row[0], address(data))
	default:
		gl.TexImage3D(kind, level, internal, size[0], size[1], size[2], 0, layout, row[0], address(data))
	}
}
