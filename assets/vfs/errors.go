package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

var (
	// ErrAmbiguous means that no name is exact and several differ only by letter case.
	ErrAmbiguous = errors.New("several names differ only by letter case")
	// ErrTooLarge means that a file has, or claims, a size past a limit.
	ErrTooLarge = errors.New("too large")
	// ErrOutside means that ".." takes a name out of the tree. It wraps [fs.ErrInvalid].
	ErrOutside error = invalidName("the name leads outside the mounted files")

	errNotRegular = errors.New("not a regular file")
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

// maxCompared bounds the search for the nearest name.
const maxCompared = 20_000

// nearest returns the file whose name is most like name. A likeness in the
// last element counts most, so a file is found in the wrong folder too.
func (v view) nearest(name string) string {
	wantDir, wantBase := path.Split(Fold(name))
	best, bestScore := "", 0
	queue := []string{"."}
	if own, err := v.find(path.Dir(name)); err == nil && own.Path != "." {
		queue = []string{own.Path, "."}
	}
	for compared := 0; len(queue) > 0 && compared < maxCompared; queue = queue[1:] {
		entries, _ := v.list(queue[0])
		dir, _ := path.Split(Fold(path.Join(queue[0], "x")))
		dirScore := distance(wantDir, dir)
		for _, entry := range entries {
			compared++
			if entry.IsDir() {
				if entry.Name()[0] != '.' {
					queue = append(queue, path.Join(queue[0], entry.Name()))
				}
			} else if score := 8*distance(wantBase, Fold(entry.Name())) + min(dirScore, 12); best == "" || score < bestScore {
				best, bestScore = path.Join(queue[0], entry.Name()), score
			}
		}
	}
	return best
}

// distance is the edit distance between the last 64 bytes of a and of b.
func distance(a, b string) int {
	const limit = 64
	a, b = a[max(0, len(a)-limit):], b[max(0, len(b)-limit):]
	var row [limit + 1]int
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
