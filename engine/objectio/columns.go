package objectio

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/deep"
)

// Tabular marks a struct that comes in long slices which nobody edits, such as particles. An [Encoder] that is
// Private writes such a slice as blocks of columns, which is several times smaller and faster than an object for each:
//
//	[{"$rows": 3, "Position": {"X": "1.5 2 40", "Y": 0}, "Name": ["a", "b", "c"]}]
//
// A column of numbers or booleans is one text, any other is a list, and either is a single value if all rows have that.
// A [Decoder] reads blocks and plain objects alike. The method is never called.
type Tabular interface {
	SavedByColumns()
}

const (
	rowsKey = "$rows"
	// blockRows is the most rows in a block. It keeps what a file makes in proportion to its size.
	blockRows = 64
)

// splits reports whether a t is written as a column for each of its parts. A hook expects the whole value.
func (t *Type) splits() bool {
	return (t.Kind == KindStruct || t.Kind == KindVector || t.Kind == KindArray) && !t.saver && !t.loader && !t.identity
}

// isPlain reports whether a t is one node with a value, and nothing more.
func (t *Type) isPlain() bool { return t.Kind <= KindResource && !t.saver && !t.loader }

// isWord reports whether a t is plain, and its text never empty or with a space in it.
func (t *Type) isWord() bool { return t.isPlain() && t.Kind <= KindFloat }

// repeats reports whether a t is plain, and one that is read can be copied to other rows.
func (t *Type) repeats() bool { return t.isPlain() && !t.refers() }

func (t *Type) isTable() bool { return t.Kind == KindSlice && t.Elem.tabular && t.Elem.splits() }

// cells holds the same part of every row of a block.
type cells []reflect.Value

func rowsOf(slice reflect.Value, first, count int) cells {
	rows := make(cells, count)
	for i := range rows {
		rows[i] = slice.Index(first + i)
	}
	return rows
}

// narrow fills into, which is as long as c, with a part of each cell.
func (c cells) narrow(into cells, part func(reflect.Value) reflect.Value) cells {
	for i, cell := range c {
		into[i] = part(cell)
	}
	return into
}

func element(index int) func(reflect.Value) reflect.Value {
	return func(array reflect.Value) reflect.Value { return array.Index(index) }
}

func (e *Encoder) table(n *Node, t *Type, slice reflect.Value) error {
	outer := e.field
	defer func() { e.field = outer }()
	for first := 0; first < slice.Len(); first += blockRows {
		count := min(blockRows, slice.Len()-first)
		block := n.Add("")
		block.Add(rowsKey).Set(Number, strconv.Itoa(count))
		if err := e.columnsOfParts(block, t.Elem, rowsOf(slice, first, count)); err != nil {
			return err
		}
	}
	return nil
}

func (e *Encoder) column(n *Node, t *Type, column cells) error {
	switch {
	case e.surveying() && deep.Of(t.Go).Flat():
		return nil
	case t.splits():
		return e.columnsOfParts(n, t, column)
	case t.isWord():
		writeWords(n, t, column)
		return nil
	}
	n.Form = List
	for _, cell := range column {
		if err := e.EncodeValue(n.Add(""), t, cell); err != nil {
			return err
		}
	}
	first := n.Children[0]
	if t.repeats() && !slices.ContainsFunc(n.Children, func(c *Node) bool { return !c.Equal(first) }) {
		n.Set(first.Form, first.Value)
	}
	return nil
}

func (e *Encoder) columnsOfParts(n *Node, t *Type, column cells) error {
	parts := make(cells, len(column))
	if t.Kind == KindArray {
		n.Form = List
		for i := range t.Go.Len() {
			if err := e.column(n.Add(""), t.Elem, column.narrow(parts, element(i))); err != nil {
				return err
			}
		}
		return nil
	}
	for i := range len(t.Fields) + len(t.private) {
		f := t.field(i)
		e.field = fieldName{t, f.Name}
		if err := e.column(n.Add(f.Name), f.Type, column.narrow(parts, f.Of)); err != nil {
			return err
		}
	}
	return nil
}

func writeWords(n *Node, t *Type, column cells) {
	differs := func(cell reflect.Value) bool {
		if t.Kind == KindFloat {
			return floatBits(cell) != floatBits(column[0])
		}
		return !cell.Equal(column[0])
	}
	if !slices.ContainsFunc(column, differs) {
		column = column[:1]
	}
	text := make([]byte, 0, 8*len(column))
	for i, cell := range column {
		if i > 0 {
			text = append(text, ' ')
		}
		text, n.Form = appendWord(text, t, cell)
	}
	if len(column) > 1 {
		n.Form = String
	}
	n.Value = ownString(text)
}

// tableRows returns how many elements the items of a table's list give.
func (d *Decoder) tableRows(items []*Node) (total int, err error) {
	for _, item := range items {
		count, err := d.rowsInBlock(item)
		if err != nil {
			return 0, err
		}
		total += max(count, 1)
	}
	return total, nil
}

// rowsInBlock returns 0 for an item that is not a block.
func (d *Decoder) rowsInBlock(item *Node) (count int, err error) {
	n := item.Child(rowsKey)
	err = d.Decode(n, &count)
	if err == nil && n != nil && (count < 1 || count > blockRows) {
		err = n.Errorf("want 1 to %d, found %d", blockRows, count)
	}
	return count, err
}

// table reads items into a slice that has their tableRows.
func (d *Decoder) table(items []*Node, t *Type, slice reflect.Value) error {
	first := 0
	for _, item := range items {
		count, err := d.rowsInBlock(item)
		switch {
		case err != nil:
		case count == 0:
			err = d.DecodeValue(item, t.Elem, slice.Index(first))
		default:
			err = d.columnsOfParts(item, t.Elem, rowsOf(slice, first, count))
		}
		if err != nil {
			return err
		}
		first += max(count, 1)
	}
	return nil
}

func (d *Decoder) column(n *Node, t *Type, column cells) error {
	if t.splits() {
		return d.columnsOfParts(n, t, column)
	}
	items, isList := n.Items()
	switch {
	case t.isWord():
		return d.words(n, t, column)
	case t.repeats() && len(items) == 0:
		return d.repeated(n, t, column)
	case !isList || len(items) != len(column):
		return n.mismatch("a list of " + strconv.Itoa(len(column)))
	}
	for i, cell := range column {
		if err := d.DecodeValue(items[i], t, cell); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) columnsOfParts(n *Node, t *Type, column cells) error {
	parts := make(cells, len(column))
	if t.Kind == KindArray {
		items, isList := n.Items()
		if !isList || len(items) > t.Go.Len() {
			return n.mismatch("a list of at most " + strconv.Itoa(t.Go.Len()))
		}
		for i, item := range items {
			if err := d.column(item, t.Elem, column.narrow(parts, element(i))); err != nil {
				return err
			}
		}
		return nil
	}
	if n.Form != Object {
		return n.mismatch("an object")
	}
	if err := uniqueNames(n, "the column appears twice"); err != nil {
		return err
	}
	for _, c := range n.Children {
		var err error
		if i := d.fieldIndex(t, c.Name); i >= 0 {
			err = d.column(c, t.field(i).Type, column.narrow(parts, t.field(i).Of))
		} else if c.Name != rowsKey {
			err = d.unknown(c, t)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// repeated reads one value into every cell.
func (d *Decoder) repeated(n *Node, t *Type, column cells) error {
	err := d.DecodeValue(n, t, column[0])
	for _, cell := range column[1:] {
		cell.Set(column[0])
	}
	return err
}

func (d *Decoder) words(n *Node, t *Type, column cells) error {
	switch count := strings.Count(n.Value, " ") + 1; count {
	case 1:
		return d.repeated(n, t, column)
	case len(column):
	default:
		return n.Errorf("want %d values, found %d", len(column), count)
	}
	word := keyOf(n, "")
	rest := n.Value
	for _, cell := range column {
		word.Value, rest, _ = strings.Cut(rest, " ")
		if err := d.scalar(word, t, cell); err != nil {
			return err
		}
	}
	return nil
}
