package vfs

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// WriteFS is a file system that a writable [Mount] can save to.
type WriteFS interface {
	fs.FS
	// WriteFile creates or replaces a file, and the folders above it, with what
	// write produces. After any failure the previous file is whole.
	// For lack of room, the error wraps [ErrFull].
	WriteFile(name string, write func(io.Writer) error) error
}

// Bytes returns the argument of a WriteFile for contents that are in memory already.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Disk is a [WriteFS] whose names are the operating system's own paths, for a
// file that the user chose, as on a command line. It has no root and no naming
// rule, so do not give it a name from a game's data: mount a [Dir] for those.
type Disk struct{}

// Open is [os.Open].
func (Disk) Open(file string) (fs.File, error) { return asFile(os.Open(file)) }

// WriteFile is the function [WriteFile], and so makes no folder.
func (Disk) WriteFile(file string, write func(io.Writer) error) error { return WriteFile(file, write) }

// UserDir returns a writable mount of the current user's folder for a game's
// saves and settings, under [os.UserConfigDir]. The first write creates it.
// In a browser the files are kept in the page's localStorage; if the browser
// forbids that, the error wraps [ErrBlocked].
func UserDir(game string) (*Mount, error) {
	name, err := Clean(game)
	if err != nil || name == "." {
		return nil, fmt.Errorf("vfs: %q cannot name a folder for saves: %w", game, fs.ErrInvalid)
	}
	m, err := userMount(name)
	if err != nil {
		return nil, fmt.Errorf("vfs: no folder for saves: %w", err)
	}
	m.Writable = true
	return m, nil
}

// WriteFile saves a file atomically in the first writable mount whose prefix
// holds name. An existing file or folder that differs only by letter case is the one used.
func (s *Stack) WriteFile(name string, write func(io.Writer) error) error {
	files, rel, err := s.destination(name)
	if err != nil {
		return err
	}
	return pathError("write", name, files.WriteFile(rel, write))
}

// destination returns the file system that a write to name goes to, and the file's name there.
func (s *Stack) destination(name string) (WriteFS, string, error) {
	clean, err := Clean(name)
	if err != nil {
		return nil, "", err
	}
	for _, l := range s.view() {
		if !l.mount.Writable {
			continue
		}
		target, err := view{l}.spellNew(clean)
		if err != nil {
			return nil, "", pathError("write", name, err)
		}
		if rel, ok := within(l.prefix, target); ok {
			return l.files.(WriteFS), rel, nil
		}
	}
	return nil, "", pathError("write", name, fmt.Errorf("no writable mount holds this name: %w", fs.ErrPermission))
}

// spellNew applies the naming rule to as much of name as exists.
func (v view) spellNew(name string) (string, error) {
	info, err := v.find(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return info.Path, err
	}
	dir, err := v.spellNew(path.Dir(name))
	return path.Join(dir, path.Base(name)), err
}

// WriteFile creates or replaces the file at a path on the disk with what write
// produces. After an error, a kill or a full disk the previous file is whole.
// A replaced file keeps its permissions, and a link keeps pointing at it.
func WriteFile(file string, write func(io.Writer) error) error {
	target := followLinks(file)
	root, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return pathError("write", file, err)
	}
	defer root.Close()
	return pathError("write", file, replace(root, filepath.Base(target), write))
}

// followLinks returns the path that a write to file reaches, even if nothing is there yet.
func followLinks(file string) string {
	const maxLinks = 40
	for range maxLinks {
		// The folder is resolved before the path is cleaned, because ".." after a link leaves the link's target.
		folder, base := filepath.Split(file)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folder = resolved
		}
		file = filepath.Join(folder, base)
		target, err := os.Readlink(file)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = folder + string(filepath.Separator) + target
		}
		file = target
	}
	return file
}

// replace writes a temporary file, and renames it to name.
func replace(root *os.Root, name string, write func(io.Writer) error) (err error) {
	defer func() {
		if isDiskFull(err) {
			err = fmt.Errorf("%w: %w", ErrFull, cause(err))
		}
	}()
	old, err := root.Stat(name)
	if err == nil && !isFile(old.Mode()) {
		return errNotRegular
	}
	temp := path.Join(path.Dir(name), "."+rand.Text()+".tmp")
	f, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer root.Remove(temp) //nolint:errcheck // gone already, unless the write failed
	defer f.Close()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // FAT and some network disks have no permissions.
	}
	w := bufio.NewWriterSize(f, 64<<10)
	if err := write(w); err != nil {
		return fmt.Errorf("%w", err) // Wrapped, so that pathError keeps any path that it names.
	}
	if err := errors.Join(w.Flush(), f.Sync(), f.Close()); err != nil {
		return err
	}
	return renameOver(root, temp, name)
}
