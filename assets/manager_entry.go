package assets

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"
)

// entry is a resource's record. Its first five fields never change; the rest
// need the manager's lock, as every function in this file does.
type entry struct {
	kind   Ref
	name   string
	folded string // name, by Manager.canonical
	id     uint32
	serial uint64

	value     any    // nil until the first load ends, and once destroyed
	load      *build // the load or reload in progress
	destroyed bool
	spellings []string

	// An entry lives while it has an owner, a dependent or a part that is held.
	owners     []*Scope
	pinned     atomic.Bool // whether the manager itself is an owner; needs no lock
	dependents map[*entry]struct{}
	waiters    int // callers that are about to hold it
	needs      []*entry

	whole     *entry
	parts     []*entry
	heldParts int
	counted   bool // whether whole.heldParts includes it

	origin recipe   // how to reload it; zero unless it came from a file
	files  []string // the files whose change reloads it
}

func bySerial(a, b *entry) int { return cmp.Compare(a.serial, b.serial) }

func (m *Manager) newEntry(kind Ref, name string, whole *entry) (*entry, error) {
	id, err := m.slots.reserve()
	if err != nil {
		return nil, err
	}
	m.created++
	e := &entry{kind: kind, name: name, folded: m.canonical(name), id: id, serial: m.created, whole: whole}
	if index := int(id & maxResources); index < len(m.entries) {
		m.entries[index] = e
	} else {
		m.entries = append(m.entries, e)
	}
	m.addName(e, name)
	return e, nil
}

// live returns the resources of a kind, or of all kinds for nil, oldest first.
func (m *Manager) live(kind Ref) []*entry {
	var list []*entry
	for _, e := range m.entries {
		if e != nil && e.value != nil && (kind == nil || e.kind == kind) {
			list = append(list, e)
		}
	}
	slices.SortFunc(list, bySerial)
	return list
}

// publish makes value what e's ID leads to. Nil withdraws the resource.
func (m *Manager) publish(e *entry, value any) {
	old, change := e.value, Destroyed
	if old != nil {
		m.values.remove(e)
		m.counts[e.kind]--
	}
	e.value = value
	if value != nil {
		change = Replaced
		m.slots.set(e.id, &version{e.id, value, e})
		m.values.add(e)
		m.counts[e.kind]++
	}
	if old != nil {
		m.notify(e, change, old)
	}
}

func (e *entry) held() bool {
	return len(e.owners) > 0 || len(e.dependents) > 0 || e.waiters > 0 || e.heldParts > 0
}

// settle is called when something takes or lets go of e. If nothing holds e any more, it destroys e, or for a part its whole.
func (m *Manager) settle(e *entry) {
	switch {
	case e.destroyed:
	case e.whole != nil:
		if held := e.held(); held != e.counted {
			e.counted = held
			if held {
				e.whole.heldParts++
			} else {
				e.whole.heldParts--
			}
		}
		m.settle(e.whole)
	case !e.held() && e.load == nil:
		m.destroy(e)
	}
}

// depend records that e is built on need, and reports whether that is new.
func (m *Manager) depend(e, need *entry) bool {
	if _, ok := need.dependents[e]; ok {
		return false
	}
	if need.dependents == nil {
		need.dependents = map[*entry]struct{}{}
	}
	need.dependents[e] = struct{}{}
	e.needs = append(e.needs, need)
	m.settle(need)
	return true
}

// keepNeeds drops the dependencies of e that keep does not accept.
func (m *Manager) keepNeeds(e *entry, keep func(*entry) bool) {
	needs := e.needs
	e.needs = nil
	for _, need := range needs {
		if keep != nil && keep(need) {
			e.needs = append(e.needs, need)
			continue
		}
		delete(need.dependents, e)
		m.settle(need)
	}
}

func (m *Manager) disown(e *entry) {
	for _, owner := range e.owners {
		delete(owner.owned, e)
	}
	e.owners = nil
	e.pinned.Store(false)
}

// discard destroys a resource, or for a part only takes it from its owners.
func (m *Manager) discard(e *entry) {
	if e.whole == nil {
		m.destroy(e)
		return
	}
	m.disown(e)
	m.settle(e)
}

// destroy removes e with its parts and dependents, then whatever only they held.
func (m *Manager) destroy(e *entry) {
	if e.destroyed {
		return
	}
	e.destroyed = true
	for _, other := range slices.Concat(slices.SortedFunc(maps.Keys(e.dependents), bySerial), e.parts) {
		m.destroy(other)
	}
	if e.load != nil && e.whole == nil {
		e.load.rollBackParts() // The names of its unfinished parts must be free for its next load.
	}
	m.disown(e)
	m.removeNames(e)
	m.slots.release(e.id)
	m.entries[e.id&maxResources] = nil
	m.publish(e, nil)
	m.keepNeeds(e, nil)
}
