package objectio

import (
	"fmt"

	"github.com/sortie/sortie/ecs"
)

// Handles names entities, dead ones too, for nodes that stay in memory, such as
// an editor's undo history. Its zero value is ready for use.
type Handles struct {
	names    map[ecs.Entity]string
	entities map[string]ecs.Entity
	uses     map[int]int // by index
}

// Name is an [Encoder.Entity]. It returns "#12" for the first entity that it
// sees with that index, then "#12.2".
func (h *Handles) Name(e ecs.Entity) string {
	if name, ok := h.names[e]; ok {
		return name
	}
	if h.names == nil {
		*h = Handles{map[ecs.Entity]string{}, map[string]ecs.Entity{}, map[int]int{}}
	}
	name := e.String()
	if h.uses[e.Index()]++; h.uses[e.Index()] > 1 {
		name = fmt.Sprintf("%s.%d", name, h.uses[e.Index()])
	}
	h.names[e], h.entities[name] = name, e
	return name
}

// Find is a [Decoder.Entity].
func (h *Handles) Find(n *Node) (ecs.Entity, error) {
	e, ok := h.entities[n.Value]
	if !ok {
		return e, fmt.Errorf("no entity is called %.60q", n.Value)
	}
	return e, nil
}

// Replace makes the name of old stand for successor, as after undoing a despawn.
func (h *Handles) Replace(old, successor ecs.Entity) {
	name := h.Name(old)
	h.names[successor], h.entities[name] = name, successor
}
