package assets

import (
	"errors"
	"strings"

	"github.com/sortie/sortie/assets/internal/reference"
	"github.com/sortie/sortie/assets/vfs"
)

// ErrNoManager means that a loader that runs alone asked for another resource.
var ErrNoManager = errors.New("the loader needs other resources, so it must run in a manager")

// Context is a loader's view of one load: its source, the files beside it and
// the resources that it needs. It is valid until the loader returns.
type Context struct {
	files *vfs.Stack
	build *build // nil with no manager
	name  string
	input input

	fromFile bool
}

// Manager returns the manager that runs the load, or nil.
// Load dependencies with [Acquire], which tracks them and detects cycles.
func (ctx *Context) Manager() *Manager {
	if ctx.build == nil {
		return nil
	}
	return ctx.build.manager
}

// Relative turns a name that is relative to the file being loaded, as files
// refer to one another, into a name in the tree. An absolute name stays absolute.
func (ctx *Context) Relative(name string) string {
	file, part, _ := strings.Cut(name, partMark)
	return partName(reference.Resolve(ctx.name, file), part)
}

// ReadFile reads another file, by its name in the tree. When that file changes,
// or appears after it was missing, the resource is reloaded.
func (ctx *Context) ReadFile(name string) ([]byte, error) {
	info, err := ctx.locate(File(name))
	if err != nil {
		return nil, err
	}
	return info.ReadAll()
}

// Acquire is [Load] for a resource that the one being loaded needs, by its name
// in the tree: see [Context.Relative]. The dependency lives at least as long as
// its dependent, which is reloaded whenever the dependency is. A loader may call
// it on several goroutines, if it waits for them before it returns.
func Acquire[T any](ctx *Context, name string) (ID[T], *T, error) {
	v, err := ctx.acquire(kindOf[T](), name)
	value, _ := v.value.(*T)
	return ID[T](v.id), value, err
}

// AcquireRef is [Acquire] for the type of like, as [LoadRef] is to [Load].
func AcquireRef(ctx *Context, like Ref, name string) (Ref, error) {
	kind := like.with(0)
	if m := ctx.Manager(); m != nil {
		if err := m.loadable(kind, name); err != nil {
			return kind, err
		}
	}
	v, err := ctx.acquire(kind, name)
	return kind.with(v.id), err
}

// AcquireFrom is [Acquire] for a dependency that, if it is not there, is loaded
// from src, such as an image embedded in the file.
func AcquireFrom[T any](ctx *Context, name string, src Source) (ID[T], *T, error) {
	m, kind := ctx.Manager(), kindOf[T]()
	if m == nil {
		return 0, nil, named(name, ErrNoManager)
	}
	v, err := m.obtain(ctx.build, kind, m.storedName(kind, name), recipe{m.loaders.mustFind(kind), src}, Reuse)
	value, _ := v.value.(*T)
	return ID[T](v.id), value, err
}

func (ctx *Context) acquire(kind Ref, name string) (version, error) {
	m := ctx.Manager()
	if m == nil {
		return version{}, named(name, ErrNoManager)
	}
	v, err := m.load(ctx.build, kind, name)
	if err != nil {
		file, _, _ := strings.Cut(name, partMark)
		ctx.track(name)
		ctx.track(file)
	}
	return v, err
}

// track notes that the resource depends on a file, before the file is read,
// so that no change to it is missed.
func (ctx *Context) track(name string) {
	m := ctx.Manager()
	name, err := vfs.Clean(name)
	if m == nil || err != nil {
		return
	}
	m.mu.Lock()
	ctx.build.files = append(ctx.build.files, name)
	w := m.watcher
	m.unlock()
	w.Add(name)
}
