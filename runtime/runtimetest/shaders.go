package runtimetest

import (
	"image/color"
	"strings"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime"
)

//go:generate go run ../../cmd/sortie shader data

func (t *Trial) effect() runtime.ShaderID {
	id, err := t.LoadShader("effect.kage")
	t.Must(err)
	t.Uniform(id, "Colors").Set(0, 0, 0, 1, 0, 0)
	return id
}

// shaded returns what a backend with shaders should draw, or else what one without should.
func (t *Trial) shaded(with color.RGBA, without runtime.Color) color.RGBA {
	if t.Capabilities().Shaders {
		return with
	}
	return opaque(without)
}

var shaderCases = []Case{
	{"a shader on each draw", func(t *Trial) {
		grey := runtime.RGB(0x404040)
		effect, sprite := t.effect(), t.sprite(solid(10, 10, grey))
		compressed := t.LoadIGXI("grey.igxi", t.Build(igxi.Type2D, igxi.BC7, solid(10, 10, grey)))
		t.SetShader(effect)
		t.DrawSprite(sprite, geom.V(0, 0))
		t.Uniform(effect, "Amount").Set(0.5)
		t.DrawSprite(sprite, geom.V(10, 0))
		t.Uniform(effect, "Pick").Set(1)
		t.DrawTexture(compressed, geom.At(20, 0), 0)
		t.Uniform(effect, "imageSrc1").SetTexture(t.texture(solid(10, 10, runtime.RGB(0x200000))))
		t.DrawSprite(sprite, geom.V(30, 0))
		t.FillCircle(geom.V(47, 5), 3, grey)
		t.FillRectangle(geom.R(70, 0, 10, 10), grey)
		t.ResetShader()
		t.DrawSprite(sprite, geom.V(60, 0))
		shot := t.Screenshot()
		t.CheckPixel(shot, 77, 5, t.shaded(color.RGBA{192, 191, 12, 255}, grey))
		for i, r := range []uint8{64, 32, 160, 192} {
			t.CheckPixel(shot, 10*i+7, 5, t.shaded(color.RGBA{r, 191, 12, 255}, grey))
		}
		t.CheckPixel(shot, 47, 5, t.shaded(color.RGBA{192, 128, 12, 255}, grey))
		t.CheckPixel(shot, 67, 5, opaque(grey))
	}},
	{"a shader over the screen", func(t *Trial) {
		t.SetScreenShader(t.effect())
		t.ClearWindow(red)
		t.Frame()
		t.CheckPixel(t.WindowScreenshot(), 240, 60, t.shaded(color.RGBA{255, 192, 64, 255}, red))
		t.CheckPixel(t.Screenshot(), 120, 30, opaque(red))
	}},
	{"shader mistakes", func(t *Trial) {
		t.AddFile("broken.kage", []byte("//kage:unit pixels\npackage main\nfunc Fragment() vec4 {\n\treturn +\n}\n"))
		_, err := t.LoadShader("broken.kage")
		t.Check(err != nil && strings.Contains(err.Error(), "broken.kage:5:"), "got %v, want the file and line 5", err)

		effect := t.effect()
		t.Uniform(effect, "Amuont").Set(1)
		t.Check(strings.Contains(t.TakeLog(), "Amount") == t.Capabilities().Shaders, "a misspelt uniform should list the real ones")
		t.SetShader(effect)
		t.FillRectangle(geom.R(0, 0, 1, 1), red)
		t.UnloadShader(effect)
		t.FillRectangle(geom.R(1, 0, 1, 1), red)
		shot := t.Screenshot()
		t.CheckPixel(shot, 0, 0, t.shaded(color.RGBA{255, 128, 1, 255}, red))
		t.CheckPixel(shot, 1, 0, opaque(red))
		t.Check(strings.Contains(t.TakeLog(), "unloaded") && t.DrawStats().Shaders == 0, "the shader should be gone, with a warning")
	}},
}
