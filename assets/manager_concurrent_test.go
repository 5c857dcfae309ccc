package assets_test

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/sortie/sortie/assets"
)

func TestLoadsRaceWithReloadsAndDestruction(t *testing.T) {
	m := assets.NewManager(mapFS("a.png", blankPNG(8, 8), "s.json", `{"texture": "a.png"}`,
		"a.json", `{"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}, "g": {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}}}}`,
		"a.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
			<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="a.png" width="8" height="8"/></tileset></map>`))
	names := []string{"a.png", "A.PNG", "s.json", "a.json#f", `.\A.json#G`, "a.tmx#1", "a.tmx#64"}
	allow := func(err error) {
		if err != nil && !strings.Contains(err.Error(), "destroyed while it was loading") {
			t.Error(err)
		}
	}
	var workers sync.WaitGroup
	for seed := range uint64(8) {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 1500 {
				scope := m.NewScope()
				_, err := assets.Load[assets.Sprite](scope, names[random.IntN(len(names))])
				allow(err)
				switch random.IntN(8) {
				case 0, 1:
					m.Touch(".")
					for _, reload := range m.ApplyReloads() {
						allow(reload.Err)
					}
				case 2:
					assets.Of[assets.Texture](m).Destroy("a.png")
				case 3:
					assets.Of[assets.TileMap](m).Clear()
				case 4:
					m.Memory()
				}
				scope.Close()
			}
		})
	}
	workers.Wait()
	wantResources(t, m, "")
}
