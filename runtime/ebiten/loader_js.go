package ebiten

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// reportFrames lets the loader of "sortie web" count the game's frames. It starts the later
// downloads after the first few, and shows their progress if the frames stop for want of one.
func (p *page) reportFrames() {
	loader := js.Global().Get("sortiePage")
	if !loader.Truthy() {
		return
	}
	frames := js.FuncOf(func(js.Value, []js.Value) any { return ebiten.Tick() })
	loader.Set("frames", frames)
	p.removers = append(p.removers, func() {
		loader.Set("frames", nil)
		frames.Release()
	})
}
