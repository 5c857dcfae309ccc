package runtimetest

import (
	"bytes"
	"image"
	"math/rand/v2"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime"
)

// LoadIGXI loads img by way of a file with the given name.
func (t *Trial) LoadIGXI(name string, img *igxi.Image) runtime.TextureID {
	var file bytes.Buffer
	t.Must(igxi.Encode(&file, img))
	t.AddFile(name, file.Bytes())
	id, err := t.LoadTexture(name)
	t.Must(err)
	return id
}

// Build makes a texture with every mip.
func (t *Trial) Build(kind igxi.Type, format igxi.Format, pictures ...image.Image) *igxi.Image {
	img, err := igxi.Build(kind, pictures, igxi.BuildOptions{Formats: []igxi.Format{format}})
	t.Must(err)
	return img
}

// checkAlike draws a sprite and a picture in the same ways, and compares the results.
func (t *Trial) checkAlike(what string, sprite runtime.SpriteID, picture image.Image, scale float32, tolerance int) {
	t.t.Helper()
	plain := t.sprite(picture)
	for _, filter := range filters {
		shot := func(id runtime.SpriteID) *image.RGBA {
			return t.Shot(func() {
				t.SetFilter(filter)
				t.DrawSpriteAs(runtime.Look{Sprite: id, Centered: true, Tint: runtime.Opacity(0.9)}, geom.At(80.25, 60.25).Scaled(scale))
			})
		}
		t.CheckPicture(what, shot(sprite), shot(plain), tolerance, 0)
	}
}

func (t *Trial) decoded(img *igxi.Image, layer int) image.Image {
	pixels, err := img.NRGBA(img.Formats[0], 0, layer)
	t.Must(err)
	return pixels
}

var textureCases = []Case{
	{"IGXI looks like PNG", func(t *Trial) {
		for _, picture := range []*image.NRGBA{Pattern(37, 21), Pattern(1100, 21)} {
			for _, format := range []igxi.Format{igxi.RGBA8, igxi.SRGBA8, igxi.RGBA16, igxi.RGBA16F, igxi.RGBA32F} {
				texture := t.LoadIGXI("plain.igxi", t.Build(igxi.Type2D, format, picture))
				t.checkAlike(format.String(), t.newSprite(assets.Sprite{Texture: texture}), picture, 4, 3)
				t.UnloadTexture(texture)
			}
		}
	}},
	// On a backend that uploads blocks, these two compare our codecs with the graphics driver's.
	{"our compressed blocks", func(t *Trial) {
		for _, format := range []igxi.Format{
			igxi.BC1, igxi.BC3, igxi.BC4, igxi.BC5, igxi.BC7, igxi.BC7.SRGB(), igxi.ASTC4x4, igxi.ASTC6x6.SRGB(), igxi.ASTC8x8, igxi.R8, igxi.RG8,
		} {
			img := t.Build(igxi.Type2D, format, Pattern(37, 29))
			t.checkAlike(format.String(), t.newSprite(assets.Sprite{Texture: t.LoadIGXI(format.String()+".igxi", img)}), t.decoded(img, 0), 3, 3)
		}
	}},
	{"random compressed blocks", func(t *Trial) {
		random := rand.NewChaCha8([32]byte{})
		for _, format := range igxi.Formats() {
			if !format.IsCompressed() || format.IsSRGB() {
				continue
			}
			img := &igxi.Image{Header: igxi.Header{Width: 400, Height: 300, Length: 1, Layers: 1, Mips: 1, Type: igxi.Type2D}, Formats: []igxi.Format{format}}
			blocks := make([]byte, img.FormatBytes(format))
			_, err := random.Read(blocks)
			t.Must(err)
			for i := 0; i < len(blocks); i += 16 {
				switch {
				case format == igxi.BC7:
					// The lowest set bit is the mode.
					blocks[i] = (blocks[i] | 1) << (i / 16 % 8)
				case format.IsASTC() && blocks[i] == 0xfc:
					// A block of one colour is illegal without these reserved bits, which Mesa does not check.
					blocks[i+1] |= 0x0c
				}
			}
			img.Data = [][][]byte{{blocks}}
			// Premultiplying rounds. Only BC7 leaves no rounding of its own to the decoder.
			tolerance := 3
			if format == igxi.BC7 {
				tolerance = 1
			}
			t.CheckPicture(format.String(), t.ReadPixels(t.LoadIGXI(format.String()+".igxi", img)), t.decoded(img, 0), tolerance, 0)
		}
	}},
	{"layers of an array", func(t *Trial) {
		for _, format := range []igxi.Format{igxi.RGBA8, igxi.BC7, igxi.ASTC4x4} {
			img := t.Build(igxi.Type2DArray, format, solid(20, 12, red), Pattern(20, 12), solid(20, 12, blue))
			texture := t.LoadIGXI(format.String()+".igxi", img)
			for layer := range img.Layers {
				t.checkAlike(format.String(), t.newSprite(assets.Sprite{Texture: texture, Layer: layer}), t.decoded(img, layer), 5, 3)
			}
			_, err := t.NewSprite(assets.Sprite{Texture: texture, Layer: 3})
			t.Check(err != nil, "a layer past the last is no error")
		}
	}},
	{"mips that are not powers of two", func(t *Trial) {
		for _, side := range []int{1300, 1301, 1024} {
			ramp := image.NewNRGBA(image.Rect(0, 0, side, 200))
			for i := range side * 200 {
				copy(ramp.Pix[4*i:], []byte{uint8(255 * (i % side) / side), 0, 0, 255})
			}
			texture := t.LoadIGXI("ramp.igxi", t.Build(igxi.Type2D, igxi.BC7, ramp))
			t.checkAlike("minified", t.newSprite(assets.Sprite{Texture: texture}), ramp, 0.11, 4)
			t.UnloadTexture(texture)
		}
	}},
	{"a size cap keeps sprite coordinates", func(t *Trial) {
		options := assets.TextureOptions{Formats: t.Capabilities().Formats, MaxSide: 16}
		t.Assets().SetTextureOptions(options)
		options.MaxSide = t.Capabilities().MaxTextureSize
		defer t.Assets().SetTextureOptions(options)
		picture := solid(64, 64, red)
		for i := range 32 * 16 {
			picture.Set(32+i%32, 16+i/32, green)
		}
		texture := t.LoadIGXI("capped.igxi", t.Build(igxi.Type2D, igxi.RGBA8, picture))
		t.Check(t.TextureSize(texture) == image.Pt(64, 64), "the size is %v", t.TextureSize(texture))
		t.Check(t.ReadPixels(texture).Rect.Dx() == 16, "the GPU holds %v", t.ReadPixels(texture).Rect)
		t.checkAlike("region", t.newSprite(assets.Sprite{Texture: texture, Region: image.Rect(32, 16, 64, 32)}), solid(32, 16, green), 2, 2)
	}},
	{"a file with no data is a render target", func(t *Trial) {
		target := t.LoadIGXI("target.igxi", &igxi.Image{
			Header: igxi.Header{Width: 10, Height: 6, Length: 1, Layers: 1, Mips: 1, Type: igxi.Type2D}, Formats: []igxi.Format{igxi.RGBA8},
		})
		t.SetTarget(target)
		t.ClearWindow(green)
		t.CheckPicture("target", t.ReadPixels(target), solid(10, 6, green), 0, 0)
	}},
}
