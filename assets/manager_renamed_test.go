package assets_test

import (
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
)

// Checksums hold canonical names, so a replay from before the renaming must see the same one.
func TestARenamedFileIsOneResourceWithItsFirstCanonicalName(t *testing.T) {
	type note struct{}
	files := &vfs.Mount{FS: fstest.MapFS{"new.txt": {}}, Renamed: map[string]string{"Old.txt": "new.txt"}}
	manager := assets.NewManager(files)
	defer manager.Close()
	assets.Register(manager.Loaders(), func(*assets.Context) (*note, error) { return &note{}, nil })
	byOld, err := assets.Load[note](manager, "Old.txt")
	if err != nil {
		t.Fatal(err)
	}
	if byNew, err := assets.Load[note](manager, "new.txt"); byNew != byOld {
		t.Errorf("the IDs are %v and %v, %v", byOld, byNew, err)
	}
	if got := assets.NameOf(manager, byOld) + " " + manager.CanonicalName(byOld); got != "new.txt old.txt" {
		t.Errorf("its name and canonical name are %s", got)
	}
}
