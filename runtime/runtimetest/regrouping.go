package runtimetest

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

var regroupingCases = []Case{
	{"switching to and fro takes few batches", func(t *Trial) {
		sprites := [...]runtime.SpriteID{t.sprite(solid(1100, 4, red)), t.sprite(solid(1100, 4, green)), t.sprite(solid(4, 4, blue))}
		for range 2 {
			for i := range 300 {
				t.SetBlend(runtime.Blend(i % 2))
				t.DrawSpriteAs(runtime.Look{Sprite: sprites[i%3], Source: runtime.Region{Width: 3, Height: 3}}, geom.At(float32(i%20*8), float32(i/20*8)))
			}
			t.Frame()
		}
		stats := t.DrawStats()
		t.Check(stats.DrawCalls == 6 && stats.Quads == 300, "want 300 quads in 6 calls, got %+v", stats)
	}},
	{"regrouping leaves the picture as it is", func(t *Trial) {
		m := medley{t, t.effect(), t.target(40, 40), [...]runtime.SpriteID{t.sprite(Pattern(9, 7)), t.sprite(Pattern(5, 12)), t.sprite(Pattern(1100, 6))}}
		spare, dot := t.target(1, 1), solid(1, 1, red)
		for seed := range uint64(12) {
			// Changing a texture has all that is waiting drawn first.
			want := t.Shot(func() { m.draw(seed, func() { t.UpdateTexture(spare, image.Point{}, dot) }) })
			t.CheckPicture(fmt.Sprint("seed ", seed), t.Shot(func() { m.draw(seed, func() {}) }), want, 1, 0)
		}
	}},
}

// medley draws overlapping things of every kind, with settings that keep changing.
type medley struct {
	*Trial
	shader  runtime.ShaderID
	scratch runtime.TextureID
	sprites [3]runtime.SpriteID
}

func (m *medley) draw(seed uint64, between func()) {
	random := rand.New(rand.NewPCG(seed, 0))
	within := func(limit float32) float32 { return random.Float32() * limit }
	camera := runtime.Camera{Center: geom.V(within(width), within(height)), Zoom: 0.5 + within(1), Rotation: within(float32(seed % 3))}
	for i := range 400 {
		m.PushState()
		at := geom.V(within(width+20)-10, within(height+20)-10)
		color := runtime.RGB(random.Uint32()).Fade(0.7)
		m.SetBlend(runtime.Blend(random.IntN(int(seed%4) + 1)))
		switch random.IntN(12) {
		case 0, 1:
			m.SetCamera(camera)
		case 2:
			m.SetClip(geom.R(30, 20, 70, 70))
		case 3:
			m.SetShader(m.shader)
			m.Uniform(m.shader, "Amount").Set(float32(i / 100 % 2))
		}
		switch kind := random.IntN(40); {
		case i%150 == 0:
			m.SetTarget(m.scratch)
			m.ClearWindow(color)
		case kind == 0:
			m.SetClip(geom.Around(at, geom.V(9, 9)))
			m.ClearWindow(color)
		case kind == 1:
			m.DrawLine(at, geom.V(float32(math.NaN()), 0), 2, color)
		case kind == 2:
			for range 60 {
				m.DrawSpriteAs(runtime.Look{Sprite: m.sprites[0], Tint: color.Tint()}, geom.At(within(width), within(height)).Scaled(0.3))
			}
		case kind == 3:
			m.DrawTexture(m.scratch, geom.AtPoint(at).Scaled(0.3), 0)
		case kind < 8:
			m.FillCircle(at, within(7), color)
		case kind < 12:
			m.DrawLine(at, at.Add(geom.Polar(12, within(geom.Turn))), 2, color)
		case kind < 15:
			m.DrawText("ab", at, runtime.TextStyle{Size: 9, Tint: color.Tint()})
		default:
			look := runtime.Look{Sprite: m.sprites[kind%3], Tint: color.Tint(), Source: runtime.Region{Width: 9, Height: 9}, FlipX: kind%4 == 0}
			m.DrawSpriteAs(look, geom.AtPoint(at).Rotated(within(float32(kind%2)*geom.Turn)))
		}
		m.PopState()
		between()
	}
}
