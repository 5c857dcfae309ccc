package vfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// MaxFileSize is the most bytes that are read into memory from one file.
const MaxFileSize = 1 << 30

// Open opens a file or folder. A file on the disk, an embedded file and an
// uncompressed zip entry are also an [io.ReaderAt] and an [io.Seeker].
func (s *Stack) Open(name string) (fs.File, error) {
	v := s.view()
	info, err := v.locate(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return info.Open()
	}
	entries, err := v.list(info.Path)
	if err != nil {
		return nil, err
	}
	return &openFolder{info, entries}, nil
}

// Open opens the file that was located, without searching again. A folder is an error.
func (i Info) Open() (fs.File, error) {
	if i.IsDir() {
		return nil, pathError("open", i.Path, errIsFolder)
	}
	if i.Mode()&fs.ModeSymlink != 0 {
		return nil, pathError("open", i.Path, errors.New("a link that is broken, absolute, circular, in a zip, or leads outside its mount"))
	}
	if !isFile(i.Mode()) {
		return nil, pathError("open", i.Path, errNotRegular)
	}
	rel, _ := within(i.layer.prefix, i.Path)
	f, err := i.layer.files.Open(rel)
	return f, pathError("open", i.Path, err)
}

// Stat is [Stack.Locate] for [fs.StatFS]. The result is an [Info].
func (s *Stack) Stat(name string) (fs.FileInfo, error) {
	info, err := s.Locate(name)
	if err != nil {
		return nil, err
	}
	return info, nil
}

// ReadFile returns the contents of a file of at most [MaxFileSize] bytes.
func (s *Stack) ReadFile(name string) ([]byte, error) {
	info, err := s.Locate(name)
	if err != nil {
		return nil, err
	}
	return info.ReadAll()
}

// ReadAll is [Stack.ReadFile] for the file that was located.
func (i Info) ReadAll() ([]byte, error) {
	f, err := i.Open()
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := ReadAll(f, i.Size())
	return data, pathError("read", i.Path, err)
}

// ReadAll reads r to its end, and refuses more than [MaxFileSize] bytes. The
// size that r claims may be 0, and is believed only if r is an [io.ReaderAt]:
// a compressed entry can claim anything.
func ReadAll(r io.Reader, size int64) ([]byte, error) {
	if size > MaxFileSize {
		return nil, fmt.Errorf("%w: %d bytes, and the limit is %d", ErrTooLarge, size, MaxFileSize)
	}
	if _, ok := r.(io.ReaderAt); !ok {
		size = min(size, 4<<20)
	}
	buf := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	n, err := buf.ReadFrom(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if n > MaxFileSize {
		return nil, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, MaxFileSize)
	}
	return buf.Bytes(), nil
}

// ReadDir lists a folder across all mounts, sorted by name.
func (s *Stack) ReadDir(name string) ([]fs.DirEntry, error) {
	v := s.view()
	info, err := v.locate(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, pathError("list", name, errors.New("is a file, not a folder"))
	}
	return v.list(info.Path)
}

func (v view) list(dir string) ([]fs.DirEntry, error) {
	merged, err := v.merge(dir)
	entries := make([]fs.DirEntry, len(merged))
	for i, entry := range merged {
		entries[i] = entry.DirEntry
	}
	return entries, err
}

type layerEntry struct {
	fs.DirEntry
	layer *layer
}

// merge returns each name in dir once, from the first mount that has it.
func (v view) merge(dir string) ([]layerEntry, error) {
	var all []layerEntry
	for _, l := range v {
		if info, err := l.stat(dir); err != nil || !info.IsDir() {
			continue
		}
		entries, err := l.readDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, pathError("list", dir, err)
		}
		for _, entry := range entries {
			all = append(all, layerEntry{entry, l})
		}
	}
	slices.SortStableFunc(all, func(a, b layerEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(all, func(a, b layerEntry) bool { return a.Name() == b.Name() }), nil
}
