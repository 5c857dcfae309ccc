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

// isLive reports whether a resource is there under this very spelling.
func (m *Manager) isLive(kind Ref, name string) bool {
	e := m.names.find(kind, name)
	return e != nil && m.slots.get(e.id) != nil
}

// addName makes name lead to e. It needs m.mu.
func (m *Manager) addName(e *entry, name string) {
	if name == "" || m.names.find(e.kind, name) != nil {
		return
	}
	m.names.add(name, e)
	e.spellings = append(e.spellings, name)
	m.folded[fold(e.kind, name)]++
}

func (m *Manager) removeNames(e *entry) {
	for _, name := range e.spellings {
		m.names.remove(name, e)
		key := fold(e.kind, name)
		m.folded[key]--
		if m.folded[key] == 0 {
			delete(m.folded, key)
		}
	}
}

type foldedName struct {
	kind Ref
	name string
}

// fold gives all the parts of a file one key, as there may be thousands.
func fold(kind Ref, name string) foldedName {
	file, _, _ := strings.Cut(name, partMark)
	return foldedName{kind, vfs.Fold(file)}
}

// canonical returns a name in a form that neither its spelling nor the renaming of its file changes.
func (m *Manager) canonical(name string) string {
	if original := m.files.OriginalName(name); original != name {
		return vfs.Fold(original)
	}
	if file, part, isPart := strings.Cut(name, partMark); isPart {
		name = m.files.OriginalName(file) + partMark + part
	}
	return vfs.Fold(name)
}

func remove[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

// storedName returns the name under which a resource called name is kept. It
// consults the files only if a name with the same [fold] is in use.
func (m *Manager) storedName(kind Ref, name string) string {
	if name == "" || m.names.find(kind, name) != nil {
		return name
	}
	file, part, isPart := strings.Cut(name, partMark)
	if clean, err := vfs.Clean(file); err == nil {
		name = clean
		if isPart {
			name += partMark + part
		}
	}
	m.mu.RLock()
	alike := m.folded[fold(kind, name)]
	m.mu.RUnlock()
	if alike > 0 && m.names.find(kind, name) == nil {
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
