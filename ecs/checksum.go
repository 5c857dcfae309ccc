package ecs

import "github.com/sortie/sortie/internal/deep"

// Namer gives checksums the names of resources, whose IDs differ between runs.
// An *assets.Manager is one.
type Namer interface {
	// CanonicalName returns the name of what id, a pointer to an assets.ID, identifies, or "".
	CanonicalName(id any) string
}

// SetNamer makes checksums and differences cover which resource each ID names.
// Without one they leave IDs out. An engine sets it for its world.
func (w *World) SetNamer(names Namer) { w.namer = names }

// Checksum returns a hash of the simulation's state: the entities with their
// indices, order, components and relations, the order of free indices, and the
// resources that are not transient. It panics inside a loop.
//
// It is the same on every platform. It tells a shared pointer or map from two
// that are only equal. It ignores padding, addresses, capacities, the order of
// maps, the bits of a NaN, which dead entity a handle refers to, empty tables,
// and the order in which types and queries were made. It does not look behind
// what [World.Snapshot] does not follow. Renaming a type changes it. It detects
// accidents, not forgery.
//
// Some values are hashed by what they stand for:
//
//   - an assets.ID by its resource's name, in any letter case: see [World.SetNamer];
//   - a time.Time by its instant and zone, as a saved game keeps them;
//   - an error, a type, a time zone or a unique.Handle by its text;
//   - a pointer to a resource by that resource's type;
//   - a function, or a pointer to a world, its tools or a running part of the engine, as nil or not.
//
// A field tagged `ecs:"-"`, or of a type with a method Transient(), is left out.
//
// Sharing counts for a slice too if its items hold references. Other slices count by their
// contents alone, so a constant table that many entities share hashes the same after a load.
// A pointer into another value counts as a value of its own. Entries of a map that are
// alike in key and value for four references on are hashed no further than that.
func (w *World) Checksum() uint64 { return w.ChecksumWith(w.namer) }

// ChecksumWith returns what [World.Checksum] would after SetNamer(names).
func (w *World) ChecksumWith(names Namer) uint64 { return w.present("Checksum").checksum(names) }

// Checksum returns what [World.Checksum] did when s was taken, and leaves the
// world as it is. Names are looked up now, so a resource that has been destroyed
// since counts as none. It counts as a use of the world, which belongs to one goroutine.
func (s *Snapshot) Checksum() uint64 {
	saved := s.taken("Checksum")
	return saved.checksum(saved.world.namer)
}

func (s *state) checksum(names Namer) uint64 {
	h := &s.world.walk().hasher
	s.startHashing(h, names)
	h.Word(uint64(s.alive))
	for i := s.free; i != 0; i = s.slots[i].row {
		h.Word(uint64(i))
	}
	for _, t := range s.tables {
		h.Word(uint64(len(t.components))<<32 | uint64(len(t.entities)))
		hashIndices(h, t.entities)
		for _, c := range t.components {
			if c.relation != nil {
				s.hashLinks(h, c, t.entities)
			}
		}
	}
	return h.Sum()
}

func (s *state) startHashing(h *deep.Hasher, names Namer) {
	h.Start(deep.Source{Handles: (*numbering)(&s.allocator), Namer: names, Image: s.image})
	for _, r := range s.resources {
		h.Keep(r.about, r.data)
	}
	for _, r := range s.roots {
		h.Root(r.about, r.data, int(r.n))
	}
}

func hashIndices(h *deep.Hasher, entities []Entity) {
	for ; len(entities) >= 2; entities = entities[2:] {
		h.Word(uint64(entities[0].Index())<<32 | uint64(entities[1].Index()))
	}
	for _, e := range entities {
		h.Word(uint64(e.Index()))
	}
}

// hashLinks covers each source's target, and its place among that target's sources.
func (s *state) hashLinks(h *deep.Hasher, c *component, sources []Entity) {
	for _, e := range sources {
		l := s.linkOf(c, e)
		h.Word(uint64(l.target)<<32 | uint64(l.next))
	}
}

// numbering knows entities by their indices, which are the same in every run.
type numbering allocator

func (n *numbering) Number(bits uint64) uint64 {
	if e := (Entity{bits}); e.IsZero() || (*allocator)(n).find(e) != nil {
		return uint64(e.Index())
	}
	return deep.DeadEntity
}
