package scene_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

type (
	Position geom.Vec
	Velocity geom.Vec
	Unit     struct {
		Name  string
		Alive bool
	}
	plainEntity struct {
		Position Position
		Velocity Velocity
		Health   Health
		Unit     Unit
	}
)

func BenchmarkFiles(b *testing.B) {
	for _, n := range []int{100, 10_000, 100_000} {
		g, rows, random := newGame(b, nil), make([]plainEntity, n), rand.New(rand.NewPCG(1, 2))
		must(b, errors.Join(
			scene.Register[Position](g.Registry, "Position"), scene.Register[Velocity](g.Registry, "Velocity"), scene.Register[Unit](g.Registry, "Unit")))
		for i := range rows {
			rows[i] = plainEntity{
				Position{random.Float32() * 1e3, random.Float32() * 1e3}, Velocity{random.Float32(), random.Float32()},
				Health{random.IntN(100), 100}, Unit{fmt.Sprint("unit ", i), true},
			}
			g.world.Spawn(rows[i].Position, rows[i].Velocity, rows[i].Health, rows[i].Unit)
		}
		var out bytes.Buffer
		pair := func(name string, save func() error, load func(data []byte) error) {
			run := func(step string, f func() error) {
				b.Run(fmt.Sprintf("n=%d/%s/%s", n, name, step), func(b *testing.B) {
					out.Reset()
					must(b, save())
					for b.Loop() {
						must(b, f())
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
				})
			}
			run("save", func() error { out.Reset(); return save() })
			run("load", func() error { return load(out.Bytes()) })
		}
		reader := func(name string, read func(*ecs.World, string, []byte) (scene.Loaded, error)) func([]byte) error {
			return func(data []byte) error {
				_, err := read(ecs.NewWorld(), name, data)
				return err
			}
		}
		unmarshal := func(data []byte) error { return json.Unmarshal(data, new([]plainEntity)) }
		pair("stdlib", func() error { return json.NewEncoder(&out).Encode(rows) }, unmarshal)
		pair("stdlib-indented", func() error {
			encoder := json.NewEncoder(&out)
			encoder.SetIndent("", "  ")
			return encoder.Encode(rows)
		}, unmarshal)
		pair("scene", func() error { return g.Write(g.world, &out, objectio.JSON) }, reader("a.json", g.Parse))
		pair("game", func() error { return g.WriteGame(g.world, &out, objectio.JSON) }, reader("a.json", g.ParseGame))
		pair("xml", func() error { return g.Write(g.world, &out, objectio.XML) }, reader("a.xml", g.Parse))
	}
}

func BenchmarkSpawn(b *testing.B) {
	g := newGame(b, map[string]string{"one.json": `{"Body": {}, "Health": {}, "Look": {}, "Score": {}}`, "two.json": plainPrefab})
	for _, name := range []string{"one.json", "two.json"} {
		id := g.prefab(b, name)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g.world.Despawn(g.spawner.Spawn(id))
			}
		})
	}
}
