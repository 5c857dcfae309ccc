package igxi

import "slices"

// Options chooses the part of a file to load. The zero value is the file's
// first format, with all its mips and layers.
type Options struct {
	// Formats are those that the caller can use, best first. None means any,
	// in the order of the file.
	Formats []Format
	// AllFormats loads every format that matches, instead of the best.
	AllFormats bool
	// StartMip and MipCount choose levels; a count of 0 runs to the end.
	// The result has the size of the start level.
	StartMip, MipCount int
	// StartLayer and LayerCount choose layers; a count of 0 runs to the end.
	// Part of a cube loads as a 2D array.
	StartLayer, LayerCount int
	// Layers picks from those layers, counting from StartLayer, in any order
	// and with repeats. None means all of them.
	Layers []int
	// HeaderOnly loads the header and formats of the chosen part, and no data.
	HeaderOnly bool
}

// A run is layers that follow each other in the file.
type run struct{ first, count int }

func (o Options) formats(stored []Format) ([]Format, error) {
	wanted := o.Formats
	if len(wanted) == 0 {
		wanted = stored
	}
	var found []Format
	for _, f := range wanted {
		if slices.Contains(stored, f) && !slices.Contains(found, f) {
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		return nil, failf(ErrNoFormat, "the file has %v, and none of %v", stored, wanted)
	}
	if !o.AllFormats {
		return found[:1], nil
	}
	return found, nil
}

// part returns the header of the chosen part, and its layers in order.
func (o Options) part(whole Header) (Header, []run, error) {
	h := whole
	var err error
	if h.Mips, err = span("mip", o.StartMip, o.MipCount, whole.Mips); err != nil {
		return h, nil, err
	}
	if h.Layers, err = span("layer", o.StartLayer, o.LayerCount, whole.Layers); err != nil {
		return h, nil, err
	}
	h.Width, h.Height, h.Length = whole.MipSize(o.StartMip)
	runs := []run{{o.StartLayer, h.Layers}}
	if len(o.Layers) > 0 {
		if runs, err = o.listedRuns(h.Layers); err != nil {
			return h, nil, err
		}
		h.Layers = len(o.Layers)
	}
	switch cube := h.Type.Element() == TypeCube; {
	case cube && h.Layers%6 != 0:
		h.Type = Type2DArray
	case cube && h.Layers > 6, !cube && h.Layers > 1:
		h.Type |= arrayBit
	}
	return h, runs, nil
}

func (o Options) listedRuns(available int) ([]run, error) {
	if len(o.Layers) > MaxSide {
		return nil, failf(ErrRange, "%d layers are listed, and the limit is %d", len(o.Layers), MaxSide)
	}
	var runs []run
	for i, layer := range o.Layers {
		switch {
		case layer < 0 || layer >= available:
			return nil, failf(ErrRange, "listed layer %d is outside 0 to %d", layer, available-1)
		case i > 0 && layer == o.Layers[i-1]+1:
			runs[len(runs)-1].count++
		default:
			runs = append(runs, run{o.StartLayer + layer, 1})
		}
	}
	return runs, nil
}

// span checks a range within total, and returns its count with 0 resolved.
func span(what string, start, count, total int) (int, error) {
	switch {
	case start < 0 || start >= total:
		return 0, failf(ErrRange, "%s %d is outside 0 to %d", what, start, total-1)
	case count < 0 || count > total-start:
		return 0, failf(ErrRange, "%d %ss from %d, where there are %d in all", count, what, start, total)
	case count == 0:
		return total - start, nil
	}
	return count, nil
}
