//go:build glfw

package glfw

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/runtime/driver"
)

// texture keeps its top row first, as images do; only the window is upside down.
type texture struct {
	name, kind uint32
	size       image.Point
	// framebuffer is 0 until the texture is first drawn to or read.
	framebuffer uint32
	straight    bool
}

func newTexture(kind uint32, size image.Point, mips int) *texture {
	t := &texture{kind: kind, size: size}
	gl.GenTextures(1, &t.name)
	gl.BindTexture(kind, t.name)
	gl.TexParameteri(kind, gl.TEXTURE_MAX_LEVEL, int32(mips-1))
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, either[int32](mips > 1, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR))
	for _, axis := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TexParameteri(kind, axis, gl.CLAMP_TO_EDGE)
	}
	return t
}

func (t *texture) bindFramebuffer() {
	if t.framebuffer != 0 {
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
		return
	}
	gl.GenFramebuffers(1, &t.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.name, 0)
}

func (r *renderer) NewTexture(size image.Point) driver.Texture {
	t := newTexture(gl.TEXTURE_2D, size, 1)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	t.bindFramebuffer()
	clearArea(image.Rectangle{Max: size}, 0)
	return r.textures.Add(t)
}

func (r *renderer) WriteTexture(t driver.Texture, area image.Rectangle, pixels []byte) {
	gl.BindTexture(gl.TEXTURE_2D, r.textures.Get(t).name)
	x, y, width, height := box(area)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, address(pixels))
}

func (r *renderer) ReadTexture(t driver.Texture, area image.Rectangle, pixels []byte) {
	r.textures.Get(t).bindFramebuffer()
	x, y, width, height := box(area)
	gl.ReadPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, address(pixels))
}

func (r *renderer) FreeTexture(handle driver.Texture) {
	t := r.textures.Remove(handle)
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteTextures(1, &t.name)
}

func box(r image.Rectangle) (x, y, width, height int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}
