package assets

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
)

// partMark separates a file's name from the name of a part of it.
const partMark = "#"

// lookup needs m.mu.
func (m *Manager) lookup(kind Ref, name string) *entry {
	for _, e := range m.names[name] {
		if e.kind == kind {
			return e
		}
	}
	return nil
}

// liveID returns the ID under a known spelling, or 0. With an owner, that must hold it already.
func (m *Manager) liveID(kind Ref, name string, owner *Scope) (id uint32) {
	m.mu.RLock()
	if e := m.lookup(kind, name); e != nil && e.value != nil && (owner == nil || slices.Contains(e.owners, owner)) {
		id = e.id
	}
	m.mu.RUnlock()
	return id
}

// addName makes name lead to e. It needs m.mu.
func (m *Manager) addName(e *entry, name string) {
	if name == "" || m.lookup(e.kind, name) != nil {
		return
	}
	m.names[name] = append(m.names[name], e)
	e.spellings = append(e.spellings, name)
	m.folded[vfs.Fold(name)]++
}

func (m *Manager) removeNames(e *entry) {
	for _, name := range e.spellings {
		removeFrom(m.names, name, e)
		folded := vfs.Fold(name)
		if m.folded[folded]--; m.folded[folded] == 0 {
			delete(m.folded, folded)
		}
	}
}

func removeFrom[K comparable](index map[K][]*entry, key K, e *entry) {
	if index[key] = remove(index[key], e); len(index[key]) == 0 {
		delete(index, key)
	}
}

func remove[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

// storedName returns the name under which a resource called name is kept. It
// consults the files only if a name that differs by letter case is in use.
func (m *Manager) storedName(name string) string {
	file, part, isPart := strings.Cut(name, partMark)
	if clean, err := vfs.Clean(file); err == nil {
		if name = clean; isPart {
			name += partMark + part
		}
	}
	m.mu.RLock()
	others := m.folded[vfs.Fold(name)] - len(m.names[name])
	m.mu.RUnlock()
	if others > 0 {
		if file, part, err := m.locate(name); err == nil {
			return partName(file.Path, part)
		}
	}
	return name
}

// locate finds the file that name stands for, and the part of it if any.
// A file's own name may hold the mark, as "c#4.wav" does.
func (m *Manager) locate(name string) (file vfs.Info, part string, err error) {
	file, err = m.files.Locate(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, "", err
	}
	for i := range len(name) - 1 {
		if !strings.HasPrefix(name[i:], partMark) {
			continue
		}
		whole, wholeErr := m.files.Locate(name[:i])
		if wholeErr == nil && !whole.IsDir() {
			return whole, name[i+1:], nil
		}
		if wholeErr != nil && strings.Contains(name[max(0, i-6):i], ".") {
			err = wholeErr
		}
	}
	return vfs.Info{}, "", err
}

func partName(whole, part string) string {
	if part == "" {
		return whole
	}
	return whole + partMark + part
}
