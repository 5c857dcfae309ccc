package runtime_test

import (
	"fmt"
	"image"
	"io"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
)

// idle is a driver that does nothing, which leaves the runtime's own work to be timed.
type idle struct {
	driver.Driver
	textures driver.Texture
}

func (*idle) Info() driver.Info                                    { return driver.Info{MaxTextureSize: 8192} }
func (*idle) SetWindow(driver.Window)                              {}
func (d *idle) NewTexture(image.Point) driver.Texture              { d.textures++; return d.textures }
func (*idle) WriteTexture(driver.Texture, image.Rectangle, []byte) {}
func (*idle) FreeTexture(driver.Texture)                           {}
func (*idle) Draw(*driver.Frame)                                   {}
func (*idle) Present(*driver.Frame)                                {}
func (*idle) PlaySound(source io.Reader) io.Closer                 { return io.NopCloser(source) }

func BenchmarkCall(b *testing.B) {
	concrete := must(runtime.New(&idle{}, runtime.Config{}))
	defer concrete.Close()
	rt := []runtime.IRuntime{concrete}[0]
	sprite := func(side int) runtime.SpriteID {
		return must(rt.NewSprite(assets.Sprite{Texture: must(rt.NewTexture(image.NewGray(image.Rect(0, 0, side, 16))))}))
	}
	small, large, white := sprite(16), [2]runtime.SpriteID{sprite(2000), sprite(2000)}, runtime.RGB(0xffffff)
	for _, call := range []struct {
		name string
		draw func(i int, at geom.Vec)
	}{
		{"DrawSprite", func(_ int, at geom.Vec) { rt.DrawSprite(small, at) }},
		{"turned", func(i int, at geom.Vec) {
			rt.DrawSpriteAs(runtime.Look{Sprite: small, Centered: true}, geom.AtPoint(at).Rotated(float32(i)))
		}},
		{"flipped", func(_ int, at geom.Vec) {
			rt.DrawSpriteAs(runtime.Look{Sprite: small, FlipX: true}, geom.AtPoint(at))
		}},
		{"part", func(_ int, at geom.Vec) {
			rt.DrawSpriteAs(runtime.Look{Sprite: small, Source: runtime.Region{X: 4, Width: 8, Height: 8}}, geom.AtPoint(at))
		}},
		{"out-of-view", func(_ int, at geom.Vec) { rt.DrawSprite(small, at.Add(geom.V(5000, 0))) }},
		{"large-alternating", func(i int, at geom.Vec) { rt.DrawSprite(large[i%2], at) }},
		{"blend-alternating", func(i int, at geom.Vec) { rt.SetBlend(runtime.Blend(i % 2)); rt.DrawSprite(small, at) }},
		{"FillRectangle", func(_ int, at geom.Vec) { rt.FillRectangle(geom.R(at.X, at.Y, 9, 9), white) }},
		{"DrawLine", func(_ int, at geom.Vec) { rt.DrawLine(at, geom.V(9, 9), 1, white) }},
		{"FillCircle", func(_ int, at geom.Vec) { rt.FillCircle(at, 8, white) }},
		{"DrawText", func(_ int, at geom.Vec) { rt.DrawText("Ten glyphs!", at, runtime.TextStyle{}) }},
	} {
		for _, n := range []int{1000, 100000} {
			b.Run(fmt.Sprintf("%s/n=%d", call.name, n), func(b *testing.B) {
				for b.Loop() {
					for i := range n {
						call.draw(i, geom.V(float32(i%900), float32(i%500)))
					}
					rt.UpdateWindow()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/call")
			})
		}
	}
}
