package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/mods"
)

func TestAModMayReplaceOrNameTheMusicAsFLAC(t *testing.T) {
	folder := t.TempDir()
	short, err := fs.ReadFile(data(), "sounds/hit.wav")
	must(t, err)
	must(t, os.Mkdir(filepath.Join(folder, "Music"), 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "Music", "Stage1.flac"), short, 0o600))
	mod, err := mods.Open(data(), folder)
	must(t, err)
	manager := assets.NewManager(mod.Files)
	defer manager.Close()
	for name, replaced := range map[string]bool{"music/stage1.opus": true, "music/stage1.flac": true, "music/stage2.flac": false} {
		id, err := assets.Load[assets.Music](manager, name)
		must(t, err)
		if music, _ := assets.Get(manager, id); (music.MemorySize() == len(short)) != replaced {
			t.Errorf("%s lasts %v", name, music.Duration())
		}
	}
}
