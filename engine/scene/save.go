package scene

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

// Save writes w's entities and resources to a file: as XML if its
// name ends in ".xml", and otherwise as JSON. After an error, a kill or a full
// disk, the previous file is whole. The comments of that file are kept.
// See [vfs.UserDir] and [vfs.Disk].
func (r *Registry) Save(w *ecs.World, files vfs.WriteFS, name string) error {
	return r.saveFile(w, files, name, byIndex(w), true)
}

// SavePart is Save for some entities and their descendants by [ecs.ChildOf],
// with no resources. References to other entities are saved as dead, and
// relations to them are left out. As a prefab, the file has the first entity as its root.
func (r *Registry) SavePart(w *ecs.World, files vfs.WriteFS, name string, entities ...ecs.Entity) error {
	return r.saveFile(w, files, name, families(w, entities), false)
}

// Write is Save to a stream.
func (r *Registry) Write(w *ecs.World, out io.Writer, format objectio.Format) error {
	return r.newSaver(w).write(out, format, byIndex(w), true)
}

// WritePart is SavePart to a stream.
func (r *Registry) WritePart(w *ecs.World, out io.Writer, format objectio.Format, entities ...ecs.Entity) error {
	return r.newSaver(w).write(out, format, families(w, entities), false)
}

func (r *Registry) saveFile(w *ecs.World, files vfs.WriteFS, name string, entities []ecs.Entity, resources bool) error {
	s := r.newSaver(w)
	s.file = filepath.Base(name)
	s.commented = commentedFile(files, name)
	return files.WriteFile(name, func(out io.Writer) error { return s.write(out, objectio.FormatOf(name), entities, resources) })
}

// byIndex keeps the order of a loaded file, whatever components were added since.
func byIndex(w *ecs.World) []ecs.Entity {
	slots := make([]ecs.Entity, w.Len()+len(w.FreeIndices())+1)
	for e := range w.All() {
		slots[e.Index()] = e
	}
	return slices.DeleteFunc(slots, ecs.Entity.IsZero)
}

func families(w *ecs.World, roots []ecs.Entity) (all []ecs.Entity) {
	seen := map[ecs.Entity]bool{}
	add := func(e ecs.Entity) {
		if w.Alive(e) && !seen[e] {
			seen[e] = true
			all = append(all, e)
		}
	}
	for _, e := range roots {
		add(e)
	}
	children := ecs.NewRelation[ecs.ChildOf](w)
	for i := 0; i < len(all); i++ { //nolint:intrange // the list grows
		for child := range children.Sources(all[i]) {
			add(child)
		}
	}
	return all
}

// saver writes one file.
type saver struct {
	*Registry
	roster
	encoder   objectio.Encoder
	game      *gameState
	file      string
	commented *objectio.Node // the file that is being replaced, if it has comments
	shared    *objectio.Node // the table of shared values, or nil
	byID      []*component
	inert     []bool // by ID: the survey has nothing more to learn from it
	versions  map[string]int

	label, instance, unknown *component
}

func (r *Registry) newSaver(w *ecs.World) *saver {
	s := &saver{
		Registry: r, roster: roster{world: w}, versions: map[string]int{},
		label: componentOf[Label](r), instance: componentOf[Instance](r), unknown: componentOf[Unknown](r),
	}
	s.encoder = objectio.Encoder{Types: r.types, Assets: r.manager, World: w}
	return s
}

func (s *saver) write(out io.Writer, format objectio.Format, entities []ecs.Entity, withResources bool) error {
	if len(entities) > maxEntities {
		return fmt.Errorf("scene: %d entities, but a file holds at most %d", len(entities), maxEntities)
	}
	var resources []reflect.Value
	if withResources {
		resources = slices.Collect(s.world.Resources())
	}
	listed, err := s.survey(entities, resources)
	if err != nil {
		return err
	}
	s.encoder.Entity = s.nameOf
	root, err := s.header(listed, resources)
	if err != nil {
		return err
	}
	if s.commented != nil {
		return s.writeWithComments(out, format, root, listed)
	}
	writeErr := format.WriteStream(out, root, keyEntities, func(yield func(*objectio.Node) bool) {
		var n objectio.Node
		for _, e := range listed {
			n.Reset()
			err = inEntity(e, s.entity(&n, e))
			if err != nil || !yield(&n) {
				return
			}
		}
	})
	return cmp.Or(err, writeErr)
}

func inEntity(e ecs.Entity, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("entity %v: %w", e, err)
}

// writeWithComments builds the whole tree, as a comment's place depends on all the entities.
func (s *saver) writeWithComments(out io.Writer, format objectio.Format, root *objectio.Node, listed []ecs.Entity) error {
	list := root.Add(keyEntities).Set(objectio.List, "")
	for _, e := range listed {
		if err := s.entity(list.Add(""), e); err != nil {
			return inEntity(e, err)
		}
	}
	copyComments(root, s.commented)
	return format.Write(out, root)
}

// header returns all of the file but its entities.
func (s *saver) header(listed []ecs.Entity, resources []reflect.Value) (*objectio.Node, error) {
	root := &objectio.Node{Name: "scene"}
	root.Add(keyVersion).Set(objectio.Number, strconv.Itoa(Version))
	if s.game != nil {
		// All are listed, so that a load can tell an absent resource from one that is newer than the save.
		for _, t := range s.Components() {
			s.versions[t.Name] = s.byType[t.Go].version()
		}
	} else {
		maps.DeleteFunc(s.versions, func(_ string, version int) bool { return version == 1 })
	}
	if len(s.versions) > 0 {
		versions := root.Add(keyVersions)
		for _, name := range slices.Sorted(maps.Keys(s.versions)) {
			versions.Add(name).Set(objectio.Number, strconv.Itoa(s.versions[name]))
		}
	}
	if s.game != nil {
		if err := s.encoder.Unnamed(); err != nil {
			s.manager.Warn(fmt.Errorf("the saved game will not be exact: %w", err))
			s.game.Checksum = ""
		}
		if err := (&objectio.Encoder{Types: s.types}).Encode(root.Add(keyGame), s.game); err != nil {
			return nil, err
		}
	}
	for _, v := range resources {
		if c := s.byType[v.Type()]; !c.ignored {
			if err := s.encoder.EncodeValue(childOrNew(root, keyResources).Add(c.Name), c.Type, v); err != nil {
				return nil, err
			}
		}
	}
	if err := s.encoder.EncodeShared(root); err != nil {
		return nil, err
	}
	s.shared = root.Child(objectio.SharedKey)
	if s.shared != nil && s.anyUnknown {
		// The table is written first, so the entities' unknown data must reach it now.
		for _, e := range listed {
			if err := s.entity(new(objectio.Node), e); err != nil {
				return nil, inEntity(e, err)
			}
		}
	}
	if u := ecs.Resource[Unknown](s.world); u != nil && len(resources) > 0 {
		return root, s.mergeInto(root, u)
	}
	return root, nil
}

func (s *saver) entity(n *objectio.Node, e ecs.Entity) error {
	m := s.member(e)
	if s.game != nil || m.id != "" {
		id := n.Add(keyID)
		id.Set(objectio.String, s.nameOf(e))
		if s.game != nil || isNumber(id.Value) && !strings.HasPrefix(id.Value, "0") {
			id.Form = objectio.Number
		}
	}
	if m.instance != nil {
		return s.differences(n, m.instance)
	}
	err := s.components(n, e)
	if err == nil && m.unknown && s.game == nil {
		err = ecs.Get[Unknown](s.world, e).mergeInstanceInto(n, false)
	}
	return err
}

// components encodes e's components.
func (s *saver) components(n *objectio.Node, e ecs.Entity) error {
	for _, id := range s.world.Components(e) {
		c := s.byID[id]
		if c.ignored || s.game == nil && (c == s.instance || c == s.label && s.member(e).labelled) {
			continue
		}
		p := part{component: c, value: s.world.Value(e, id)}
		if c.relation {
			p.target, p.rank = s.world.Relation(id).Target(e), s.ranks[rankKey{e, id}]
			if !p.target.IsZero() && s.member(p.target) == nil {
				continue
			}
		}
		if err := encodePart(&s.encoder, n.Add(c.Name), p); err != nil {
			return err
		}
	}
	if s.member(e).unknown {
		return s.mergeInto(n, ecs.Get[Unknown](s.world, e))
	}
	return nil
}

func encodePart(e *objectio.Encoder, n *objectio.Node, p part) error {
	if p.target.IsZero() {
		return e.EncodeValue(n, p.Type, p.value)
	}
	target := e.Entity(p.target)
	n.Add(keyTarget).Set(objectio.String, target)
	if p.rank != 0 {
		n.Add(keyRank).Set(objectio.Number, strconv.Itoa(p.rank))
	}
	err := e.EncodeValue(n, p.Type, p.value)
	if n.Form != objectio.Object {
		return n.Errorf("a relation must be written as an object; remove its text methods")
	}
	if len(n.Children) == 1 {
		n.Set(objectio.String, target)
	}
	return err
}
