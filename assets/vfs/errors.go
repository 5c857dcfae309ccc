package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

var (
	// ErrAmbiguous means that no name is exact and several differ only by letter case.
	ErrAmbiguous = errors.New("several names differ only by letter case")
	// ErrTooLarge means that a file has, or claims, a size past a limit.
	ErrTooLarge = errors.New("too large")
	// ErrOutside means that ".." takes a name out of the tree. It wraps [fs.ErrInvalid].
	ErrOutside error = invalidName("the name leads outside the mounted files")
	// ErrFull means that a write found no room: the disk is full, or a browser's quota is used up.
	ErrFull = errors.New("the storage is full")
	// ErrBlocked means that a browser lets the page store nothing, as when the user blocks site data.
	ErrBlocked = errors.New("the browser blocks this page's storage")

	errNotRegular = errors.New("not a regular file")
	errReadOnly   = fmt.Errorf("the file is read-only: %w", fs.ErrPermission)
)

// pathError puts err, if there is one, under the name that the caller used.
func pathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: name, Err: cause(err)}
}

func cause(err error) error {
	if e, ok := err.(*fs.PathError); ok { //nolint:errorlint // only the outermost path is replaced
		return e.Err
	}
	return err
}

// missingError looks for the nearest name only when it is printed, so that
// probing for an optional file is cheap.
type missingError struct {
	view view
	name string
}

func (e *missingError) Unwrap() error { return fs.ErrNotExist }

func (e *missingError) Error() string {
	if len(e.view) == 0 {
		return "no such file: nothing is mounted"
	}
	var searched []string
	for _, l := range e.view {
		if l.prefix == "." {
			searched = append(searched, l.name)
		} else {
			searched = append(searched, fmt.Sprintf("%s (as %s/)", l.name, l.prefix))
		}
	}
	message := "no such file in " + strings.Join(searched, ", ")
	if name := e.view.nearest(e.name); name != "" {
		message += fmt.Sprintf("; the nearest name is %q", name)
	}
	return message
}
