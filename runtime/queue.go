package runtime

import (
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// queue gathers runs until the driver must draw them. The last run is open: it
// takes in whatever is appended to the frame's quads, vertices and indices.
type queue struct {
	driver driver.Driver
	frame  driver.Frame
	// submitted counts the calls of submit, and so identifies the frame's contents.
	submitted uint64
	counting  DrawStats
	regrouper regrouper
	joiner    passJoiner
	pool      targetPool
	// unbounded means that the frame uses a game's own vertex shader, which may put a shape anywhere.
	unbounded bool
	// canvasBacklog is the last frame, if that went straight to the window. It is drawn on the
	// canvas too only if something reads or adds to the canvas before it is cleared.
	canvasBacklog driver.Frame
	// directPause counts the frames that go by way of the canvas, after one had to be drawn twice.
	directPause int
}

// continueOrStart leaves the last run open if it has run's settings, and starts run otherwise.
func (q *queue) continueOrStart(run *driver.Run) {
	if last := q.lastRun(); last == nil || !sameSettings(last, run) {
		q.start(run)
	}
}

// sameSettings reports whether one draw call can do the work of two runs.
func sameSettings(a, b *driver.Run) bool {
	return a.Source == b.Source && a.Kind == b.Kind && a.Blend == b.Blend && a.Shader == b.Shader && a.Filter == b.Filter &&
		a.Target == b.Target && a.Layer == b.Layer && a.Region == b.Region && a.Uniforms == b.Uniforms && a.Inputs == b.Inputs &&
		a.Clip == b.Clip && a.View == b.View
}

func (q *queue) lastRun() *driver.Run {
	if len(q.frame.Runs) == 0 {
		return nil
	}
	return &q.frame.Runs[len(q.frame.Runs)-1]
}

func (q *queue) start(run *driver.Run) {
	q.end()
	run.Items = driver.Span{Start: itemCount(&q.frame, run.Kind)}
	run.Vertices = driver.Span{Start: len(q.frame.Vertices)}
	q.frame.Runs = append(q.frame.Runs, *run)
}

func itemCount(f *driver.Frame, kind driver.Kind) int {
	if kind == driver.Triangles {
		return len(f.Indices)
	}
	return len(f.Quads)
}

// repeatShapes appends copies of some of f's shapes. For triangles, it adds shift to each index.
func repeatShapes(f *driver.Frame, kind driver.Kind, items, vertices driver.Span, shift uint32) {
	if kind == driver.Quads {
		f.Quads = append(f.Quads, driver.Of(f.Quads, items)...)
		return
	}
	for _, index := range driver.Of(f.Indices, items) {
		f.Indices = append(f.Indices, index+shift)
	}
	f.Vertices = append(f.Vertices, driver.Of(f.Vertices, vertices)...)
}

// end closes the last run, and drops it if it draws nothing.
func (q *queue) end() {
	last := q.lastRun()
	if last == nil || last.Kind == driver.Clear {
		return
	}
	last.Items.End = itemCount(&q.frame, last.Kind)
	last.Vertices.End = len(q.frame.Vertices)
	if last.Items.Start == last.Items.End {
		q.frame.Runs = q.frame.Runs[:len(q.frame.Runs)-1]
	}
}

// finish readies the frame for the driver, and counts its work.
func (q *queue) finish() {
	q.end()
	q.counting.Quads += len(q.frame.Quads)
	q.counting.Triangles += len(q.frame.Indices) / 3
	busy := countPasses(q.frame.Runs) >= minPasses
	q.pool.prepare(&q.frame, busy)
	if busy {
		q.joiner.join(&q.frame, &q.pool)
	}
	q.pool.redirect(&q.frame)
	if !q.unbounded {
		q.regrouper.regroup(&q.frame)
	}
	q.unbounded = false
	for i := range q.frame.Runs {
		if q.frame.Runs[i].Kind != driver.Clear {
			q.counting.DrawCalls++
		}
	}
}

func (q *queue) submit() {
	if len(q.canvasBacklog.Runs) > 0 {
		q.driver.Draw(&q.canvasBacklog)
		q.canvasBacklog.Reset()
		q.directPause = 120
	}
	q.finish()
	if len(q.frame.Runs) > 0 {
		q.driver.Draw(&q.frame)
	}
	q.frame.Reset()
	q.submitted++
}

// blit queues from, stretched over an area of target. Style gives the blend, filter and shader.
func (q *queue) blit(from placement, target *surface, area image.Rectangle, style driver.Run) {
	run := style
	run.Kind = driver.Quads
	run.View = geom.Identity()
	run.Target = target.handle
	run.Clip = image.Rectangle{Max: target.size}
	run.Source = from.surface.handle
	run.Layer = from.surface.layer
	run.Region = from.region()
	q.start(&run)
	q.frame.Quads = append(q.frame.Quads, stretch(run.Region, area))
}

// stretch returns the quad that covers an area with a region, untinted.
func stretch(region driver.Region, area image.Rectangle) driver.Quad {
	return driver.Quad{Position: geom.FromPoint(area.Min), Size: geom.FromPoint(area.Size()), Region: region, Color: Tint(0).packed()}
}

func (q *queue) clear(target *surface, c Color) {
	q.start(&driver.Run{Kind: driver.Clear, Target: target.handle, Clip: image.Rectangle{Max: target.size}, Color: c.packed()})
}
