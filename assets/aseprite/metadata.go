package aseprite

import (
	"fmt"
	"image"
)

// maxCoordinate keeps the corners of a slice far from overflowing.
const maxCoordinate = 1 << 20

func (p *parser) readUserData(r *reader) {
	const hasText = 1
	if len(p.texts) == 0 {
		return
	}
	if r.uint32()&hasText != 0 {
		*p.texts[0] = r.string()
	}
	p.texts = p.texts[1:]
}

func (p *parser) readTags(r *reader) error {
	first := len(p.Tags)
	count := r.uint16()
	r.skip(8)
	for ; count > 0 && !r.short; count-- {
		tag := Tag{From: r.uint16(), To: r.uint16(), Direction: Direction(r.uint8()), Repeat: r.uint16()}
		r.skip(10)
		tag.Name = r.string()
		if tag.Direction > PingPongReverse {
			return fmt.Errorf("%q has direction %d, which is unknown", tag.Name, tag.Direction)
		}
		p.Tags = append(p.Tags, tag)
	}
	for i := first; i < len(p.Tags); i++ {
		p.texts = append(p.texts, &p.Tags[i].Data)
	}
	return nil
}

func (p *parser) readSlice(r *reader) error {
	const hasCenter, hasPivot = 1, 2
	count := r.uint32()
	flags := r.uint32()
	r.skip(4)
	slice := Slice{Name: r.string()}
	valid := true
	coordinate := func(least int) int {
		value := r.int32()
		valid = valid && least <= value && value <= maxCoordinate
		return value
	}
	point := func(least int) image.Point { return image.Pt(coordinate(least), coordinate(least)) }
	rectangle := func() image.Rectangle {
		corner := point(-maxCoordinate)
		return image.Rectangle{Min: corner, Max: corner.Add(point(0))}
	}
	for ; count > 0 && !r.short; count-- {
		key := SliceKey{Frame: coordinate(0), Bounds: rectangle(), HasPivot: flags&hasPivot != 0}
		if flags&hasCenter != 0 {
			key.Center = rectangle()
		}
		if key.HasPivot {
			key.Pivot = point(-maxCoordinate)
		}
		slice.Keys = append(slice.Keys, key)
	}
	if !valid {
		return fmt.Errorf("%q has a size that is negative, or a number over %d", slice.Name, maxCoordinate)
	}
	p.Slices = append(p.Slices, slice)
	p.texts = []*string{&p.Slices[len(p.Slices)-1].Data}
	return nil
}
