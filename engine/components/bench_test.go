package components_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// BenchmarkScene saves and loads the engine's own components, which are wide and nested, beside encoding/json.
func BenchmarkScene(b *testing.B) {
	type row struct {
		Transform geom.Transform
		Sprite    sprite.Sprite
		Collider  collide.Collider
		Lifetime  tween.Lifetime
	}
	for _, n := range []int{100, 10_000} {
		r, w, rows, random := components.NewRegistry(nil), ecs.NewWorld(), make([]row, n), rand.New(rand.NewPCG(3, 4))
		for i := range rows {
			at := geom.At(random.Float32()*4000, random.Float32()*500).Rotated(random.Float32())
			look := sprite.Sprite{Look: runtime.Look{Tint: runtime.Opacity(random.Float32()), Centered: true}, Layer: int16(i % 5)}
			rows[i] = row{at, look, collide.Collider{Shape: collide.Box(12, 8), Layer: 2, Hits: 5, Last: at.Position}, tween.Lifetime{Ticks: random.Int32N(600)}}
			w.Spawn(rows[i].Transform, rows[i].Sprite, rows[i].Collider, rows[i].Lifetime)
		}
		var plain, scene bytes.Buffer
		for _, c := range []struct {
			name string
			run  func() error
		}{
			{"stdlib/save", func() error { plain.Reset(); return json.NewEncoder(&plain).Encode(rows) }},
			{"scene/save", func() error { scene.Reset(); return r.Write(w, &scene, objectio.JSON) }},
			{"stdlib/load", func() error { return json.Unmarshal(plain.Bytes(), new([]row)) }},
			{"scene/load", func() error { _, err := r.Parse(ecs.NewWorld(), "a.json", scene.Bytes()); return err }},
		} {
			if err := c.run(); err != nil {
				b.Fatal(err)
			}
			b.Run(fmt.Sprintf("n=%d/%s", n, c.name), func(b *testing.B) {
				for b.Loop() {
					if err := c.run(); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
			})
		}
	}
}
