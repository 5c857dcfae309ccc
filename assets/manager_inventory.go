package assets

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
)

// Sizer is a resource that knows how many bytes it holds. Any other counts as the size of its type.
type Sizer interface{ MemorySize() int }

// Resource describes a resource of any type.
type Resource struct {
	ID    Ref // an ID[T]
	Name  string
	Bytes int
}

// Resources lists all the resources, oldest first.
func (m *Manager) Resources() []Resource {
	var list []Resource
	for _, v := range m.snapshot(nil) {
		kind := v.entry.kind
		size := int(kind.Type().Size())
		if sizer, ok := v.value.(Sizer); ok {
			size = sizer.MemorySize()
		}
		list = append(list, Resource{kind.with(v.id), v.entry.name, size})
	}
	return list
}

func (m *Manager) snapshot(kind Ref) []version {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var list []version
	for _, e := range m.live(kind) {
		list = append(list, version{e.id, e.value, e})
	}
	return list
}

// Usage is the memory that the resources of one type hold.
type Usage struct {
	Type         reflect.Type
	Count, Bytes int
}

// Memory returns the usage of each type that has resources, largest first.
func (m *Manager) Memory() []Usage {
	byType := map[reflect.Type]Usage{}
	for _, r := range m.Resources() {
		u := byType[r.ID.Type()]
		byType[r.ID.Type()] = Usage{r.ID.Type(), u.Count + 1, u.Bytes + r.Bytes}
	}
	return slices.SortedFunc(maps.Values(byType), func(a, b Usage) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Type.String(), b.Type.String()))
	})
}

// DiskFiles returns the sorted paths on the disk of the files that the resources
// were loaded from, with those that they refer to, such as a sheet's picture.
// A tool gives them to [vfs.Guard.Reads].
func (m *Manager) DiskFiles() []string {
	var names []string
	m.mu.RLock()
	for _, e := range m.live(nil) {
		names = append(names, e.files...)
	}
	m.mu.RUnlock()

	var paths []string
	for _, name := range names {
		if info, err := m.files.Locate(name); err == nil && info.DiskName() != "" {
			paths = append(paths, info.DiskName())
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
