package vfs

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
)

// diskIgnoresCase is whether the disk may open a name that is spelt otherwise than its file.
const diskIgnoresCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// Dir returns a mount of a folder on the disk, which need not exist yet.
// Relative links are followed as long as they stay inside the folder.
// For several asset paths, mount one Dir for each.
func Dir(folder string) *Mount {
	return &Mount{FS: newDiskFolder(folder), Name: folder}
}

// diskFolder is the absolute path of a folder. It holds no handle, so it needs no
// closing and outlives a build step that deletes the folder and makes it again.
type diskFolder string

func newDiskFolder(folder string) diskFolder {
	if abs, err := filepath.Abs(folder); err == nil {
		return diskFolder(abs)
	}
	return diskFolder(folder)
}

// dirFSFolder returns the folder behind an [os.DirFS], which by itself follows
// links anywhere and cannot be watched.
func dirFSFolder(files fs.FS) (string, bool) {
	v := reflect.ValueOf(files)
	return v.String(), v.Kind() == reflect.String && v.Type() == reflect.TypeOf(os.DirFS("."))
}

func (d diskFolder) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return asFile(root.OpenFile(name, readFlags, 0))
}

// asFile keeps a nil pointer out of the interface.
func asFile(f *os.File, err error) (fs.File, error) {
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (d diskFolder) Stat(name string) (fs.FileInfo, error) {
	if fs.ValidPath(name) && name != "." {
		if !diskCanHold(name) {
			return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
		}
		if info, err := d.statToLink(name); err != nil || !isLink(info.Mode()) {
			return info, err
		}
	}
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.Stat(name)
}

// statToLink describes name, or the first link on the way to it. It takes a
// fifth of the system calls of an [os.Root], which only links need.
func (d diskFolder) statToLink(name string) (fs.FileInfo, error) {
	for i, c := range name {
		if c != '/' {
			continue
		}
		if info, err := os.Lstat(d.path(name[:i])); err != nil || isLink(info.Mode()) {
			return info, err
		}
	}
	return os.Lstat(d.path(name))
}

// isLink counts irregular files too, as Windows reports its junctions.
func isLink(mode fs.FileMode) bool { return mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// ReadDir lists a link as what it leads to. One that is broken, leaves the
// folder or makes a loop stays a link, so that a walk ends.
func (d diskFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), name)
	for i, entry := range entries {
		if !isLink(entry.Type()) {
			continue
		}
		if target, err := root.Stat(path.Join(name, entry.Name())); err == nil && !encloses(root, target, name) {
			entries[i] = fs.FileInfoToDirEntry(target)
		}
	}
	return entries, err
}

// encloses reports whether folder is dir or one of the folders above it.
func encloses(root *os.Root, folder fs.FileInfo, dir string) bool {
	if !folder.IsDir() {
		return false
	}
	if info, err := root.Stat(dir); err == nil && os.SameFile(info, folder) {
		return true
	}
	return dir != "." && encloses(root, folder, path.Dir(dir))
}

func (d diskFolder) WriteFile(name string, write func(io.Writer) error) error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return replace(root, name, write)
}

func (d diskFolder) path(name string) string {
	return filepath.Join(string(d), filepath.FromSlash(name))
}

// isFile reports whether mode is that of a file with contents: not a folder, link, pipe or device.
// Windows reports a file that OneDrive or another cloud service keeps as irregular, and it reads like any other.
func isFile(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }
