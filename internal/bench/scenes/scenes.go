// Package scenes holds what the two drawing benchmarks share, so that both do the same work.
package scenes

import (
	"flag"
	"strconv"

	"github.com/sortie/sortie/geom"
)

// Name is the scene to draw: "text", "counters", "shapes" or "targets".
func Name() string { return flag.Arg(0) }

// Line is the text of the "text" scene.
const Line = "The quick brown fox jumps over the lazy dog"

// TextSize is in pixels.
const TextSize = 16

// TargetSide is the size of each render target, and Targets their number.
const (
	TargetSide = 64
	Targets    = 8
)

// Position returns where item i is in a frame.
func Position(i, frame int) geom.Vec {
	return geom.V(float32((i*97+frame)%900+20), float32(i*53%680+20))
}

// Counter appends the text of item i of the "counters" scene, which changes in every frame.
func Counter(text []byte, i, frame int) []byte {
	return strconv.AppendInt(append(text, "Score "...), int64(i*7919+frame*131), 10)
}
