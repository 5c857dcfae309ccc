package collide

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/geom"
)

// The most points in an outline.
const (
	MaxPolygonPoints = 1 << 10
	MaxChainPoints   = 1 << 16
)

// Outline is the points of a [Polygon] or a [Chain]. It cannot be changed, so it
// is as cheap to copy, compare and snapshot as a string.
//
// In a file it is text: "polygon 0,0 16,0 8,-12" or "chain 0,0 40,8 80,0".
type Outline struct {
	// data is little-endian: the header, the points, and then a polygon's convex pieces.
	data string
}

type outlineKind uint8

const (
	polygon outlineKind = iota
	chain
)

func (k outlineKind) String() string { return [...]string{"polygon", "chain"}[k] }

func (k outlineKind) maxPoints() int { return [...]int{MaxPolygonPoints, MaxChainPoints}[k] }

// flaw is why an outline has no pieces.
type flaw uint8

const (
	flawless flaw = iota
	tooManyPoints
	notFinite
	noPoints
	noArea
	crossesItself
)

// The sizes of the parts of Outline.data, in bytes.
const (
	headerSize = 6 // the kind, the flaw, and the number of points
	vecSize    = 8
	pieceSize  = 2 + 2*maxCorners*vecSize // the count, the inner sides, the points and the normals
)

func newOutline(kind outlineKind, points []geom.Vec) Outline {
	points = slices.Compact(slices.Clone(points))
	var pieces []Convex
	problem := flawless
	switch {
	case len(points) > kind.maxPoints():
		problem = tooManyPoints
	case slices.ContainsFunc(points, func(p geom.Vec) bool { return !(geom.Abs(p.X)+geom.Abs(p.Y) <= farthest) }):
		problem = notFinite
	case len(points) == 0:
		problem = noPoints
	case kind == polygon:
		pieces, problem = decompose(points)
	}
	data := binary.LittleEndian.AppendUint32([]byte{byte(kind), byte(problem)}, uint32(len(points)))
	data = appendVecs(data, points)
	for i := range pieces {
		c := &pieces[i]
		data = append(data, byte(c.count), c.inner)
		data = appendVecs(appendVecs(data, c.points[:]), c.normals[:])
	}
	return Outline{string(data)}
}

func appendVecs(data []byte, vecs []geom.Vec) []byte {
	for _, v := range vecs {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v.X))
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v.Y))
	}
	return data
}

func (o Outline) vecAt(offset int) geom.Vec {
	bits := binary.LittleEndian.Uint64([]byte(o.data[offset : offset+vecSize]))
	return geom.V(math.Float32frombits(uint32(bits)), math.Float32frombits(uint32(bits>>32)))
}

func (o Outline) isZero() bool      { return o.data == "" }
func (o Outline) kind() outlineKind { return outlineKind(o.data[0]) }
func (o Outline) flaw() flaw        { return flaw(o.data[1]) }

// Len returns the number of points. A point that repeats the one before it is not kept.
func (o Outline) Len() int {
	if o.isZero() {
		return 0
	}
	return int(binary.LittleEndian.Uint32([]byte(o.data[2:headerSize])))
}

// At returns a point. It panics unless 0 <= i < Len().
func (o Outline) At(i int) geom.Vec {
	if i < 0 || i >= o.Len() {
		panic(fmt.Sprintf("collide: point %d of an outline of %d; keep below Len", i, o.Len()))
	}
	return o.point(i)
}

func (o Outline) point(i int) geom.Vec { return o.vecAt(headerSize + i*vecSize) }

func (o Outline) pieces() int {
	switch {
	case o.flaw() != flawless:
		return 0
	case o.kind() == chain:
		return max(o.Len()-1, 1)
	}
	return (len(o.data) - headerSize - o.Len()*vecSize) / pieceSize
}

// piece sets c to one of the outline's convex pieces, unturned.
func (o Outline) piece(i int, c *Convex) {
	if o.kind() == chain {
		o.link(i, c)
		return
	}
	start := headerSize + o.Len()*vecSize + i*pieceSize
	c.count, c.inner = int(o.data[start]), o.data[start+1]
	for k := range c.count {
		c.points[k] = o.vecAt(start + 2 + k*vecSize)
		c.normals[k] = o.vecAt(start + 2 + (maxCorners+k)*vecSize)
	}
}

// link sets c to one segment of a chain.
func (o Outline) link(i int, c *Convex) {
	last := o.Len() - 1
	from, to := o.point(i), o.point(min(i+1, last))
	c.setSegment(from, to)
	c.linked = last > 1
	closed := last > 2 && o.point(0) == o.point(last)
	switch {
	case i > 0:
		c.before = o.point(i - 1).Sub(from).Unit()
	case closed:
		c.before = o.point(last - 1).Sub(from).Unit()
	}
	switch {
	case i+1 < last:
		c.after = o.point(i + 2).Sub(to).Unit()
	case closed:
		c.after = o.point(1).Sub(to).Unit()
	}
}

func (o Outline) check() error {
	if o.isZero() {
		return nil
	}
	switch o.flaw() {
	case tooManyPoints:
		return fmt.Errorf("the %v has %d points, and the limit is %d", o.kind(), o.Len(), o.kind().maxPoints())
	case notFinite:
		return fmt.Errorf("a point of the %v is not a number, or is more than %d pixels out", o.kind(), farthest)
	case noPoints:
		return fmt.Errorf("the %v has no points", o.kind())
	case noArea:
		return errors.New("the polygon has no area: it needs three points that are not in a line")
	case crossesItself:
		return errors.New("the polygon crosses itself: list its points in order, once round")
	}
	return nil
}

// MarshalText writes the outline as a file holds it. The zero Outline is empty text.
func (o Outline) MarshalText() ([]byte, error) {
	if o.isZero() {
		return nil, nil
	}
	text := []byte(o.kind().String())
	for i := range o.Len() {
		p := o.point(i)
		text = strconv.AppendFloat(append(text, ' '), float64(p.X), 'g', -1, 32)
		text = strconv.AppendFloat(append(text, ','), float64(p.Y), 'g', -1, 32)
	}
	return text, nil
}

// UnmarshalText reads "polygon" or "chain", in any letter case, and then pairs
// of numbers. Commas and white space both separate. It accepts a polygon that
// has no area, as [Polygon] does.
func (o *Outline) UnmarshalText(text []byte) error {
	var kind outlineKind
	var points []geom.Vec
	words := 0
	for word := range strings.FieldsSeq(strings.ReplaceAll(string(text), ",", " ")) {
		words++
		if words == 1 {
			if strings.EqualFold(word, chain.String()) {
				kind = chain
			} else if !strings.EqualFold(word, polygon.String()) {
				return fmt.Errorf(`an outline starts with "polygon" or "chain", not %.20q`, word)
			}
			continue
		}
		number, err := strconv.ParseFloat(word, 32)
		switch {
		case err != nil:
			return fmt.Errorf("point %d of the %v: want a number, found %.20q", words/2, kind, word)
		case words/2 > kind.maxPoints():
			return fmt.Errorf("the %v has more than the limit of %d points", kind, kind.maxPoints())
		case words%2 == 0:
			points = append(points, geom.V(float32(number), 0))
		default:
			points[len(points)-1].Y = float32(number)
		}
	}
	switch {
	case words == 0:
		*o = Outline{}
	case words%2 == 0:
		return fmt.Errorf("point %d of the %v has an x but no y", len(points), kind)
	default:
		*o = newOutline(kind, points)
	}
	return nil
}
