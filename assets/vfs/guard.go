package vfs

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrOverwrite means that an output of a command is one of its inputs, or another of its outputs.
var ErrOverwrite = errors.New("would overwrite")

// Guard keeps a command from destroying what it reads. List the files on the disk
// that the command reads and writes, and call [Guard.Check] before any work.
//
// Files are compared by identity, so links, other spellings of a path and, where
// the disk ignores it, letter case all count as the same file. Each file has a
// role, such as "-save" or "the input", by which an error names it.
// The zero value is ready for use.
type Guard struct {
	// MakesFolders says that the command creates the folders of its outputs.
	// Otherwise an output whose folder is missing is an error.
	MakesFolders bool

	inputs, outputs []guardedFile
}

type guardedFile struct {
	role, path string
	mayReplace []string // the roles of the inputs that an output is meant to replace
}

func (f guardedFile) String() string { return f.role + " " + f.path }

// Reads lists inputs. A folder stands for all the files that are in it now.
// A path that is empty, or leads to nothing, is ignored.
func (g *Guard) Reads(role string, paths ...string) {
	for _, path := range paths {
		g.inputs = append(g.inputs, guardedFile{role: role, path: path})
	}
}

// Writes lists an output, which may be the same file as an input only if that
// input's role is in mayReplace. An empty path is ignored.
func (g *Guard) Writes(role, path string, mayReplace ...string) {
	if path != "" {
		g.outputs = append(g.outputs, guardedFile{role, path, mayReplace})
	}
}

// Check returns an error for the first output that cannot be written, or that is
// also an input or another output. In the last two cases it wraps [ErrOverwrite].
// To try a folder, Check creates a temporary file there and removes it.
func (g *Guard) Check() error {
	c := guardCheck{
		makesFolders: g.MakesFolders,
		existing:     map[fileStamp][]foundFile{},
		planned:      map[string][]plannedFile{},
		ignoresCase:  map[string]bool{},
	}
	for _, input := range g.inputs {
		c.addInput(input)
	}
	for _, output := range g.outputs {
		if err := c.addOutput(output); err != nil {
			return err
		}
	}
	return nil
}

// guardCheck is the state of one [Guard.Check].
type guardCheck struct {
	makesFolders bool
	inputFolders []foundFile
	existing     map[fileStamp][]foundFile // inputs, and outputs that are there already
	planned      map[string][]plannedFile  // the other outputs, by their folded names
	ignoresCase  map[string]bool           // has each folder that was found to be writable
}

// fileStamp is equal for all the names of a file, and spares comparing each pair of files.
type fileStamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo) fileStamp { return fileStamp{info.Size(), info.ModTime().UnixNano()} }

type foundFile struct {
	guardedFile
	info fs.FileInfo
}

// plannedFile is an output that does not exist yet.
type plannedFile struct {
	guardedFile
	folder fs.FileInfo // the nearest one above it that exists
	name   string      // relative to folder
}

func (c *guardCheck) addInput(input guardedFile) {
	info, err := os.Stat(input.path)
	switch {
	case err != nil:
		// The command reports that when it reads the file.
	case info.IsDir():
		c.inputFolders = append(c.inputFolders, foundFile{input, info})
	default:
		c.addExisting(foundFile{input, info})
	}
}

func (c *guardCheck) addExisting(file foundFile) {
	stamp := stampOf(file.info)
	c.existing[stamp] = append(c.existing[stamp], file)
}

func (c *guardCheck) addOutput(output guardedFile) error {
	target, err := filepath.Abs(followLinks(output.path))
	if err != nil {
		return cannotWrite(output, err)
	}
	info, err := os.Stat(target)
	switch {
	case os.IsPathSeparator(output.path[len(output.path)-1]):
		return cannotWrite(output, errIsFolder)
	case errors.Is(err, fs.ErrNotExist):
		return c.addNewOutput(output, target)
	case err != nil:
		return cannotWrite(output, err)
	}
	return c.addReplacedOutput(foundFile{output, info}, target)
}

func (c *guardCheck) addReplacedOutput(output foundFile, target string) error {
	for _, other := range c.existing[stampOf(output.info)] {
		if os.SameFile(other.info, output.info) && !slices.Contains(output.mayReplace, other.role) {
			return overwrites(output.guardedFile, other.String())
		}
	}
	for _, folder := range c.inputFolders {
		if isUnder(folder.info, target) && !slices.Contains(output.mayReplace, folder.role) {
			return overwrites(output.guardedFile, "a file of "+folder.String())
		}
	}
	c.addExisting(output)

	var err error
	switch mode := output.info.Mode(); {
	case mode.IsDir():
		err = errIsFolder
	case !isFile(mode):
		err = errNotRegular
	case mode.Perm()&0o222 == 0:
		err = errReadOnly
	default:
		err = c.tryFolder(filepath.Dir(target))
	}
	return cannotWrite(output.guardedFile, err)
}

func (c *guardCheck) addNewOutput(output guardedFile, target string) error {
	folder := filepath.Dir(target)
	info, err := os.Stat(folder)
	for c.makesFolders && errors.Is(err, fs.ErrNotExist) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
		info, err = os.Stat(folder)
	}
	if err != nil {
		return cannotWrite(output, fmt.Errorf("its folder: %w", cause(err)))
	}
	if err := c.tryFolder(folder); err != nil {
		return cannotWrite(output, err)
	}

	name := strings.TrimLeft(target[len(folder):], string(filepath.Separator))
	folded := Fold(name)
	for _, other := range c.planned[folded] {
		if os.SameFile(other.folder, info) && (other.name == name || c.ignoresCase[folder]) {
			return overwrites(output, other.String())
		}
	}
	c.planned[folded] = append(c.planned[folded], plannedFile{output, info, name})
	return nil
}

// tryFolder makes sure that a file can be created in folder, and notes whether the folder ignores letter case.
func (c *guardCheck) tryFolder(folder string) error {
	if _, tried := c.ignoresCase[folder]; tried {
		return nil
	}
	name := "." + rand.Text() + ".tmp"
	f, err := os.OpenFile(filepath.Join(folder, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = os.Lstat(filepath.Join(folder, strings.ToUpper(name)))
	c.ignoresCase[folder] = err == nil
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

// isUnder reports whether folder is one of those above an absolute path.
func isUnder(folder fs.FileInfo, path string) bool {
	for path != filepath.Dir(path) {
		path = filepath.Dir(path)
		if info, err := os.Stat(path); err == nil && os.SameFile(info, folder) {
			return true
		}
	}
	return false
}

func overwrites(output guardedFile, victim string) error {
	return fmt.Errorf("%v %w %s; choose another name", output, ErrOverwrite, victim)
}

// cannotWrite returns nil if err is nil.
func cannotWrite(output guardedFile, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %v: %w", output, cause(err))
}
