package vfs

import (
	"io"
	"io/fs"
)

// Mount is one source of files. Do not change its fields while it is mounted.
// By itself it is a [WriteFS] that acts as a stack of this one mount.
type Mount struct {
	// FS holds the files. One from [os.DirFS] is treated as [Dir] of the same folder.
	// It must allow reads from several goroutines at once, which even one load of a map makes.
	FS fs.FS
	// Name identifies the mount in errors and file information.
	Name string
	// Prefix is the folder of the tree in which the files appear. Empty is the top.
	Prefix string
	// Priority orders the search: highest first, and in mounting order among equals.
	Priority int
	// Writable lets [Stack.WriteFile] write here. FS must be a [WriteFS].
	Writable bool
	// Renamed gives the new name of each file that once had another, both as names in the whole tree.
	// The stack then reads the two as one name, in all of its mounts. So a saved game or a mod that
	// asks for the old name gets the new file, and a mod that holds the old name replaces it.
	Renamed map[string]string
}

// Open is [Stack.Open].
func (m *Mount) Open(name string) (fs.File, error) { return New(m).Open(name) }

// WriteFile is [Stack.WriteFile].
func (m *Mount) WriteFile(name string, write func(io.Writer) error) error {
	return New(m).WriteFile(name, write)
}

// Close releases the mount's file system, if it is an [io.Closer], as that of [OpenZip] is.
func (m *Mount) Close() error {
	if c, ok := m.FS.(io.Closer); ok {
		return c.Close()
	}
	return nil
}
