package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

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
	others := v.otherNames(name)
	for _, l := range v {
		found := name
		info, err := l.stat(found)
		for i := len(others) - 1; i >= 0 && errors.Is(err, fs.ErrNotExist); i-- {
			found = others[i]
			info, err = l.stat(found)
		}
		if err == nil {
			return Info{info, found, l.mount, l}, nil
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
				if l.misspells(dir) {
					continue
				}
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
	v := s.view()
	names := v.otherNames(name)
	if !slices.Contains(names, name) {
		names = append(slices.Clip(names), name)
	}
	for _, l := range v {
		for _, name := range names {
			if p := (Info{Path: name, layer: l}).DiskName(); p != "" {
				paths = append(paths, p)
			}
		}
	}
	return paths
}
