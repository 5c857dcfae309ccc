package ecs

// maxPieced is the size of the largest value that moves faster in pieces than
// by a call.
const maxPieced = 64

// A route moves one row's values from a table to another, or to nowhere. It
// holds the columns' addresses, so each of its tables binds it again on resizing.
type route struct {
	from, to *table // to may be nil
	pieces   []piece
	wholes   []whole
}

// A piece is 1, 4, 8 or 16 bytes of each row of a plain column.
type piece struct {
	from, to      pointer // in row 0; to is nil if the value is dropped
	stride, width uintptr
}

// A whole is a column of large values, or of values that hold pointers.
type whole struct {
	from, to pointer
	*shape
}

func (r *route) connect(from, to *table) {
	r.from, r.to = from, to
	from.routes = append(from.routes, r)
	if to != nil {
		to.routes = append(to.routes, r)
	}
	r.bind()
}

func (r *route) bind() {
	r.pieces, r.wholes = r.pieces[:0], r.wholes[:0]
	for i, c := range r.from.components {
		from, to := r.from.columns[i], pointer(nil)
		if r.to != nil {
			to = c.columns[r.to.id]
		}
		if !c.plain || c.size > maxPieced {
			r.wholes = append(r.wholes, whole{from, to, c.shape})
			continue
		}
		offset := uintptr(0)
		for _, width := range [...]uintptr{16, 8, 4, 1} {
			for ; offset+width <= c.size; offset += width {
				p := piece{from: field(from, offset), stride: c.size, width: width}
				if to != nil {
					p.to = field(to, offset)
				}
				r.pieces = append(r.pieces, p)
			}
		}
	}
}

// carry takes a row's values to row `to` of the other table, and moves those of
// row `last` into the gap.
func (r *route) carry(row, last, to int) {
	pieces := r.pieces
	for i := range pieces {
		switch p := &pieces[i]; { //nolint:staticcheck // a tagged switch would be sorted, and try 16 last
		case p.width == 16:
			shift[[16]byte](p, row, last, to)
		case p.width == 8:
			shift[[8]byte](p, row, last, to)
		case p.width == 4:
			shift[[4]byte](p, row, last, to)
		default:
			shift[byte](p, row, last, to)
		}
	}
	if len(r.wholes) > 0 {
		r.carryWholes(row, last, to)
	}
}

func (r *route) carryWholes(row, last, to int) {
	for _, c := range r.wholes {
		gap, end := element(c.from, row, c.size), element(c.from, last, c.size)
		dst := gap
		if c.to != nil {
			dst = element(c.to, to, c.size)
		}
		c.shift(dst, gap, end)
	}
}
