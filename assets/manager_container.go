package assets

import (
	"iter"
	"slices"
)

// Container holds the resources of one type, by name. It is a view of a
// manager: one of its own from [NewContainer], or a shared one from [Of].
type Container[T any] struct{ manager *Manager }

// NewContainer returns an empty container that stands alone.
func NewContainer[T any]() Container[T] { return Of[T](NewManager(nil)) }

// Of returns the resources of type T in m.
func Of[T any](m *Manager) Container[T] { return Container[T]{m} }

// Store keeps v as [Store] does, and returns the value that the name then has.
func (c Container[T]) Store(name string, v *T, mode CacheMode) (*T, error) {
	return c.value(Store(c.manager, name, v, mode))
}

// StoreFunc is [Container.Store] for a value that create makes, only if mode calls for one.
func (c Container[T]) StoreFunc(name string, create func() (*T, error), mode CacheMode) (*T, error) {
	return c.value(StoreFunc(c.manager, name, create, mode))
}

func (c Container[T]) value(id ID[T], err error) (*T, error) {
	if v, ok := Get(c.manager, id); ok || err != nil {
		return v, err
	}
	return nil, errDestroyed
}

// Find returns the resource called name, if it is there.
func (c Container[T]) Find(name string) (*T, bool) {
	id, _ := Find[T](c.manager, name)
	return Get(c.manager, id)
}

// Get is [Container.Find] for a resource that must be there. It panics if it is not.
func (c Container[T]) Get(name string) *T {
	v, ok := c.Find(name)
	if !ok {
		panic("assets: no " + describe(kindOf[T](), name) + "; load or store it first, or use Find")
	}
	return v
}

// Contains reports whether a resource called name is there.
func (c Container[T]) Contains(name string) bool {
	_, ok := c.Find(name)
	return ok
}

// All yields the name and value of each resource that is there when the loop
// starts, oldest first. The loop may store and destroy.
func (c Container[T]) All() iter.Seq2[string, *T] {
	return func(yield func(string, *T) bool) {
		for _, v := range c.manager.snapshot(kindOf[T]()) {
			if value, ok := Get(c.manager, ID[T](v.id)); ok && !yield(v.entry.name, value) {
				return
			}
		}
	}
}

// Count returns the number of resources.
func (c Container[T]) Count() int {
	c.manager.mu.RLock()
	defer c.manager.mu.RUnlock()
	return c.manager.counts[kindOf[T]()]
}

// Destroy is [Destroy] by name.
func (c Container[T]) Destroy(name string) bool {
	id, _ := Find[T](c.manager, name)
	return Destroy(c.manager, id)
}

// DestroyValue is [Destroy] for each resource whose value is v.
func (c Container[T]) DestroyValue(v *T) bool {
	m := c.manager
	m.mu.Lock()
	defer m.unlock()
	entries := slices.Clone(m.holdersOf(v))
	for _, e := range entries {
		m.discard(e)
	}
	return len(entries) > 0
}

// Clear destroys all the resources.
func (c Container[T]) Clear() { c.manager.clear(kindOf[T]()) }
