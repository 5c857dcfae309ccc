package runtime

import (
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/internal/atlas"
)

const (
	poolPageSize = 1024
	// maxPooledTarget is the longest side of a render target that may share the page.
	maxPooledTarget = 256
)

// targetPool moves small render targets to one page when a frame keeps switching between them,
// so that drawing on several of them is one pass, and drawing from them one batch.
//
// A target keeps its own texture, whose handle goes on naming it in the rest of the runtime. Runs are
// pointed at the page only when they are finished, and the pixels move back if a run cannot work there.
type targetPool struct {
	driver  driver.Driver
	targets map[driver.Texture]*smallTarget
	// page and packer exist while any target is on the page.
	page   driver.Texture
	packer *atlas.Packer
	// moves holds the copying of pixels to and from the page.
	moves driver.Frame
}

type smallTarget struct {
	size image.Point
	// slot is where it is on the page, or empty.
	slot image.Rectangle
	// apart means that it has been used in a way that needs a texture of its own.
	apart bool
}

// add notes a new render target.
func (p *targetPool) add(target *surface) {
	if max(target.size.X, target.size.Y) > maxPooledTarget {
		return
	}
	if p.targets == nil {
		p.targets = map[driver.Texture]*smallTarget{}
	}
	p.targets[target.handle] = &smallTarget{size: target.size}
}

// forget follows the freeing of any texture.
func (p *targetPool) forget(handle driver.Texture) {
	if t := p.targets[handle]; t != nil {
		delete(p.targets, handle)
		p.vacate(t)
		p.freeEmptyPage()
	}
}

// locate returns the texture that has the pixels of any handle, and where in it they start.
func (p *targetPool) locate(handle driver.Texture) (driver.Texture, image.Point) {
	if t := p.targets[handle]; t != nil && !t.slot.Empty() {
		return p.page, t.slot.Min
	}
	return handle, image.Point{}
}

// bytes returns the size of the page, or 0 if there is none.
func (p *targetPool) bytes() int {
	if p.page == 0 {
		return 0
	}
	return 4 * p.packer.Size() * p.packer.Size()
}

// prepare moves targets off the page if f cannot use them there. If f is busy with passes, it moves the rest of its targets on.
func (p *targetPool) prepare(f *driver.Frame, busy bool) {
	if len(p.targets) == 0 || !busy && p.page == 0 {
		return
	}
	for i := range f.Runs {
		run := &f.Runs[i]
		if run.Shader != 0 {
			// A shader sees its textures' sizes, and its place in them.
			p.keepApart(run.Target)
			p.keepApart(run.Source)
			for _, input := range driver.Of(f.Inputs, run.Inputs) {
				p.keepApart(input)
			}
		} else if p.targets[run.Source] != nil {
			// The page cannot be drawn on itself.
			p.keepApart(run.Target)
		}
	}
	for runs := f.Runs; busy && len(runs) > 0; runs = runs[passLength(runs):] {
		p.admit(runs[0].Target)
	}
	if len(p.moves.Runs) > 0 {
		p.driver.Draw(&p.moves)
		p.moves.Reset()
		p.freeEmptyPage()
	}
}

func (p *targetPool) keepApart(handle driver.Texture) {
	t := p.targets[handle]
	if t == nil {
		return
	}
	t.apart = true
	if !t.slot.Empty() {
		p.move(p.page, t.slot, handle, image.Rectangle{Max: t.size})
		p.vacate(t)
	}
}

// admit moves a target to the page, if it may go there and there is room.
func (p *targetPool) admit(handle driver.Texture) {
	t := p.targets[handle]
	if t == nil || t.apart || !t.slot.Empty() {
		return
	}
	if p.page == 0 {
		side := min(poolPageSize, p.driver.Info().MaxTextureSize)
		p.page = p.driver.NewTexture(image.Pt(side, side))
		p.packer = atlas.New(side)
	}
	if slot, ok := p.packer.Alloc(t.size); ok {
		t.slot = slot
		p.move(handle, image.Rectangle{Max: t.size}, p.page, slot)
	}
}

func (p *targetPool) vacate(t *smallTarget) {
	if !t.slot.Empty() {
		p.packer.Free(t.slot)
		t.slot = image.Rectangle{}
	}
}

func (p *targetPool) freeEmptyPage() {
	if p.page != 0 && p.packer.Empty() {
		p.driver.FreeTexture(p.page)
		p.page = 0
	}
}

func (p *targetPool) move(source driver.Texture, from image.Rectangle, target driver.Texture, to image.Rectangle) {
	m := &p.moves
	m.Runs = append(m.Runs, driver.Run{
		Kind: driver.Quads, Target: target, Clip: to, View: geom.Identity(), Blend: BlendCopy, Source: source,
		Items: driver.Span{Start: len(m.Quads), End: len(m.Quads) + 1},
	})
	m.Quads = append(m.Quads, stretch(driver.RegionOf(from), to))
}

// redirect points the runs of f at the page, in place of the targets that are on it.
func (p *targetPool) redirect(f *driver.Frame) {
	if p.page == 0 {
		return
	}
	for i := range f.Runs {
		run := &f.Runs[i]
		if texture, corner := p.locate(run.Target); texture == p.page {
			p.redirectTarget(f, run, corner)
		} else if texture, corner := p.locate(run.Source); texture == p.page {
			p.redirectSource(f, run, corner)
		}
	}
}

func (p *targetPool) redirectTarget(f *driver.Frame, run *driver.Run, corner image.Point) {
	unclipped := needsNoClip(f, run)
	run.Target = p.page
	if !unclipped {
		run.Clip = run.Clip.Add(corner)
		run.View.Origin = run.View.Origin.Add(geom.FromPoint(corner))
		return
	}
	// With no clip or view of its own, the run can be joined with those on other targets.
	run.Clip = image.Rect(0, 0, p.packer.Size(), p.packer.Size())
	quads := driver.Of(f.Quads, run.Items)
	for i := range quads {
		quads[i].Position = quads[i].Position.Add(geom.FromPoint(corner))
	}
}

// needsNoClip reports whether a run is a few quads, with no camera, that all lie within its clip.
func needsNoClip(f *driver.Frame, run *driver.Run) bool {
	if run.Kind != driver.Quads || run.View != geom.Identity() || run.Items.End-run.Items.Start > maxShapes {
		return false
	}
	clip := geom.FromRectangle(run.Clip)
	for i := run.Items.Start; i < run.Items.End; i++ {
		b := quadBounds(&f.Quads[i])
		inside := b.Min.X >= clip.Min.X && b.Min.Y >= clip.Min.Y && b.Max.X <= clip.Max.X && b.Max.Y <= clip.Max.Y
		if !inside {
			return false
		}
	}
	return true
}

func (p *targetPool) redirectSource(f *driver.Frame, run *driver.Run, corner image.Point) {
	shift := func(r *driver.Region) { *r = driver.RegionOf(r.Rectangle().Add(corner)) }
	run.Source = p.page
	if run.Kind == driver.Quads {
		for i := run.Items.Start; i < run.Items.End; i++ {
			shift(&f.Quads[i].Region)
		}
		return
	}
	shift(&run.Region)
	vertices := driver.Of(f.Vertices, run.Vertices)
	for i := range vertices {
		vertices[i].Texel = vertices[i].Texel.Add(geom.FromPoint(corner))
	}
}
