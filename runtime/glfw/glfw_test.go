//go:build glfw

package glfw_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/glfw"
	"github.com/sortie/sortie/runtime/runtimetest"
	"github.com/sortie/sortie/testrig/desktoptest"
)

const vertexShader = `#version 410 core
uniform mat4 projection;
uniform vec2 shift;
in vec2 position;
in vec2 texCoord;
in vec4 color;
out vec2 uv;
out vec4 tint;
void main() {
	gl_Position = projection * vec4(position + shift, 0, 1);
	uv = texCoord;
	tint = color;
}`

func loadPair(t *runtimetest.Trial, declaration, result string) (runtime.ShaderID, error) {
	name := fmt.Sprint("pair", len(t.Files))
	t.AddFile(name+".vert", []byte(vertexShader))
	t.AddFile(name+".frag", fmt.Appendf(nil, "#version 410 core\nin vec2 uv; in vec4 tint; out vec4 result;\nuniform %s;\nvoid main() { result = %s; }", declaration, result))
	return t.LoadShader(name + ".frag")
}

// greys returns pictures whose levels are 20, 60, 100 and so on.
func greys(count, width, height int) (pictures []image.Image) {
	for i := range count {
		img := image.NewGray(image.Rect(0, 0, width, height))
		img.Pix = slices.Repeat([]byte{uint8(20 + 40*i)}, width*height)
		pictures = append(pictures, img)
	}
	return pictures
}

// checkSample draws with a shader that samples img, and wants a level of grey.
func checkSample(t *runtimetest.Trial, img *igxi.Image, sampler, sample string, want uint8) {
	checkTexture(t, t.LoadIGXI(fmt.Sprint(len(t.Files), ".igxi"), img), sampler, sample, want)
}

func checkTexture(t *runtimetest.Trial, texture runtime.TextureID, sampler, sample string, want uint8) {
	shader, err := loadPair(t, sampler+" extra", sample)
	t.Must(err)
	t.Uniform(shader, "extra").SetTexture(texture)
	shot := t.Shot(func() {
		t.SetShader(shader)
		t.FillRectangle(geom.R(0, 0, 4, 4), runtime.RGB(0))
	})
	t.CheckPixel(shot, 1, 1, color.RGBA{want, want, want, 255})
}

// withPaleMip returns a dark image of 16 pixels a side, whose mip of 4 has the level 220.
func withPaleMip(t *runtimetest.Trial, format igxi.Format) *igxi.Image {
	img := t.Build(igxi.Type2D, format, greys(1, 16, 16)...)
	img.Data[0][2] = t.Build(igxi.Type2D, format, greys(6, 4, 4)[5]).Data[0][0]
	return img
}

func TestConformance(t *testing.T) {
	desktoptest.Test(t, glfw.Run,
		runtimetest.Case{Name: "Mesa takes compressed formats", Run: func(t *runtimetest.Trial) {
			formats := t.Capabilities().Formats
			if strings.Contains(os.Getenv("MESA_EXTENSION_OVERRIDE"), "bptc") {
				// `make platforms` hides the formats that macOS lacks.
				t.Check(!slices.Contains(formats, igxi.BC7) && !slices.Contains(formats, igxi.ASTC4x4), "the formats are %v", formats)
				return
			}
			t.Check(formats[0] == igxi.BC7 && slices.Contains(formats, igxi.BC1) && slices.Contains(formats, igxi.ASTC12x12), "the formats are %v", formats)
			both, err := igxi.Build(igxi.Type2D, greys(1, 64, 64), igxi.BuildOptions{Formats: []igxi.Format{igxi.RGBA8, igxi.BC7}, Mips: 2})
			t.Must(err)
			before := t.DrawStats().TextureBytes
			t.LoadIGXI("both.igxi", both)
			t.Check(t.DrawStats().TextureBytes-before == 64*64+32*32, "two levels of BC7 took %d bytes", t.DrawStats().TextureBytes-before)
		}},
		runtimetest.Case{Name: "a small BC7 texture keeps its mips", Run: func(t *runtimetest.Trial) {
			texture := t.LoadIGXI("small.igxi", withPaleMip(t, igxi.BC7))
			shot := t.Shot(func() {
				t.SetFilter(runtime.FilterLinear)
				t.DrawTexture(texture, geom.At(0, 0).Scaled(0.25), 0)
			})
			t.CheckPixel(shot, 1, 1, color.RGBA{220, 220, 220, 255})
		}},
		runtimetest.Case{Name: "a GLSL pair", Run: func(t *runtimetest.Trial) {
			texture, err := t.NewTexture(runtimetest.Pattern(30, 30))
			t.Must(err)
			shader, err := loadPair(t, "sampler2D image", "texture(image, uv) * tint")
			t.Must(err)
			t.Uniform(shader, "shift").Set(10, 20)
			draw := func(x, y float32) {
				t.DrawTexture(texture, geom.At(x, y).Scaled(2), runtime.Opacity(0.5))
				t.FillCircle(geom.V(x+100, y+30), 20, runtime.RGB(0xff8000))
			}
			t.CheckPicture("shifted", t.Shot(func() { t.SetShader(shader); draw(0, 0) }), t.Shot(func() { draw(10, 20) }), 2, 0)
			_, err = loadPair(t, "float x", "nothing")
			t.Check(err != nil && strings.Contains(err.Error(), ".frag:4:"), "got %v, want the file and line 4", err)
		}},
		runtimetest.Case{Name: "unsigned and oblong uniforms", Run: func(t *runtimetest.Trial) {
			shader, err := loadPair(t, "uvec2 level; uniform mat2x3 m", "vec4(vec2(level) / 255, m[1].z, 1)")
			t.Must(err)
			t.Uniform(shader, "level").Set(10, 20)
			t.Uniform(shader, "m").Set(0, 0, 0, 0, 0, 1)
			t.CheckPixel(t.Shot(func() { t.SetShader(shader); t.FillRectangle(geom.R(0, 0, 4, 4), runtime.RGB(0)) }), 1, 1, color.RGBA{10, 20, 255, 255})
		}},
		runtimetest.Case{Name: "an array that is partly used", Run: func(t *runtimetest.Trial) {
			shader, err := loadPair(t, "float level[4]", "vec4(level[0], level[1], 0, 1)")
			t.Must(err)
			draw := func() {
				t.SetShader(shader)
				t.FillRectangle(geom.R(0, 0, 4, 4), runtime.RGB(0))
			}
			t.Uniform(shader, "level").Set(0.2, 0.4, 0.6, 0.8)
			t.CheckPixel(t.Shot(draw), 1, 1, color.RGBA{51, 102, 0, 255})
			t.Uniform(shader, "level").Set(1, 0)
			t.CheckPixel(t.Shot(draw), 1, 1, color.RGBA{255, 0, 0, 255})
		}},
		runtimetest.Case{Name: "a shader's error is not blamed on the next texture", Run: func(t *runtimetest.Trial) {
			shader, err := loadPair(t, "double x", "vec4(x)")
			t.Must(err)
			t.Shot(func() { t.SetShader(shader); t.FillRectangle(geom.R(0, 0, 4, 4), runtime.RGB(0)) })
			t.LoadIGXI("next.igxi", t.Build(igxi.Type2D, igxi.BC7, greys(1, 8, 8)...))
		}},
		runtimetest.Case{Name: "an updated texture reaches a sampler", Run: func(t *runtimetest.Trial) {
			texture := t.LoadIGXI("updated.igxi", t.Build(igxi.Type2D, igxi.BC7, greys(1, 8, 8)...))
			t.UpdateTexture(texture, image.Point{}, greys(3, 8, 8)[2])
			checkTexture(t, texture, "sampler2D", "texture(extra, vec2(0.5))", 100)
		}},
		runtimetest.Case{Name: "arrays, cubes, volumes and mips reach shaders", Run: func(t *runtimetest.Trial) {
			for _, format := range []igxi.Format{igxi.RGBA8, igxi.BC7, igxi.ASTC4x4} {
				checkSample(t, t.Build(igxi.Type2DArray, format, greys(3, 13, 5)...), "sampler2DArray", "textureLod(extra, vec3(0.5, 0.5, 2), 2)", 100)
				checkSample(t, t.Build(igxi.TypeCube, format, greys(6, 8, 8)...), "samplerCube", "texture(extra, vec3(0, -1, 0))", 140)
				checkSample(t, t.Build(igxi.Type3D, format, greys(4, 6, 4)...), "sampler3D", "textureLod(extra, vec3(0.5, 0.5, 0.375), 0)", 60)
			}
			for _, format := range []igxi.Format{igxi.BC7, igxi.RGBA8} {
				checkSample(t, withPaleMip(t, format), "sampler2D", "textureLod(extra, vec2(0.5), 2)", 220)
			}
			checkSample(t, t.Build(igxi.Type2D, igxi.RGBA8, greys(2, 4, 4)[1]), "sampler2D", "texture(extra, vec2(0.9))", 60)
		}},
		runtimetest.Case{Name: "every format uploads", Run: func(t *runtimetest.Trial) {
			for _, format := range t.Capabilities().Formats {
				img := &igxi.Image{Header: igxi.Header{Width: 7, Height: 3, Length: 1, Layers: 2, Mips: 1, Type: igxi.Type2DArray}, Formats: []igxi.Format{format}}
				img.Data = [][][]byte{{make([]byte, img.FormatBytes(format))}}
				want, err := img.NRGBA(format, 0, 0)
				t.Must(err)
				t.CheckPicture(format.String(), t.ReadPixels(t.LoadIGXI(format.String()+".igxi", img)), want, 1, 0)
			}
		}},
		runtimetest.Case{Name: "Kage without its GLSL", Run: func(t *runtimetest.Trial) {
			t.AddFile("new.kage", []byte("//kage:unit pixels\npackage main\nfunc Fragment() vec4 { return vec4(1) }\n"))
			_, err := t.LoadShader("new.kage")
			t.Check(err != nil && strings.Contains(err.Error(), "sortie shader new.kage"), "got %v, want the remedy", err)
		}},
	)
}

func TestLayout(t *testing.T) { desktoptest.TestLayout(t, glfw.Run) }

func TestHost(t *testing.T) { desktoptest.TestHost(t, "glfw") }
