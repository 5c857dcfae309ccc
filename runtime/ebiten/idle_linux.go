package ebiten

import (
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// readCleanupTime is the time that Mesa's own thread is given to release a pixel that was read.
const readCleanupTime = 20 * time.Millisecond

// awaitIdleDriver waits until the graphics driver has finished its work.
//
// Ebitengine closes the X display without releasing its OpenGL context, so Mesa frees
// what its threads are still using, and zink then crashes. Ebitengine offers no glFinish.
// Reading a pixel waits for every earlier frame, and leaves only its own cleanup.
func awaitIdleDriver() {
	pixel := ebiten.NewImage(1, 1)
	pixel.Fill(color.White)
	pixel.ReadPixels(make([]byte, 4))
	time.Sleep(readCleanupTime)
}
