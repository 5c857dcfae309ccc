package deep

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// An Image holds what was behind the pointers, slices and maps of some values,
// the roots, together with where it was. The roots themselves are the caller's
// to keep. The zero value is empty, and each recording reuses its memory.
type Image struct {
	regions []region
	memory  arenas
	// movable means that it has a slice or a map.
	movable bool
}

// A Refusal tells of something that an [Image] cannot put back as it was.
type Refusal struct {
	Place
	// Cause goes on from the name of the place, and ends with the remedy.
	Cause string
}

// The causes of a refusal.
const (
	causeStorage = "points into the storage of a component, which moves; keep the ecs.Entity instead, and look the component up"
	causeChannel = `is a channel, whose contents cannot be kept; use a slice, or tag the field ecs:"-" if it is not the game's state`
	causeClosure = `is a closure, whose variables cannot be kept; put them in fields, or tag the field ecs:"-" if they never change`
	causeUnsafe  = `is an unsafe.Pointer, which cannot be followed; use a typed pointer, or tag the field ecs:"-"`
	causeLock    = `has a lock, so other goroutines may be using it; keep it in ecs.SetTransient, or tag the field ecs:"-"`
)

// A Recorder makes images and restores them. It needs only its Storage set.
//
// A walk starts with [Recorder.Record] or [Recorder.Survey], is given its roots,
// and ends with [Recorder.Finish].
type Recorder struct {
	// Storage appends the memory that no reference may lead into.
	Storage func([]Extent) []Extent

	image     *Image
	surveying bool
	refusal   *Refusal
	seen      seen

	storage []Extent // sorted, once storageKnown
	// listed and listedBefore are the two latest answers of Storage, as it gave them.
	listed, listedBefore []Extent
	free                 Extent // the latest gap in storage that an address fell in
	// storageKnown means that Storage has been called in this walk.
	storageKnown bool

	survey Image
	restorer
}

// kept is the number in Recorder.seen of a pointer that is not to be followed.
const kept = ^uint64(0)

// smallBytes is the size up to which copying or hashing a slice again is faster than looking it up.
const smallBytes = 256

// Record starts a walk that fills image.
func (r *Recorder) Record(image *Image) { r.start(image, false) }

// Survey starts a walk that notes where things are, and copies no more than it must.
func (r *Recorder) Survey() { r.start(&r.survey, true) }

func (r *Recorder) start(image *Image, surveying bool) {
	r.image, r.surveying = image, surveying
	r.refusal = nil
	r.storageKnown = false
	r.free = Extent{}
	if surveying {
		r.free.End = ^uintptr(0) // a survey refuses nothing
	}
	r.seen.reset()
	image.rewind()
}

func (m *Image) rewind() {
	m.regions = emptied(m.regions)
	m.memory.rewind()
	m.movable = false
}

// Keep says that pointers to the t at p are not to be followed.
func (r *Recorder) Keep(t *Type, p unsafe.Pointer) { r.seen.add(markOf(t, p, markPointer), kept) }

// Root adds n values. In a recording they are the caller's copy, which must last as long as the image.
func (r *Recorder) Root(t *Type, values unsafe.Pointer, n int) {
	r.image.regions = append(r.image.regions, region{typ: t, data: values, n: n})
}

// Finish follows all references from the roots. It passes over what cannot be
// kept, and returns the first such thing or nil.
func (r *Recorder) Finish() *Refusal {
	image := r.image
	for i := 0; i < len(image.regions); i++ { //nolint:intrange // the list grows meanwhile
		if at := &image.regions[i]; at.role != roleMap && len(at.typ.watched) > 0 {
			r.scan(int32(i), at.typ, at.data, 0, at.n)
		}
	}
	if cap(image.regions) > 4*len(image.regions)+64 {
		image.regions = slices.Clone(image.regions)
	}
	image.memory.settle()
	r.image = nil
	return r.refusal
}

// scan follows the references of n values that lie at an offset in the data of a region.
func (r *Recorder) scan(parent int32, t *Type, data pointer, offset uintptr, n int) {
	for _, leaf := range t.watched {
		for i := range n {
			at := offset + uintptr(i)*t.Size + leaf.offset
			p := add(data, at)
			switch {
			case leaf.kind == kindSlice:
				r.addSlice(leaf.elem, (*sliceHeader)(p), parent, at)
			case leaf.kind == kindPointer:
				r.addPointer(leaf.elem, *(*pointer)(p), parent, at)
			case leaf.kind == kindMap:
				r.addMap(leaf.Type, (*pointer)(p), parent, at)
			case leaf.kind == kindInterface:
				r.addBox(leaf.Type, p, parent, at)
			case leaf.kind == kindOpaque:
				r.checkHidden(leaf.Type, *(*pointer)(p), parent, at)
			case leaf.guarded():
				r.refuse(parent, at, leaf.Type, causeLock)
			default:
				r.scan(parent, leaf.elem, data, at, leaf.length)
			}
		}
	}
}

func (r *Recorder) refuse(parent int32, offset uintptr, target *Type, cause string) {
	if r.refusal == nil && !r.surveying {
		r.refusal = &Refusal{placeOf(r.image.regions, parent, offset, target), cause}
	}
}

func (r *Recorder) checkHidden(t *Type, value pointer, parent int32, offset uintptr) {
	switch {
	case value == nil:
	case t.Go.Kind() == reflect.Chan:
		r.refuse(parent, offset, nil, causeChannel)
	case t.Go.Kind() == reflect.UnsafePointer:
		r.refuse(parent, offset, nil, causeUnsafe)
	case captures(value):
		r.refuse(parent, offset, nil, causeClosure)
	}
}

// isNew reports whether the walk has yet to meet m. If so, the next region must be for it.
func (r *Recorder) isNew(m mark) bool {
	i, isNew := r.seen.add(m, uint64(len(r.image.regions)))
	if !isNew && i != kept {
		r.image.regions[i].shared = true
	}
	return isNew
}

// surelyAllows is the part of allows that inlines.
func (r *Recorder) surelyAllows(t *Type, data pointer) bool {
	return t.holds[scopeState]&holdsLock == 0 && r.free.Start <= uintptr(data) && uintptr(data) < r.free.End
}

// allows reports whether an array of t may be read and, later, written.
func (r *Recorder) allows(t *Type, data pointer, parent int32, offset uintptr) bool {
	switch {
	case t.holds[scopeState]&holdsLock != 0:
		if _, isKept := r.seen.find(markOf(t, data, markPointer)); !isKept {
			r.refuse(parent, offset, nil, causeLock)
		}
		return false
	case !r.surelyAllows(t, data) && r.inStorage(uintptr(data)):
		r.refuse(parent, offset, nil, causeStorage)
		return false
	}
	return true
}

func (r *Recorder) addPointer(t *Type, target pointer, parent int32, offset uintptr) {
	if target == nil || t.Size == 0 || !r.allows(t, target, parent, offset) || !r.isNew(markOf(t, target, markPointer)) {
		return
	}
	at := r.image.add(t, rolePointer, parent, offset)
	at.live, at.data = target, r.save(t, target, 1)
	at.n, at.capacity = 1, 1
}

func (r *Recorder) addSlice(t *Type, s *sliceHeader, parent int32, offset uintptr) {
	if s.cap == 0 || t.Size == 0 || !r.surelyAllows(t, s.data) && !r.allows(t, s.data, parent, offset) {
		return
	}
	small := len(t.watched) == 0 && uintptr(s.len)*t.Size <= smallBytes
	if !small && !r.isNew(markOf(t, s.data, s.len)) {
		return
	}
	// Programs grow a slice to reuse the buffers of the items past its end. If those
	// items were not put back, one could share its buffer with an item before the end.
	whole, count := false, s.len
	if t.Deep && s.cap > s.len && !r.surveying {
		_, whole = r.seen.add(markOf(t, t.item(s.data, s.cap-1), markCapacity), 0)
	}
	if whole {
		count = s.cap
	}
	r.image.movable = true
	at := r.image.add(t, roleSlice, parent, offset)
	at.live, at.data = s.data, r.save(t, s.data, count)
	at.n = s.len
	at.capacity = s.cap
	at.whole = whole
}

// add appends a region. Filling one in place is twice as fast as copying one in.
func (m *Image) add(t *Type, as role, parent int32, offset uintptr) *region {
	m.regions = append(m.regions, region{})
	at := &m.regions[len(m.regions)-1]
	at.typ = t
	at.role = as
	at.parent = parent
	at.offset = offset
	return at
}

func (r *Recorder) save(t *Type, live pointer, n int) pointer {
	if r.surveying {
		return live
	}
	return r.image.memory.copyOf(t, live, n)
}

func (r *Recorder) addMap(t *Type, m *pointer, parent int32, offset uintptr) {
	if *m == nil || !r.isNew(markOf(t, *m, markMap)) {
		return
	}
	image := r.image
	var items entries
	if !r.surveying || t.key.Deep || t.elem.Deep {
		items = image.memory.entriesOf(t, t.mapAt(m))
	}
	self := int32(len(image.regions))
	image.movable = true
	image.regions = append(image.regions,
		region{typ: t, live: *m, n: items.n, parent: parent, offset: offset, role: roleMap},
		region{typ: t.key, data: items.keys, n: items.n, parent: self, role: roleKeys},
		region{typ: t.elem, data: items.values, n: items.n, parent: self, role: roleValues},
	)
}

// entriesAt returns the entries of the map that is region i.
func (m *Image) entriesAt(i int) entries {
	return entries{m.regions[i+1].data, m.regions[i+2].data, m.regions[i].n}
}

// addBox looks into an interface. What one holds never changes, so it is never put back.
func (r *Recorder) addBox(t *Type, p pointer, parent int32, offset uintptr) {
	if inner, value := r.image.memory.unbox(t, p); inner != nil {
		r.image.regions = append(r.image.regions, region{typ: inner, data: value, n: 1, parent: parent, offset: offset, role: roleBox})
	}
}

func (r *Recorder) inStorage(address uintptr) bool {
	if !r.storageKnown {
		r.learnStorage()
	}
	i := firstEndingAfter(r.storage, address)
	if i < len(r.storage) && r.storage[i].Start <= address {
		return true
	}
	r.free = Extent{0, ^uintptr(0)}
	if i > 0 {
		r.free.Start = r.storage[i-1].End
	}
	if i < len(r.storage) {
		r.free.End = r.storage[i].Start
	}
	return false
}

// learnStorage asks for the storage, and sorts it only if it has moved since the last time.
// It seldom has, and in a world of many tables the sort would be most of a snapshot's time.
func (r *Recorder) learnStorage() {
	r.storageKnown = true
	r.listed, r.listedBefore = r.Storage(r.listedBefore[:0]), r.listed
	if !slices.Equal(r.listed, r.listedBefore) {
		r.storage = append(r.storage[:0], r.listed...)
		slices.SortFunc(r.storage, func(a, b Extent) int { return cmp.Compare(a.Start, b.Start) })
	}
}

// firstEndingAfter searches extents that are sorted and do not overlap.
func firstEndingAfter(extents []Extent, address uintptr) int {
	low, high := 0, len(extents)
	for low < high {
		if middle := (low + high) / 2; extents[middle].End <= address {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}
