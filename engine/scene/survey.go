package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/internal/resize"
)

// roster is what a save must know of every entity before it writes the first.
type roster struct {
	world   *ecs.World
	members []member // by index
	dead    map[ecs.Entity]string
	ranks   map[rankKey]int // only where the order of the file would not do

	referred   []referral
	indirect   []heldComponent // those that are not flat
	labelled   []ecs.Entity
	roots      []ecs.Entity // of instances
	relations  []ecs.ID
	anyUnknown bool
}

type member struct {
	entity              ecs.Entity
	id                  string
	instance            *Instance  // if it is written as one
	position            int32      // in the order in which a load spawns
	root                ecs.Entity // of the instance that it is written with
	within              bool       // it is a part of an instance, other than the root
	referred            bool       // so it needs an id
	unknown             bool       // it has an Unknown
	referredFromOutside bool       // of its instance
	labelled            bool       // its id stands for its Label
}

// referral is a reference to an entity. from is zero if that is not known to be an entity.
type referral struct{ from, to ecs.Entity }

type heldComponent struct {
	entity ecs.Entity
	id     ecs.ID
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
	s.members = make([]member, last+1)
	s.dead = map[ecs.Entity]string{}
	s.ranks = map[rankKey]int{}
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
		if err == nil && c == s.unknown {
			err = s.surveyUnknown(v)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := s.surveyValues(resources); err != nil {
		return nil, err
	}
	if err := s.checkApart(entities, resources); err != nil {
		return nil, err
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
	s.byID = resize.AtLeast(s.byID, int(id)+1)
	s.inert = resize.AtLeast(s.inert, int(id)+1)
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
		return s.surveyUnknown(s.world.Value(e, id))
	case c == s.instance && s.game == nil:
		s.roots = append(s.roots, e)
		return nil
	case c.ignored:
		s.inert[id] = true
		return nil
	case c.relation:
		s.referred = append(s.referred, referral{e, s.world.Relation(id).Target(e)})
	default:
		s.inert[id] = c.flat
	}
	if !c.flat {
		s.indirect = append(s.indirect, heldComponent{e, id})
	}
	return nil
}

// surveyValues finds the entities that components and resources refer to, and the values that they share.
func (s *saver) surveyValues(resources []reflect.Value) error {
	var from ecs.Entity
	s.encoder.Entity = func(to ecs.Entity) string {
		if s.game == nil {
			s.referred = append(s.referred, referral{from, to})
		}
		return ""
	}
	var scratch objectio.Node
	encode := func(c *component, v reflect.Value) error {
		scratch.Reset()
		return s.encoder.EncodeValue(scratch.Add(c.Name), c.Type, v)
	}
	return s.encoder.Survey(func() error {
		for _, held := range s.indirect {
			from = held.entity
			if err := encode(s.byID[held.id], s.world.Value(held.entity, held.id)); err != nil {
				return inEntity(held.entity, err)
			}
		}
		from = ecs.Entity{}
		for _, v := range resources {
			if c := s.byType[v.Type()]; !c.ignored && !c.flat {
				if err := encode(c, v); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// checkApart refuses a saved game in which something points into a component or a resource.
func (s *saver) checkApart(entities []ecs.Entity, resources []reflect.Value) error {
	if !s.encoder.MayOverlap() {
		return nil
	}
	for _, e := range entities {
		for _, id := range s.world.Components(e) {
			if s.byID[id].empty {
				continue
			}
			if err := s.encoder.CheckApart(s.world.Value(e, id)); err != nil {
				return inEntity(e, err)
			}
		}
	}
	for _, v := range resources {
		if err := s.encoder.CheckApart(v); err != nil {
			return err
		}
	}
	return nil
}

// surveyUnknown notes the versions of the components that an [Unknown] holds.
func (s *saver) surveyUnknown(v reflect.Value) error {
	s.anyUnknown = true
	records, err := v.Addr().Interface().(*Unknown).parse()
	for _, r := range records {
		if r.ofInstance() {
			s.admitNamed(r.value)
		}
		name := strings.ToLower(r.steps[len(r.steps)-1])
		if r.version <= 0 || s.lookup(name) != nil { // An unknown key of the file may have a component's name.
			continue
		}
		if other := s.versions[name]; other != 0 && other != r.version {
			return fmt.Errorf("scene: the unknown component %q came from files of versions %d and %d, and one file cannot hold both", name, other, r.version)
		}
		s.versions[name] = r.version
	}
	return err
}

// admitNamed notes the versions of the registered components in the node of an entity, and in its overrides.
func (s *saver) admitNamed(entity *objectio.Node) {
	for _, n := range entity.Children {
		if c := s.lookup(n.Name); c != nil {
			s.versions[c.Name] = c.version()
		}
	}
	for _, override := range childrenOf(entity.Child(keyOverrides)) {
		s.admitNamed(override)
	}
}
