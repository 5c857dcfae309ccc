package main

import (
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/testrig/xtest"
)

func TestTheTitleLoadsOneMapAndNoPrefab(t *testing.T) {
	a, _ := start(t, "")
	p := installPreloader(a.engine, a.view)
	a.engine.Frame()
	manager := a.engine.Runtime.Assets()
	if maps, prefabs := assets.Of[assets.TileMap](manager).Count(), assets.Of[scene.Prefab](manager).Count(); maps != 1 || prefabs != 0 || p.files != nil {
		t.Errorf("the first frame came after %d maps and %d prefabs, or beside the preloading", maps, prefabs)
	}
}

// preload does all of the preloader's work, and runs no tick.
func preload(t *testing.T, a app) {
	p := &preloader{rt: a.engine.Runtime, view: a.view}
	xtest.Eventually(t, "the preloading ends", func() bool {
		for range 50 {
			p.frame()
		}
		return p.done()
	})
	must(t, p.files.Wait())
}

func TestAfterPreloadingPlayLoadsAndUploadsNothing(t *testing.T) {
	a, device := start(t, endless)
	device.SetDrawing(false)
	preload(t, a)
	rt := a.engine.Runtime
	resources := len(rt.Assets().Resources())
	pixels := rt.DrawStats().AtlasPixels
	for a.game.Session.Phase < rules.Won {
		for range 30 {
			a.engine.StepPlayer()
		}
		a.engine.Frame()
	}
	const glyphs = 20_000 // are drawn at their first use
	if more := len(rt.Assets().Resources()) - resources; more != 0 || rt.DrawStats().AtlasPixels > pixels+glyphs {
		t.Errorf("a whole game loaded %d resources, and uploaded %d pixels", more, rt.DrawStats().AtlasPixels-pixels)
	}
}
