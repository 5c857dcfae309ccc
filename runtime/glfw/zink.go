//go:build glfw

package glfw

import (
	"image"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/runtime/driver"
)

// isZink reports whether the renderer is Mesa's OpenGL on Vulkan.
func isZink() bool { return strings.HasPrefix(gl.GoStr(gl.GetString(gl.RENDERER)), "zink") }

// clear carries out a run that clears, on a target of a size.
//
// Zink in Mesa 22.3 can lose a clear of part of a target. So there the colour
// and the alpha are cleared apart, which Mesa does by drawing a rectangle.
func (r *renderer) clear(run *driver.Run, size image.Point) {
	if !r.zink || run.Clip.Size() == size {
		clearArea(run.Clip, run.Color)
		return
	}
	gl.ColorMask(true, true, true, false)
	clearArea(run.Clip, run.Color)
	gl.ColorMask(false, false, false, true)
	clearArea(run.Clip, run.Color)
	gl.ColorMask(true, true, true, true)
}
