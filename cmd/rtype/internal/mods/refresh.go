package mods

import (
	"os"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
)

// Refresh mounts an archive afresh if its file has changed, and tells the manager
// what to reload. A folder needs none of this: the manager watches it.
func (m *Mod) Refresh(manager *assets.Manager) error {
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
