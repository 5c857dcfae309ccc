package text

import (
	"bytes"
	"hash/maphash"
)

// The limits of one generation of a cache.
const (
	cacheEntries  = 1 << 13
	cacheGlyphs   = 1 << 16
	cacheKeyBytes = 1 << 18
)

// cache maps keys to shaped glyphs in bounded memory, and allocates nothing
// after its first use. New and lately used entries live in the young
// generation; when that is full, the old one is emptied to take its place.
type cache struct {
	seed       maphash.Seed
	young, old *generation
}

type generation struct {
	slots   [2 * cacheEntries]uint16 // index into entries, or 0; probed linearly
	entries []entry                  // an entry starts where the one before it ends
	keys    []byte
	glyphs  []shaped
}

type entry struct{ hash, keyEnd, glyphEnd uint32 }

// get returns the glyphs under key, which are valid until the cache's next use.
func (c *cache) get(key []byte) ([]shaped, bool) {
	if c.young == nil {
		return nil, false
	}
	hash := uint32(maphash.Bytes(c.seed, key))
	if glyphs, ok := c.young.find(hash, key); ok {
		return glyphs, true
	}
	if glyphs, ok := c.old.find(hash, key); ok {
		return c.put(key, glyphs), true
	}
	return nil, false
}

// put stores a copy of glyphs under a key that is absent, and returns the copy.
func (c *cache) put(key []byte, glyphs []shaped) []shaped {
	if c.young == nil {
		*c = cache{maphash.MakeSeed(), newGeneration(), newGeneration()}
	}
	g := c.young
	if len(g.entries) > cacheEntries || len(g.keys)+len(key) > cacheKeyBytes || len(g.glyphs)+len(glyphs) > cacheGlyphs {
		g = c.old
		if cap(g.keys) > cacheKeyBytes || cap(g.glyphs) > cacheGlyphs {
			g = newGeneration() // it grew for one huge entry
		}
		clear(g.slots[:])
		g.entries = g.entries[:1]
		g.keys = g.keys[:0]
		g.glyphs = g.glyphs[:0]
		c.young, c.old = g, c.young
	}
	hash := uint32(maphash.Bytes(c.seed, key))
	slot := hash % uint32(len(g.slots))
	for g.slots[slot] != 0 {
		slot = (slot + 1) % uint32(len(g.slots))
	}
	g.slots[slot] = uint16(len(g.entries))
	g.keys = append(g.keys, key...)
	g.glyphs = append(g.glyphs, glyphs...)
	g.entries = append(g.entries, entry{hash, uint32(len(g.keys)), uint32(len(g.glyphs))})
	return g.glyphs[len(g.glyphs)-len(glyphs):]
}

func newGeneration() *generation {
	return &generation{
		entries: make([]entry, 1, cacheEntries+1),
		keys:    make([]byte, 0, cacheKeyBytes),
		glyphs:  make([]shaped, 0, cacheGlyphs),
	}
}

func (g *generation) find(hash uint32, key []byte) ([]shaped, bool) {
	for slot := hash; ; slot++ {
		i := g.slots[slot%uint32(len(g.slots))]
		if i == 0 {
			return nil, false
		}
		from, to := g.entries[i-1], g.entries[i]
		if to.hash == hash && bytes.Equal(g.keys[from.keyEnd:to.keyEnd], key) {
			return g.glyphs[from.glyphEnd:to.glyphEnd], true
		}
	}
}
