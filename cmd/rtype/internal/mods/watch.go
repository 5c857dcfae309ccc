package mods

import (
	"log/slog"
	"os"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
)

// refreshPeriod is how often an archive's file is looked at, and the game's data checked.
const refreshPeriod = 250 * time.Millisecond

// Watch keeps a running game up to date with the mod. It first loads every prefab, so
// that their warnings, such as of a misspelt field, are logged before play.
//
// Check looks over the game's data. What it finds now is an error. It
// then runs a few times a second, and each new finding is logged.
func (m *Mod) Watch(e *engine.Engine, log *slog.Logger, check func() error) error {
	if err := check(); err != nil {
		return err
	}
	manager := e.Runtime.Assets()
	files, err := m.Files.Scan("prefabs/**/*.json")
	if err != nil {
		return err
	}
	for _, file := range files {
		if !vfs.IsHidden(file.Path) {
			_, err := assets.Load[scene.Prefab](manager, file.Path)
			manager.Warn(err)
		}
	}
	var waited time.Duration
	var logged string
	e.Add(engine.Frame, "mod", func() {
		waited += e.Runtime.FrameTime()
		if waited < refreshPeriod {
			return
		}
		waited = 0
		if err := m.refresh(manager); err != nil {
			log.Warn("keeping the old mod", "error", err)
		}
		if err := check(); err == nil {
			logged = ""
		} else if err.Error() != logged {
			logged = err.Error()
			log.Warn(logged)
		}
	})
	return nil
}

// refresh mounts an archive afresh if its file has changed, and tells the manager
// what to reload. A folder needs none of this: the manager watches it.
func (m *Mod) refresh(manager *assets.Manager) error {
	if m.seen.IsDir() {
		return nil
	}
	// A packer may remove the file before it writes it.
	if now, err := os.Stat(m.path); err != nil || now.ModTime().Equal(m.seen.ModTime()) && now.Size() == m.seen.Size() {
		return nil
	}
	old := m.mount
	if err := m.read(); err != nil {
		return err
	}
	files, err := vfs.New(old, m.mount).Scan("**")
	for _, file := range files {
		manager.Touch(file.Path)
	}
	return err
}
