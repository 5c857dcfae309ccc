package assets

import (
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sortie/sortie/assets/internal/watch"
	"github.com/sortie/sortie/assets/vfs"
)

// Reload is the outcome of reloading one resource. With an error, the old resource stays.
type Reload struct {
	Name string
	Err  error
}

// changes collects the files that have changed since the last reload.
type changes struct {
	pending atomic.Bool
	rounds  atomic.Uint64
	mu      sync.Mutex
	names   map[string]bool // folded
	faults  []Reload        // of the watcher itself
}

// Changed implements [watch.Listener].
func (c *changes) Changed(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.names == nil {
		c.names = map[string]bool{}
	}
	c.names[vfs.Fold(name)] = true
	c.pending.Store(true)
}

// Failed implements [watch.Listener].
func (c *changes) Failed(name string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faults = append(c.faults, Reload{name, err})
	c.pending.Store(true)
}

func (c *changes) take() (names map[string]bool, faults []Reload) {
	c.mu.Lock()
	defer c.mu.Unlock()
	names = c.names
	faults = c.faults
	c.names = nil
	c.faults = nil
	c.pending.Store(false)
	return names, faults
}

// Watch starts to watch the files on the disk that resources are loaded from,
// now or later, for [Manager.ApplyReloads]. It lasts until the manager is closed.
func (m *Manager) Watch() error {
	m.mu.Lock()
	defer m.unlock()
	if m.root.closed {
		return ErrClosed
	}
	if m.watcher != nil {
		return nil
	}
	w, err := watch.New(m.files, &m.changes)
	if err != nil {
		return err
	}
	m.watcher = w
	for _, e := range m.entries {
		if e == nil {
			continue
		}
		files := e.files
		if e.load != nil {
			files = slices.Concat(files, e.load.files)
		}
		for _, name := range files {
			w.Add(name)
		}
	}
	return nil
}

// Touch marks a file, or all the files in a folder, as changed, for the next
// [Manager.ApplyReloads]. [Manager.Watch] does this for files on the disk.
// After mounting or dismounting, Touch(".") reloads everything.
func (m *Manager) Touch(name string) {
	if clean, err := vfs.Clean(name); err == nil {
		m.changes.Changed(clean)
	}
}

// ApplyReloads reloads the resources whose files have changed, then those built
// on them, each under its old ID. Call it between frames; the runtime does.
// When nothing has changed it returns nil at once.
func (m *Manager) ApplyReloads() []Reload {
	if !m.changes.pending.Load() {
		return nil
	}
	changed, results := m.changes.take()
	defer m.changes.rounds.Add(1)
	m.mu.Lock()
	defer m.unlock()
	r := reloader{manager: m, changed: changed, renewed: make(map[*entry]bool, len(m.folded)), results: results}
	for _, e := range m.live(nil) {
		r.visit(e)
	}
	// A first load that is still running may have read the old file, so the change is kept for the next call.
	for _, e := range m.entries {
		if e != nil && e.value == nil && e.whole == nil && e.load != nil {
			for _, file := range e.load.files {
				if r.hasChanged(file) {
					m.changes.Changed(file)
				}
			}
		}
	}
	return r.results
}

// ReloadCount grows whenever ApplyReloads has had work to do, for code that
// would sooner poll than [Observe].
func (m *Manager) ReloadCount() uint64 { return m.changes.rounds.Load() }

type reloader struct {
	manager *Manager
	changed map[string]bool
	renewed map[*entry]bool // whether each entry that was visited got a new value
	results []Reload
}

// visit reloads e, after its dependencies, if it is out of date. It reports whether e has a new value.
func (r *reloader) visit(e *entry) bool {
	if e.whole != nil {
		return r.visit(e.whole)
	}
	if renewed, visited := r.renewed[e]; visited {
		return renewed
	}
	r.renewed[e] = false
	stale := slices.ContainsFunc(e.files, r.hasChanged)
	for _, need := range slices.Clone(e.needs) {
		stale = r.visit(need) || stale
	}
	m := r.manager
	for stale && e.load != nil {
		other := e.load
		m.blocked(nil, e, func() { <-other.done })
	}
	if !stale || e.destroyed || e.origin.loader == nil {
		return false
	}
	defer m.settle(e)
	err := m.run(e, nil, e.origin)
	// A file that is both a texture and a sprite is reported once.
	if last := len(r.results) - 1; last >= 0 && r.results[last].Name == e.name {
		if r.results[last].Err == nil {
			r.results[last].Err = err
		}
	} else {
		r.results = append(r.results, Reload{e.name, err})
	}
	r.renewed[e] = err == nil
	return err == nil
}

func (r *reloader) hasChanged(file string) bool {
	for name := vfs.Fold(file); !r.changed[name]; name = path.Dir(name) {
		if name == "." {
			return false
		}
	}
	return true
}
