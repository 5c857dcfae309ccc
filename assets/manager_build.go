package assets

import (
	"errors"
	"fmt"
	"slices"
)

// MaxDepth is the longest chain of resources that load one another.
const MaxDepth = 256

var (
	// ErrCycle means that a resource needs itself. The error shows the chain.
	ErrCycle = errors.New("dependency cycle")

	errAbsent    = errors.New("not loaded")
	errPanicked  = errors.New("the loader panicked")
	errDestroyed = errors.New("destroyed while it was loading")
)

// recipe is how to make a value.
type recipe struct {
	loader func(*Context) (any, error)
	source Source
}

// build is one run of a loader. Its fields need the manager's lock.
type build struct {
	manager *Manager
	entry   *entry
	parent  *build
	depth   int
	done    chan struct{}
	err     error

	awaits []*entry        // the loads that it is blocked on
	needs  map[*entry]bool // what it acquired; true if the entry did not need that before
	parts  []stagedPart
	files  []string
}

func (b *build) asker() *build  { return b }
func (b *build) isClosed() bool { return false }

func (b *build) hold(e *entry) error {
	if b.entry.destroyed {
		return errDestroyed
	}
	if b.needs == nil {
		b.needs = map[*entry]bool{}
	}
	b.needs[e] = b.manager.depend(b.entry, e) || b.needs[e]
	return nil
}

// obtain gives h the resource of this exact name, and runs r if mode calls for
// it. With no recipe, a resource that is not there is errAbsent.
func (m *Manager) obtain(h holder, kind Ref, name string, r recipe, mode CacheMode) (version, error) {
	m.mu.Lock()
	defer m.unlock()
	v, err := m.obtainLocked(h, kind, name, r, mode)
	return v, named(name, err)
}

func (m *Manager) obtainLocked(h holder, kind Ref, name string, r recipe, mode CacheMode) (version, error) {
	e, err := m.awaitTurn(h.asker(), kind, name, mode)
	switch {
	case err != nil:
		return version{}, err
	case e == nil && (m.root.closed || h.isClosed()):
		return version{}, ErrClosed
	case e == nil && r.loader == nil:
		return version{}, errAbsent
	case e == nil:
		if e, err = m.newEntry(kind, name, nil); err != nil {
			return version{}, err
		}
	}
	defer m.settle(e)
	if e.value != nil && mode == MustBeNew {
		return version{}, ErrExists
	}
	if e.value == nil || mode == Update {
		if err := m.run(e, h.asker(), r); err != nil {
			return version{}, err
		}
	}
	return handOver(h, e)
}

func handOver(h holder, e *entry) (version, error) {
	if e.destroyed {
		return version{}, errDestroyed
	}
	if err := h.hold(e); err != nil {
		return version{}, err
	}
	return version{e.id, e.value, e}, nil
}

// awaitTurn returns the entry of a name, or nil, once no other load stands in the way.
func (m *Manager) awaitTurn(asker *build, kind Ref, name string, mode CacheMode) (*entry, error) {
	for {
		e := m.names.find(kind, name)
		if e == nil {
			return nil, nil
		}
		if err := asker.checkCycle(e); err != nil {
			return nil, err
		}
		other := e.load
		if other == nil || e.value != nil && mode != Update {
			return e, nil
		}
		m.blocked(asker, e, func() { <-other.done })
		if other.err != nil && mode == Reuse {
			m.settle(e)
			return nil, other.err
		}
	}
}

// blocked calls wait without the lock. Meanwhile it records that asker waits for e, so that cycles are found.
func (m *Manager) blocked(asker *build, e *entry, wait func()) {
	e.waiters++
	if asker != nil {
		asker.awaits = append(asker.awaits, e)
	}
	m.unlock()
	defer func() {
		m.mu.Lock()
		e.waiters--
		if asker != nil {
			i := slices.Index(asker.awaits, e)
			asker.awaits = slices.Delete(asker.awaits, i, i+1)
		}
	}()
	wait()
}

// run gives e a new value. It releases the lock while the loader runs.
// After a failure e is as it was; one that never had a value is gone.
func (m *Manager) run(e *entry, parent *build, r recipe) (err error) {
	b := &build{manager: m, entry: e, parent: parent, done: make(chan struct{}), err: errPanicked}
	if parent != nil {
		b.depth = parent.depth + 1
	}
	e.load = b
	var value any
	defer func() {
		if b.err == nil && e.destroyed {
			b.err = errDestroyed
		}
		if b.err == nil {
			b.commit(value, r)
		} else {
			b.rollBack()
		}
		e.load = nil
		err = b.err
		close(b.done)
	}()
	if b.depth >= MaxDepth {
		b.err = fmt.Errorf("resources are nested more than %d deep", MaxDepth)
		return nil
	}
	var loadErr error
	m.blocked(parent, e, func() {
		value, loadErr = r.run(&Context{files: m.files, build: b, name: e.name})
	})
	b.err = loadErr
	return nil
}

func (b *build) commit(value any, r recipe) {
	m, e := b.manager, b.entry
	e.waiters++ // Dropping what the old value held must not take e with it.
	defer func() { e.waiters-- }()
	b.commitParts()
	m.publish(e, value)
	m.keepNeeds(e, func(need *entry) bool { _, ok := b.needs[need]; return ok })
	e.origin = recipe{}
	e.files = nil
	if r.source.file != "" {
		e.origin = recipe{r.loader, File(r.source.file)}
		e.files = b.files
	}
}

func (b *build) rollBack() {
	m, e := b.manager, b.entry
	if b.parent != nil {
		b.parent.files = append(b.parent.files, b.files...)
	}
	b.rollBackParts()
	if e.value == nil {
		m.destroy(e)
		return
	}
	m.keepNeeds(e, func(need *entry) bool { return !b.needs[need] })
	e.files = slices.Compact(slices.Sorted(slices.Values(append(e.files, b.files...))))
}
