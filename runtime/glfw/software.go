//go:build glfw

package glfw

import (
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/runtime/driver"
)

// firstPiece is the number of quads that a software renderer is given to start on.
const firstPiece = 1024

// isSoftware reports whether the renderer is Mesa's llvmpipe, which this file draws for in ways that a GPU does not need.
func isSoftware() bool { return strings.Contains(gl.GoStr(gl.GetString(gl.RENDERER)), "llvmpipe") }

// simplify takes out of a plain run's shader what a software renderer would pay for in every pixel.
// A GPU keeps texelFetch, since its sampler may place a texel's border less exactly.
func (v *variant) simplify(f *driver.Frame, run *driver.Run) {
	v.sampled = !v.linear && !v.straight && !v.array
	// A short run would gain less than another shader costs to compile.
	if v.quads && run.Items.End-run.Items.Start >= firstPiece {
		const white = 0xffffffff
		v.untinted = !slices.ContainsFunc(driver.Of(f.Quads, run.Items), func(q driver.Quad) bool { return q.Color != white })
	}
}

// drawQuadsInPieces keeps all of a software renderer's threads busy. It sorts triangles on this one, and the
// others fill them only after a flush. Each flush costs a visit to every tile, so the pieces grow.
func (r *renderer) drawQuadsInPieces(quads driver.Span) {
	for piece := firstPiece; quads.End-quads.Start > piece*3/2; piece *= 3 {
		r.drawQuads(driver.Span{Start: quads.Start, End: quads.Start + piece})
		gl.Flush()
		quads.Start += piece
	}
	r.drawQuads(quads)
}
