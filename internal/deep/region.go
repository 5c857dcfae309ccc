package deep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A region is an array of values that a walk has reached. A list of them starts
// with the roots, and has each region after the one that it was reached from.
type region struct {
	typ  *Type   // of each value; for roleMap, the map's
	live pointer // where the program has the values, for a pointer, slice or map
	data pointer // where the walk reads them
	n    int
	// capacity is that of a slice.
	capacity int
	// The reference that led here is so many bytes into the data of another region.
	offset uintptr
	parent int32
	role   role
	// shared means that more than one reference leads here.
	shared bool
	// whole means that data holds the slice up to its capacity.
	whole bool
}

type role uint8

const (
	roleRoot role = iota
	rolePointer
	roleSlice
	roleMap    // has no data of its own
	roleKeys   // of the parent, a map
	roleValues // of the parent, a map; the region before it has the keys
	roleBox    // what an interface holds
)

// changes reports whether r is memory that the program can change in place.
func (r *region) changes() bool {
	return r.role == rolePointer || r.role == roleSlice || r.role == roleMap
}

// extent returns the addresses of a region that changes, up to a slice's capacity.
func (r *region) extent() Extent {
	start := uintptr(r.live)
	if r.role == roleMap {
		return Extent{start, start + 1}
	}
	return Extent{start, start + uintptr(r.capacity)*r.typ.Size}
}

// Extent is the addresses from Start up to but not including End.
type Extent struct{ Start, End uintptr }

// Place says where something was found.
type Place struct {
	// Root counts the roots of the walk from 0, and Index the values of that root.
	Root, Index int
	// Path leads on from that value as Go does: `.Guns[2].Ammo["shell"]`.
	Path string
}

// maxSteps is the most references that a path spells out.
const maxSteps = 16

// placeOf names the target that lies at an offset in region i. With no target,
// it names the leaf there.
func placeOf(regions []region, i int32, offset uintptr, target *Type) Place {
	var steps []string
	for {
		r := &regions[i]
		size := max(r.typ.Size, 1)
		index := int(offset / size)
		step := r.typ.pathAt(offset%size, target)
		switch r.role {
		case roleRoot:
			steps = append(steps, step)
			slices.Reverse(steps)
			if len(steps) > maxSteps {
				gap := fmt.Sprintf(" (%d more) ", len(steps)-maxSteps)
				steps = slices.Replace(steps, maxSteps/2, len(steps)-maxSteps/2, gap)
			}
			return Place{int(i), index, strings.Join(steps, "")}
		case roleSlice:
			step = "[" + strconv.Itoa(index) + "]" + step
		case roleKeys:
			step = "[a key]" + step
		case roleValues:
			step = keyStep(&regions[i-1], index) + step
		case roleBox:
			step = ".(" + r.typ.Name + ")" + step
		case rolePointer, roleMap:
		}
		steps = append(steps, step)
		i, offset, target = r.parent, r.offset, nil
	}
}

// holderOf names the reference that led to region i, or a root itself.
func holderOf(regions []region, i int32) Place {
	r := &regions[i]
	if r.role == roleRoot {
		return Place{Root: int(i)}
	}
	return placeOf(regions, r.parent, r.offset, nil)
}

// keyStep spells key i of a map.
func keyStep(keys *region, i int) string {
	key := keys.typ.At(keys.typ.item(keys.data, i))
	if keys.typ.kind == kindInterface && !key.IsNil() {
		key = key.Elem()
	}
	switch t := Of(key.Type()); {
	case t.Deep:
		return "[a " + t.Name + "]"
	case t.kind == kindString:
		return fmt.Sprintf("[%q]", key.String())
	}
	return fmt.Sprintf("[%v]", key)
}

// pathAt returns the way into a t to the target at an offset, or to the leaf there.
func (t *Type) pathAt(offset uintptr, target *Type) string {
	switch {
	case t == target || t.Size == 0:
	case t.kind == kindArray:
		return fmt.Sprintf("[%d]%s", offset/t.elem.Size, t.elem.pathAt(offset%t.elem.Size, target))
	case t.kind == kindStruct:
		for _, f := range t.fields {
			if offset >= f.offset && offset < f.offset+f.Size {
				return "." + f.name + f.pathAt(offset-f.offset, target)
			}
		}
	}
	return ""
}
