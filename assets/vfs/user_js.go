package vfs

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall/js"
)

// storagePrefix starts every key, and holds the version of the layout: a key for
// each file, which goes on with the game and the name, and a value in base64.
const storagePrefix = "sortie/1/"

// storage is a folder in a browser's localStorage. The folders in it exist only by their files.
type storage struct {
	items  js.Value
	prefix string
}

func userMount(game string) (*Mount, error) {
	// Reading the property throws if the user blocks site data, and only a call's exception can be caught.
	items, err := call(js.Global().Get("Reflect"), "get", js.Global(), js.ValueOf("localStorage"))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBlocked, err)
	}
	if !items.Truthy() {
		return nil, fmt.Errorf("%w: there is no localStorage", ErrBlocked)
	}
	return &Mount{FS: storage{items, storagePrefix + game + "/"}, Name: "localStorage/" + game}, nil
}

// call returns what a method throws as an error.
func call(object js.Value, method string, first, second js.Value) (result js.Value, err error) {
	defer func() {
		problem := recover()
		if thrown, ok := problem.(js.Error); ok {
			err = thrown
		} else if problem != nil {
			panic(problem)
		}
	}()
	return object.Call(method, first, second), nil
}

func (s storage) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, pathError("open", name, fs.ErrInvalid)
	}
	if value := s.item(name); !value.IsNull() {
		data, err := base64.StdEncoding.DecodeString(value.String())
		if err != nil {
			return nil, pathError("open", name, fmt.Errorf("the value of %q: %w", s.prefix+name, err))
		}
		return storedFile{bytes.NewReader(data), describeStored(name, value)}, nil
	}
	entries := s.list(name)
	if len(entries) == 0 && name != "." {
		return nil, pathError("open", name, fs.ErrNotExist)
	}
	return &openFolder{folderInfo(path.Base(name)), entries}, nil
}

// Stat does not decode a file, so that a damaged one can still be replaced.
func (s storage) Stat(name string) (fs.FileInfo, error) {
	if value := s.item(name); !value.IsNull() {
		return describeStored(name, value), nil
	}
	folder, err := s.Open(name)
	if err != nil {
		return nil, err
	}
	return folder.Stat()
}

func (s storage) item(name string) js.Value { return s.items.Call("getItem", s.prefix+name) }

func (s storage) list(dir string) []fs.DirEntry {
	var entries []fs.DirEntry
	for i := range s.items.Length() {
		name, ours := strings.CutPrefix(s.items.Call("key", i).String(), s.prefix)
		rest, inside := within(dir, name)
		if !ours || !inside || rest == "." {
			continue
		}
		if child, _, deeper := strings.Cut(rest, "/"); deeper {
			entries = append(entries, fs.FileInfoToDirEntry(folderInfo(child)))
		} else {
			entries = append(entries, fs.FileInfoToDirEntry(describeStored(name, s.item(name))))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() })
}

// WriteFile is atomic because setItem is: past the browser's quota it changes nothing.
func (s storage) WriteFile(name string, write func(io.Writer) error) error {
	if !fs.ValidPath(name) || name == "." {
		return pathError("write", name, fs.ErrInvalid)
	}
	if len(s.list(name)) > 0 {
		return pathError("write", name, errIsFolder)
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if !s.item(dir).IsNull() {
			return pathError("write", name, fmt.Errorf("%s is a file, not a folder", dir))
		}
	}
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return fmt.Errorf("%w", err) // Wrapped, so that pathError keeps any path that it names.
	}
	_, err := call(s.items, "setItem", js.ValueOf(s.prefix+name), js.ValueOf(base64.StdEncoding.EncodeToString(data.Bytes())))
	return pathError("write", name, explainRefusal(err))
}

// explainRefusal wraps what setItem threw in [ErrFull] or [ErrBlocked].
func explainRefusal(err error) error {
	thrown, ok := errors.AsType[js.Error](err)
	switch {
	case !ok:
		return err
	case thrown.Type() == js.TypeObject && thrown.Get("name").String() == "QuotaExceededError":
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return fmt.Errorf("%w: %w", ErrBlocked, err)
}

type storedInfo struct {
	folderInfo
	size int64
}

func describeStored(name string, value js.Value) storedInfo {
	digits := len(strings.TrimRight(value.String(), "="))
	return storedInfo{folderInfo(path.Base(name)), int64(base64.RawStdEncoding.DecodedLen(digits))}
}

func (i storedInfo) Size() int64     { return i.size }
func (storedInfo) Mode() fs.FileMode { return 0o644 }
func (storedInfo) IsDir() bool       { return false }

type storedFile struct {
	*bytes.Reader
	info storedInfo
}

func (f storedFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (storedFile) Close() error                 { return nil }
