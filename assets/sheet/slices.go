package sheet

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sortie/sortie/geom"
)

type rawSlice struct {
	Name, Data string
	Keys       []rawSliceKey
}

type rawSliceKey struct {
	Frame          int
	Bounds, Center rect
	Pivot          *rect
}

func byFrame(a, b rawSliceKey) int { return cmp.Compare(a.Frame, b.Frame) }

// addSlices also takes each frame's origin from the slice called "pivot" or
// "origin" or, without one, from the first that has a pivot.
func (s *Sheet) addSlices(list []rawSlice) error {
	for _, raw := range list {
		slice := Slice{Name: raw.Name, Data: raw.Data}
		slices.SortStableFunc(raw.Keys, byFrame)
		for _, k := range raw.Keys {
			if k.Frame < 0 || !k.Bounds.valid() || !k.Center.valid() {
				return fmt.Errorf("slice %q, frame %d: a number is negative or over %d", raw.Name, k.Frame, maxCoordinate)
			}
			key := SliceKey{Frame: k.Frame, Bounds: k.Bounds.rectangle(), HasPivot: k.Pivot != nil}
			if center := k.Center.rectangle(); !center.Empty() {
				key.Center = center.Add(key.Bounds.Min)
			}
			if key.HasPivot {
				key.Pivot = key.Bounds.Min.Add(image.Pt(int(k.Pivot.X), int(k.Pivot.Y)))
			}
			slice.Keys = append(slice.Keys, key)
		}
		s.Slices = append(s.Slices, slice)
	}
	var origin *Slice
	for i, slice := range s.Slices {
		named := strings.EqualFold(slice.Name, "pivot") || strings.EqualFold(slice.Name, "origin")
		if (origin == nil || named) && slices.ContainsFunc(slice.Keys, func(k SliceKey) bool { return k.HasPivot }) {
			origin = &s.Slices[i]
		}
	}
	for i := 0; origin != nil && i < len(s.Frames); i++ {
		if key, _ := origin.At(i); key.HasPivot {
			s.Frames[i].Origin = geom.FromPoint(key.Pivot)
		}
	}
	return nil
}
