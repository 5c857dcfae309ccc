package main

import (
	"context"
	"io/fs"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/view"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/runtime"
)

// uploadSlice is how long a frame goes on giving textures to the GPU.
const uploadSlice = 2 * time.Millisecond

// preloader readies the game's data once the first frame is on show: files in the
// background, and then textures, a few in each frame. Play never depends on it:
// what is needed sooner loads there and then, and that is also where a failure is reported.
type preloader struct {
	rt      runtime.IRuntime
	view    *view.View
	shown   bool
	files   *assets.Preloading
	listed  bool
	sprites []runtime.SpriteID // still to upload
}

func installPreloader(e *engine.Engine, v *view.View) *preloader {
	p := &preloader{rt: e.Runtime, view: v}
	e.Add(engine.Frame, "preload", p.frame)
	return p
}

func (p *preloader) done() bool { return p.listed && len(p.sprites) == 0 }

func (p *preloader) frame() {
	switch {
	case !p.shown:
		p.shown = true
	case p.files == nil:
		p.files = preloadFiles(p.rt.Assets())
	case !p.listed:
		if finished, total := p.files.Progress(); finished == total {
			p.view.PrepareLights()
			p.sprites = loadedSprites(p.rt.Assets())
			p.listed = true
		}
	case !p.done():
		for start := time.Now(); len(p.sprites) > 0 && time.Since(start) < uploadSlice; p.sprites = p.sprites[1:] {
			p.rt.SpriteBounds(p.sprites[0]) // a sprite's first use uploads its texture
		}
	}
}

func preloadFiles(manager *assets.Manager) *assets.Preloading {
	glob := func(pattern string) []string {
		names, _ := fs.Glob(manager.Files(), pattern) // fails only for a bad pattern
		return names
	}
	return assets.Preload(context.Background(), manager,
		assets.Names[scene.Prefab](glob("prefabs/*.json")...), assets.Names[assets.Sound](glob("sounds/*")...),
		assets.Names[assets.TileMap](glob("stages/*.tmj")...), assets.Names[assets.Music](glob("music/*")...))
}

func loadedSprites(manager *assets.Manager) (sprites []runtime.SpriteID) {
	for _, resource := range manager.Resources() {
		if id, ok := resource.ID.(runtime.SpriteID); ok {
			sprites = append(sprites, id)
		}
	}
	return sprites
}
