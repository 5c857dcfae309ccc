package sprite_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// stage is a 64x64 game with a white 4x4 sprite.
type stage struct {
	*engine.Engine
	device  *headless.Device
	white   runtime.SpriteID
	spawner *ecs.Map2[geom.Transform, sprite.Sprite]
}

func newStage(t testing.TB) *stage {
	rt, device, err := headless.New(runtime.Config{Width: 64, Height: 64})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	texture, err := rt.NewTexture(&image.Gray{Pix: slices.Repeat([]byte{255}, 16), Stride: 4, Rect: image.Rect(0, 0, 4, 4)})
	if err != nil {
		t.Fatal(err)
	}
	white, err := rt.NewSprite(assets.Sprite{Texture: texture})
	if err != nil {
		t.Fatal(err)
	}
	e := engine.New(rt, 1)
	e.Add(engine.Draw, "clear", func() { rt.ClearWindow(color.Black) })
	return &stage{e, device, white, ecs.NewMap2[geom.Transform, sprite.Sprite](e.World)}
}

// spy notes what is drawn in place of drawing it.
type spy struct {
	sprite.Canvas
	tints []runtime.Tint
}

func (s *spy) DrawSprites(looks []runtime.Look, _ []geom.Transform) {
	for i := range looks {
		s.tints = append(s.tints, looks[i].Tint)
	}
}

type tag struct{}

func TestOrderIsLayerThenYThenEntityWhateverHappens(t *testing.T) {
	s := newStage(t)
	random := rand.New(rand.NewPCG(1, 1))
	canvas := &spy{Canvas: s.Runtime}
	system := sprite.NewSystem(s.World, canvas)
	var live []ecs.Entity
	for round := range 30 {
		for i := range 100 {
			look := sprite.New(s.white)
			look.Tint = runtime.Tint(round*100 + i)
			if round > 0 {
				look.Layer = []int16{-30000, -1, 0, 2, 30000}[random.IntN(5)]
				look.Hidden = random.IntN(9) == 0
				look.SortByY = look.Layer == 2
			}
			live = append(live, s.spawner.Spawn(geom.At(1, float32(random.IntN(60)-3)), look))
		}
		for range min(round, 1) * 40 {
			i := random.IntN(len(live))
			s.World.Despawn(live[i])
			live = slices.Delete(live, i, i+1)
			ecs.Add(s.World, live[random.IntN(len(live))], tag{})
		}
		slices.SortFunc(live, func(a, b ecs.Entity) int {
			atA, spriteA := s.spawner.Get(a)
			atB, spriteB := s.spawner.Get(b)
			byY := map[bool]int{true: cmp.Compare(atA.Position.Y, atB.Position.Y)}[spriteA.SortByY]
			return cmp.Or(cmp.Compare(spriteA.Layer, spriteB.Layer), byY, a.Index()-b.Index())
		})
		var want []runtime.Tint
		for _, e := range live {
			if _, look := s.spawner.Get(e); !look.Hidden {
				want = append(want, look.Tint)
			}
		}
		canvas.tints = nil
		system.Draw(1)
		if !slices.Equal(canvas.tints, want) {
			t.Fatalf("round %d drew %v, want %v", round, canvas.tints, want)
		}
	}
}

func TestInterpolationCullingInsertsAndPicking(t *testing.T) {
	s := newStage(t)
	system := sprite.Install(s.Engine)
	over := sprite.New(s.white)
	over.Layer = 2
	mover := s.spawner.Spawn(geom.At(0, 0), over)
	wide := s.spawner.Spawn(geom.Transform{Position: geom.V(-500, 20), Scale: geom.V(130, 1)}, sprite.New(s.white))
	s.spawner.Spawn(geom.At(70, 0), sprite.New(s.white))
	s.spawner.Spawn(geom.At(7000, 0), sprite.New(s.white))
	system.Below(1, func() { s.Runtime.FillRectangle(geom.R(0, 0, 64, 21), runtime.RGB(0xff0000)) })
	s.Add(engine.Tick, "move", func() { ecs.Get[geom.Transform](s.World, mover).Position.X += 40 })
	s.device.SetFrameTime(time.Second / 240)
	for frame := range 4 {
		s.Frame()
		shot := s.Runtime.Screenshot()
		if x := 10 * frame; shot.RGBAAt(x, 0).G != 255 || shot.RGBAAt(x+3, 0).G != 255 || shot.RGBAAt(x+4, 0).G != 0 {
			t.Errorf("in frame %d the sprite is not at %d", frame, x)
		}
		if shot.RGBAAt(5, 20).G != 0 || shot.RGBAAt(5, 21).G != 255 {
			t.Error("the wide sprite should show, under the insert")
		}
	}
	if quads := s.Runtime.DrawStats().Quads; quads != 3 {
		t.Errorf("drew %d quads, want the 3 in view", quads)
	}
	if system.Pick(geom.V(41, 1)) != mover || system.Pick(geom.V(5, 22)) != wide || !system.Pick(geom.V(5, 30)).IsZero() {
		t.Error("picked the wrong entities")
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	s := newStage(t)
	sprite.Install(s.Engine)
	for i := range 1000 {
		look := sprite.New(s.white)
		look.Layer = int16(i % 3)
		look.FlipX = i%7 == 0
		s.spawner.Spawn(geom.At(float32(i%90), 5).Rotated(float32(i)), look)
	}
	s.Frame()
	if n := testing.AllocsPerRun(10, s.Frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// BenchmarkSystem times the system's own work: ordering, interpolating and batching.
func BenchmarkSystem(b *testing.B) {
	for _, kind := range []string{"in-order", "interpolated", "8-layers", "by-y"} {
		for _, n := range []int{1000, 100000} {
			b.Run(fmt.Sprintf("%s/n=%d", kind, n), func(b *testing.B) {
				s := newStage(b)
				random := rand.New(rand.NewPCG(1, 1))
				for range n {
					look := sprite.New(s.white)
					look.SortByY = kind == "by-y"
					if kind == "8-layers" {
						look.Layer = int16(random.IntN(8))
					}
					s.spawner.Spawn(geom.At(1, 60*random.Float32()), look)
				}
				canvas := &spy{Canvas: s.Runtime}
				system := sprite.NewSystem(s.World, canvas)
				for b.Loop() {
					canvas.tints = canvas.tints[:0]
					if kind == "interpolated" {
						system.Remember()
						system.Draw(0.5)
					} else {
						system.Draw(1)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/sprite")
			})
		}
	}
}

func TestASpriteThatComesBackStartsWhereItIs(t *testing.T) {
	s := newStage(t)
	system := sprite.NewSystem(s.World, s.Runtime)
	e := s.spawner.Spawn(geom.At(0, 0), sprite.New(s.white))
	system.Remember()
	ecs.Remove[sprite.Sprite](s.World, e)
	system.Remember()
	s.spawner.Add(e, geom.At(40, 0), sprite.New(s.white))
	system.Draw(0.5)
	if shot := s.Runtime.Screenshot(); shot.RGBAAt(41, 1).R != 255 {
		t.Error("it was drawn on the way from where it was last seen")
	}
}

func TestSortByYTellsApartAnyTwoPlaces(t *testing.T) {
	for _, y := range []float32{0, 100, 20000, 140000, -3e6} {
		s := newStage(t)
		canvas := &spy{Canvas: s.Runtime}
		system := sprite.NewSystem(s.World, canvas)
		look := sprite.New(s.white)
		look.SortByY = true
		look.Tint = 1
		lower := s.spawner.Spawn(geom.At(0, math.Nextafter32(y, 1e9)), look)
		look.Tint = 2
		s.spawner.Spawn(geom.At(0, y), look)
		s.Runtime.SetCamera(runtime.Camera{Center: geom.V(0, y)})
		system.Draw(1)
		if !slices.Equal(canvas.tints, []runtime.Tint{2, 1}) || system.Pick(geom.V(1, y+2)) != lower {
			t.Errorf("at y %v the order is %v", y, canvas.tints)
		}
	}
}
