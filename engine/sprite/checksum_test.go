package sprite_test

import (
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
)

func TestOrderOfLoadingLeavesTheChecksumAlone(t *testing.T) {
	type enemy struct {
		Picture assets.ID[assets.Sprite]
		Health  int32
	}
	checksum := func(e enemy) uint64 {
		w := ecs.NewWorld()
		w.Spawn(e)
		return w.Checksum()
	}
	want := checksum(enemy{1, 3})
	if checksum(enemy{2, 3}) != want {
		t.Error("the checksum depends on an ID")
	}
	if checksum(enemy{1, 4}) == want {
		t.Error("the checksum misses the field beside an ID")
	}
}
