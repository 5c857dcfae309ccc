package vfs

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/sortie/sortie/assets/internal/inflate"
)

// OpenZip returns a mount of the zip archive at a path on the disk, as [Zip]
// describes. Call [Mount.Close] when it is no longer needed.
//
// The archive may be replaced by a rename while it is mounted, as [WriteFile] does.
// The mount goes on reading the old one.
func OpenZip(file string) (*Mount, error) {
	f, err := openReplaceable(file)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err != nil {
		f.Close()
		return nil, err
	}
	m, err := Zip(file, f, info.Size())
	if err != nil {
		f.Close()
		return nil, err
	}
	m.FS.(*archive).closer = f
	return m, nil
}

// Zip returns a mount of the zip archive in r. Its prefix is the archive's name
// without the extension, so that "bgm.zip" holds "bgm/title.ogg". If all the
// entries are in a folder of that name already, the prefix is empty.
//
// What Finder adds to an archive is hidden. An entry whose name leads outside
// the archive makes the whole archive an error.
func Zip(name string, r io.ReaderAt, size int64) (*Mount, error) {
	a, err := readArchive(r, size)
	if err != nil {
		return nil, pathError("open", name, err)
	}
	base := filepath.Base(name)
	prefix, _ := Clean(strings.TrimSuffix(base, path.Ext(base)))
	if top := a.folders["."]; len(top) == 1 && top[0].IsDir() && Fold(top[0].Name()) == Fold(prefix) {
		prefix = ""
	}
	return &Mount{FS: a, Name: name, Prefix: prefix}, nil
}

// archive indexes a zip file by clean name.
type archive struct {
	data    io.ReaderAt
	size    int64
	closer  io.Closer
	files   map[string]*zipInfo
	folders map[string][]fs.DirEntry
}

func readArchive(r io.ReaderAt, size int64) (*archive, error) {
	z, err := zip.NewReader(r, size)
	if errors.Is(err, zip.ErrFormat) {
		return nil, fmt.Errorf("%w, or one that is cut short", err)
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	z.RegisterDecompressor(zip.Deflate, inflate.NewReader)
	a := &archive{data: r, size: size, files: make(map[string]*zipInfo, len(z.File)), folders: map[string][]fs.DirEntry{".": nil}}
	// Backwards, because the last entry of a name is the one that counts.
	for _, f := range slices.Backward(z.File) {
		written := f.Name
		if !utf8.ValidString(written) {
			written, _ = charmap.CodePage437.NewDecoder().String(written) // The zip format's own encoding.
		}
		name, err := Clean("./" + written)
		if err != nil {
			return nil, fmt.Errorf("entry %q: %w", written, cause(err))
		}
		switch {
		case isFinderData(name):
		case name == "." || strings.HasSuffix(written, `\`) || f.Mode().IsDir():
			a.addFolder(name)
		case a.files[name] == nil:
			info := &zipInfo{f, path.Base(name)}
			a.files[name] = info
			a.addEntry(path.Dir(name), info)
		}
	}
	for name, entries := range a.folders {
		if a.files[name] != nil {
			return nil, fmt.Errorf("entry %q is both a file and a folder", name)
		}
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return a, nil
}

func isFinderData(name string) bool {
	base := path.Base(name)
	return base == ".DS_Store" || strings.HasPrefix(base, "._") || strings.Contains("/"+name+"/", "/__MACOSX/")
}

func (a *archive) addFolder(name string) {
	if _, ok := a.folders[name]; !ok {
		a.folders[name] = nil
		a.addEntry(path.Dir(name), folderInfo(path.Base(name)))
	}
}

func (a *archive) addEntry(dir string, info fs.FileInfo) {
	a.addFolder(dir)
	a.folders[dir] = append(a.folders[dir], fs.FileInfoToDirEntry(info))
}

func (a *archive) Stat(name string) (fs.FileInfo, error) {
	if info := a.files[name]; info != nil {
		return info, nil
	}
	if _, ok := a.folders[name]; ok {
		return folderInfo(path.Base(name)), nil
	}
	return nil, pathError("open", name, fs.ErrNotExist)
}

func (a *archive) Open(name string) (fs.File, error) {
	if info := a.files[name]; info != nil {
		f, err := a.openEntry(info)
		return f, pathError("open", name, err)
	}
	info, err := a.Stat(name)
	if err != nil {
		return nil, err
	}
	return &openFolder{info, slices.Clone(a.folders[name])}, nil
}

func (a *archive) Close() error {
	if a.closer == nil {
		return nil
	}
	return a.closer.Close()
}
