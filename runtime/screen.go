package runtime

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/runtime/driver"
)

// screen holds the textures on the way from the logical picture to the window.
// All but the canvas exist only while they are needed.
type screen struct {
	canvas *surface
	// enlarged is the canvas at a whole multiple, from which a linear filter blurs only the pixels' borders.
	enlarged *surface
	// shaded takes the screen shader's output. Windows are upside down on some
	// graphics APIs, and a texture gives a shader the same coordinates on all.
	shaded  *surface
	overlay *surface

	screenShader ShaderID
	// overlayUsed means that this frame has an overlay, and overlayShown that the one just shown had, until events are polled.
	overlayUsed, overlayShown bool
	lastFrame                 DrawStats
}

func (g *graphics) SetLogicalSize(width, height int) {
	size := positiveSize("SetLogicalSize", width, height)
	if max(width, height) > g.maxSize {
		panic(fmt.Sprintf("runtime: the logical size is %dx%d; keep both sides within %d", width, height, g.maxSize))
	}
	g.win.logical = size
	g.clear(g.resize(&g.canvas, size), RGB(0))
	g.unsettle()
}

// resize makes *s a surface of the given size, or nil if that is zero.
func (g *graphics) resize(s **surface, size image.Point) *surface {
	size = image.Pt(min(size.X, g.maxSize), min(size.Y, g.maxSize))
	if *s != nil && (*s).size != size {
		g.flush()
		g.freeSurface(*s)
		*s = nil
	}
	if *s == nil && size != (image.Point{}) {
		*s = g.newSurface(size)
	}
	return *s
}

func (g *graphics) releaseScreen() {
	for _, s := range []**surface{&g.canvas, &g.enlarged, &g.shaded, &g.overlay} {
		g.resize(s, image.Point{})
	}
}

func (g *graphics) useOverlay() *surface {
	if !g.overlayUsed {
		g.overlayUsed = true
		g.clear(g.resize(&g.overlay, g.win.pixels), Color{})
	}
	return g.overlay
}

func (g *graphics) SetScreenShader(id ShaderID) { g.screenShader = id }

func (g *graphics) DrawStats() DrawStats {
	stats := g.held
	if shared := g.pool.bytes(); shared > 0 {
		stats.Textures++
		stats.TextureBytes += shared
	}
	stats.DrawCalls = g.lastFrame.DrawCalls
	stats.Quads = g.lastFrame.Quads
	stats.Triangles = g.lastFrame.Triangles
	return stats
}

func (g *graphics) Screenshot() *image.RGBA { return g.readPixels(g.canvas.whole()) }

func (g *graphics) WindowScreenshot() *image.RGBA {
	var shot *surface
	g.resize(&shot, g.win.pixels)
	defer g.resize(&shot, image.Point{})
	g.clear(shot, RGB(0))
	g.compose(shot, g.overlayUsed || g.overlayShown)
	return g.readPixels(shot.whole())
}

func (g *graphics) coversCanvas(run *driver.Run) bool {
	return run.Target == g.canvas.handle && run.Clip == g.canvas.whole().area
}

// presentDirect shows the waiting runs without the canvas, if they are the whole picture and it needs no scaling.
func (g *graphics) presentDirect() bool {
	direct, ok := g.driver.(driver.Direct)
	runs := g.frame.Runs
	g.directPause = max(g.directPause-1, 0)
	if !ok || g.directPause > 0 || g.win.pixels != g.canvas.size ||
		g.screenShader != 0 || g.overlayUsed || len(runs) == 0 || runs[0].Kind != driver.Clear || runs[0].Color>>24 != 255 {
		return false
	}
	for i := range runs {
		if run := &runs[i]; !g.coversCanvas(run) || run.Shader != 0 || run.Blend == BlendCopy || i > 0 && run.Kind == driver.Clear {
			return false
		}
	}
	g.finish()
	direct.PresentDirect(&g.frame)
	g.frame, g.canvasBacklog = g.canvasBacklog, g.frame
	g.frame.Reset()
	g.submitted++
	g.unsettle()
	g.lastFrame = g.counting
	g.counting = DrawStats{}
	return true
}

func (g *graphics) present() {
	g.EndGBuffer()
	g.overlayShown = g.overlayUsed
	if g.presentDirect() {
		return
	}
	g.flush()
	g.lastFrame = g.counting
	g.compose(&surface{size: g.win.pixels}, g.overlayUsed)
	g.end()
	g.driver.Present(&g.frame)
	g.frame.Reset()
	g.counting = DrawStats{}
	g.overlayUsed = false
}

// compose leaves in the frame just the runs that put the picture and the overlay on target.
func (g *graphics) compose(target *surface, overlay bool) {
	area := g.win.picture()
	source := g.scaled(area.Size())
	g.flush()
	style := driver.Run{Filter: FilterLinear}
	if area.Dx()%source.size.X == 0 && area.Dy()%source.size.Y == 0 {
		style.Filter = FilterNearest
	}
	g.blit(source.whole(), target, area, style)
	if overlay {
		g.blit(g.overlay.whole(), target, g.overlay.whole().area, driver.Run{})
	}
}

// scaled returns the best source from which to fill size pixels of the window.
func (g *graphics) scaled(size image.Point) *surface {
	style := driver.Run{Blend: BlendCopy}
	var shadedSize, enlargedSize image.Point
	effect := g.shader(g.screenShader)
	multiple := size.X / g.canvas.size.X
	if effect != nil {
		shadedSize = size
	} else if multiple > 1 && size != g.canvas.size.Mul(multiple) {
		enlargedSize = g.canvas.size.Mul(multiple)
	}
	shaded, result := g.resize(&g.shaded, shadedSize), g.resize(&g.enlarged, enlargedSize)
	if shaded != nil {
		g.bind(effect, &style)
		result = shaded
	}
	if result == nil {
		return g.canvas
	}
	g.blit(g.canvas.whole(), result, result.whole().area, style)
	return result
}
