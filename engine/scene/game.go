package scene

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/engine/objectio"
)

// gameState is what a saved game has beside a scene. Its entities' ids are their indices.
type gameState struct {
	Checksum string `obj:"checksum"`
	Free     []int  `obj:"free"`
}

func checksumOf(w *ecs.World) string { return fmt.Sprintf("%016x", w.Checksum()) }

// SaveGame is [Registry.Save] for all that the simulation needs to go on exactly:
// also unexported fields, the order of entities and the indices that spawns will take.
// It panics inside a loop.
func (r *Registry) SaveGame(w *ecs.World, files vfs.WriteFS, name string) error {
	return files.WriteFile(name, func(out io.Writer) error { return r.WriteGame(w, out, objectio.FormatOf(name)) })
}

// WriteGame is SaveGame to a stream.
func (r *Registry) WriteGame(w *ecs.World, out io.Writer, format objectio.Format) error {
	s := r.newSaver(w)
	s.game, s.encoder.Private = &gameState{checksumOf(w), w.FreeIndices()}, true
	return s.write(out, format, slices.AppendSeq(make([]ecs.Entity, 0, w.Len()), w.All()), true)
}

// LoadGame replaces w's entities and resources with those of a saved game.
// Queries, observers and pointers to resources go on working. Resources that
// are transient, ignored, or were not registered when the game was saved stay
// as they are. Entities get new handles, so one that is kept outside the world
// is dead afterwards. It panics inside a loop.
func (r *Registry) LoadGame(w *ecs.World, files fs.FS, name string) (Loaded, error) {
	data, err := bounded.ReadFile(files, name)
	if err != nil {
		return Loaded{}, err
	}
	return r.ParseGame(w, name, data)
}

// ParseGame is LoadGame for a file in memory. The name chooses the format and begins each message.
func (r *Registry) ParseGame(w *ecs.World, name string, data []byte) (Loaded, error) {
	doc, err := r.read(r.source(name, data))
	switch {
	case err != nil:
		return Loaded{}, err
	case doc.game == nil:
		return Loaded{}, objectio.InFile(name, errors.New("this is a scene or a prefab, not a saved game"))
	}
	return doc.resume(w)
}

func (doc *document) resume(w *ecs.World) (Loaded, error) {
	indices := make([]int, len(doc.entities), len(doc.entities)+len(doc.game.Free))
	for i, t := range doc.entities {
		var err error
		if indices[i], err = strconv.Atoi(t.path); err != nil {
			return Loaded{}, objectio.InFile(doc.file, fmt.Errorf("each entity of a saved game needs a number as its id, and %q is not one", t.path))
		}
	}
	if err := w.ResetWithIndices(append(indices, doc.game.Free...)); err != nil {
		return Loaded{}, objectio.InFile(doc.file, fmt.Errorf("the ids and the free list do not fit together: %w", err))
	}
	ecs.RemoveResource[Unknown](w)
	for c := range doc.versions {
		if !c.ignored && hasResource(w, c) {
			w.RemoveResource(c.Go)
		}
	}
	loaded := doc.addTo(w)
	loaded.Exact = checksumOf(w) == doc.game.Checksum
	return loaded, nil
}

// hasResource reports whether c is a resource of w, and not a transient one.
func hasResource(w *ecs.World, c *component) bool {
	for v := range w.Resources() {
		if v.Type() == c.Go {
			return true
		}
	}
	return false
}
