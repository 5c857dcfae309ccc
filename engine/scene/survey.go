package scene

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/ecs"
)

// roster is what a save must know of every entity before it writes the first.
type roster struct {
	world   *ecs.World
	members []member // by index
	dead    map[ecs.Entity]string
	ranks   map[rankKey]int // only where the order of the file would not do

	referred   []ecs.Entity
	labelled   []ecs.Entity
	roots      []ecs.Entity // of instances
	relations  []ecs.ID
	anyUnknown bool
}

type member struct {
	entity   ecs.Entity
	id       string
	instance *Instance // if it is written as one
	position int32     // in the order in which a load spawns
	within   bool      // it is a part of an instance
	referred bool      // so it needs an id
	unknown  bool      // it has an Unknown
	labelled bool      // its id stands for its Label
}

type rankKey struct {
	source   ecs.Entity
	relation ecs.ID
}

// member returns nil for an entity that is not being saved.
func (r *roster) member(e ecs.Entity) *member {
	if i := e.Index(); i < len(r.members) && r.members[i].entity == e && !e.IsZero() {
		return &r.members[i]
	}
	return nil
}

func (s *saver) nameOf(e ecs.Entity) string {
	switch m := s.member(e); {
	case m != nil && s.game != nil:
		return strconv.Itoa(e.Index())
	case m != nil && m.id != "":
		return m.id
	}
	if s.dead[e] == "" {
		s.dead[e] = deadPrefix + strconv.Itoa(len(s.dead)+1)
	}
	return s.dead[e]
}

// survey checks that everything can be saved, gives out ids, and returns the entities that the file lists.
func (s *saver) survey(entities []ecs.Entity, resources []reflect.Value) ([]ecs.Entity, error) {
	last := 0
	for _, e := range entities {
		last = max(last, e.Index())
	}
	s.members, s.dead, s.ranks = make([]member, last+1), map[ecs.Entity]string{}, map[rankKey]int{}
	for _, e := range entities {
		s.members[e.Index()].entity = e
		for _, id := range s.world.Components(e) {
			if int(id) < len(s.inert) && s.inert[id] {
				continue
			}
			if err := s.surveyComponent(e, id); err != nil {
				return nil, err
			}
		}
	}
	for _, v := range resources {
		c, err := s.admit(v.Type())
		if err == nil {
			err = s.surveyValue(c, v)
		}
		if err != nil {
			return nil, err
		}
	}
	if s.game == nil {
		s.findInstances()
		if len(s.roots) > 0 {
			entities = slices.DeleteFunc(entities, func(e ecs.Entity) bool { return s.member(e).within })
		}
		s.assignIDs(entities)
	}
	s.rankSources(entities)
	return entities, nil
}

func (s *saver) admit(t reflect.Type) (*component, error) {
	c := s.byType[t]
	if c == nil {
		return nil, fmt.Errorf("scene: %v is not registered; call scene.Register to save it, or scene.Ignore to leave it out", t)
	}
	if !c.ignored {
		s.versions[c.Name] = c.version()
	}
	return c, nil
}

func (s *saver) surveyComponent(e ecs.Entity, id ecs.ID) (err error) {
	for int(id) >= len(s.byID) {
		s.byID, s.inert = append(s.byID, nil), append(s.inert, false)
	}
	if s.byID[id] == nil {
		if s.byID[id], err = s.admit(s.world.Type(id)); err != nil {
			return err
		}
		if s.byID[id].relation {
			s.relations = append(s.relations, id)
		}
	}
	c := s.byID[id]
	switch {
	case c == s.label:
		s.labelled = append(s.labelled, e)
	case c == s.unknown:
		s.member(e).unknown = true
	case c == s.instance:
		s.roots = append(s.roots, e)
		return nil
	case c.relation && !c.ignored:
		s.referred = append(s.referred, s.world.Relation(id).Target(e))
	default:
		s.inert[id] = c.Plain()
	}
	if c.Plain() && c != s.unknown {
		return nil
	}
	return s.surveyValue(c, s.world.Value(e, id))
}

// surveyValue notes the entities that v refers to, and the versions of unknown components.
func (s *saver) surveyValue(c *component, v reflect.Value) error {
	if c != s.unknown {
		if s.game == nil && !c.ignored {
			c.Entities(v, func(e ecs.Entity) { s.referred = append(s.referred, e) })
		}
		return nil
	}
	s.anyUnknown = true
	records, err := v.Addr().Interface().(*Unknown).parse()
	for _, r := range records {
		if r.version == 0 {
			continue
		}
		name := strings.ToLower(r.steps[len(r.steps)-1])
		if other := s.versions[name]; other != 0 && other != r.version {
			return fmt.Errorf("scene: the unknown component %q came from files of versions %d and %d, and one file cannot hold both", name, other, r.version)
		}
		s.versions[name] = r.version
	}
	return err
}

// findInstances decides which entities are written as differences from a prefab.
func (s *saver) findInstances() {
	for _, root := range s.roots {
		in := ecs.Get[Instance](s.world, root)
		// A file cannot be an instance of itself.
		if !in.linked(root) || strings.EqualFold(path.Base(in.Prefab), s.file) {
			continue
		}
		s.member(root).instance = in
		for _, e := range in.parts[1:] {
			if m := s.member(e); m != nil {
				m.within = true
			}
		}
	}
}

// assignIDs gives labels first, and then numbers to the entities that need an id.
func (s *saver) assignIDs(listed []ecs.Entity) {
	taken := map[string]bool{}
	for _, e := range s.labelled {
		label, m := string(*ecs.Get[Label](s.world, e)), s.member(e)
		if key := strings.ToLower(label); validID(label) && !taken[key] && !m.within && (s.anyUnknown || !isNumber(label)) {
			m.id, m.labelled, taken[key] = label, true, true
		}
	}
	for _, e := range slices.Concat(s.roots, s.referred) {
		if m := s.member(e); m != nil {
			m.referred = true
		}
	}
	next := 0
	for _, e := range listed {
		for m := s.member(e); m.referred && !m.labelled && (m.id == "" || taken[m.id]); {
			next++
			m.id = strconv.Itoa(next)
		}
	}
	for _, root := range s.roots {
		if m := s.member(root); m.instance != nil {
			for i, e := range m.instance.parts {
				if part := s.member(e); part != nil && i > 0 {
					part.id = m.id + "/" + m.instance.base.entities[i].path
				}
			}
		}
	}
}

// rankSources numbers the sources of each target that a load would otherwise link in another order.
func (s *saver) rankSources(listed []ecs.Entity) {
	if len(s.relations) == 0 {
		return
	}
	var position int32
	for _, e := range listed {
		group := []ecs.Entity{e}
		if in := s.member(e).instance; in != nil {
			group = in.parts
		}
		for _, e := range group {
			if m := s.member(e); m != nil {
				position++
				m.position = position
			}
		}
	}
	var sources []*member
	for _, id := range s.relations {
		for i := range s.members {
			sources = sources[:0]
			for e := range s.world.Relation(id).Sources(s.members[i].entity) {
				if m := s.member(e); m != nil {
					sources = append(sources, m)
				}
			}
			if !slices.IsSortedFunc(sources, func(a, b *member) int { return int(a.position - b.position) }) {
				for rank, m := range sources {
					s.ranks[rankKey{m.entity, id}] = rank + 1
				}
			}
		}
	}
}
