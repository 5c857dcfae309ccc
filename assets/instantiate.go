package assets

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/internal/deep"
)

// ErrNotCopyable is the result of [Instantiate] for a value that has no independent copy.
var ErrNotCopyable = errors.New("cannot be copied")

// Instantiate returns a deep copy of the resource called name, which it first
// loads if need be. The copy is the caller's, and shares only the resources
// that it has IDs of, and errors. Unexported fields are copied too.
//
// A value that holds a function, a channel, an unsafe pointer or a lock gives
// [ErrNotCopyable], unless *T has a method Clone() *T, which is then used instead.
func Instantiate[T any](owner Owner, name string) (*T, error) {
	s, kind := owner.scope(), kindOf[T]()
	if err := s.manager.loadable(kind, name); err != nil {
		return nil, err
	}
	v, err := s.manager.load(s, kind, name)
	if err != nil {
		return nil, err
	}
	if c, ok := v.value.(interface{ Clone() *T }); ok {
		return c.Clone(), nil
	}
	value, err := deep.CopyAll(v.value.(*T))
	if err != nil {
		return nil, named(name, fmt.Errorf("%w, %w; give the resource's type a Clone method", err, ErrNotCopyable))
	}
	return value, nil
}
