package driver

// Table hands out handles for a driver's textures or shaders. The zero value is empty.
type Table[H ~uint32, T any] struct {
	items []T
	free  []H
}

// Add stores item and returns its handle, which is not 0.
func (t *Table[H, T]) Add(item T) H {
	if last := len(t.free) - 1; last >= 0 {
		h := t.free[last]
		t.free = t.free[:last]
		t.items[h-1] = item
		return h
	}
	t.items = append(t.items, item)
	return H(len(t.items))
}

// Get returns the item with handle h.
func (t *Table[H, T]) Get(h H) T { return t.items[h-1] }

// Remove frees h for reuse and returns its item.
func (t *Table[H, T]) Remove(h H) T {
	item := t.items[h-1]
	clear(t.items[h-1 : h])
	t.free = append(t.free, h)
	return item
}
