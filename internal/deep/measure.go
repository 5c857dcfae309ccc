package deep

import "math/bits"

// Bytes returns the memory that m has allocated.
func (m *Image) Bytes() int { return sliceBytes(m.regions) + m.memory.bytes() }

// Retained estimates the program's own memory that image keeps from being
// collected and that later does not: the strings, slices, maps and targets of
// pointers that have been replaced or dropped in between. later may be nil.
func (r *Recorder) Retained(image, later *Image) int {
	r.seen.reset()
	if later != nil {
		r.measure(later)
	}
	return r.measure(image)
}

// measure adds up what an image refers to and that has not been seen.
func (r *Recorder) measure(image *Image) (total int) {
	for i := range image.regions {
		at := &image.regions[i]
		switch at.role {
		case roleMap:
			total += r.block(uintptr(at.live), mapBytes(at.typ, at.n))
			continue
		case rolePointer, roleSlice:
			total += r.array(at.typ, at.live, at.capacity)
		case roleBox:
			total += int(at.typ.Size)
		case roleRoot, roleKeys, roleValues:
		}
		total += r.measureLeaves(at.typ, at.data, at.n)
	}
	return total
}

// measureLeaves counts what n values refer to that has no region: strings, and
// the first step of the slices and pointers that are not state.
func (r *Recorder) measureLeaves(t *Type, data pointer, n int) (total int) {
	if t.Plain {
		return 0
	}
	for _, leaf := range t.leaves {
		for i := 0; i < n && !leaf.Plain; i++ {
			switch p := add(t.item(data, i), leaf.offset); {
			case leaf.kind == kindString:
				text := *(*string)(p)
				total += r.block(textAddress(text)+uintptr(len(text))-1, len(text))
			case leaf.kind == kindArray:
				total += r.measureLeaves(leaf.elem, p, leaf.length)
			case leaf.scope == scopeState:
			case leaf.kind == kindSlice:
				total += r.array(leaf.elem, (*sliceHeader)(p).data, (*sliceHeader)(p).cap)
			case leaf.kind == kindPointer && *(*pointer)(p) != nil:
				total += r.array(leaf.elem, *(*pointer)(p), 1)
			}
		}
	}
	return total
}

func (r *Recorder) array(t *Type, data pointer, capacity int) int {
	size := uintptr(capacity) * t.Size
	return r.block(uintptr(data)+size-1, int(size))
}

// block returns the size of the allocation that is known by an address, the first time only.
func (r *Recorder) block(address uintptr, size int) int {
	if size == 0 {
		return 0
	}
	if _, isNew := r.seen.add(mark{address: address}, 0); !isNew {
		return 0
	}
	return (size + 7) &^ 7
}

// mapBytes estimates the size of a map of n entries. Go's has a header, and a
// power of two of slots, at most seven eighths full, each with a control byte.
func mapBytes(t *Type, n int) int {
	const header, minSlots = 48, 8
	if n == 0 {
		return header
	}
	slots := minSlots
	if n > minSlots {
		slots = 1 << bits.Len(uint(n*8/7))
	}
	return header + slots*(int(t.key.Size+t.elem.Size)+1)
}
