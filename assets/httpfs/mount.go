package httpfs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
)

// Dir returns a mount of the files under a URL, which in a browser may be
// relative to the page. It makes no request yet. The URL's query, if any, is
// sent with each one. When ctx ends, all requests fail, now and later.
//
// Only "404 Not Found" and "410 Gone" let a search go on to the next mount. Any
// other failure is an error, so that a bad connection never swaps one file for another.
func Dir(ctx context.Context, address string, options Options) (*vfs.Mount, error) {
	r, err := newRemote(ctx, address, options)
	if err != nil {
		return nil, err
	}
	return &vfs.Mount{FS: tree{r}, Name: withoutSecrets(r.address) + " (where letter case matters)"}, nil
}

// Zip downloads an archive into memory, and returns a mount of it as [vfs.Zip] describes.
func Zip(ctx context.Context, address string, options Options) (*vfs.Mount, error) {
	r, err := newRemote(ctx, address, options)
	if err != nil {
		return nil, err
	}
	found, data, err := r.fetch(http.MethodGet, r.address, true)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: withoutSecrets(r.address), Err: err}
	}
	return vfs.Zip(r.address.Host+r.address.Path, bytes.NewReader(data), found.size)
}

// tree is the file system of a [Dir].
type tree struct{ *remote }

// errNoListing counts as a missing folder, so that a stack lists its other mounts.
var errNoListing = fmt.Errorf("HTTP cannot list a folder; use httpfs.Zip: %w", fs.ErrNotExist)

// Open downloads the whole file, so that no timeout can strike while it is in use.
func (t tree) Open(name string) (fs.File, error) {
	found, data, err := t.ask(http.MethodGet, name, true)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file{bytes.NewReader(data), found}, nil
}

// Stat reports the size that the server announces, or else 0. That of an open file is exact.
func (t tree) Stat(name string) (fs.FileInfo, error) {
	found, _, err := t.ask(http.MethodHead, name, false)
	if errors.Is(err, errors.ErrUnsupported) {
		found, _, err = t.ask(http.MethodGet, name, false)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return found, nil
}

func (t tree) ReadDir(name string) ([]fs.DirEntry, error) {
	return nil, &fs.PathError{Op: "list", Path: name, Err: errNoListing}
}

func (t tree) ask(method, name string, whole bool) (info, []byte, error) {
	// Some servers take a backslash for a slash.
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return info{}, nil, fs.ErrInvalid
	}
	if name == "." {
		return info{name: name, folder: true}, nil, nil
	}
	u := t.address
	u.Path = path.Join("/", u.Path, name)
	u.RawPath = ""
	return t.fetch(method, u, whole)
}
