//go:build glfw

package glfw

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/runtime/driver"
)

// OpenGL reads quads and vertices straight from their Go structs, which hold no
// pointers, and is done with the memory when each call returns.
var (
	quadLayout = layout{int(unsafe.Sizeof(driver.Quad{})), []attribute{
		{4, gl.FLOAT, unsafe.Offsetof(driver.Quad{}.Shape.X)},
		{2, gl.FLOAT, unsafe.Offsetof(driver.Quad{}.Shape.Origin)},
		{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(driver.Quad{}.Color)},
		{4, gl.UNSIGNED_SHORT, unsafe.Offsetof(driver.Quad{}.Region)},
	}}
	vertexLayout = layout{int(unsafe.Sizeof(driver.Vertex{})), []attribute{
		{2, gl.FLOAT, unsafe.Offsetof(driver.Vertex{}.Position)},
		{2, gl.FLOAT, unsafe.Offsetof(driver.Vertex{}.Texel)},
		{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(driver.Vertex{}.Color)},
	}}
)

type layout struct {
	stride     int
	attributes []attribute // by location
}

type attribute struct {
	count  int32
	kind   uint32
	offset uintptr
}

// point makes the attributes start at an element of the bound buffer. OpenGL 4.1 has no other way to skip instances.
func (l *layout) point(first int) {
	for location, a := range l.attributes {
		gl.VertexAttribPointerWithOffset(uint32(location), a.count, a.kind, a.kind == gl.UNSIGNED_BYTE, int32(l.stride), uintptr(first*l.stride)+a.offset)
	}
}

func address[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// fillBuffer gives the buffer new storage, so that the GPU can go on reading the old.
func fillBuffer[T any](target, buffer uint32, s []T) {
	if len(s) > 0 {
		gl.BindBuffer(target, buffer)
		gl.BufferData(target, len(s)*int(unsafe.Sizeof(s[0])), address(s), gl.STREAM_DRAW)
	}
}
