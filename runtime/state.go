package runtime

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// maxStateDepth catches a PushState that is never popped.
const maxStateDepth = 1024

// drawState is the settings that PushState saves.
type drawState struct {
	camera             Camera
	clip, pane         geom.Rect
	glow               Glow
	target             TextureID
	shader             ShaderID
	blend              Blend
	filter             Filter
	hasCamera, hasClip bool
	hasPane, onOverlay bool
	// crisp means that positions on the overlay are logical ones.
	crisp bool
}

// graphics turns draw calls into runs for the driver.
type graphics struct {
	gpu
	manager *assets.Manager
	loaders lateLoaders
	win     *window
	log     *warnings

	state drawState
	stack []drawState
	// These follow from state, and are worked out by settle when a draw call needs them.
	settled bool
	next    driver.Run
	pane    geom.Rect
	visible geom.Rect
	effect  *shader
	// open is the source of the last run, while more quads can simply be appended to it.
	open *surface

	screen
	textures map[TextureID]*texture
	sprites  []spriteRecord // by the ID's index
	shaders  map[ShaderID]*shader
	white    placement
	missing  spriteRecord

	fonts         fontCache
	glyphs        glyphCache
	markup        markupReader
	recentLayouts recentLayouts
	gbuffer       gbuffer
	normals       normalMaps
}

func (g *graphics) init(d driver.Driver, config Config, manager *assets.Manager, win *window, log *warnings) {
	g.gpu.init(d, config)
	g.manager = manager
	g.win = win
	g.log = log
	g.textures = map[TextureID]*texture{}
	g.shaders = map[ShaderID]*shader{}
	g.normals.init()
	g.white = g.place(&image.RGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	g.missing = g.placeholder()
	g.SetLogicalSize(win.logical.X, win.logical.Y)
}

// releaseGPU frees all that the driver holds for the runtime.
func (g *graphics) releaseGPU() {
	g.frame.Reset()
	g.canvasBacklog.Reset()
	g.gbuffer = gbuffer{}
	g.freeShader(g.normals.shader)
	for id := range g.shaders {
		g.forgetShader(id)
	}
	for id := range g.textures {
		g.forgetTexture(id)
	}
	g.releaseScreen()
	for _, page := range g.pages {
		g.freeSurface(page)
	}
	g.pages = nil
}

// unsettle makes the next draw call look at the settings and resources afresh.
func (g *graphics) unsettle() {
	g.settled = false
	g.open = nil
}

func (g *graphics) SetCamera(c Camera) {
	g.state.camera = c
	g.state.hasCamera = true
	g.unsettle()
}

func (g *graphics) SetClip(area geom.Rect) {
	g.state.clip = area
	g.state.hasClip = true
	g.unsettle()
}

func (g *graphics) SetPane(area geom.Rect) {
	g.state.pane = area
	g.state.hasPane = true
	g.unsettle()
}

func (g *graphics) ResetPane()            { set(g, &g.state.hasPane, false) }
func (g *graphics) SetGlow(glow Glow)     { set(g, &g.state.glow, glow) }
func (g *graphics) ResetCamera()          { set(g, &g.state.hasCamera, false) }
func (g *graphics) ResetClip()            { set(g, &g.state.hasClip, false) }
func (g *graphics) SetShader(id ShaderID) { set(g, &g.state.shader, id) }
func (g *graphics) ResetShader()          { g.SetShader(0) }
func (g *graphics) ResetTarget()          { g.SetTarget(0) }

func (g *graphics) SetBlend(blend Blend) {
	if blend > BlendLight {
		panic(fmt.Sprintf("runtime: SetBlend(%d): use one of the Blend constants", blend))
	}
	set(g, &g.state.blend, blend)
}

func (g *graphics) SetFilter(filter Filter) {
	if filter > FilterLinear {
		panic(fmt.Sprintf("runtime: SetFilter(%d): use FilterNearest or FilterLinear", filter))
	}
	set(g, &g.state.filter, filter)
}

func (g *graphics) SetTarget(id TextureID) {
	if asset, ok := assets.Get(g.manager, id); ok && !isTarget(asset) {
		panic("runtime: SetTarget: the texture is an image; draw it into one from NewRenderTarget, and target that")
	}
	set(g, &g.state.target, id)
	set(g, &g.state.onOverlay, false)
	set(g, &g.state.crisp, false)
}

func (g *graphics) SetOverlayTarget() {
	set(g, &g.state.onOverlay, true)
	set(g, &g.state.crisp, false)
}

func (g *graphics) SetCrispTarget() {
	set(g, &g.state.onOverlay, true)
	set(g, &g.state.crisp, true)
}

func (g *graphics) HasOverlay() bool { return g.overlayUsed }

func set[T comparable](g *graphics, setting *T, value T) {
	if *setting != value {
		*setting = value
		g.unsettle()
	}
}

func (g *graphics) PushState() {
	if len(g.stack) == maxStateDepth {
		panic(fmt.Sprintf("runtime: PushState is %d deep; call PopState once for each PushState", maxStateDepth))
	}
	g.stack = append(g.stack, g.state)
}

func (g *graphics) PopState() {
	last := len(g.stack) - 1
	if last < 0 {
		panic("runtime: PopState has nothing to restore; call PushState first")
	}
	set(g, &g.state, g.stack[last])
	g.stack = g.stack[:last]
}

func (g *graphics) View() geom.Matrix {
	g.settle()
	return g.next.View
}

func (g *graphics) Pane() geom.Rect {
	g.settle()
	return g.pane
}

func (g *graphics) VisibleArea() geom.Rect {
	g.settle()
	return g.visible
}

// settle works out the run that the settings describe. Its clip is empty if nothing can be seen.
func (g *graphics) settle() {
	if g.settled {
		return
	}
	target := g.currentTarget()
	run := driver.Run{
		Target: target.handle, Clip: image.Rectangle{Max: target.size},
		View: geom.Identity(), Blend: g.state.blend, Filter: g.state.filter,
	}
	if g.state.hasPane && target == g.canvas {
		run.Clip = pixelsOf(g.state.pane.Intersect(geom.FromRectangle(run.Clip)))
	}
	g.pane = geom.FromRectangle(run.Clip)
	// toTarget takes the positions that count from the pane's corner, of which size are in view, to the target's pixels.
	toTarget, size := geom.Identity(), g.pane.Size()
	toTarget.Origin = g.pane.Min
	if g.state.crisp {
		run.Clip = g.win.picture().Intersect(run.Clip)
		g.pane = geom.FromRectangle(run.Clip)
		toTarget = g.win.Viewport()
		size = geom.FromPoint(g.win.logical)
	}
	if g.state.hasCamera {
		run.View = g.state.camera.Matrix(size)
	}
	run.View = run.View.Then(toTarget)
	if g.state.hasClip {
		clip := g.state.clip.Intersect(geom.Rect{Max: size})
		clip = geom.Rect{Min: toTarget.Apply(clip.Min), Max: toTarget.Apply(clip.Max)}
		run.Clip = pixelsOf(clip.Intersect(g.pane))
	}
	toWorld, _ := run.View.Invert()
	g.next = run
	g.visible = toWorld.ApplyRect(geom.FromRectangle(run.Clip))
	g.effect = g.shader(g.state.shader)
	g.settled = true
}

func (g *graphics) currentTarget() *surface {
	switch {
	case g.state.onOverlay:
		return g.useOverlay()
	case g.state.target == 0:
		return g.canvas
	}
	if t := g.textureToDraw(g.state.target); t != nil && isTarget(t.asset) {
		return t.layers[0].surface
	}
	return &surface{}
}

// pixelsOf returns the pixels whose centres are in r.
func pixelsOf(r geom.Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	edge := func(x float32) int { return -int(geom.Round(-x)) }
	return image.Rect(edge(r.Min.X), edge(r.Min.Y), edge(r.Max.X), edge(r.Max.Y))
}
