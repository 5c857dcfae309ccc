package vfs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// Stack is an ordered set of mounts, seen as one tree. It is safe for
// concurrent use, and its zero value is empty.
type Stack struct {
	mu     sync.RWMutex
	layers view // replaced, never changed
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
// [Clean] refuses, or is Writable without a [WriteFS].
func (s *Stack) Mount(m *Mount) {
	if m == nil || m.FS == nil {
		panic("vfs: a Mount needs an FS; use Dir, OpenZip or &Mount{FS: files}")
	}
	prefix, err := Clean(cmp.Or(m.Prefix, "."))
	if err != nil {
		panic(fmt.Sprintf("vfs: Mount.Prefix must be a relative folder name: %v", err))
	}
	l := &layer{mount: m, files: m.FS, prefix: prefix, name: cmp.Or(m.Name, fmt.Sprintf("%T", m.FS))}
	if folder, ok := dirFSFolder(m.FS); ok {
		l.files, l.name = newDiskFolder(folder), cmp.Or(m.Name, folder)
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

// Info describes a file or folder, and where it comes from.
type Info struct {
	fs.FileInfo
	// Path is the name in the tree, as its mount spells it.
	Path string
	// Mount is the first mount that has it.
	Mount *Mount

	layer *layer
}

// DiskName returns the absolute path on the disk, or "" if there is none.
func (i Info) DiskName() string {
	d, onDisk := i.layer.files.(diskFolder)
	if rel, ok := within(i.layer.prefix, i.Path); ok && onDisk {
		return d.path(rel)
	}
	return ""
}

// Locate applies the naming rule. If nothing matches, the error wraps
// [fs.ErrNotExist]; if several names do, [ErrAmbiguous].
func (s *Stack) Locate(name string) (Info, error) { return s.view().locate(name) }

// Contains reports whether name leads to a file or folder.
func (s *Stack) Contains(name string) bool {
	_, err := s.Locate(name)
	return err == nil
}

func (v view) locate(name string) (Info, error) {
	clean, err := Clean(name)
	if err != nil {
		return Info{}, err
	}
	info, err := v.find(clean)
	return info, pathError("open", name, err)
}

func (v view) find(name string) (Info, error) {
	info, err := v.exact(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return info, err
	}
	switch matches := v.matches(name); len(matches) {
	case 0:
		return Info{}, &missingError{v, name}
	case 1:
		return v.exact(matches[0])
	default:
		return Info{}, fmt.Errorf("%w: %s", ErrAmbiguous, strings.Join(matches, ", "))
	}
}

func (v view) exact(name string) (Info, error) {
	for _, l := range v {
		info, err := l.stat(name)
		if err == nil {
			return Info{info, name, l.mount, l}, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return Info{}, fmt.Errorf("in %s: %w", l.name, cause(err))
		}
	}
	if name == "." {
		return Info{FileInfo: folderInfo("."), Path: ".", layer: &layer{}}, nil
	}
	return Info{}, fs.ErrNotExist
}

// matches returns, sorted, the names in the tree that fold as name does.
func (v view) matches(name string) []string {
	found := []string{"."}
	for element := range strings.SplitSeq(Fold(name), "/") {
		var next []string
		for _, dir := range found {
			for _, l := range v {
				for _, spelling := range l.spellings(dir, element) {
					next = append(next, path.Join(dir, spelling))
				}
			}
		}
		slices.Sort(next)
		found = slices.Compact(next)
	}
	return found
}

// DiskNames returns every path on the disk at which a [Dir] mount has, or
// could come to have, the file with this clean name. It is for watching.
func (s *Stack) DiskNames(name string) []string {
	var paths []string
	for _, l := range s.view() {
		if p := (Info{Path: name, layer: l}).DiskName(); p != "" {
			paths = append(paths, p)
		}
	}
	return paths
}
