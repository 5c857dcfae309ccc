package runtime

import (
	"log/slog"
	"sync"
)

// maxWarnings bounds the memory of a game that makes a new mistake every frame.
const maxWarnings = 4096

// warnings logs mistakes that would otherwise repeat sixty times a second.
type warnings struct {
	log  *slog.Logger
	mu   sync.Mutex
	seen map[any]bool
}

// once logs message unless something has been logged under key.
func (w *warnings) once(key any, message string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.seen[key] {
		return
	}
	if w.seen == nil || len(w.seen) == maxWarnings {
		w.seen = map[any]bool{}
	}
	w.seen[key] = true
	w.log.Warn(message)
}
