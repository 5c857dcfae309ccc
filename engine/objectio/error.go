package objectio

import (
	"errors"
	"fmt"
	"strconv"
)

// ErrCycle is the cause when a value contains itself.
var ErrCycle = errors.New("the value contains itself")

var errTooDeep = fmt.Errorf("nested more than %d deep", MaxDepth)

// Error is a problem at a place in a file or a value. Parts that are not known are zero.
type Error struct {
	File   string
	Line   int
	Column int    // known for a fault of syntax
	Path   string // as [Node.Path]
	Err    error
}

// Error returns "file:line: path: cause", or "file:line:column: cause".
func (e *Error) Error() string {
	place := e.File
	switch {
	case e.Line > 0 && e.File != "":
		place += ":" + strconv.Itoa(e.Line)
	case e.Line > 0:
		place = "line " + strconv.Itoa(e.Line)
	}
	if e.Line > 0 && e.Column > 0 {
		place += ":" + strconv.Itoa(e.Column)
	}
	if place != "" {
		place += ": "
	}
	if path := e.Path; len(path) > 200 {
		place += path[:100] + "..." + path[len(path)-100:] + ": "
	} else if path != "" {
		place += path + ": "
	}
	return place + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an error at n's line and path.
func (n *Node) Errorf(format string, args ...any) *Error {
	return &Error{Line: n.Line, Path: n.Path(), Err: fmt.Errorf(format, args...)}
}

// Wrap places err at n, unless it is nil or already has a place in this file.
func (n *Node) Wrap(err error) error {
	if err == nil || unfiled(err) != nil {
		return err
	}
	return n.Errorf("%w", err)
}

// InFile returns err with the name of its file; nil stays nil.
func InFile(file string, err error) error {
	if err == nil {
		return nil
	}
	if e := unfiled(err); e != nil {
		return &Error{File: file, Line: e.Line, Column: e.Column, Path: e.Path, Err: e.Err}
	}
	return &Error{File: file, Err: err}
}

func unfiled(err error) *Error {
	if e, ok := err.(*Error); ok && e.File == "" { //nolint:errorlint // an Error further down the chain is about another file
		return e
	}
	return nil
}

func (n *Node) mismatch(want string) error {
	if text, ok := n.Text(); ok {
		return n.Errorf("want %s, found %.60q", want, text)
	}
	return n.Errorf("want %s, found %s", want, [...]string{Object: "an object", List: "a list", Null: "null"}[n.Form])
}
