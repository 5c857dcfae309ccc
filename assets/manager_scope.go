package assets

import (
	"maps"
	"slices"
)

// Owner is what keeps a resource alive: a [*Manager], until the resource is
// destroyed, or a [*Scope], until the scope is closed.
type Owner interface{ scope() *Scope }

// Scope owns resources that are freed together, such as a level's.
type Scope struct {
	manager *Manager
	owned   map[*entry]struct{}
	closed  bool
}

// NewScope returns an empty scope. Pass it to [Load] and its kin in place of the manager.
func (m *Manager) NewScope() *Scope { return &Scope{manager: m} }

func (m *Manager) scope() *Scope { return &m.root }
func (s *Scope) scope() *Scope   { return s }

// Close destroys the scope's resources, except those that the manager, another
// scope or another resource still holds.
func (s *Scope) Close() {
	m := s.manager
	m.mu.Lock()
	defer m.unlock()
	owned := slices.SortedFunc(maps.Keys(s.owned), bySerial)
	s.owned = nil
	s.closed = true
	for _, e := range owned {
		e.owners = remove(e.owners, s)
		m.settle(e)
	}
}

// holder is who asks for a resource: a scope, or the load of another resource.
// Its methods need the manager's lock.
type holder interface {
	hold(e *entry) error
	// asker returns the load in progress that asks, if any.
	asker() *build
	isClosed() bool
}

func (s *Scope) asker() *build  { return nil }
func (s *Scope) isClosed() bool { return s.closed }

func (s *Scope) hold(e *entry) error {
	if s.closed || s.manager.root.closed {
		return ErrClosed
	}
	if !slices.Contains(e.owners, s) {
		if s.owned == nil {
			s.owned = map[*entry]struct{}{}
		}
		s.owned[e] = struct{}{}
		e.owners = append(e.owners, s)
		if s == &s.manager.root {
			e.pinned.Store(true)
		}
		s.manager.settle(e)
	}
	return nil
}
