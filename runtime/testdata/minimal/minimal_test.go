// Package minimal is the least that a backend can be: it has no window, and only counts what it is given.
package minimal

import (
	"image"
	"io"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/runtime/runtimetest"
	"github.com/sortie/sortie/runtime/speaker"
)

type backend struct {
	textures      driver.Table[driver.Texture, image.Point]
	size          image.Point
	quads, frames int
}

func (b *backend) Info() driver.Info { return driver.Info{Name: "minimal", MaxTextureSize: 2048} }

func (b *backend) Poll(state *driver.State) {
	state.Size, state.Pixels, state.Focused = b.size, b.size, true
	if b.frames == 2 {
		state.Events = append(state.Events, input.Event{Kind: input.CloseRequested})
	}
}

func (b *backend) SetWindow(w driver.Window)                            { b.size = w.Size }
func (b *backend) KeyLabel(input.Key) string                            { return "" }
func (b *backend) AddPadMapping(string) error                           { return nil }
func (b *backend) NewTexture(size image.Point) driver.Texture           { return b.textures.Add(size) }
func (b *backend) WriteTexture(driver.Texture, image.Rectangle, []byte) {}
func (b *backend) ReadTexture(driver.Texture, image.Rectangle, []byte)  {}
func (b *backend) FreeTexture(t driver.Texture)                         { b.textures.Remove(t) }
func (b *backend) Draw(f *driver.Frame)                                 { b.quads += len(f.Quads) }
func (b *backend) Present(*driver.Frame)                                { b.frames++ }
func (b *backend) PlaySound(source io.Reader) io.Closer                 { return speaker.Open(source) }

// A real backend's test is: runtimetest.Test(t, runtimetest.Backend{Run: Run}).
var _ = runtimetest.Test

func TestGameRuns(t *testing.T) {
	b := &backend{}
	err := runtime.Run(b, runtime.Config{}, func(rt runtime.IRuntime) error {
		for rt.IsWindowOpen() {
			rt.PollEvents()
			rt.DrawText("Hi", geom.V(0, 0), runtime.TextStyle{})
			rt.UpdateWindow()
		}
		return nil
	})
	if err != nil || b.frames != 3 || b.quads != 6 {
		t.Errorf("%d frames and %d quads: %v", b.frames, b.quads, err)
	}
}
