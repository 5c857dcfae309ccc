package scene

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/engine/objectio"
)

// Loaded is the outcome of a load.
type Loaded struct {
	// Entities are the new entities, in the order of the file.
	Entities []ecs.Entity
	// Warnings name unknown components and fields, which are kept in an
	// [Unknown], and values outside their ranges: each cause once.
	Warnings []*objectio.Error
	// Exact is true if a saved game now has the checksum that it was saved with.
	// It has not after a change to the types, or if state was left out of the file.
	Exact bool
}

// Load adds the scene in a file to w, and sets the world resources that it holds.
// The prefabs and resources that it names come from the asset manager.
func (r *Registry) Load(w *ecs.World, files fs.FS, name string) (Loaded, error) {
	data, err := bounded.ReadFile(files, name)
	if err != nil {
		return Loaded{}, err
	}
	return r.Parse(w, name, data)
}

// Parse is Load for a file in memory. The name chooses the format and begins each message.
func (r *Registry) Parse(w *ecs.World, name string, data []byte) (Loaded, error) {
	doc, err := r.read(r.source(name, data))
	if err != nil {
		return Loaded{}, err
	}
	if len(doc.entities) > ecs.MaxEntities-w.Len() {
		return Loaded{}, objectio.InFile(name, fmt.Errorf("the world has no room for %d more entities", len(doc.entities)))
	}
	if had := ecs.Resource[Unknown](w); had != nil {
		doc.keepUnknownOfFile(*had)
	}
	return doc.addTo(w), nil
}

// Check reads a scene, prefab or saved game, with all that it names, into a world
// that it then drops. The name chooses the format.
func (r *Registry) Check(name string, data []byte) (Loaded, error) {
	doc, err := r.read(r.source(name, data))
	switch {
	case err != nil:
		return Loaded{}, err
	case doc.game != nil:
		return doc.resume(ecs.NewWorld())
	}
	return doc.addTo(ecs.NewWorld()), nil
}

func (r *Registry) source(name string, data []byte) source {
	return source{file: name, data: data, manager: r.manager, load: objectio.LoadFrom(r.owner)}
}

func (doc *document) addTo(w *ecs.World) Loaded {
	loaded := Loaded{Warnings: doc.warnings}
	b := newBuilder(w)
	build := func() { loaded.Entities = b.build(b.plan(doc.Prefab)) }
	if w.Stats().Observers > 0 {
		w.Defer(build)
	} else {
		build() // straight into the tables, with no copy that waits
	}
	loaded.Entities = slices.DeleteFunc(loaded.Entities, func(e ecs.Entity) bool { return !w.Alive(e) })
	return loaded
}
