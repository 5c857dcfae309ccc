package runtime

import (
	"embed"
	"image"
	"path"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime/driver"
)

// normalSuffix ends the name of an image's normal map, before the extension.
const normalSuffix = "_n"

//go:generate go run ../cmd/sortie shader normals.kage

//go:embed normals.kage*
var normalShaderFile embed.FS

// normalMaps keeps each normal map where its image is, on a twin of that image's surface.
// The picture's own runs then draw the normals too, in no more batches.
type normalMaps struct {
	// shader is nil until normals are first asked for. Until then no normal map is looked for.
	shader *shader
	// of holds the normal map of each texture that has one, and chosen marks the textures given to SetNormalMap.
	of     map[TextureID]TextureID
	chosen map[TextureID]bool
	// owned marks the normal maps that the game had not loaded itself. They are unloaded with their images.
	owned map[TextureID]bool
	// twinned holds the surfaces that have normals, unless stale is set.
	twinned map[driver.Texture]*surface
	stale   bool
	// unready means that some normal map may not be on the GPU.
	unready bool
}

func (n *normalMaps) init() {
	n.of = map[TextureID]TextureID{}
	n.chosen = map[TextureID]bool{}
	n.owned = map[TextureID]bool{}
	n.twinned = map[driver.Texture]*surface{}
}

func (g *graphics) SetNormalMap(texture, normals TextureID) {
	n := &g.normals
	n.chosen[texture] = true
	n.of[texture] = normals
	if normals == 0 {
		delete(n.of, texture)
	}
	n.stale = true
	if g.textures[texture] != nil {
		g.readyNormalMap(texture)
	}
}

// useNormalMaps readies the normal maps of all textures, and reports whether this backend can draw them.
func (g *graphics) useNormalMaps() bool {
	n := &g.normals
	if n.shader == nil {
		n.shader = g.compileNormalShader()
		n.unready = true
	}
	if n.unready {
		n.unready = false
		for id := range g.textures {
			g.readyNormalMap(id)
		}
	}
	return n.shader.handle != 0
}

func (g *graphics) compileNormalShader() *shader {
	// A manager of its own leaves the game's resources as they were.
	manager := assets.NewManagerWith(normalShaderFile, assets.RegisterGraphics)
	defer manager.Close()
	s := &shader{}
	id, err := assets.Load[assets.Shader](manager, "normals.kage")
	if source, ok := assets.Get(manager, id); ok {
		s, err = g.compile(source)
	}
	if err != nil {
		g.log.log.Warn("drawing without normal maps", "error", err)
	}
	return s
}

// readyNormalMap puts the normal map of a texture that is on the GPU there too, if it has one and they are in use.
func (g *graphics) readyNormalMap(id TextureID) {
	n := &g.normals
	if n.shader == nil || n.shader.handle == 0 {
		return
	}
	if _, loaded := assets.Get(g.manager, n.of[id]); !loaded && !n.chosen[id] {
		g.findNormalMap(id)
	}
	if n.of[id] == 0 {
		return
	}
	if g.textureToDraw(n.of[id]) != nil && g.textureToDraw(id) != nil {
		g.plainLayer(g.textures[id], 0)
	}
	n.stale = true
}

// findNormalMap loads the file that is named as a texture's normal map, if there is one.
func (g *graphics) findNormalMap(id TextureID) {
	delete(g.normals.of, id)
	name := assets.NameOf(g.manager, id)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if extension == "" || strings.HasSuffix(stem, normalSuffix) {
		return
	}
	name = stem + normalSuffix + extension
	if normals, isLoaded := assets.Find[assets.Texture](g.manager, name); isLoaded {
		g.normals.of[id] = normals
		return
	}
	if _, err := g.manager.Files().Locate(name); err != nil {
		return
	}
	normals, err := assets.Load[assets.Texture](g.manager, name)
	if err != nil {
		g.manager.Warn(err)
		return
	}
	g.normals.of[id] = normals
	g.normals.owned[normals] = true
}

// forgetNormalMap follows the reloading or unloading of a texture, which may have a normal map or be one.
func (g *graphics) forgetNormalMap(id TextureID) {
	n := &g.normals
	if n.of[id] != 0 || n.isNormalMap(id) {
		n.stale = true
		n.unready = true
	}
	if _, loaded := assets.Get(g.manager, id); loaded {
		return
	}
	if found := n.of[id]; n.owned[found] {
		assets.Destroy(g.manager, found)
	}
	delete(n.of, id)
	delete(n.chosen, id)
	delete(n.owned, id)
}

func (n *normalMaps) isNormalMap(id TextureID) bool {
	for _, normals := range n.of {
		if normals == id {
			return true
		}
	}
	return false
}

// noteUpdate follows a change to a texture's pixels.
func (n *normalMaps) noteUpdate(id TextureID) { n.stale = n.stale || n.isNormalMap(id) }

// fillTwins queues the copying of every normal map to the twin of its image's surface.
func (g *graphics) fillTwins() {
	n := &g.normals
	n.stale = false
	clear(n.twinned)
	for id, normalsID := range n.of {
		t, normals := g.textures[id], g.textures[normalsID]
		if t == nil || normals == nil || !t.isPlaced() || !normals.isPlaced() || t.layers[0].surface.uploaded {
			continue
		}
		// A render target may be drawn on at any time.
		n.stale = n.stale || isTarget(normals.asset)
		to, from := t.layers[0], normals.layers[0]
		twin := g.twinOf(to.surface)
		g.blit(from, twin, to.area, driver.Run{Blend: BlendCopy})
		for index := range t.users {
			if r := &g.sprites[index]; r.rotated && r.layer == 0 {
				g.markRotated(r.region.Rectangle(), twin)
			}
		}
	}
}

func (t *texture) isPlaced() bool { return t.layers[0].surface != nil }

// twinOf returns the surface for the normals of s, which it empties once in each filling.
func (g *graphics) twinOf(s *surface) *surface {
	if s.normals == nil {
		s.normals = g.newSurface(s.size)
	}
	if g.normals.twinned[s.handle] == nil {
		g.normals.twinned[s.handle] = s
		g.clear(s.normals, Color{})
	}
	return s.normals
}

// markRotated takes the blue out of a frame's normals, which tells the shader that the frame is stored turned.
func (g *graphics) markRotated(area image.Rectangle, twin *surface) {
	g.blit(g.white, twin, area, driver.Run{Blend: BlendMultiply})
	g.frame.Quads[len(g.frame.Quads)-1].Color = RGB(0xffff00).packed()
}

// copyNormals draws the G-buffer's pieces on its target for normals.
func (g *graphics) copyNormals() {
	n, b, f := &g.normals, &g.gbuffer, &g.frame
	if n.stale {
		g.fillTwins()
	}
	var bound *surface
	var inputs driver.Span
	for i := range b.pieces {
		p := &b.pieces[i]
		source := n.twinned[f.Runs[p.run].Source]
		blend := f.Runs[p.run].Blend
		if blend == BlendAdd || isFilter(blend) || source == nil && b.used.Normals == 0 {
			continue
		}
		run := g.runOn(b.targets.Normals, &b.used.Normals, p)
		if source == nil {
			g.copySilhouette(p, &run)
			continue
		}
		if source != bound {
			bound = source
			inputs = driver.Span{Start: len(f.Inputs), End: len(f.Inputs) + len(n.shader.inputs)}
			f.Inputs = append(f.Inputs, source.normals.handle, 0, 0)
		}
		run.Shader = n.shader.handle
		run.Uniforms = driver.Span{}
		run.Inputs = inputs
		run.Region = source.whole().region()
		run.Filter = FilterNearest
		g.copyPiece(p, &run, wholeShare)
	}
}
