package assets

import (
	"errors"
	"fmt"
)

// CacheMode says what happens when a name is already in use.
type CacheMode uint8

// The cache modes.
const (
	Reuse     CacheMode = iota // keep the resource that is there, and make no other
	Update                     // replace it, under the same ID
	MustBeNew                  // fail with [ErrExists]
)

// ErrExists is the result of [MustBeNew] with a name that is in use.
var ErrExists = errors.New("a resource of this type and name exists already")

// Load returns the resource called name, and first loads it from the file of
// that name if it is not there. However many ask, by whatever spelling, it
// loads once. "file#part" names a part of a file: see [Provide].
//
// It panics if it has to load and no loader is registered for T.
func Load[T any](owner Owner, name string) (ID[T], error) {
	s := owner.scope()
	if link := findLive[T](s.manager, name); link != nil && s == &s.manager.root && link.entry.pinned.Load() {
		return ID[T](link.id), nil
	}
	v, err := s.manager.load(s, kindOf[T](), name)
	return ID[T](v.id), err
}

// LoadRef is [Load] for the type of like, which may be a zero ID. Here, a type
// with no loader is an error.
func LoadRef(owner Owner, like Ref, name string) (Ref, error) {
	s, kind := owner.scope(), like.with(0)
	if err := s.manager.loadable(kind, name); err != nil {
		return kind, err
	}
	v, err := s.manager.load(s, kind, name)
	return kind.with(v.id), err
}

// Add loads a resource from src, and keeps it under a name of the caller's
// choice. It reads src only if mode calls for a new value.
func Add[T any](owner Owner, name string, src Source, mode CacheMode) (ID[T], error) {
	s, kind := owner.scope(), kindOf[T]()
	return typed[T](s.store(kind, name, recipe{s.manager.loaders.mustFind(kind), src}, mode))
}

// Store keeps v under a name. The name "" makes an anonymous resource, which is always new.
func Store[T any](owner Owner, name string, v *T, mode CacheMode) (ID[T], error) {
	if v == nil {
		panic("assets: Store needs a value, not nil; use Destroy to remove a resource")
	}
	return StoreFunc(owner, name, func() (*T, error) { return v, nil }, mode)
}

// StoreFunc is [Store] for a value that create makes, only if mode calls for one.
func StoreFunc[T any](owner Owner, name string, create func() (*T, error), mode CacheMode) (ID[T], error) {
	loader := Loader[T](func(*Context) (*T, error) { return create() })
	return typed[T](owner.scope().store(kindOf[T](), name, recipe{loader: loader.untyped}, mode))
}

func (s *Scope) store(kind Ref, name string, r recipe, mode CacheMode) (uint32, error) {
	if mode > MustBeNew {
		panic(fmt.Sprintf("assets: cache mode %d is not Reuse, Update or MustBeNew", mode))
	}
	v, err := s.manager.obtain(s, kind, s.manager.storedName(kind, name), r, mode)
	return v.id, err
}

// load gives h the resource called name, from the cache or from its file.
func (m *Manager) load(h holder, kind Ref, name string) (version, error) {
	v, err := m.obtain(h, kind, m.storedName(kind, name), recipe{}, Reuse)
	if errors.Is(err, errAbsent) {
		v, err = m.loadFile(h, kind, name)
	}
	if err == nil && name != v.entry.name {
		m.mu.Lock()
		defer m.unlock()
		if !v.entry.destroyed {
			m.addName(v.entry, name)
		}
	}
	return v, err
}

func (m *Manager) loadFile(h holder, kind Ref, name string) (version, error) {
	file, part, err := m.locate(name)
	if err == nil && part != "" {
		return m.loadPart(h, kind, file.Path, part)
	}
	loader := m.loaders.mustFind(kind)
	if err != nil {
		return version{}, err
	}
	return m.obtain(h, kind, file.Path, recipe{loader, Source{file: file.Path, located: &file}}, Reuse)
}

// loadable returns an error if name is not there and nothing could load it.
func (m *Manager) loadable(kind Ref, name string) error {
	_, err := m.loaders.find(kind)
	if err == nil || m.isLive(kind, m.storedName(kind, name)) {
		return nil
	}
	if _, part, _ := m.locate(name); part != "" {
		return nil
	}
	return named(name, err)
}
