package scene

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/engine/objectio"
)

// gameState is what a saved game has beside a scene. Its entities' ids are their indices.
type gameState struct {
	Checksum string `obj:"checksum"` // empty if the game cannot go on exactly
	Free     []int  `obj:"free"`
}

// checksumOf takes in the cells that were set in map resources. A file does
// not hold those, so a game goes on exactly only where they are the same.
func (r *Registry) checksumOf(w *ecs.World) string {
	sum := w.ChecksumWith(r.manager)
	if r.manager != nil {
		for name, m := range assets.Of[assets.TileMap](r.manager).All() {
			sum += m.Changes() * (2*uint64(crc32.ChecksumIEEE([]byte(strings.ToLower(name)))) + 1)
		}
	}
	return fmt.Sprintf("%016x", sum)
}

// SaveGame is [Registry.Save] for all that the simulation needs to go on exactly:
// also unexported fields, the order of entities and the indices that spawns will take.
// What a file cannot keep is an error that names the field. It panics inside a loop.
func (r *Registry) SaveGame(w *ecs.World, files vfs.WriteFS, name string) error {
	return files.WriteFile(name, func(out io.Writer) error { return r.WriteGame(w, out, objectio.FormatOf(name)) })
}

// WriteGame is SaveGame to a stream.
func (r *Registry) WriteGame(w *ecs.World, out io.Writer, format objectio.Format) error {
	s := r.newSaver(w)
	s.game = &gameState{r.checksumOf(w), w.FreeIndices()}
	s.encoder.Private = true
	return s.write(out, format, slices.AppendSeq(make([]ecs.Entity, 0, w.Len()), w.All()), true)
}

// LoadGame replaces w's entities and resources with those of a saved game.
// Queries, observers and pointers to resources go on working. Resources that
// are transient, ignored, or were not registered when the game was saved stay
// as they are. Entities get new handles, so one that is kept outside the world
// is dead afterwards. Observers are told of the entities that go and come, but
// cannot change the world: see [ecs.World.Replace]. It panics inside a loop.
func (r *Registry) LoadGame(w *ecs.World, files fs.FS, name string) (Loaded, error) {
	data, err := bounded.ReadFile(files, name)
	if err != nil {
		return Loaded{}, err
	}
	return r.ParseGame(w, name, data)
}

// ParseGame is LoadGame for a file in memory. The name chooses the format and begins each message.
//
// The data may come from a stranger. Time and memory are bounded by its size, it reaches files
// other than time zones only through the asset manager, and after an error the world is as it was.
func (r *Registry) ParseGame(w *ecs.World, name string, data []byte) (Loaded, error) {
	src := r.source(w, name, data)
	src.asGame = true
	doc, err := r.read(src)
	if err != nil {
		return Loaded{}, err
	}
	loaded, err := doc.resume(w)
	if err == nil {
		doc.logWarnings()
	}
	return loaded, err
}

func (doc *document) resume(w *ecs.World) (loaded Loaded, err error) {
	indices, err := doc.indices()
	if err != nil {
		return Loaded{}, objectio.InFile(doc.file, err)
	}
	var ignored []reflect.Type
	for t, c := range doc.registry.byType {
		if c.ignored {
			ignored = append(ignored, t)
		}
	}
	w.Replace(func() {
		if err = w.ResetWithIndices(indices); err != nil {
			return
		}
		ecs.RemoveResource[Unknown](w)
		for c := range doc.versions {
			if !c.ignored && hasResource(w, c) {
				w.RemoveResource(c.Go)
			}
		}
		loaded, err = doc.addTo(w)
	}, ignored...)
	loaded.Exact = err == nil && doc.fileVersion > 1 && doc.registry.checksumOf(w) == doc.game.Checksum
	return loaded, err
}

// indices returns those of the entities, followed by the free ones.
func (doc *document) indices() ([]int, error) {
	indices := make([]int, len(doc.entities), len(doc.entities)+len(doc.game.Free))
	for i, t := range doc.entities {
		var err error
		if indices[i], err = strconv.Atoi(t.path); err != nil {
			return nil, fmt.Errorf("each entity of a saved game needs a number as its id, and %.60q is not one", t.path)
		}
	}
	indices = append(indices, doc.game.Free...)
	// A world of its own checks them, before any observer hears of the load.
	if err := ecs.NewWorld().ResetWithIndices(indices); err != nil {
		return nil, fmt.Errorf("the ids and the free list do not fit together: %w", err)
	}
	return indices, nil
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
