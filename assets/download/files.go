package download

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"sync"

	"github.com/sortie/sortie/internal/placeholder"
)

// laterFS is embedded files, with each placeholder replaced by the file that it stands for.
type laterFS struct {
	embedded embed.FS
	source   partSource
}

// Stat never waits.
func (l laterFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(l.embedded, name)
	if err != nil || info.IsDir() || info.Size() > int64(placeholder.MaxSize) {
		return info, err
	}
	text, err := l.embedded.ReadFile(name)
	if place, ok := placeholder.Decode(text); ok {
		return laterInfo{info, place, l.source}, nil
	}
	return info, err
}

// Open never waits either, as [fs.Sub] opens a file to describe it. The first read does.
func (l laterFS) Open(name string) (fs.File, error) {
	info, err := l.Stat(name)
	if err != nil {
		return nil, err
	}
	if later, ok := info.(laterInfo); ok {
		return &laterFile{info: later}, nil
	}
	file, err := l.embedded.Open(name)
	if entries, ok := file.(fs.ReadDirFile); ok && info.IsDir() {
		return folder{entries, l, name}, nil
	}
	return file, err
}

// folder lists its files with their real sizes.
type folder struct {
	fs.ReadDirFile
	files laterFS
	name  string
}

func (f folder) ReadDir(count int) ([]fs.DirEntry, error) {
	entries, err := f.ReadDirFile.ReadDir(count)
	for i, entry := range entries {
		info, err := f.files.Stat(path.Join(f.name, entry.Name()))
		if err != nil {
			return entries[:i], err
		}
		entries[i] = fs.FileInfoToDirEntry(info)
	}
	return entries, err
}

type laterInfo struct {
	fs.FileInfo // of the placeholder
	place       placeholder.Place
	source      partSource
}

func (i laterInfo) Size() int64 { return int64(i.place.Size) }

// Sys lets [Ready] know the file through any file system that wraps its information.
func (i laterInfo) Sys() any { return i }

// laterFile can be read at any place, as an embedded file can.
type laterFile struct {
	info     laterInfo
	fetch    sync.Once
	contents bytes.Reader
}

func (f *laterFile) arrived() *bytes.Reader {
	f.fetch.Do(func() {
		place := f.info.place
		data := make([]byte, place.Size)
		f.info.source.read(place.Part, place.Offset, data)
		f.contents.Reset(data)
	})
	return &f.contents
}

func (f *laterFile) Read(p []byte) (int, error)             { return f.arrived().Read(p) }
func (f *laterFile) ReadAt(p []byte, at int64) (int, error) { return f.arrived().ReadAt(p, at) }
func (f *laterFile) Seek(by int64, from int) (int64, error) { return f.arrived().Seek(by, from) }
func (f *laterFile) Stat() (fs.FileInfo, error)             { return f.info, nil }
func (*laterFile) Close() error                             { return nil }
