package assets

import (
	"io"
	"slices"
)

// Change is what happened to a resource.
type Change uint8

// The changes that [Observe] reports.
const (
	Replaced  Change = iota + 1 // reloaded or updated: the ID leads to a new value
	Destroyed                   // the ID leads nowhere
)

type observer struct {
	call func(id uint32, change Change)
}

type notice struct {
	id        uint32
	change    Change
	observers []*observer
	closer    io.Closer
}

// Observe calls f after each change to a resource of type T, until cancel is
// called. f runs on the goroutine that made the change, and may use the manager.
func Observe[T any](m *Manager, f func(ID[T], Change)) (cancel func()) {
	kind := kindOf[T]()
	o := &observer{func(id uint32, change Change) { f(ID[T](id), change) }}
	m.mu.Lock()
	defer m.unlock()
	m.observers[kind] = append(slices.Clip(m.observers[kind]), o)
	return func() {
		m.mu.Lock()
		defer m.unlock()
		m.observers[kind] = remove(slices.Clone(m.observers[kind]), o)
	}
}

func (m *Manager) notify(e *entry, change Change, old any) {
	n := notice{id: e.id, change: change, observers: m.observers[e.kind]}
	if len(m.values.holders[old]) == 0 {
		n.closer, _ = old.(io.Closer)
	}
	m.notices = append(m.notices, n)
}

// unlock releases m.mu, then tells the observers what changed under it.
func (m *Manager) unlock() {
	notices := m.notices
	m.notices = nil
	m.mu.Unlock()
	for _, n := range notices {
		for _, o := range n.observers {
			o.call(n.id, n.change)
		}
		if n.closer != nil {
			n.closer.Close()
		}
	}
}
