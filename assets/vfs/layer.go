package vfs

import (
	"embed"
	"errors"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// layer is a Mount as a Stack uses it. Its methods take clean names in the whole tree.
type layer struct {
	mount    *Mount
	files    fs.FS
	name     string
	prefix   string
	renames  renames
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
	if err == nil && l.misspells(name) {
		return nil, fs.ErrNotExist
	}
	return info, err
}

// misspells reports whether a disk that ignores letter case lists some element of name otherwise,
// or not at all. Such a disk would open the name, which the naming rule must not count as exact.
func (l *layer) misspells(name string) bool {
	_, onDisk := l.files.(diskFolder)
	_, inMount := within(l.prefix, name)
	if !diskIgnoresCase || !onDisk || !inMount {
		return false
	}
	for ; name != l.prefix; name = path.Dir(name) {
		base := path.Base(name)
		if !slices.Contains(l.spellings(path.Dir(name), Fold(base)), base) {
			return true
		}
	}
	return false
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
	default:
		settled = isEmbeddedFolder(l.files, info)
	}
	if settled && err == nil {
		l.listings.Store(dir, list)
	}
	return list.spellings[folded]
}

// isEmbeddedFolder reports whether files, which gave info, is an [fs.Sub] of an [embed.FS].
func isEmbeddedFolder(files fs.FS, info fs.FileInfo) bool {
	sub, _ := fs.Sub(embed.FS{}, "folder")
	top, _ := fs.Stat(embed.FS{}, ".")
	return reflect.TypeOf(files) == reflect.TypeOf(sub) && reflect.TypeOf(info) == reflect.TypeOf(top)
}
