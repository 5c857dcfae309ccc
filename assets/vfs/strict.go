package vfs

import (
	"io/fs"
	"strings"
)

// Strict returns the same tree with the name syntax of [fs.ValidPath] enforced.
// Give this to testing/fstest, which demands that `a\b` and "a/./b" be refused.
func (s *Stack) Strict() fs.FS { return strict{s} }

type strict struct{ stack *Stack }

func (s strict) Open(name string) (fs.File, error)          { return ifValid(s.stack.Open, name) }
func (s strict) Stat(name string) (fs.FileInfo, error)      { return ifValid(s.stack.Stat, name) }
func (s strict) ReadFile(name string) ([]byte, error)       { return ifValid(s.stack.ReadFile, name) }
func (s strict) ReadDir(name string) ([]fs.DirEntry, error) { return ifValid(s.stack.ReadDir, name) }

func ifValid[T any](call func(string) (T, error), name string) (none T, err error) {
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return none, pathError("open", name, fs.ErrInvalid)
	}
	return call(name)
}
