package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// unpainted measures text but draws nothing, as rasterising would be most of the time.
type unpainted struct{ *runtime.Runtime }

func (unpainted) DrawText(string, geom.Vec, runtime.TextStyle)    {}
func (unpainted) FillRectangle(geom.Rect, runtime.Color)          {}
func (unpainted) DrawRectangle(geom.Rect, float32, runtime.Color) {}

func BenchmarkFrame(b *testing.B) {
	run := func(name string, prepare func(r *rig)) {
		b.Run(name, func(b *testing.B) {
			r := newRig(b)
			r.UI = ui.New(unpainted{r.rt}, r.Theme)
			prepare(r)
			r.frames(3)
			b.ReportAllocs()
			for b.Loop() {
				r.frames(1)
			}
		})
	}
	run("empty", func(r *rig) { r.widgets = func() {} })
	run("menu", func(r *rig) { r.menu() })
	for _, n := range []int{100, 1000} {
		run(fmt.Sprint("scroll/", n), func(r *rig) {
			r.widgets = func() {
				r.BeginScroll("rows", r.Rest())
				for i := range n {
					r.Item("Row", r.Int(i), false)
				}
				r.EndScroll()
			}
		})
	}
	for _, n := range []int{400, 4000} {
		run(fmt.Sprint("selecting-text/", n), func(r *rig) {
			text := strings.Repeat("some words", n/10)
			r.widgets = func() { r.TextField("", &text, "") }
			r.frames(1)
			r.keys(input.KeyEnter)
			r.MoveMouse(geom.V(100, 10))
			r.PressMouse(input.MouseLeft)
		})
	}
}
