package vfs

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Mount is one source of files. Do not change its fields while it is mounted.
type Mount struct {
	// FS holds the files. One from [os.DirFS] is treated as [Dir] of the same folder.
	FS fs.FS
	// Name identifies the mount in errors and file information.
	Name string
	// Prefix is the folder of the tree in which the files appear. Empty is the top.
	Prefix string
	// Priority orders the search: highest first, and in mounting order among equals.
	Priority int
	// Writable lets [Stack.WriteFile] write here. FS must be a [WriteFS].
	Writable bool
}

// Close releases the mount's file system, if it is an [io.Closer], as that of [OpenZip] is.
func (m *Mount) Close() error {
	if c, ok := m.FS.(io.Closer); ok {
		return c.Close()
	}
	return nil
}

// layer is a Mount as a Stack uses it. Its methods take clean names in the whole tree.
type layer struct {
	mount    *Mount
	files    fs.FS
	name     string
	prefix   string
	listings sync.Map // folder -> *listing
}

// listing maps the folded names in one folder to their spellings.
type listing struct {
	modified  time.Time
	spellings map[string][]string
}

// childTowardsPrefix returns the one entry of dir, if dir is a folder above the prefix.
func (l *layer) childTowardsPrefix(dir string) (string, bool) {
	rest, ok := within(dir, l.prefix)
	child, _, _ := strings.Cut(rest, "/")
	return child, ok && rest != "."
}

func (l *layer) stat(name string) (fs.FileInfo, error) {
	if _, ok := l.childTowardsPrefix(name); ok {
		return folderInfo(path.Base(name)), nil
	}
	rel, ok := within(l.prefix, name)
	if !ok {
		return nil, fs.ErrNotExist
	}
	if rel == "." {
		return folderInfo(path.Base(name)), nil
	}
	info, err := fs.Stat(l.files, rel)
	if errors.Is(err, syscall.ENOTDIR) {
		return nil, fs.ErrNotExist
	}
	if _, onDisk := l.files.(diskFolder); err == nil && onDisk && diskIgnoresCase && !l.spells(name) {
		return nil, fs.ErrNotExist
	}
	return info, err
}

// spells reports whether every element of name is written as the mount lists it.
func (l *layer) spells(name string) bool {
	for ; name != l.prefix; name = path.Dir(name) {
		base, found := path.Base(name), false
		for _, spelling := range l.spellings(path.Dir(name), Fold(base)) {
			found = found || spelling == base
		}
		if !found {
			return false
		}
	}
	return true
}

func (l *layer) readDir(dir string) ([]fs.DirEntry, error) {
	if child, ok := l.childTowardsPrefix(dir); ok {
		return []fs.DirEntry{fs.FileInfoToDirEntry(folderInfo(child))}, nil
	}
	rel, _ := within(l.prefix, dir)
	return fs.ReadDir(l.files, rel)
}

// clockStep is the coarsest step of a file system's clock (FAT's). A folder
// that changed more recently could change again and keep its time.
const clockStep = 2 * time.Second

// spellings returns the entries of dir whose names fold to folded.
func (l *layer) spellings(dir, folded string) []string {
	if child, ok := l.childTowardsPrefix(dir); ok && Fold(child) == folded {
		return []string{child}
	}
	rel, ok := within(l.prefix, dir)
	if !ok {
		return nil
	}
	info, err := fs.Stat(l.files, rel)
	if err != nil || !info.IsDir() {
		return nil
	}
	if cached, ok := l.listings.Load(dir); ok && cached.(*listing).modified.Equal(info.ModTime()) {
		return cached.(*listing).spellings[folded]
	}
	list := &listing{info.ModTime(), map[string][]string{}}
	entries, err := fs.ReadDir(l.files, rel)
	for _, entry := range entries {
		key := Fold(entry.Name())
		list.spellings[key] = append(list.spellings[key], entry.Name())
	}
	var settled bool
	switch l.files.(type) {
	case *archive, embed.FS:
		settled = true
	case diskFolder:
		settled = time.Since(list.modified) > clockStep
	}
	if settled && err == nil {
		l.listings.Store(dir, list)
	}
	return list.spellings[folded]
}
