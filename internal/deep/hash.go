package deep

import (
	"reflect"
	"time"
	"unsafe"
)

// Handles tells a [Hasher] what entities stand for.
type Handles interface {
	// Number returns what an entity is known by in every process, from its bits.
	Number(entity uint64) uint64
}

// Namer tells a [Hasher] what resource IDs stand for.
type Namer interface {
	// CanonicalName returns the name of what a pointer to an assets.ID identifies, or "".
	CanonicalName(id any) string
}

// Source is where a [Hasher] finds what values refer to.
type Source struct {
	Handles Handles // if nil, an entity is hashed as its bits
	Namer   Namer   // if nil, IDs are left out
	Image   *Image  // if nil, references are followed in the program's memory
}

// A Hasher hashes the state of values, alike on every platform. The zero value is ready.
//
// Pointers, maps, and slices of Deep values are numbered as they are met, so what
// is shared hashes differently from what is only equal. Other slices count by
// their contents, and nil as empty.
//
// A walk starts with [Hasher.Start], is given its roots, and ends with [Hasher.Sum] or [Diff].
type Hasher struct {
	source Source
	sum    uint64

	regions []region
	current int32   // the region being hashed
	waiting []int32 // maps that are hashed when nothing else is left
	seen    seen
	saved   seen // the regions of source.Image
	scratch arenas
	words   [blockLength]uint64

	// mapsMet counts the map fields that have been hashed, nil ones too.
	mapsMet uint64
	sorting []sortEntry
	// peeking means that references are neither numbered nor queued, but
	// followed at once, for peekDepth more steps.
	peeking   bool
	peekDepth int

	trace *trace
}

// blockLength is how many values are worked on one field at a time: few enough to stay in the cache.
const blockLength = 128

// named is set in the word of a reference that is not the number of a region.
const named = 1 << 63

// Start begins a walk.
func (h *Hasher) Start(source Source) {
	h.release()
	h.source = source
	h.sum = 0
	h.mapsMet = 0
	h.peeking = false
	h.seen.reset()
	h.saved.reset()
	if source.Image == nil {
		return
	}
	for i := range source.Image.regions {
		if at := &source.Image.regions[i]; at.changes() {
			h.saved.add(at.mark(), uint64(i))
		}
	}
}

func (r *region) mark() mark {
	switch r.role {
	case rolePointer:
		return markOf(r.typ, r.live, markPointer)
	case roleMap:
		return markOf(r.typ, r.live, markMap)
	default:
		return markOf(r.typ, r.live, r.n)
	}
}

// release lets go of the memory of the values that were hashed.
func (h *Hasher) release() {
	h.source, h.trace = Source{}, nil
	h.regions, h.waiting = emptied(h.regions), h.waiting[:0]
	h.scratch.reset()
}

// Word adds a number to the sum.
func (h *Hasher) Word(v uint64) { h.sum = mix(h.sum, v) }

// Keep says that pointers to the t at p are not to be followed, and stand for the type's name.
func (h *Hasher) Keep(t *Type, p unsafe.Pointer) {
	h.seen.add(markOf(t, p, markPointer), t.digest|named)
}

// Root adds n values, and the name of their type.
func (h *Hasher) Root(t *Type, values unsafe.Pointer, n int) {
	h.Word(t.digest)
	h.regions = append(h.regions, region{typ: t, data: values, n: n})
}

// Sum hashes the roots and all that they refer to, and ends the walk.
func (h *Hasher) Sum() uint64 {
	h.run()
	h.release()
	return scramble(h.sum)
}

func (h *Hasher) run() {
	next, nextWaiting := 0, 0
	for next < len(h.regions) || nextWaiting < len(h.waiting) {
		if next == len(h.regions) {
			h.hashRegion(h.waiting[nextWaiting])
			nextWaiting++
			continue
		}
		// Keys that are pointers have an order only by their numbers, so as many as can be are numbered first.
		if at := &h.regions[next]; at.role == roleMap && at.typ.key.Deep {
			h.waiting = append(h.waiting, int32(next))
		} else {
			h.hashRegion(int32(next))
		}
		next++
	}
}

func (h *Hasher) hashRegion(i int32) {
	h.current = i
	var sum uint64
	if at := &h.regions[i]; at.role == roleMap {
		sum = h.openMap(i)
	} else {
		sum = h.values(uint64(at.n), at.typ, at.data, at.n)
	}
	h.Word(sum)
	if h.trace != nil {
		h.trace.steps = append(h.trace.steps, step{i, sum})
	}
}

// values mixes n values into sum. It takes one field of many values at a time,
// so that it looks at the type once for them all.
func (h *Hasher) values(sum uint64, t *Type, data pointer, n int) uint64 {
	if len(t.hashed) == 0 {
		return sum
	}
	if t.isFixedInteger() {
		return mixBytes(sum, t.bytesOf(data, n))
	}
	for first := 0; first < n; first += blockLength {
		block, count := t.item(data, first), min(n-first, blockLength)
		for _, leaf := range t.hashed {
			p := add(block, leaf.offset)
			if leaf.isNumber() {
				gather(h.words[:count], leaf.Type, p, t.Size)
				sum = mixBytes(sum, wordBytes(h.words[:count]))
				continue
			}
			for i := range count {
				sum = mix(sum, h.word(leaf.Type, t.item(p, i)))
			}
		}
	}
	return sum
}

// word returns the hash of one leaf.
func (h *Hasher) word(t *Type, p pointer) uint64 {
	switch t.kind {
	case kindEntity:
		if h.source.Handles == nil {
			return *(*uint64)(p)
		}
		return h.source.Handles.Number(*(*uint64)(p))
	case kindID:
		return h.idWord(t, p)
	case kindString:
		return mixText(0, *(*string)(p))
	case kindTime:
		return timeWord(*(*time.Time)(p))
	case kindOpaque:
		return mixText(0, t.label(p))
	case kindArray:
		return h.values(0, t.elem, p, t.length)
	case kindSlice, kindPointer, kindMap, kindInterface:
		word := h.referenceWord(t, p)
		if h.trace != nil && !h.peeking {
			h.trace.words[leafAt{h.current, p}] = word
		}
		return word
	default:
		return h.values(0, t, p, 1)
	}
}

// idWord returns a digest of the name of a resource, which it asks for once in a walk.
func (h *Hasher) idWord(t *Type, p pointer) uint64 {
	id := mark{uintptr(*(*uint32)(p)), markID, t.index}
	if id.address == 0 || h.source.Namer == nil {
		return 0
	}
	word, found := h.seen.find(id)
	if found {
		return word
	}
	word = 0
	if name := h.nameOf(t, p); name != "" {
		word = mixText(0, name)
	}
	h.seen.add(id, word)
	return word
}

func (h *Hasher) nameOf(t *Type, id pointer) string {
	if h.source.Namer == nil {
		return ""
	}
	return h.source.Namer.CanonicalName(reflect.NewAt(t.Go, id).Interface())
}

func (h *Hasher) referenceWord(t *Type, p pointer) uint64 {
	switch t.kind {
	case kindSlice:
		s := (*sliceHeader)(p)
		if s.len == 0 || t.elem.Size == 0 {
			return uint64(s.len)
		}
		if !t.elem.Deep {
			return h.contentWord(t.elem, s)
		}
		return mix(h.number(region{typ: t.elem, live: s.data, n: s.len, role: roleSlice}, p), uint64(s.len))
	case kindPointer:
		target := *(*pointer)(p)
		if target == nil {
			return 0
		}
		if t.elem.Size == 0 {
			return named
		}
		return h.number(region{typ: t.elem, live: target, n: 1, role: rolePointer}, p)
	case kindMap:
		return h.mapWord(t, (*pointer)(p))
	default:
		return h.boxWord(t, p)
	}
}

// read returns where the values of a pointer or slice are to be read.
func (h *Hasher) read(m mark, live pointer) pointer {
	if i, found := h.saved.find(m); found {
		return h.source.Image.regions[i].data
	}
	return live
}

// contentWord hashes a slice that holds no references. A large one is read only once.
func (h *Hasher) contentWord(t *Type, s *sliceHeader) uint64 {
	m := markOf(t, s.data, s.len)
	large := uintptr(s.len)*t.Size > smallBytes
	if large {
		if word, found := h.seen.find(m); found {
			return word
		}
	}
	word := h.values(mix(0, uint64(s.len)), t, h.read(m, s.data), s.len)
	if large {
		h.seen.add(m, word)
	}
	return word
}

// number returns the number of what the reference at holder leads to, and queues that if it is new.
func (h *Hasher) number(to region, holder pointer) uint64 {
	m := to.mark()
	if h.peeking {
		if number, found := h.seen.find(m); found {
			return number
		}
		if to.role == roleMap {
			return uint64(to.n) | named
		}
		return h.peekInto(to.typ, h.read(m, to.live), to.n)
	}
	number, isNew := h.seen.add(m, uint64(len(h.regions))+1)
	if isNew {
		to.data = h.read(m, to.live)
		h.queue(to, holder)
	}
	return number
}

func (h *Hasher) queue(to region, holder pointer) {
	to.parent = h.current
	to.offset = uintptr(holder) - uintptr(h.regions[h.current].data)
	h.regions = append(h.regions, to)
}

func (h *Hasher) boxWord(t *Type, p pointer) uint64 {
	inner, value := h.scratch.unbox(t, p)
	switch {
	case inner == nil:
		return 0
	case !inner.Deep:
		return h.values(inner.digest, inner, value, 1)
	case h.peeking:
		return mix(inner.digest, h.peekInto(inner, value, 1))
	}
	h.queue(region{typ: inner, data: value, n: 1, role: roleBox}, p)
	return inner.digest
}
