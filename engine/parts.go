package engine

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/sortie/sortie/ecs"
)

// Dependent is a component that does nothing unless a part of the engine or of the
// game is installed. The engine warns, once, of an entity that has one without its part.
type Dependent interface {
	// Needs names the call that installs the part, such as "sprite.Install".
	Needs() string
}

// providedParts is the transient resource that lists what [Provide] was given.
type providedParts struct{ calls []string }

// Provide records that w has the part that a [Dependent] component names. The part calls
// it as it is made, and so does a game that handles such components with systems of its own.
func Provide(w *ecs.World, call string) {
	parts := ecs.Resource[providedParts](w)
	if parts == nil {
		parts = ecs.SetTransient(w, providedParts{})
	}
	if !slices.Contains(parts.calls, call) {
		parts.calls = append(parts.calls, call)
	}
}

// partCheck looks for components whose part is not installed.
type partCheck struct {
	// typesSeen is how many of the world's component types have been looked at.
	typesSeen int
	// unused holds the Dependent types that no entity has had yet.
	unused []dependency
}

type dependency struct {
	component reflect.Type
	call      string
	entities  *ecs.Query
}

func (c *partCheck) run(e *Engine) {
	w := e.World
	for ; c.typesSeen < w.ComponentCount(); c.typesSeen++ {
		id := ecs.ID(c.typesSeen)
		if dependent, ok := reflect.TypeAssert[Dependent](reflect.New(w.Type(id))); ok {
			c.unused = append(c.unused, dependency{w.Type(id), dependent.Needs(), ecs.NewQuery(w, ecs.WithID(id))})
		}
	}
	c.unused = slices.DeleteFunc(c.unused, func(d dependency) bool {
		if parts := ecs.Resource[providedParts](w); parts != nil && slices.Contains(parts.calls, d.call) {
			return true
		}
		if d.entities.Count() == 0 {
			return false
		}
		e.warn(fmt.Errorf("entity %v has a %v, which does nothing until the game calls %s", d.entities.At(0), d.component, d.call))
		return true
	})
}
