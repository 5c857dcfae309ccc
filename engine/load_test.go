package engine_test

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
)

func TestALoadThatFailsStopsTheEngine(t *testing.T) {
	e, _ := start(t, 1)
	stored, err := assets.Store(e.Runtime.Assets(), "there", &assets.Sheet{}, assets.Reuse)
	if err != nil {
		t.Fatal(err)
	}
	if id := engine.Load[assets.Sheet](e, "there"); id != stored || e.Stopped() {
		t.Errorf("got %v, want %v: %v", id, stored, e.Err())
	}
	if id := engine.Load[assets.Sheet](e, "missing.json"); id != 0 || !errors.Is(e.Run(), fs.ErrNotExist) {
		t.Errorf("a missing file gave %v and %v", id, e.Err())
	}
}
