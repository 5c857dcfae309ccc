package assets

import (
	"cmp"
	"io/fs"
	"strings"

	"github.com/sortie/sortie/internal/textfile"
)

const unnamed = "(unnamed)"

// named makes err begin with a resource's name, unless it does already.
func named(name string, err error) error {
	var own string
	switch e := err.(type) { //nolint:errorlint // only the outermost error begins the message
	case nil:
		return nil
	case *fs.PathError:
		own = e.Path
	case *textfile.Error:
		own = e.File
	case *namedError:
		own = e.name
	}
	name = cmp.Or(name, unnamed)
	if own == name || name == unnamed && own != "" {
		return err
	}
	return &namedError{name, err}
}

type namedError struct {
	name string
	err  error
}

func (e *namedError) Unwrap() error { return e.err }

func (e *namedError) Error() string {
	message := e.err.Error()
	if strings.HasPrefix(message, e.name+":") {
		return message
	}
	return e.name + ": " + message
}
