package deep

import (
	"cmp"
	"slices"
)

// A map has no order, and the numbers of references depend on the order in which
// they are met. So entries are sorted by a hash that numbers nothing: a peek.
const (
	peekSteps = 4 // how many references in a row a peek follows
	peekItems = 8 // how many items of a slice of references it reads
)

type sortEntry struct {
	key, value uint64 // peeks; value only where keys are alike
	index      int
}

func (h *Hasher) mapWord(t *Type, m *pointer) uint64 {
	if !h.peeking {
		h.mapsMet++
	}
	if *m == nil {
		return 0
	}
	n := h.mapLength(t, m)
	switch {
	case n > 0:
		return h.number(region{typ: t, live: *m, n: n, role: roleMap}, pointer(m))
	case h.peeking:
		return 0
	}
	// An empty map counts as nil, unless it has been met before.
	number, isNew := h.seen.add(markOf(t, *m, markMap), h.mapsMet|named)
	if isNew {
		return 0
	}
	return number
}

func (h *Hasher) mapLength(t *Type, m *pointer) int {
	if i, found := h.saved.find(markOf(t, *m, markMap)); found {
		return h.source.Image.regions[i].n
	}
	return t.mapAt(m).Len()
}

// openMap queues the keys and values of region i in an order that depends only
// on the state. Entries that cannot be told apart have no such order: it returns
// a hash of their peeks instead.
func (h *Hasher) openMap(i int32) (sum uint64) {
	at := &h.regions[i]
	t := at.typ
	var all entries
	if saved, found := h.saved.find(at.mark()); found {
		all = h.source.Image.entriesAt(int(saved))
	} else {
		all = h.scratch.entriesOf(t, t.mapAt(&at.live))
	}
	order := h.sortEntries(t, all)
	sorted := entries{keys: h.scratch.take(t.key, all.n), values: h.scratch.take(t.elem, all.n)}
	for k, e := range order {
		if k > 0 && compareEntries(e, order[k-1]) == 0 || k+1 < len(order) && compareEntries(e, order[k+1]) == 0 {
			sum = mix(mix(sum, e.key), e.value)
			continue
		}
		t.key.Assign(t.key.item(sorted.keys, sorted.n), t.key.item(all.keys, e.index), 1)
		t.elem.Assign(t.elem.item(sorted.values, sorted.n), t.elem.item(all.values, e.index), 1)
		sorted.n++
	}
	h.regions = append(h.regions,
		region{typ: t.key, data: sorted.keys, n: sorted.n, parent: i, role: roleKeys},
		region{typ: t.elem, data: sorted.values, n: sorted.n, parent: i, role: roleValues},
	)
	return sum
}

func compareEntries(a, b sortEntry) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return cmp.Compare(a.value, b.value)
}

func (h *Hasher) sortEntries(t *Type, all entries) []sortEntry {
	order := h.sorting[:0]
	for i := range all.n {
		order = append(order, sortEntry{key: h.peek(t.key, t.key.item(all.keys, i)), index: i})
	}
	h.sorting = order
	slices.SortFunc(order, compareEntries)
	for rest := order; len(rest) > 0; {
		alike := 1
		for alike < len(rest) && rest[alike].key == rest[0].key {
			alike++
		}
		if alike > 1 {
			for k := range alike {
				rest[k].value = h.peek(t.elem, t.elem.item(all.values, rest[k].index))
			}
			slices.SortFunc(rest[:alike], compareEntries)
		}
		rest = rest[alike:]
	}
	return order
}

func (h *Hasher) peek(t *Type, p pointer) uint64 {
	h.peeking, h.peekDepth = true, peekSteps
	sum := h.values(0, t, p, 1)
	h.peeking = false
	return sum
}

// peekInto hashes values that have no number yet.
func (h *Hasher) peekInto(t *Type, data pointer, n int) uint64 {
	if h.peekDepth == 0 {
		return named
	}
	h.peekDepth--
	sum := h.values(0, t, data, min(n, peekItems))
	h.peekDepth++
	return sum
}
