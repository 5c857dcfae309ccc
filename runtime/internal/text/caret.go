package text

import (
	"cmp"
	"slices"
	"sort"

	"github.com/sortie/sortie/geom"
)

// Len returns the number of graphemes. Each space and each line end is one.
func (b *Block) Len() int { return len(b.graphemes) }

// Offset returns where a grapheme starts in the text: 0 before the first, and the text's length after the last.
func (b *Block) Offset(grapheme int) int {
	switch {
	case grapheme <= 0:
		return 0
	case grapheme >= len(b.graphemes):
		return b.length
	}
	return int(b.graphemes[grapheme].offset)
}

// Grapheme returns the index of the grapheme that holds the byte at offset, or Len at the end of the text.
func (b *Block) Grapheme(offset int) int {
	if offset >= b.length {
		return len(b.graphemes)
	}
	after := sort.Search(len(b.graphemes), func(i int) bool { return int(b.graphemes[i].offset) > offset })
	return max(after-1, 0)
}

// Box returns the area of a grapheme, as high as its line. It is empty if there is no such grapheme.
func (b *Block) Box(grapheme int) geom.Rect {
	if grapheme < 0 || grapheme >= len(b.graphemes) {
		return geom.Rect{}
	}
	g := &b.graphemes[grapheme]
	box := b.Lines[g.line].Box
	box.Min.X, box.Max.X = g.left, g.right
	return box
}

// lineAt returns the index of the line that is nearest to a height. There must be a line.
func (b *Block) lineAt(y float32) int {
	return sort.Search(len(b.Lines)-1, func(i int) bool { return y < (b.Lines[i].Box.Max.Y+b.Lines[i+1].Box.Min.Y)/2 })
}

// GraphemeAt returns the grapheme whose box holds a point.
func (b *Block) GraphemeAt(point geom.Vec) (grapheme int, ok bool) {
	if len(b.Lines) == 0 {
		return 0, false
	}
	line := &b.Lines[b.lineAt(point.Y)]
	for i := line.First; i < line.First+line.Count; i++ {
		if b.Box(i).Contains(point) {
			return i, true
		}
	}
	return 0, false
}

// lineOf returns the index of the line on which the caret stands when it is before a grapheme.
func (b *Block) lineOf(grapheme int) int {
	if grapheme >= len(b.graphemes) {
		return len(b.Lines) - 1
	}
	return int(b.graphemes[grapheme].line)
}

// stops returns the first and the last grapheme before which the caret is on a line.
func (b *Block) stops(line int) (first, last int) {
	l := &b.Lines[line]
	if line == len(b.Lines)-1 {
		return l.First, l.First + l.Count
	}
	return l.First, l.First + l.Count - 1
}

// caretX returns where the caret stands before a grapheme of a line. Where the direction changes, the
// graphemes on either side are not neighbours on the screen. The caret then keeps to the one that is
// less deeply embedded, so that each offset has one place and each place one offset.
func (b *Block) caretX(line *Line, index int) float32 {
	var level int8
	start, end := line.Box.Min.X, line.Box.Max.X
	if line.RightToLeft {
		level = 1
		start, end = end, start
	}
	before := grapheme{left: start, right: start, level: level}
	if index > line.First {
		before = b.graphemes[index-1]
	}
	after := grapheme{left: end, right: end, level: level}
	if index < line.First+line.Count {
		after = b.graphemes[index]
	}
	switch {
	case before.level < after.level && before.level%2 == 0:
		return before.right
	case before.level < after.level:
		return before.left
	case after.level%2 == 0:
		return after.left
	}
	return after.right
}

// Caret returns the upright line, with no width, at which text that is put in at offset begins.
func (b *Block) Caret(offset int) geom.Rect {
	if len(b.Lines) == 0 {
		return geom.Rect{}
	}
	index := b.Grapheme(offset)
	line := &b.Lines[b.lineOf(index)]
	caret := line.Box
	caret.Min.X = b.caretX(line, index)
	caret.Max.X = caret.Min.X
	return caret
}

// OffsetAt returns the offset whose caret is nearest to a point.
func (b *Block) OffsetAt(point geom.Vec) int {
	if len(b.Lines) == 0 {
		return 0
	}
	line := b.lineAt(point.Y)
	distance := func(i int) float32 { return geom.Abs(b.caretX(&b.Lines[line], i) - point.X) }
	nearest, last := b.stops(line)
	for i := nearest + 1; i <= last; i++ {
		if distance(i) < distance(nearest) {
			nearest = i
		}
	}
	return b.Offset(nearest)
}

// Beside returns the offset whose caret is next to that of another on the screen: to its left
// if side is negative, and otherwise to its right. From the edge of a line it goes on to the next
// or the previous line, as reading does. It returns the same offset if there is nowhere to go.
func (b *Block) Beside(offset, side int) int {
	if len(b.Lines) == 0 {
		return 0
	}
	from := b.Grapheme(offset)
	lineIndex := b.lineOf(from)
	line := &b.Lines[lineIndex]
	// order is positive if the caret before grapheme i lies further to that side than the one before j.
	order := func(i, j int) int {
		inReading := cmp.Compare(i, j)
		if line.RightToLeft {
			inReading = -inReading
		}
		toRight := cmp.Or(cmp.Compare(b.caretX(line, i), b.caretX(line, j)), inReading)
		if side < 0 {
			return -toRight
		}
		return toRight
	}
	first, last := b.stops(lineIndex)
	next := from
	for i := first; i <= last; i++ {
		if order(i, from) > 0 && (next == from || order(i, next) < 0) {
			next = i
		}
	}
	forward := (side < 0) == line.RightToLeft
	switch {
	case next != from:
	case forward && lineIndex < len(b.Lines)-1:
		next = last + 1
	case !forward && lineIndex > 0:
		next = first - 1
	}
	return b.Offset(next)
}

// AppendBoxes appends the areas that the text between two offsets covers, line by line and from
// left to right. A line has several where it changes direction.
func (b *Block) AppendBoxes(boxes []geom.Rect, from, to int) []geom.Rect {
	start := len(boxes)
	for i := b.Grapheme(min(from, to)); i < b.Grapheme(max(from, to)); i++ {
		if box := b.Box(i); !box.Empty() {
			boxes = append(boxes, box)
		}
	}
	added := boxes[start:]
	slices.SortFunc(added, func(a, b geom.Rect) int { return cmp.Or(cmp.Compare(a.Min.Y, b.Min.Y), cmp.Compare(a.Min.X, b.Min.X)) })
	boxes = boxes[:start]
	for _, box := range added {
		const rounding = 1.0 / 1024
		if last := len(boxes) - 1; last >= start && boxes[last].Min.Y == box.Min.Y && box.Min.X-boxes[last].Max.X <= rounding {
			boxes[last] = boxes[last].Union(box)
		} else {
			boxes = append(boxes, box)
		}
	}
	return boxes
}
