package inspect

import (
	"fmt"
	"strconv"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

// handles names entities, dead ones too, for the nodes in the undo list. The zero value is ready.
type handles struct {
	names    map[ecs.Entity]string
	entities map[string]ecs.Entity
}

// name returns "#12" for the first entity that it sees with that index, then "#12.2".
func (h *handles) name(e ecs.Entity) string {
	if name, ok := h.names[e]; ok {
		return name
	}
	if h.names == nil {
		*h = handles{map[ecs.Entity]string{}, map[string]ecs.Entity{}}
	}
	name := e.String()
	for use := 2; !h.entities[name].IsZero(); use++ {
		name = e.String() + "." + strconv.Itoa(use)
	}
	h.names[e] = name
	h.entities[name] = e
	return name
}

func (h *handles) find(n *objectio.Node) (ecs.Entity, error) {
	e, ok := h.entities[n.Value]
	if !ok {
		return e, fmt.Errorf("no entity is called %.60q", n.Value)
	}
	return e, nil
}
