package objectio

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strconv"
)

// region is the memory of a pointer's target or of a slice's elements.
type region struct {
	start, end uintptr
	*referent
}

func regionOf(r *referent) region {
	start, count := r.value.Pointer(), 1
	if r.of.Kind == KindSlice {
		count = r.value.Len()
	}
	return region{start, start + uintptr(count)*r.of.Elem.Go.Size(), r}
}

// sortRegions sorts by start, and puts a region before those within it.
func sortRegions(regions []region) {
	slices.SortStableFunc(regions, func(a, b region) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end)) })
}

// findArrays merges the regions that overlap, and returns a slice for each merged one, in the order
// of the survey. Only runs of one type can be merged: a file has no way to name a field of a shared value.
func (e *Encoder) findArrays() ([]*referent, error) {
	s := e.sharing
	var regions []region
	for _, r := range s.met {
		if r.of.Kind != KindMap {
			regions = append(regions, regionOf(r))
		}
	}
	sortRegions(regions)
	arrayOf := map[*referent]*referent{}
	for len(regions) > 0 {
		whole, count := regions[0], 1
		for ; count < len(regions) && regions[count].start < whole.end; count++ {
			if inner := regions[count]; inner.of.Elem != whole.of.Elem {
				return nil, errOverlap(inner.field, "what "+whole.field.String()+" refers to")
			}
			whole.end = max(whole.end, regions[count].end)
		}
		if count > 1 {
			elem := whole.of.Elem.Go
			value := reflect.SliceAt(elem, whole.value.UnsafePointer(), int((whole.end-whole.start)/elem.Size()))
			array := &referent{of: e.Types.TypeOf(value.Type()), value: value, field: whole.field}
			for _, r := range regions[:count] {
				arrayOf[r.referent] = array
			}
		}
		s.regions = append(s.regions, whole)
		regions = regions[count:]
	}
	var arrays []*referent
	listed := map[*referent]bool{}
	for _, r := range s.met {
		if array := arrayOf[r]; array != nil && !listed[array] {
			listed[array] = true
			arrays = append(arrays, array)
		}
	}
	return arrays, nil
}

func errOverlap(field fieldName, other string) error {
	return fmt.Errorf("%v points into %s, which a file cannot keep; hold an index or an entity instead, or give the value an allocation of its own", field, other)
}

// MayOverlap reports whether [Encoder.CheckApart] can fail.
func (e *Encoder) MayOverlap() bool { return len(e.sharing.regions) > 0 }

// CheckApart returns an error if the survey, with Private, met a pointer or slice into the
// memory of v. That is for a value that is saved in its own right, such as a component.
func (e *Encoder) CheckApart(v reflect.Value) error {
	start := v.UnsafeAddr()
	if r := overlapping(e.sharing.regions, start, start+v.Type().Size()); r != nil {
		return errOverlap(r.field, "a "+v.Type().String()+" that the world holds")
	}
	return nil
}

// overlapping searches regions that are sorted and apart. It returns nil if none overlaps start to end.
func overlapping(regions []region, start, end uintptr) *region {
	i := sort.Search(len(regions), func(i int) bool { return regions[i].end > start })
	if i == len(regions) || regions[i].start >= end || start == end {
		return nil
	}
	return &regions[i]
}

// referToArray writes v as a reference if it is a pointer or slice into one of s.arrays, and reports whether it did.
func (s *sharing) referToArray(n *Node, t *Type, v reflect.Value) bool {
	if len(s.arrays) == 0 || t.Kind == KindMap {
		return false
	}
	array := overlapping(s.arrays, v.Pointer(), v.Pointer()+1)
	if array == nil {
		return false
	}
	s.refer(n, Number, strconv.Itoa(array.id))
	if t.Kind == KindSlice && v.Len() == array.value.Len() {
		return true
	}
	n.Add(indexKey).Set(Number, strconv.Itoa(int((v.Pointer()-array.start)/t.Elem.Go.Size())))
	if t.Kind == KindSlice {
		n.Add(lengthKey).Set(Number, strconv.Itoa(v.Len()))
	}
	return true
}
