package assets

import (
	"hash/maphash"
	"sync/atomic"
)

// nameIndex is a hash table from names to entries. Reading takes no lock, which
// would cost as much as the rest of a lookup; writing needs the manager's.
type nameIndex struct {
	seed    maphash.Seed
	buckets atomic.Pointer[[]atomic.Pointer[nameLink]]
	count   int
}

// nameLink never changes once it is in a bucket.
type nameLink struct {
	hash  uint64
	name  string
	kind  Ref
	id    uint32
	entry *entry
	next  *nameLink
}

func (x *nameIndex) init() {
	x.seed = maphash.MakeSeed()
	x.buckets.Store(new(make([]atomic.Pointer[nameLink], 64)))
}

// chain returns the links that may have this name, and the hash of those that do.
func (x *nameIndex) chain(name string) (*nameLink, uint64) {
	hash := maphash.String(x.seed, name)
	return bucket(*x.buckets.Load(), hash).Load(), hash
}

func bucket(buckets []atomic.Pointer[nameLink], hash uint64) *atomic.Pointer[nameLink] {
	return &buckets[hash&uint64(len(buckets)-1)]
}

func (x *nameIndex) find(kind Ref, name string) *entry {
	for link, hash := x.chain(name); link != nil; link = link.next {
		if link.hash == hash && link.kind == kind && link.name == name {
			return link.entry
		}
	}
	return nil
}

// findLive is the quick form of find, for a type that is known at compile time.
// It returns nil for a resource that has yet to load.
func findLive[T any](m *Manager, name string) *nameLink {
	for link, hash := m.names.chain(name); link != nil; link = link.next {
		if _, ok := link.kind.(ID[T]); ok && link.hash == hash && link.name == name && m.slots.get(link.id) != nil {
			return link
		}
	}
	return nil
}

func push(buckets []atomic.Pointer[nameLink], link nameLink) {
	head := bucket(buckets, link.hash)
	link.next = head.Load()
	head.Store(&link)
}

func (x *nameIndex) add(name string, e *entry) {
	buckets := *x.buckets.Load()
	x.count++
	if 2*x.count > len(buckets) {
		larger := make([]atomic.Pointer[nameLink], 2*len(buckets))
		for i := range buckets {
			for link := buckets[i].Load(); link != nil; link = link.next {
				push(larger, *link)
			}
		}
		x.buckets.Store(&larger)
		buckets = larger
	}
	push(buckets, nameLink{hash: maphash.String(x.seed, name), name: name, kind: e.kind, id: e.id, entry: e})
}

func (x *nameIndex) remove(name string, e *entry) {
	first, hash := x.chain(name)
	bucket(*x.buckets.Load(), hash).Store(first.without(name, e))
	x.count--
}

func (l *nameLink) without(name string, e *entry) *nameLink {
	if l.entry == e && l.name == name {
		return l.next
	}
	link := *l
	link.next = l.next.without(name, e)
	return &link
}
