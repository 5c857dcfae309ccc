package runtime

import (
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// Glow says how a thing takes light. The zero value is lit as usual.
// It is also a component, for an entity with a sprite or a parallax layer.
type Glow struct {
	// Strength, from 0 to 1, is how much of its colour the thing gives off by itself. That much shows in the dark, and blooms.
	Strength float32 `obj:",min=0,max=1"`
	// Unlit shows all of its colour whatever the light, as for a sky or a health bar.
	Unlit bool
}

// GBuffer names the render targets that take what lighting needs to know of each pixel. Each may
// be 0, and must otherwise be at least as large as the target that is being drawn on.
// In all of them a thing covers what was drawn before it, as it does in the picture.
type GBuffer struct {
	// Emission takes the colour that glows or is unlit. The picture is left with the rest, which is to be lit.
	Emission TextureID
	// Bloom takes a copy of the colour that glows.
	Bloom TextureID
	// Normals takes the slopes of what has a normal map, on a backend with shaders. From 0 to 1, the
	// normal's part to the right is 2×red − blue, and its part downwards 2×green − blue. So black is flat.
	Normals TextureID
}

// gbuffer is the state between BeginGBuffer and EndGBuffer. Its targets are filled from copies of the picture's runs.
type gbuffer struct {
	active bool
	// picture is the texture whose runs are copied, and clip the part of it that is in use.
	picture driver.Texture
	clip    image.Rectangle
	// used holds those of targets that have been cleared and drawn to.
	targets, used GBuffer
	// firstRun is the first of the frame's runs that has not been copied.
	firstRun int
	marks    []glowMark
	pieces   []piece
}

// glowMark says from which of the frame's shapes on a glow holds.
type glowMark struct {
	glow                Glow
	quad, index, vertex int
}

func (m *glowMark) item(kind driver.Kind) int {
	if kind == driver.Triangles {
		return m.index
	}
	return m.quad
}

// piece is the part of a run whose shapes have one glow.
type piece struct {
	run             int
	items, vertices driver.Span
	// emitted and bloomed are the shares of its colour, from 0 to wholeShare, that go to those targets.
	emitted, bloomed uint32
}

const wholeShare = 256

func (b *gbuffer) restart(firstRun int) {
	b.firstRun = firstRun
	b.marks = append(b.marks[:0], glowMark{})
}

// noteGlow records the glow of the shapes that are about to be added to f.
func (b *gbuffer) noteGlow(f *driver.Frame, glow Glow) {
	if b.active && b.marks[len(b.marks)-1].glow != glow {
		b.marks = append(b.marks, glowMark{glow, len(f.Quads), len(f.Indices), len(f.Vertices)})
	}
}

func (g *graphics) BeginGBuffer(targets GBuffer) {
	g.EndGBuffer()
	g.settle()
	size := g.currentTarget().size
	for _, id := range [...]*TextureID{&targets.Emission, &targets.Bloom, &targets.Normals} {
		if *id == 0 {
			continue
		}
		t := g.textureToDraw(*id)
		if t == nil {
			*id = 0
		} else if !isTarget(t.asset) || t.asset.Width < size.X || t.asset.Height < size.Y {
			panic("runtime: BeginGBuffer: give it textures from NewRenderTarget that are as large as the current target")
		}
	}
	if targets.Normals != 0 && !g.useNormalMaps() {
		targets.Normals = 0
	}
	g.settle()
	// An empty run keeps what follows from joining the last one. It is dropped when the next starts.
	g.start(&driver.Run{})
	b := &g.gbuffer
	b.active = !g.next.Clip.Empty()
	b.picture = g.next.Target
	b.clip = g.next.Clip
	b.targets = targets
	b.used = GBuffer{}
	b.restart(len(g.frame.Runs) - 1)
	g.unsettle()
}

func (g *graphics) EndGBuffer() GBuffer {
	if !g.gbuffer.active {
		return GBuffer{}
	}
	g.splitWaiting()
	g.gbuffer.active = false
	g.unsettle()
	return g.gbuffer.used
}

// splitWaiting queues the copies of the picture's waiting runs that fill the G-buffer's targets.
func (g *graphics) splitWaiting() {
	b := &g.gbuffer
	if !b.active {
		return
	}
	g.end()
	b.cutPieces(&g.frame)
	if g.textures[b.targets.Normals] != nil {
		g.copyNormals()
	}
	if g.textures[b.targets.Bloom] != nil {
		g.copyGlow(b.targets.Bloom, &b.used.Bloom, func(p *piece) uint32 { return p.bloomed })
	}
	if g.textures[b.targets.Emission] == nil {
		return
	}
	g.copyGlow(b.targets.Emission, &b.used.Emission, func(p *piece) uint32 { return p.emitted })
	for i := range b.pieces {
		if p := &b.pieces[i]; p.emitted > 0 {
			dim(&g.frame, g.frame.Runs[p.run].Kind, p.items, p.vertices, wholeShare-p.emitted)
		}
	}
}

// cutPieces lists the picture's waiting runs, cut wherever the glow changes.
func (b *gbuffer) cutPieces(f *driver.Frame) {
	b.pieces = b.pieces[:0]
	marks := b.marks
	for i := b.firstRun; i < len(f.Runs); i++ {
		run := &f.Runs[i]
		if run.Target != b.picture {
			continue
		}
		if run.Kind == driver.Clear {
			b.pieces = append(b.pieces, piece{run: i})
			continue
		}
		for rest := (piece{run: i, items: run.Items, vertices: run.Vertices}); rest.items.Start < rest.items.End; {
			for len(marks) > 1 && marks[1].item(run.Kind) <= rest.items.Start {
				marks = marks[1:]
			}
			p := rest
			if len(marks) > 1 && marks[1].item(run.Kind) < p.items.End {
				p.items.End = marks[1].item(run.Kind)
				p.vertices.End = marks[1].vertex
			}
			if !isFilter(run.Blend) {
				p.emitted, p.bloomed = marks[0].glow.shares()
			}
			b.pieces = append(b.pieces, p)
			rest.items.Start = p.items.End
			rest.vertices.Start = p.vertices.End
		}
	}
}

func (glow Glow) shares() (emitted, bloomed uint32) {
	if glow.Strength > 0 {
		bloomed = uint32(geom.Round(min(glow.Strength, 1) * wholeShare))
	}
	if glow.Unlit {
		return wholeShare, bloomed
	}
	return bloomed, bloomed
}

// isFilter reports whether a blend mode only scales what is there, glowing or not.
func isFilter(blend Blend) bool { return blend == BlendMultiply || blend == BlendLight }

// copyGlow draws each piece on a target with a share of its colour. A piece with no share is a black silhouette.
func (g *graphics) copyGlow(target TextureID, used *TextureID, shareOf func(*piece) uint32) {
	for i := range g.gbuffer.pieces {
		p := &g.gbuffer.pieces[i]
		share := shareOf(p)
		if *used == 0 && share == 0 {
			continue
		}
		run := g.runOn(target, used, p)
		switch {
		case isFilter(run.Blend):
			g.copyPiece(p, &run, wholeShare)
		case share > 0:
			g.copyPiece(p, &run, share)
		case run.Blend != BlendAdd:
			g.copySilhouette(p, &run)
		}
	}
}

// runOn returns a piece's run as it would be on one of the G-buffer's targets, which it clears on first use.
func (g *graphics) runOn(target TextureID, used *TextureID, p *piece) driver.Run {
	run := g.frame.Runs[p.run]
	run.Target = g.textures[target].layers[0].surface.handle
	if *used == 0 {
		*used = target
		g.start(&driver.Run{Kind: driver.Clear, Target: run.Target, Clip: g.gbuffer.clip, Color: RGB(0).packed()})
	}
	return run
}

// copySilhouette draws a piece in black. It leaves out the piece's shader, which might ignore the colour.
func (g *graphics) copySilhouette(p *piece, run *driver.Run) {
	run.Shader = 0
	run.Uniforms, run.Inputs = driver.Span{}, driver.Span{}
	if run.Kind == driver.Clear {
		run.Color = RGB(0).packed()
		g.start(run)
		return
	}
	g.copyPiece(p, run, 0)
}

// copyPiece draws a piece's shapes again with the settings of run, and with a share of their colour.
func (g *graphics) copyPiece(p *piece, run *driver.Run, share uint32) {
	f := &g.frame
	g.continueOrStart(run)
	items := driver.Span{Start: itemCount(f, run.Kind)}
	vertices := driver.Span{Start: len(f.Vertices)}
	shift := g.nextVertex() - uint32(p.vertices.Start-f.Runs[p.run].Vertices.Start)
	repeatShapes(f, run.Kind, p.items, p.vertices, shift)
	items.End = itemCount(f, run.Kind)
	vertices.End = len(f.Vertices)
	dim(f, run.Kind, items, vertices, share)
}

// dim leaves some shapes with a share of their colour, and as opaque as they were.
func dim(f *driver.Frame, kind driver.Kind, items, vertices driver.Span, share uint32) {
	if share == wholeShare {
		return
	}
	scale := func(c *driver.Color) {
		redAndBlue := (uint32(*c)&0xff00ff*share + 0x800080) >> 8 & 0xff00ff
		green := (uint32(*c)&0xff00*share + 0x8000) >> 8 & 0xff00
		*c = *c&0xff000000 | driver.Color(redAndBlue|green)
	}
	if kind == driver.Quads {
		for i := items.Start; i < items.End; i++ {
			scale(&f.Quads[i].Color)
		}
		return
	}
	for i := vertices.Start; i < vertices.End; i++ {
		scale(&f.Vertices[i].Color)
	}
}
