package assets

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

// settleTime is how long a file must go unchanged before it is reloaded. It
// spans the steps of one save: truncate and write, or write and rename.
const settleTime = 100 * time.Millisecond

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
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	w := &watcher{events: events, files: m.files, changes: &m.changes, done: make(chan struct{}),
		folders: map[string]bool{}, names: map[string][]string{}}
	m.watcher = w
	go w.run()
	for _, e := range m.entries {
		if e == nil {
			continue
		}
		files := e.files
		if e.load != nil {
			files = slices.Concat(files, e.load.files)
		}
		for _, name := range files {
			w.add(name)
		}
	}
	return nil
}

// watcher watches folders rather than files, because a save by rename replaces
// the file. A nil watcher does nothing.
type watcher struct {
	events  *fsnotify.Watcher
	files   *vfs.Stack
	changes *changes
	done    chan struct{}

	mu      sync.Mutex
	folders map[string]bool     // paths on the disk that should be watched, whether or not they exist
	names   map[string][]string // folded path on the disk -> names in the tree
}

// add watches for a file in every mount, as it may come to be overridden.
func (w *watcher) add(name string) {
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
func (w *watcher) addPath(file, name string) bool {
	key := vfs.Fold(file)
	if slices.Contains(w.names[key], name) {
		return false
	}
	w.names[key] = append(w.names[key], name)
	if folder := filepath.Dir(file); !w.folders[folder] {
		w.folders[folder] = true
		// The folder above a mount is watched only in case the mount is replaced.
		if err := w.watch(folder); err != nil && name != "." {
			w.changes.addFault(name, err)
		}
	}
	return true
}

func (w *watcher) watch(folder string) error {
	err := w.events.Add(folder)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, fsnotify.ErrClosed) {
		return nil
	}
	return fmt.Errorf("cannot watch %s: %w", folder, err)
}

func (w *watcher) run() {
	defer close(w.done)
	unsettled := map[string]time.Time{}
	var tick <-chan time.Time
	for {
		select {
		case event, ok := <-w.events.Events:
			if !ok {
				return
			}
			for _, name := range w.affected(event) {
				unsettled[name] = time.Now()
			}
		case _, ok := <-w.events.Errors:
			if !ok {
				return
			}
			unsettled["."] = time.Now() // Events were lost.
		case now := <-tick:
			tick = nil
			for name, changed := range unsettled {
				if now.Sub(changed) >= settleTime {
					w.changes.add(name)
					delete(unsettled, name)
				}
			}
		}
		if tick == nil && len(unsettled) > 0 {
			tick = time.After(settleTime / 4)
		}
	}
}

// affected returns the names that an event changes, and renews the watches on a folder that appears.
func (w *watcher) affected(event fsnotify.Event) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	isFolder := w.folders[event.Name]
	if event.Op == fsnotify.Chmod || isFolder && !event.Has(fsnotify.Create) {
		return nil
	}
	if isFolder {
		w.renew(event.Name)
	}
	return slices.Clone(w.names[vfs.Fold(event.Name)])
}

// renew watches the folders that are now at and under top, in place of any that were.
func (w *watcher) renew(top string) {
	for folder := range w.folders {
		if rel, err := filepath.Rel(top, folder); err == nil && filepath.IsLocal(rel) {
			_ = w.events.Remove(folder) // There may be no old watch.
			if err := w.watch(folder); err != nil {
				w.changes.addFault(folder, err)
			}
		}
	}
}

func (w *watcher) close() error {
	if w == nil {
		return nil
	}
	err := w.events.Close()
	<-w.done
	return err
}
