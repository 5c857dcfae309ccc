package assets

import "io"

// valueIndex finds the entries that hold a value. Until [Container.DestroyValue]
// needs them all, it has only the values that must be closed when their last
// entry goes, which keeps the thousands of tiles in a map cheap.
type valueIndex struct {
	holders  map[any][]*entry // by the *T
	complete bool
}

func (x *valueIndex) add(e *entry) {
	if _, closes := e.value.(io.Closer); closes || x.complete {
		x.holders[e.value] = append(x.holders[e.value], e)
	}
}

func (x *valueIndex) remove(e *entry) {
	if rest := remove(x.holders[e.value], e); len(rest) > 0 {
		x.holders[e.value] = rest
	} else {
		delete(x.holders, e.value)
	}
}

// holdersOf returns the entries that have this value. It needs m.mu.
func (m *Manager) holdersOf(value any) []*entry {
	if !m.values.complete {
		m.values = valueIndex{map[any][]*entry{}, true}
		for _, e := range m.live(nil) {
			m.values.add(e)
		}
	}
	return m.values.holders[value]
}
