package assets

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"sync"
)

// maxWarnings is the most distinct warnings that a manager logs and keeps.
const maxWarnings = 1000

// warnings is the record of what [Manager.Warn] has been given.
type warnings struct {
	mu   sync.Mutex
	log  *slog.Logger // nil for the default logger
	list []error
	seen map[string]bool // by message
}

// SetLog sets where [Manager.Warn] logs. Nil, the default, means [slog.Default].
// The runtime sets it to its Config.Log.
func (m *Manager) SetLog(log *slog.Logger) {
	m.warnings.mu.Lock()
	defer m.warnings.mu.Unlock()
	m.warnings.log = log
}

// Warn reports a mistake that does not stop the game, such as a misspelt field
// in a prefab. A warning is logged the first time that its message is seen, and
// kept for [Manager.Warnings]. A nil warning is ignored.
//
// After 1,000 distinct warnings, one more says that the rest are left out.
func (m *Manager) Warn(warning error) {
	if warning == nil {
		return
	}
	if message, log := m.warnings.add(warning); log != nil {
		log.Warn(message)
	}
}

// Warnings returns the distinct warnings so far, oldest first.
func (m *Manager) Warnings() []error {
	m.warnings.mu.Lock()
	defer m.warnings.mu.Unlock()
	return slices.Clone(m.warnings.list)
}

// add records a warning, and returns what to log and where. The logger is nil if there is nothing to log.
func (w *warnings) add(warning error) (string, *slog.Logger) {
	message := warning.Error()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.seen[message] || len(w.list) > maxWarnings {
		return "", nil
	}
	if len(w.list) == maxWarnings {
		warning = fmt.Errorf("there are more than %d warnings; the rest are left out", maxWarnings)
		message = warning.Error()
	}
	if w.seen == nil {
		w.seen = map[string]bool{}
	}
	w.seen[message] = true
	w.list = append(w.list, warning)
	return message, cmp.Or(w.log, slog.Default())
}
