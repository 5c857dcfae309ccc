package scene

import (
	"fmt"
	"io/fs"
	"reflect"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/engine/objectio"
)

// Loaded is the outcome of a load.
type Loaded struct {
	// Entities are the new entities, in the order of the file.
	Entities []ecs.Entity
	// Warnings name each cause once: unknown components and fields, missing resources, prefabs and
	// parts, all of which are kept in an [Unknown]; values outside their ranges; and what a [Checker]
	// finds. The asset manager has logged them.
	Warnings []*objectio.Error
	// Exact is true if a saved game will go on as it would have: the world has the checksum that it was
	// saved with. It is false after a change to the types, if state was left out of the file or a resource
	// is missing, and for a file of version 1, whose checksum is of another kind.
	Exact bool
	// Version is that of the file's format.
	Version int
}

// Load adds the scene in a file to w, and sets the world resources that it holds.
// The prefabs and resources that it names come from the asset manager. It goes on
// without those that are missing, and warns.
func (r *Registry) Load(w *ecs.World, files fs.FS, name string) (Loaded, error) {
	data, err := bounded.ReadFile(files, name)
	if err != nil {
		return Loaded{}, err
	}
	return r.Parse(w, name, data)
}

// Parse is Load for a file in memory. The name chooses the format and begins each message.
func (r *Registry) Parse(w *ecs.World, name string, data []byte) (Loaded, error) {
	doc, err := r.read(r.source(w, name, data))
	if err != nil {
		return Loaded{}, err
	}
	if len(doc.entities) > ecs.MaxEntities-w.Len() {
		return Loaded{}, objectio.InFile(name, fmt.Errorf("the world has no room for %d more entities", len(doc.entities)))
	}
	doc.logWarnings()
	return doc.addTo(w)
}

// Check reads a scene, prefab or saved game, with all that it names, into a world that it then
// drops. The name chooses the format. Here a missing resource or prefab is an error, and the
// file's warnings are only returned.
func (r *Registry) Check(name string, data []byte) (Loaded, error) {
	src := r.source(ecs.NewWorld(), name, data)
	src.strict = true
	doc, err := r.read(src)
	switch {
	case err != nil:
		return Loaded{}, err
	case doc.game != nil:
		return doc.resume(src.world)
	}
	return doc.addTo(src.world)
}

func (r *Registry) source(w *ecs.World, name string, data []byte) source {
	return source{file: name, data: data, manager: r.manager, load: objectio.LoadFrom(r.owner), world: w}
}

func (doc *document) addTo(w *ecs.World) (loaded Loaded, err error) {
	loaded = Loaded{Warnings: doc.warnings, Version: doc.fileVersion}
	var earlier Unknown
	if had := ecs.Resource[Unknown](w); had != nil {
		earlier = *had
	}
	doc.keepUnknownOfFile(earlier)
	// A copy would part a pointer from the slice that it points into. So shared values go into the
	// world as they were read, and if any may hold an entity, the file is read again with the real ones.
	sharedValues := func(b *builder) []reflect.Value {
		if len(doc.references) == 0 {
			return doc.values()
		}
		src := doc.source
		src.handles = b.resolved
		var again *document
		if again, err = doc.registry.read(src); err != nil {
			return doc.values() // Only a hook that answers differently the second time leads here.
		}
		again.keepUnknownOfFile(earlier)
		return again.values()
	}
	b := newBuilder(w)
	build := func() { loaded.Entities = b.build(b.plan(doc.Prefab), sharedValues) }
	if w.Stats().Observers > 0 {
		w.Defer(build)
	} else {
		build() // straight into the tables, with no copy that waits
	}
	loaded.Entities = slices.DeleteFunc(loaded.Entities, func(e ecs.Entity) bool { return !w.Alive(e) })
	return loaded, err
}
