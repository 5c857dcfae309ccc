//go:build glfw

package glfw

import (
	"runtime"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/runtime/driver"
)

// OpenGL reads quads and vertices straight from their Go structs, which hold no
// pointers, and is done with the memory when each call returns.
var (
	quadLayout = layout{int(unsafe.Sizeof(driver.Quad{})), []attribute{
		{4, gl.FLOAT, unsafe.Offsetof(driver.Quad{}.Corner)},
		{3, gl.FLOAT, unsafe.Offsetof(driver.Quad{}.Position)},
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

func asUnsigned(values *int32) *uint32 { return (*uint32)(unsafe.Pointer(values)) }

// stream is a buffer that is written round and round, so that new data seldom waits for the GPU to finish with old.
type stream[T any] struct {
	target, name uint32
	capacity     int
	// The last write went from start to end, in elements.
	start, end int
	// mapped is for Apple's driver, which waits in BufferSubData for every draw that reads any part of the
	// buffer. The stream is then written through an unsynchronised mapping, and orphaned each time round.
	// Other drivers do not wait, and are faster without the new memory that orphaning takes.
	mapped bool
}

func newStream[T any](target uint32) *stream[T] {
	// On a Mac with an Intel processor, the vendor is the GPU's maker.
	apple := runtime.GOOS == "darwin" || gl.GoStr(gl.GetString(gl.VENDOR)) == "Apple"
	s := &stream[T]{target: target, mapped: apple}
	gl.GenBuffers(1, &s.name)
	return s
}

func (s *stream[T]) write(data []T) {
	if len(data) == 0 {
		return
	}
	size := int(unsafe.Sizeof(data[0]))
	gl.BindBuffer(s.target, s.name)
	grows := 2*len(data) > s.capacity
	if grows {
		s.capacity = max(2*len(data)+len(data)/2, 4096)
	}
	s.start = s.end
	wraps := s.start+len(data) > s.capacity
	if grows || wraps {
		s.start = 0
	}
	if grows || wraps && s.mapped {
		gl.BufferData(s.target, s.capacity*size, nil, gl.STREAM_DRAW)
	}
	s.end = s.start + len(data)
	if !s.mapped {
		gl.BufferSubData(s.target, s.start*size, len(data)*size, address(data))
		return
	}
	const access = gl.MAP_WRITE_BIT | gl.MAP_INVALIDATE_RANGE_BIT | gl.MAP_UNSYNCHRONIZED_BIT
	// Mapping fails only when the driver is out of memory, and then there is nothing to draw from.
	if memory := gl.MapBufferRange(s.target, s.start*size, len(data)*size, access); memory != nil {
		copy(unsafe.Slice((*T)(memory), len(data)), data)
		gl.UnmapBuffer(s.target)
	}
}
