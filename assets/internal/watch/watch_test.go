package watch

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/sortie/sortie/assets/vfs"
)

// busyBackend acts as fsnotify does on Windows in a burst of changes: it answers
// a call only once all the events that came before the call have been read.
type busyBackend struct {
	events chan fsnotify.Event
	errs   chan error
}

func (b busyBackend) Add(folder string) error {
	for range 100 {
		b.events <- fsnotify.Event{Name: filepath.Join(folder, "other"), Op: fsnotify.Write}
	}
	return nil
}

func (b busyBackend) Remove(folder string) error { return b.Add(folder) }

func (b busyBackend) Close() error {
	close(b.events)
	return nil
}

type recorder struct {
	mu    sync.Mutex
	names []string
}

func (r *recorder) Changed(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = append(r.names, name)
}

func (r *recorder) Failed(name string, err error) { r.Changed(name + ": " + err.Error()) }

func (r *recorder) want(t *testing.T, names ...string) {
	t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.names, names) {
		t.Errorf("heard of %q, want %q", r.names, names)
	}
}

func TestEventsAreReadWhileWatchesAreAdded(t *testing.T) {
	root := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		system := busyBackend{make(chan fsnotify.Event), make(chan error)}
		var heard recorder
		w := start(vfs.New(vfs.Dir(root)), &heard, system, drain(system.events, system.errs))
		w.Add("art/ship.png")

		// A folder that appears makes the watcher itself call Remove and Add.
		system.events <- fsnotify.Event{Name: filepath.Join(root, "art"), Op: fsnotify.Create}
		time.Sleep(settleTime / 2)
		heard.want(t)
		time.Sleep(settleTime)
		heard.want(t, "art")

		system.errs <- errors.New("overflow")
		time.Sleep(2 * settleTime)
		heard.want(t, "art", ".")
		if err := w.Close(); err != nil {
			t.Error(err)
		}
	})
}
