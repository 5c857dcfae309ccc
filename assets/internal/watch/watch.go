// Package watch reports changes to the files on the disk that stand behind the names of a [vfs.Stack].
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/sortie/sortie/assets/vfs"
)

// settleTime is how long a file must go unchanged before it is reported. It
// spans the steps of one save: truncate and write, or write and rename.
const settleTime = 100 * time.Millisecond

// Listener is told of changes and failures, on any goroutine.
type Listener interface {
	// Changed is given the name of a file or folder in the stack.
	Changed(name string)
	// Failed is given a name whose changes will be missed.
	Failed(name string, err error)
}

// backend is the methods of an [fsnotify.Watcher].
type backend interface {
	Add(folder string) error
	Remove(folder string) error
	Close() error
}

// Watcher watches folders rather than files, because a save by rename replaces
// the file. A nil Watcher does nothing.
type Watcher struct {
	files    *vfs.Stack
	listener Listener
	done     chan struct{}

	// mu also guards every call of the backend: on Windows, an Add that overlaps Close never returns.
	mu      sync.Mutex
	backend backend
	folders map[string]bool     // paths on the disk that should be watched, whether or not they exist
	names   map[string][]string // folded path on the disk -> names in the stack
}

// New starts a watcher that has no names yet.
func New(files *vfs.Stack, listener Listener) (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	return start(files, listener, system, drain(system.Events, system.Errors)), nil
}

func start(files *vfs.Stack, listener Listener, system backend, batches <-chan batch) *Watcher {
	w := &Watcher{
		files:    files,
		listener: listener,
		done:     make(chan struct{}),
		backend:  system,
		folders:  map[string]bool{},
		names:    map[string][]string{},
	}
	go w.run(batches)
	return w
}

// Add watches for a file in every mount, as it may come to be overridden, and for the folders above it.
func (w *Watcher) Add(name string) {
	if w == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for ; ; name = path.Dir(name) {
		for _, file := range w.files.DiskNames(name) {
			if w.addPath(file, name) {
				if target, err := filepath.EvalSymlinks(file); err == nil {
					w.addPath(target, name)
				}
			}
		}
		if name == "." {
			return
		}
	}
}

// addPath reports whether the pair is new.
func (w *Watcher) addPath(file, name string) bool {
	key := vfs.Fold(file)
	if slices.Contains(w.names[key], name) {
		return false
	}
	w.names[key] = append(w.names[key], name)
	if folder := filepath.Dir(file); !w.folders[folder] {
		w.folders[folder] = true
		// The folder above a mount is watched only in case the mount is replaced.
		if err := w.watch(folder); err != nil && name != "." {
			w.listener.Failed(name, err)
		}
	}
	return true
}

func (w *Watcher) watch(folder string) error {
	err := w.backend.Add(folder)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, fsnotify.ErrClosed) {
		return nil
	}
	return fmt.Errorf("cannot watch %s: %w", folder, err)
}

// run reports each name once it has been quiet for settleTime.
func (w *Watcher) run(batches <-chan batch) {
	defer close(w.done)
	lastChange := map[string]time.Time{}
	var tick <-chan time.Time
	for {
		select {
		case events, ok := <-batches:
			if !ok {
				return
			}
			for _, name := range w.affected(events) {
				lastChange[name] = time.Now()
			}
		case now := <-tick:
			tick = nil
			for name, changed := range lastChange {
				if now.Sub(changed) >= settleTime {
					w.listener.Changed(name)
					delete(lastChange, name)
				}
			}
		}
		if tick == nil && len(lastChange) > 0 {
			tick = time.After(settleTime / 4)
		}
	}
}

// affected returns the names that events change, and renews the watches on each folder that appears.
func (w *Watcher) affected(events batch) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var names []string
	if events.lost {
		names = append(names, ".")
	}
	for file, op := range events.ops {
		isFolder := w.folders[file]
		if op == fsnotify.Chmod || isFolder && !op.Has(fsnotify.Create) {
			continue
		}
		if isFolder {
			w.renew(file)
		}
		names = append(names, w.names[vfs.Fold(file)]...)
	}
	return names
}

// renew watches the folders that are now at and under top, in place of any that were.
func (w *Watcher) renew(top string) {
	for folder := range w.folders {
		if rel, err := filepath.Rel(top, folder); err == nil && filepath.IsLocal(rel) {
			_ = w.backend.Remove(folder) // There may be no old watch.
			if err := w.watch(folder); err != nil {
				w.listener.Failed(folder, err)
			}
		}
	}
}

// Close stops the watcher, and waits for its goroutines.
func (w *Watcher) Close() error {
	if w == nil {
		return nil
	}
	w.mu.Lock()
	err := w.backend.Close()
	w.mu.Unlock()
	<-w.done
	return err
}
