package scene

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/ecs"
)

// findInstances decides which entities are written as differences from a prefab.
func (s *saver) findInstances() {
	for _, root := range s.roots {
		in := ecs.Get[Instance](s.world, root)
		// A file cannot be an instance of itself.
		if !in.linked(root) || strings.EqualFold(path.Base(in.Prefab), s.file) {
			continue
		}
		s.member(root).instance = in
		s.member(root).root = root
		for _, e := range in.parts[1:] {
			if m := s.member(e); m != nil {
				m.within = true
				m.root = root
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
			m.id = label
			m.labelled = true
			taken[key] = true
		}
	}
	for _, root := range s.roots {
		s.member(root).referred = true
	}
	for _, r := range s.referred {
		if m := s.member(r.to); m != nil {
			m.referred = true
			m.referredFromOutside = m.referredFromOutside || r.from.IsZero() || s.member(r.from).root != m.root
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
