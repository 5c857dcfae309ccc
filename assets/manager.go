package assets

import (
	"errors"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sortie/sortie/assets/internal/watch"
	"github.com/sortie/sortie/assets/vfs"
)

// ErrClosed is the result of loading or storing through a closed [Manager] or [Scope].
var ErrClosed = errors.New("the manager or scope is closed")

// Manager holds resources of many types, each type with names of its own.
// It is safe for concurrent use. The resources are shared: treat them as read-only.
type Manager struct {
	slots    slots
	names    nameIndex // every spelling that has loaded a resource
	files    *vfs.Stack
	loaders  *Registry
	textures atomic.Pointer[TextureOptions]
	changes  changes
	warnings warnings

	mu        sync.RWMutex
	root      Scope              // owns what is loaded through the manager itself
	entries   []*entry           // live or loading, by the index of their ID; nil where there is none
	folded    map[foldedName]int // how many spellings fold to each name
	values    valueIndex
	counts    map[Ref]int // of live entries, by kind
	observers map[Ref][]*observer
	notices   []notice // to deliver when mu is released
	created   uint64
	watcher   *watch.Watcher
}

// NewManager returns a manager with the built-in loaders, which reads from
// files: a [*vfs.Stack], any other file system, or nil for none.
// The naming rule of package vfs applies in every case.
func NewManager(files fs.FS) *Manager {
	return NewManagerWith(files, registerBuiltin)
}

// NewManagerWith is [NewManager] with only the loaders that the given functions register, such as
// [RegisterGraphics]. A program that never names the others does not link their decoders.
func NewManagerWith(files fs.FS, loaders ...func(*Registry)) *Manager {
	m := &Manager{
		files:     vfs.From(files),
		loaders:   &Registry{},
		entries:   []*entry{nil},
		folded:    map[foldedName]int{},
		values:    valueIndex{holders: map[any][]*entry{}},
		counts:    map[Ref]int{},
		observers: map[Ref][]*observer{},
	}
	m.slots.init()
	m.names.init()
	m.textures.Store(&TextureOptions{})
	m.root.manager = m
	for _, register := range loaders {
		register(m.loaders)
	}
	return m
}

// Files returns the stack that the manager reads from, to which more can be mounted.
func (m *Manager) Files() *vfs.Stack { return m.files }

// Loaders returns the manager's registry, to which more loaders can be added.
func (m *Manager) Loaders() *Registry { return m.loaders }

// Get returns the resource, or false if id is zero or its resource was destroyed.
// It takes no lock. A reload makes a new value, so keep the ID and not the pointer.
func Get[T any](m *Manager, id ID[T]) (value *T, ok bool) {
	if v := m.slots.at(uint32(id)); v.id == uint32(id) {
		value, ok = v.value.(*T)
	}
	return
}

// Find returns the ID of the resource with this name, if it is there. It loads nothing.
func Find[T any](m *Manager, name string) (ID[T], bool) {
	link := findLive[T](m, name)
	if link == nil {
		link = findLive[T](m, m.storedName(kindOf[T](), name))
		if link == nil {
			return 0, false
		}
	}
	return ID[T](link.id), true
}

// NameOf returns the name that loads the resource again: "" if it is anonymous or destroyed.
func NameOf(m *Manager, id Ref) string {
	if e := m.entryOf(id); e != nil {
		return e.name
	}
	return ""
}

// CanonicalName is [NameOf] in a form that is the same however the name was spelled
// when it was loaded. id is a [Ref]. Checksums of package ecs call it.
func (m *Manager) CanonicalName(id any) string {
	if e := m.entryOf(id.(Ref)); e != nil {
		return e.folded
	}
	return ""
}

func (m *Manager) entryOf(id Ref) *entry {
	if v := m.slots.get(id.bits()); v != nil && v.entry.kind == id.with(0) {
		return v.entry
	}
	return nil
}

// Destroy frees a resource, whoever owns it, and reports whether it was there.
// Resources that were built on it go too, and so do those loaded only for it.
// A value that is an [io.Closer] is closed.
//
// A part of a file, such as a sheet's frame, is only given up: it lives as long as its whole.
func Destroy[T any](m *Manager, id ID[T]) bool {
	m.mu.Lock()
	defer m.unlock()
	e := m.entryOf(id)
	if e != nil {
		m.discard(e)
	}
	return e != nil
}

// Clear destroys every resource.
func (m *Manager) Clear() { m.clear(nil) }

func (m *Manager) clear(kind Ref) {
	m.mu.Lock()
	defer m.unlock()
	for _, e := range slices.Backward(m.live(kind)) {
		m.discard(e)
	}
}

// Close stops watching files and destroys every resource. It leaves the mounts open.
func (m *Manager) Close() error {
	m.mu.Lock()
	w := m.watcher
	m.watcher = nil
	m.root.closed = true
	m.unlock()
	m.Clear()
	return w.Close()
}
