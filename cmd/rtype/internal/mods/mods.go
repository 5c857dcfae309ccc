// Package mods lays a folder or a zip archive over the game's own data, and writes that data out.
package mods

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
)

// Mod is a folder or archive that is mounted over the built-in data.
type Mod struct {
	// Files is the two together.
	Files *vfs.Stack

	builtIn *vfs.Stack
	path    string
	// The mod is mounted twice: the second finds a file in another letter case before the built-in one is tried.
	mount, anyCase *vfs.Mount
	// seen describes the folder or archive on the disk, as it was when last read.
	seen fs.FileInfo
}

// Open mounts the folder or zip archive at path over builtIn.
func Open(builtIn fs.FS, path string) (*Mod, error) {
	m := &Mod{builtIn: vfs.From(builtIn), path: path}
	// Sharing the mounts lets what they say of renamed files apply to the mod too.
	m.Files = vfs.New(m.builtIn.Mounts()...)
	return m, m.read()
}

// read mounts the mod as it is on the disk now. After an error the old mount stays.
func (m *Mod) read() error {
	info, err := os.Stat(m.path)
	if err != nil {
		return err
	}
	m.seen = info
	mount := vfs.Dir(m.path)
	if !m.seen.IsDir() {
		mount, err = readZip(m.path, info.Size())
		if err != nil {
			return err
		}
	}
	switch folder, err := m.dataFolder(vfs.New(mount)); {
	case err != nil:
		return err
	case folder != "." && m.seen.IsDir():
		mount = vfs.Dir(filepath.Join(m.path, folder))
	case folder != ".":
		mount.FS, err = fs.Sub(mount.FS, folder)
		if err != nil {
			return err
		}
	}
	mount.Priority = 2
	anyCase := &vfs.Mount{FS: vfs.New(mount), Name: mount.Name, Priority: 1}
	m.Files.Mount(mount)
	m.Files.Mount(anyCase)
	m.Files.Dismount(m.mount)
	m.Files.Dismount(m.anyCase)
	m.mount = mount
	m.anyCase = anyCase
	return nil
}

// readZip takes the archive into memory, so that the file is free to be written again while music streams from it.
func readZip(path string, size int64) (*vfs.Mount, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := vfs.ReadAll(file, size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	mount, err := vfs.Zip(path, bytes.NewReader(data), int64(len(data)))
	if err == nil {
		mount.Prefix = ""
	}
	return mount, err
}

// dataFolder returns "." or, for a mod that was packed with its folder, that folder.
func (m *Mod) dataFolder(files *vfs.Stack) (string, error) {
	ours, err := m.builtIn.ReadDir(".")
	if err != nil {
		return "", err
	}
	theirs, err := files.ReadDir(".")
	if err != nil {
		return "", err
	}
	theirs = slices.DeleteFunc(theirs, func(entry fs.DirEntry) bool { return vfs.IsHidden(entry.Name()) })
	var names, found []string
	for _, entry := range ours {
		names = append(names, entry.Name())
		if files.Contains(entry.Name()) {
			return ".", nil
		}
	}
	for _, entry := range theirs {
		for _, name := range names {
			if files.Contains(entry.Name() + "/" + name) {
				found = append(found, entry.Name())
				break
			}
		}
	}
	switch {
	case len(theirs) == 0:
		return ".", nil
	case len(found) == 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%s: a mod's files go in the folders %s, and it has none of them", m.path, strings.Join(names, ", "))
}

// Dump copies files into a folder on the disk. If that would replace any file with different contents, it writes nothing.
func Dump(files fs.FS, folder string) error {
	from, to := vfs.From(files), vfs.Dir(folder)
	to.Writable = true
	target := vfs.New(to)
	all, err := from.Scan("**")
	if err != nil {
		return err
	}
	missing := map[string][]byte{}
	for _, file := range all {
		data, err := from.ReadFile(file.Path)
		if err != nil {
			return err
		}
		switch there, err := target.ReadFile(file.Path); {
		case errors.Is(err, fs.ErrNotExist):
			missing[file.Path] = data
		case err != nil:
			return err
		case !bytes.Equal(there, data):
			return fmt.Errorf("%s differs from the built-in file, and would be lost: choose another folder", filepath.Join(folder, file.Path))
		}
	}
	for name, data := range missing {
		if err := target.WriteFile(name, vfs.Bytes(data)); err != nil {
			return err
		}
	}
	return nil
}
