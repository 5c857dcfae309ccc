package vfs

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"sync"
)

// Stack is an ordered set of mounts, seen as one tree. It is safe for
// concurrent use, and its zero value is empty.
type Stack struct {
	mu     sync.RWMutex
	layers view // replaced as a whole, so that a reader can keep its copy without the lock
}

// view is the mounts of a Stack at one moment, in search order.
type view []*layer

// New returns a stack of the given mounts.
func New(mounts ...*Mount) *Stack {
	s := &Stack{}
	for _, m := range mounts {
		s.Mount(m)
	}
	return s
}

// From returns files itself if it is a stack, and otherwise a stack with files,
// which may be a [*Mount], as its only mount. A nil files gives an empty stack.
func From(files fs.FS) *Stack {
	switch files := files.(type) {
	case nil:
		return New()
	case *Stack:
		return cmp.Or(files, New())
	case *Mount:
		return New(files)
	case strict:
		return files.stack
	}
	return New(&Mount{FS: files})
}

// Mount adds m to the stack. It panics if m has no FS, has a prefix that
// [Clean] refuses, is Writable without a [WriteFS], or is Renamed in a circle.
func (s *Stack) Mount(m *Mount) {
	if m == nil || m.FS == nil {
		panic("vfs: a Mount needs an FS; use Dir, OpenZip or &Mount{FS: files}")
	}
	prefix, err := Clean(cmp.Or(m.Prefix, "."))
	if err != nil {
		panic(fmt.Sprintf("vfs: Mount.Prefix must be a relative folder name: %v", err))
	}
	l := &layer{mount: m, files: m.FS, prefix: prefix, name: cmp.Or(m.Name, fmt.Sprintf("%T", m.FS))}
	l.renames = newRenames(m.Renamed)
	if folder, ok := dirFSFolder(m.FS); ok {
		l.files = newDiskFolder(folder)
		l.name = cmp.Or(m.Name, folder)
	}
	if _, ok := l.files.(WriteFS); m.Writable && !ok {
		panic(fmt.Sprintf("vfs: mount %s is Writable, so its FS must implement WriteFS", l.name))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.layers = append(s.layers.without(m), l)
	slices.SortStableFunc(s.layers, func(a, b *layer) int { return cmp.Compare(b.mount.Priority, a.mount.Priority) })
}

// Dismount removes m without closing it, and reports whether it was mounted.
func (s *Stack) Dismount(m *Mount) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := len(s.layers)
	s.layers = s.layers.without(m)
	return len(s.layers) < before
}

// Mounts returns the mounts in search order.
func (s *Stack) Mounts() []*Mount {
	var mounts []*Mount
	for _, l := range s.view() {
		mounts = append(mounts, l.mount)
	}
	return mounts
}

func (v view) without(m *Mount) view {
	return slices.DeleteFunc(slices.Clone(v), func(l *layer) bool { return l.mount == m })
}

func (s *Stack) view() view {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.layers
}
