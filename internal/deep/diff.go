package deep

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Difference is the first place in which two states differ, with what each has there.
type Difference struct {
	Place
	A, B string
}

// A trace is what a walk leaves behind for [Diff].
type trace struct {
	steps []step
	words map[leafAt]uint64 // of references, which cannot be worked out a second time
}

// A step is the hash of one region.
type step struct {
	region int32
	sum    uint64
}

type leafAt struct {
	region int32
	p      pointer
}

// Diff ends two walks that were given roots of the same types and lengths, and
// returns the first difference between them. That is nil if and only if the
// roots hash alike. name spells a place, for a reference that is shared.
func Diff(a, b *Hasher, name func(Place) string) *Difference {
	for _, h := range []*Hasher{a, b} {
		h.trace = &trace{words: map[leafAt]uint64{}}
		h.run()
		defer h.release()
	}
	// Up to the first step that differs, both walks have queued the same regions.
	for i, s := range a.trace.steps {
		if s != b.trace.steps[i] {
			a.current, b.current = s.region, s.region
			return differ{a, b, name}.region(s.region)
		}
	}
	return nil
}

// A differ looks for the difference within a region whose hashes differ.
type differ struct {
	a, b *Hasher
	name func(Place) string
}

// A finding is a leaf that differs.
type finding struct {
	offset uintptr
	within string // the way on from the leaf
	a, b   string
}

func (d differ) region(i int32) *Difference {
	x, y := &d.a.regions[i], &d.b.regions[i]
	if x.role == roleKeys && !x.typ.Deep {
		return d.keys(x, y)
	}
	if x.role != roleMap && x.n == y.n {
		if f := d.values(x.typ, x.data, y.data, x.n); f != nil {
			place := placeOf(d.a.regions, i, f.offset, nil)
			place.Path += f.within
			return &Difference{place, f.a, f.b}
		}
	}
	if x.n != y.n {
		return &Difference{holderOf(d.a.regions, i), count(x.n, "keys"), count(y.n, "keys")}
	}
	return &Difference{holderOf(d.a.regions, i), "some entries", "other entries"}
}

// keys finds a key that only one of two maps has. Both lists are in the order of their peeks.
func (d differ) keys(x, y *region) *Difference {
	t, i := x.typ, 0
	for i < min(x.n, y.n) && d.a.peek(t, t.item(x.data, i)) == d.b.peek(t, t.item(y.data, i)) {
		i++
	}
	place := holderOf(d.a.regions, x.parent)
	if i == y.n || i < x.n && d.a.peek(t, t.item(x.data, i)) < d.b.peek(t, t.item(y.data, i)) {
		place.Path += keyStep(x, i)
		return &Difference{place, "present", "absent"}
	}
	place.Path += keyStep(y, i)
	return &Difference{place, "absent", "present"}
}

// values returns the first leaf of n values that differs, or nil. A reference that
// is new on one side shifts the numbers of later ones, so they are taken in the
// order in which they were hashed.
func (d differ) values(t *Type, x, y pointer, n int) *finding {
	for first := 0; first < n; first += blockLength {
		for _, leaf := range t.leaves {
			for i := first; i < min(first+blockLength, n) && leaf.scope == scopeState; i++ {
				offset := uintptr(i)*t.Size + leaf.offset
				if f := d.leaf(leaf.Type, add(x, offset), add(y, offset)); f != nil {
					f.offset += offset
					return f
				}
			}
		}
	}
	return nil
}

func (d differ) leaf(t *Type, x, y pointer) *finding {
	if t.kind == kindArray {
		return d.values(t.elem, x, y, t.length)
	}
	if d.a.tracedWord(t, x) == d.b.tracedWord(t, y) {
		return nil
	}
	var inside *finding
	switch t.kind {
	case kindSlice:
		inside = d.items(t.elem, (*sliceHeader)(x), (*sliceHeader)(y))
	case kindInterface:
		inside = d.boxes(t, x, y)
	default:
	}
	if inside != nil {
		return inside
	}
	return &finding{a: d.describe(d.a, t, x), b: d.describe(d.b, t, y)}
}

// tracedWord returns the hash that a leaf had in the walk.
func (h *Hasher) tracedWord(t *Type, p pointer) uint64 {
	if t.Deep {
		return h.trace.words[leafAt{h.current, p}]
	}
	return h.word(t, p)
}

// items looks into two slices that were hashed by their contents.
func (d differ) items(t *Type, x, y *sliceHeader) *finding {
	if t.Deep || x.len != y.len {
		return nil
	}
	f := d.values(t, d.a.read(markOf(t, x.data, x.len), x.data), d.b.read(markOf(t, y.data, y.len), y.data), x.len)
	if f != nil {
		f.within = fmt.Sprintf("[%d]%s%s", f.offset/t.Size, t.pathAt(f.offset%t.Size, nil), f.within)
		f.offset = 0
	}
	return f
}

// boxes looks into two interfaces that were hashed by their contents.
func (d differ) boxes(t *Type, x, y pointer) *finding {
	inner, heldA := d.a.scratch.unbox(t, x)
	other, heldB := d.b.scratch.unbox(t, y)
	if inner != other {
		return nil
	}
	f := d.values(inner, heldA, heldB, 1)
	if f != nil && inner.kind != kindOpaque {
		f.within = fmt.Sprintf(".(%s)%s%s", inner.Name, inner.pathAt(f.offset, nil), f.within)
		f.offset = 0
	}
	return f
}

// describe spells a leaf for a person.
func (d differ) describe(h *Hasher, t *Type, p pointer) string {
	switch t.kind {
	case kindString:
		return strconv.Quote(*(*string)(p))
	case kindTime:
		at := *(*time.Time)(p)
		zone, _ := Zone(at)
		return strings.TrimSpace(at.Format(time.RFC3339Nano) + " " + zone)
	case kindOpaque:
		return t.label(p)
	case kindID:
		if name := h.nameOf(t, p); name != "" {
			return strconv.Quote(name)
		}
		return "no named resource"
	case kindEntity:
		return describeEntity(h.word(t, p))
	case kindInterface:
		if inner, _ := h.scratch.unbox(t, p); inner != nil {
			return "a " + inner.Name
		}
		return "nil"
	case kindPointer:
		if *(*pointer)(p) == nil {
			return "nil"
		}
		return "a " + t.elem.Name + d.sharing(h, markOf(t.elem, *(*pointer)(p), markPointer), p)
	case kindSlice:
		s := (*sliceHeader)(p)
		if !t.elem.Deep {
			return count(s.len, "items")
		}
		return count(s.len, "items") + d.sharing(h, markOf(t.elem, s.data, s.len), p)
	case kindMap:
		if h.tracedWord(t, p) == 0 {
			return count(0, "keys")
		}
		return count(h.mapLength(t, (*pointer)(p)), "keys") + d.sharing(h, markOf(t, *(*pointer)(p), markMap), p)
	default:
		return fmt.Sprint(t.At(p))
	}
}

// DeadEntity is what [Handles.Number] returns for every entity that has been despawned.
const DeadEntity = 1 << 24

func describeEntity(number uint64) string {
	switch number {
	case 0:
		return "no entity"
	case DeadEntity:
		return "a dead entity"
	}
	return "#" + strconv.FormatUint(number, 10)
}

// sharing says what else leads to the target of the reference at p, if that was met earlier.
func (d differ) sharing(h *Hasher, target mark, p pointer) string {
	number, found := h.seen.find(target)
	switch {
	case !found:
		return ""
	case number&named != 0 && target.length == markPointer:
		return " that is the world's resource"
	case number&named != 0:
		return " shared with another map"
	}
	first := &h.regions[number-1]
	if first.parent == h.current && add(h.regions[h.current].data, first.offset) == p {
		return ""
	}
	return " shared with " + d.name(holderOf(h.regions, int32(number-1)))
}

func count(n int, plural string) string {
	if n == 1 {
		return "1 " + plural[:len(plural)-1]
	}
	return strconv.Itoa(n) + " " + plural
}
