package assets

import (
	"fmt"
	"path"
	"strings"
	"sync"
)

// Registry maps resource types to loaders. It is safe for concurrent use, and
// its zero value is empty.
type Registry struct {
	loaders sync.Map // kind -> registration
	wholes  sync.Map // partKey -> kind
}

type registration struct {
	load func(*Context) (any, error)
	base Ref // the kind whose loader it calls, or nil
}

type partKey struct {
	kind      Ref
	extension string
}

// Register sets the loader for T, in place of any other.
func Register[T any](r *Registry, loader Loader[T]) {
	if loader == nil {
		panic("assets: Register needs a loader, not nil")
	}
	r.loaders.Store(kindOf[T](), registration{load: loader.untyped})
}

// RegisterDerived loads a T by running Base's loader and then derive.
// Base's loader may be registered before or after.
func RegisterDerived[Base, T any](r *Registry, derive func(ctx *Context, base *Base) (*T, error)) {
	loader := Loader[T](func(ctx *Context) (*T, error) {
		base, err := r.mustFind(kindOf[Base]())(ctx)
		if err != nil {
			return nil, err
		}
		return derive(ctx, base.(*Base))
	})
	r.loaders.Store(kindOf[T](), registration{loader.untyped, kindOf[Base]()})
}

// RegisterParts says that "file#part" loads as a Part by loading the file as a
// Whole, whose loader calls [Provide]. It applies to files with the given
// extensions, such as ".json"; with none, to all files that nothing else claims.
func RegisterParts[Whole, Part any](r *Registry, extensions ...string) {
	if len(extensions) == 0 {
		extensions = []string{""}
	}
	for _, extension := range extensions {
		r.wholes.Store(partKey{kindOf[Part](), strings.ToLower(extension)}, kindOf[Whole]())
	}
}

// LoaderFor returns the loader for T, or an error if T or its base has none.
func LoaderFor[T any](r *Registry) (Loader[T], error) {
	load, err := r.find(kindOf[T]())
	if err != nil {
		return nil, err
	}
	return func(ctx *Context) (*T, error) {
		v, err := load(ctx)
		if err != nil {
			return nil, err
		}
		return v.(*T), nil
	}, nil
}

func (r *Registry) find(kind Ref) (load func(*Context) (any, error), err error) {
	for k, steps := kind, 0; k != nil; steps++ {
		found, ok := r.loaders.Load(k)
		if !ok {
			return nil, fmt.Errorf("no loader for %v; call assets.Register", k.Type())
		}
		if steps == MaxDepth {
			return nil, fmt.Errorf("%v is derived from itself; call assets.Register for one of its bases", k.Type())
		}
		if steps == 0 {
			load = found.(registration).load
		}
		k = found.(registration).base
	}
	return load, nil
}

func (r *Registry) mustFind(kind Ref) func(*Context) (any, error) {
	load, err := r.find(kind)
	if err != nil {
		panic("assets: " + err.Error())
	}
	return load
}

func (r *Registry) wholeOf(kind Ref, file string) Ref {
	for _, extension := range []string{strings.ToLower(path.Ext(file)), ""} {
		if whole, ok := r.wholes.Load(partKey{kind, extension}); ok {
			return whole.(Ref)
		}
	}
	return nil
}
