package ebiten

import (
	"image"
	"io"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/speaker"
)

func (*renderer) Info() driver.Info {
	return driver.Info{
		Name: "ebiten", MaxTextureSize: ebiten.MaxImageSize(), Touch: true, Clipboard: hasClipboard(), NoFullscreen: !hasFullscreen(),
	}
}

func (b *backend) PlaySound(source io.Reader) io.Closer { return speaker.Open(source) }

func (b *backend) Poll(state *driver.State) {
	b.report(state)
	state.Size = b.size
	state.Pixels = b.pixels
	state.Focused = b.focused
	state.Minimized = b.minimized
	b.poll(state)
}

func (b *backend) AcceptText(caret image.Rectangle) { b.inputMethod.AcceptText(b.placeCaret(caret)) }

// askEvery spaces out the questions that cost a trip to the main thread and the display server.
const askEvery = 50 * time.Millisecond

// measure takes the window's size in the desktop's units, and refreshes what else is known of it.
func (b *backend) measure(width, height float64) {
	if now := time.Now(); now.Sub(b.asked) >= askEvery {
		b.asked = now
		// There is no monitor while the only one is unplugged.
		if monitor := ebiten.Monitor(); monitor != nil {
			b.scale = monitor.DeviceScaleFactor()
			b.measureScreen(monitor)
		}
		b.focused = ebiten.IsFocused()
		b.minimized = !b.focused && ebiten.IsWindowMinimized()
	}
	whole := func(x float64) int { return max(int(math.Round(x)), 1) }
	b.size = image.Pt(whole(width), whole(height))
	b.pixels = b.measurePixels(image.Pt(whole(width*b.scale), whole(height*b.scale)), b.scale)
}

func (b *backend) SetWindow(w driver.Window) {
	old, first := b.window, b.window == driver.Window{}
	b.window = w
	if w.Title != old.Title {
		b.setTitle(w.Title)
	}
	if first || w.Resizes != old.Resizes {
		ebiten.SetWindowSize(w.Size.X, w.Size.Y)
	}
	if w.Icon != old.Icon {
		ebiten.SetWindowIcon([]image.Image{w.Icon})
	}
	if w.Resizable != old.Resizable {
		ebiten.SetWindowResizingMode(either(w.Resizable, ebiten.WindowResizingModeEnabled, ebiten.WindowResizingModeDisabled))
	}
	if w.Fullscreen != old.Fullscreen {
		b.setFullscreen(w.Fullscreen)
	}
	if w.CursorHidden != old.CursorHidden {
		ebiten.SetCursorMode(either(w.CursorHidden, ebiten.CursorModeHidden, ebiten.CursorModeVisible))
	}
	if first || w.VSync != old.VSync {
		ebiten.SetVsyncEnabled(w.VSync)
	}
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
