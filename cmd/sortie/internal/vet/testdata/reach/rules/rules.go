// Package rules does not know that it runs in a tick.
package rules

import "math"

func Wobble(x float64) float64 { return math.Sin(x) } // want "use geom.Sin"

func Glow(x float64) float64 { return math.Sin(x) }

func Each[T any](items []T, visit func(T)) {
	for _, item := range items {
		visit(item)
	}
}
