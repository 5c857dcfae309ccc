package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

// deadPrefix begins the names of dead entities. Different names stay different handles.
const deadPrefix = "#dead"

// mention is the first use of an id in a file.
type mention struct {
	id string
	at *objectio.Error // nil if the id had been declared
}

// entityNamed returns the placeholder for the id in n.
func (doc *document) entityNamed(n *objectio.Node) (ecs.Entity, error) {
	if lasting, gone := doc.gone[strings.ToLower(n.Value)]; gone {
		err := missing{fmt.Errorf("%w %.60q", errNoPart, n.Value)}
		n.Value = lasting
		return ecs.Entity{}, err
	}
	return doc.refer(n.Value, n), nil
}

// refer returns the placeholder for an id, which may be declared later.
func (doc *document) refer(id string, at *objectio.Node) ecs.Entity {
	key := strings.ToLower(id)
	placeholder, ok := doc.mentioned[key]
	if ok || len(doc.references) == ecs.MaxEntities || doc.spend(0) != nil {
		return placeholder
	}
	if len(doc.references) < len(doc.handles) {
		placeholder = doc.handles[len(doc.references)]
	} else {
		placeholder = doc.placeholders.SpawnIDs()
	}
	doc.mentioned[key] = placeholder
	doc.references = append(doc.references, reference{placeholder, dead})
	m := mention{id: id}
	if _, declared := doc.paths.find(key); !declared {
		m.at = &objectio.Error{Line: at.Line, Path: at.Path()}
		doc.spent += uint64(len(m.at.Path))
	}
	doc.mentions = append(doc.mentions, m)
	return placeholder
}

// resolve finds the entity for each placeholder. It returns the ids that name a part which
// its prefab lacks, in lower case, each with the id under which to keep it.
func (doc *document) resolve() (gone map[string]string, err error) {
	if len(doc.references) == ecs.MaxEntities {
		return nil, fmt.Errorf("the file refers to %d different entities or more", ecs.MaxEntities)
	}
	gone = map[string]string{}
	for i, m := range doc.mentions {
		if index, ok := doc.paths.find(m.id); ok {
			doc.references[i].entity = index
			continue
		}
		if strings.HasPrefix(strings.ToLower(m.id), deadPrefix) {
			continue
		}
		root, _, isPart := strings.Cut(m.id, "/")
		_, hasRoot := doc.paths.find(root)
		if !isPart || doc.game != nil || doc.strict && !hasRoot {
			m.at.Err = fmt.Errorf(`no entity has the id %.60q; a part of a prefab is "id/part"`, m.id)
			return nil, m.at
		}
		gone[strings.ToLower(m.id)] = doc.lastingPath(m.id)
	}
	doc.listLinks()
	return gone, nil
}

// listLinks puts the relations in the order in which to make them.
func (doc *document) listLinks() {
	if len(doc.references) == 0 {
		return
	}
	for i, t := range doc.entities {
		for j, p := range t.parts {
			if !p.target.IsZero() {
				doc.links = append(doc.links, link{i, j})
			}
		}
	}
	rank := func(l link) int { return doc.entities[l.entity].parts[l.part].rank }
	if slices.ContainsFunc(doc.links, func(l link) bool { return rank(l) != 0 }) {
		slices.SortFunc(doc.links, func(a, b link) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), a.entity-b.entity, a.part-b.part) })
	}
}
