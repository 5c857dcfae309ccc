package deep

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// restorer is the memory that [Recorder.Restore] works in.
type restorer struct {
	// These are by region, and empty if nothing has left.
	fates  []fate
	places []pointer // where the region's values are put

	leavers []int32  // the regions that may get new memory, by address
	extents []Extent // of leavers
	scratch arenas
}

// A fate says where a region is restored to.
type fate uint8

const (
	fateStayed fate = iota // the roots still lead to its memory, and it goes there
	fatePinned             // they do not, but its address may matter, so it goes there too
	fateMoved              // it gets new memory
)

// NeedsSurvey reports whether [Recorder.Restore] of m must follow a survey of
// the roots as they are before they are put back.
func (m *Image) NeedsSurvey() bool { return m.movable }

// Restore puts back what the roots of image referred to. The caller has put the
// roots back, and gives their addresses.
//
// Values are written to where they were, so that everything that pointed at them,
// into them or at a part of them still does. The exception is a slice or map that
// had one owner and that the survey did not reach: the program may have made it
// its scratch space since, so the owner gets a new one.
func (r *Recorder) Restore(image *Image, roots []unsafe.Pointer) {
	r.fates, r.places = r.fates[:0], r.places[:0]
	if image.movable && !sameMemory(image.regions, r.survey.regions) {
		r.findLeavers(image.regions)
		r.pinOverlapping(image.regions)
		r.choosePlaces(image.regions, roots)
	}
	r.survey.regions = emptied(r.survey.regions)
	r.survey.memory.reset()
	for i := len(roots); i < len(image.regions); i++ {
		at := &image.regions[i]
		switch moved := len(r.fates) > 0 && r.fates[i] == fateMoved; {
		case at.role == roleMap && moved:
			image.entriesAt(i).putIn(at.typ, at.typ.mapAt(&r.places[i]))
		case at.role == roleMap:
			r.updateMap(at.typ, at.typ.mapAt(&at.live), image.entriesAt(i))
		case moved:
			at.typ.Assign(r.places[i], at.data, at.n)
		case at.whole:
			at.typ.update(at.live, at.data, at.capacity)
		case at.changes():
			at.typ.update(at.live, at.data, at.n)
		}
	}
	for i, f := range r.fates {
		if f == fateMoved {
			at := &image.regions[i]
			// A map is one word, and a slice starts with its address.
			*(*pointer)(add(r.places[at.parent], at.offset)) = r.places[i]
		}
	}
	clear(r.places)
	r.scratch.reset()
}

// identity stands for the memory of a region. A slice keeps its last byte as it is cut and grown.
func (r *region) identity() mark {
	if !r.changes() {
		return mark{}
	}
	return mark{address: r.extent().End - 1}
}

func sameMemory(a, b []region) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i].identity() != b[i].identity() {
			return false
		}
	}
	return true
}

// findLeavers gives each region a fate by whether the survey reached it.
func (r *Recorder) findLeavers(regions []region) {
	r.seen.reset()
	for i := range r.survey.regions {
		r.seen.add(r.survey.regions[i].identity(), 0)
	}
	r.leavers = r.leavers[:0]
	for i := range regions {
		at, f := &regions[i], fateStayed
		if _, stayed := r.seen.find(at.identity()); !stayed && at.changes() {
			f = fatePinned
			if at.role != rolePointer && !at.shared {
				f = fateMoved
				r.leavers = append(r.leavers, int32(i))
			}
		}
		r.fates = append(r.fates, f)
	}
}

// pinOverlapping keeps in place each leaver that some other region overlaps.
func (r *restorer) pinOverlapping(regions []region) {
	if len(r.leavers) == 0 {
		return
	}
	slices.SortFunc(r.leavers, func(a, b int32) int {
		return cmp.Compare(uintptr(regions[a].live), uintptr(regions[b].live))
	})
	// Leavers that overlap each other are joined, so that the rest can be searched.
	r.extents = r.extents[:0]
	for _, i := range r.leavers {
		extent, last := regions[i].extent(), len(r.extents)-1
		if last >= 0 && extent.Start < r.extents[last].End {
			r.extents[last].End = max(r.extents[last].End, extent.End)
			r.fates[i], r.fates[r.leavers[last]] = fatePinned, fatePinned
			continue
		}
		r.leavers[last+1] = i
		r.extents = append(r.extents, extent)
	}
	for i := range regions {
		if !regions[i].changes() || r.fates[i] == fateMoved {
			continue
		}
		extent := regions[i].extent()
		for j := firstEndingAfter(r.extents, extent.Start); j < len(r.extents) && r.extents[j].Start < extent.End; j++ {
			r.fates[r.leavers[j]] = fatePinned
		}
	}
}

// choosePlaces allocates for the regions that move. One moves only if its owner
// can be changed: not within a map or an interface, nor in what may be a constant.
func (r *restorer) choosePlaces(regions []region, roots []pointer) {
	r.places = append(r.places, roots...)
	for i := len(roots); i < len(regions); i++ {
		at := &regions[i]
		owner := &regions[at.parent]
		ownerChanges := owner.role == roleRoot || owner.changes() && r.fates[at.parent] != fatePinned
		if r.fates[i] == fateMoved && !ownerChanges {
			r.fates[i] = fatePinned
		}
		switch {
		case r.fates[i] != fateMoved:
			r.places = append(r.places, at.live)
		case at.role == roleMap:
			r.places = append(r.places, reflect.MakeMapWithSize(at.typ.Go, at.n).UnsafePointer())
		default:
			r.places = append(r.places, at.typ.Allocate(at.capacity))
		}
	}
}

// updateMap gives m the saved entries. It leaves alone a map that has them, as
// other goroutines may be reading one that never changes.
func (r *restorer) updateMap(t *Type, m reflect.Value, saved entries) {
	if m.Len() == saved.n && r.scratch.entriesOf(t, m).sumOfBytes(t) == saved.sumOfBytes(t) {
		return
	}
	m.Clear()
	saved.putIn(t, m)
}

// sumOfBytes hashes the entries as they lie in memory, in any order.
func (e entries) sumOfBytes(t *Type) (sum uint64) {
	for i := range e.n {
		key, value := t.key.item(e.keys, i), t.elem.item(e.values, i)
		sum += scramble(mixBytes(mixBytes(0, t.key.bytesOf(key, 1)), t.elem.bytesOf(value, 1)))
	}
	return sum
}
