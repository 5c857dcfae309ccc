package assets

import (
	"fmt"
	"io/fs"

	"github.com/sortie/sortie/assets/vfs"
)

// Loader makes a T from the file, memory or stream that ctx stands for. It may
// run on several goroutines at once. Its errors need not name the file.
// To give a loader settings or services, build it in a function that takes them.
type Loader[T any] func(ctx *Context) (*T, error)

// Load runs the loader alone, with no manager. [File] sources and other files
// are read from files, which may be nil. [Acquire] and [Provide] fail with [ErrNoManager].
func (l Loader[T]) Load(files fs.FS, src Source) (*T, error) {
	v, err := recipe{l.untyped, src}.run(&Context{files: vfs.From(files)})
	if err != nil {
		return nil, err
	}
	return v.(*T), nil
}

func (l Loader[T]) untyped(ctx *Context) (any, error) {
	v, err := l(ctx)
	if err == nil && v == nil {
		panic(fmt.Sprintf("assets: the loader of %v returned nil, nil; return a value or an error", kindOf[T]().Type()))
	}
	return v, err
}
