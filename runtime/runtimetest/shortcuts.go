package runtimetest

import (
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// shortcutCases check that the ways in which the runtime and the backends save work leave the picture as it is.
var shortcutCases = []Case{
	{"drawing to and from small targets in turn takes two batches", func(t *Trial) {
		var targets [12]runtime.TextureID
		for i := range targets {
			targets[i] = t.target(8, 8)
		}
		before := t.DrawStats()
		for i, target := range targets {
			t.SetTarget(target)
			t.FillRectangle(geom.R(1, 1, 6, 6), red)
			t.ResetTarget()
			t.DrawTexture(target, geom.At(float32(10*i), 0), 0)
		}
		t.Frame()
		t.Check(t.DrawStats().DrawCalls == 2, "want 2 calls, got %+v", t.DrawStats())
		t.CheckPixel(t.Screenshot(), 114, 4, opaque(red))
		for _, target := range targets {
			t.UnloadTexture(target)
		}
		left := t.DrawStats().Textures
		t.Check(left == before.Textures-len(targets), "%d of %d textures are left after unloading the targets", left, before.Textures)
	}},
	{"joining passes leaves every picture as it is", func(t *Trial) {
		shader, sprite := t.effect(), t.sprite(Pattern(9, 7))
		spare, dot := t.target(1, 1), solid(1, 1, red)
		for seed := range uint64(24) {
			// Changing a texture has all that is waiting drawn first.
			want := newRelay(t, shader, sprite, seed).pictures(func() { t.UpdateTexture(spare, image.Point{}, dot) })
			got := newRelay(t, shader, sprite, seed).pictures(func() {})
			for i := range want {
				t.CheckPicture(fmt.Sprint("seed ", seed, ", picture ", i), got[i], want[i], 2, 0)
			}
		}
	}},
	{"a long batch is drawn as short ones are", func(t *Trial) {
		sprite := t.sprite(Pattern(9, 7))
		spare, dot := t.target(1, 1), solid(1, 1, red)
		for _, tinted := range []int{-1, 5999} {
			shot := func(batch int) *image.RGBA {
				random := rand.New(rand.NewPCG(1, 3))
				return t.Shot(func() {
					for i := range 6000 {
						look := runtime.Look{Sprite: sprite}
						if i == tinted {
							look.Tint = red.Tint()
						}
						t.DrawSpriteAs(look, geom.At(random.Float32()*width, random.Float32()*height).Scaled(0.3))
						if i%batch == 0 {
							t.UpdateTexture(spare, image.Point{}, dot)
						}
					}
				})
			}
			t.CheckPicture(fmt.Sprint("tinted sprite ", tinted), shot(6000), shot(500), 1, 0)
		}
	}},
	{"a large sprite with transparent parts is drawn as its parts are", func(t *Trial) {
		for seed := range uint64(20) {
			checkCutout(t, seed)
		}
	}},
}

// relay draws between targets in a random order.
type relay struct {
	*Trial
	shader runtime.ShaderID
	sprite runtime.SpriteID
	random *rand.Rand
	// tangled is the steps in a hundred that draw from one target on another, and shaded those that use a shader.
	tangled, shaded int
	targets         []runtime.TextureID
	read            []*image.RGBA
}

func newRelay(t *Trial, shader runtime.ShaderID, sprite runtime.SpriteID, seed uint64) *relay {
	r := &relay{Trial: t, shader: shader, sprite: sprite, random: rand.New(rand.NewPCG(seed, 1))}
	r.tangled = [...]int{0, 2, 30}[seed%3]
	r.shaded = [...]int{0, 0, 2, 15}[seed%4]
	for range 2 + seed%7 {
		r.targets = append(r.targets, t.target(12+r.random.IntN(20), 12+r.random.IntN(20)))
	}
	r.targets = append(r.targets, t.target(300, 20))
	return r
}

// pictures returns all that is read on the way, and then the picture and each target.
func (r *relay) pictures(between func()) []*image.RGBA {
	shot := r.Shot(func() {
		for range 150 {
			r.PushState()
			r.step()
			r.PopState()
			between()
		}
	})
	r.read = append(r.read, shot)
	r.Uniform(r.shader, "imageSrc1").SetTexture(0)
	for _, target := range r.targets {
		r.read = append(r.read, r.ReadPixels(target))
		r.UnloadTexture(target)
	}
	return r.read
}

// point returns a point on quarter pixels, so that moving it by whole ones rounds nothing.
func (r *relay) point(width, height int) geom.Vec {
	return geom.V(float32(r.random.IntN(4*width))/4-4, float32(r.random.IntN(4*height))/4-4)
}

func (r *relay) step() {
	first := r.random.IntN(len(r.targets))
	target, other := r.targets[first], r.targets[(first+1+r.random.IntN(len(r.targets)-1))%len(r.targets)]
	r.SetBlend(runtime.Blend(max(r.random.IntN(8)-4, 0)))
	r.SetFilter(runtime.Filter(r.random.IntN(2)))
	if r.random.IntN(100) < r.shaded {
		r.SetShader(r.shader)
		r.Uniform(r.shader, "imageSrc1").SetTexture(other)
	}
	switch kind := r.random.IntN(100); {
	case kind < r.tangled:
		r.SetTarget(target)
		r.drawFrom(other, r.point(20, 20))
	case kind < 60:
		r.SetTarget(target)
		r.paint()
	case kind < 97:
		r.drawFrom(target, r.point(width, height))
	case kind == 97:
		r.read = append(r.read, r.ReadPixels(target))
	case kind == 98:
		r.UpdateTexture(target, image.Pt(2, 3), Pattern(6, 5))
	default:
		r.Frame()
	}
}

func (r *relay) drawFrom(source runtime.TextureID, at geom.Vec) {
	if r.random.IntN(4) > 0 {
		r.DrawTexture(source, geom.AtPoint(at), 0)
		return
	}
	// The triangle reaches beyond the texture, whose edge must repeat.
	var corners []runtime.Vertex
	for _, corner := range [...]geom.Vec{{X: -8, Y: -8}, {X: 56, Y: -8}, {X: -8, Y: 56}} {
		corners = append(corners, runtime.Vertex{Position: at.Add(corner.Scale(0.5)), Source: corner})
	}
	r.DrawTriangles(r.spriteOf(source), corners, []uint32{0, 1, 2})
}

func (r *relay) paint() {
	at, color := r.point(30, 30), runtime.RGB(r.random.Uint32()).Fade(0.7)
	switch r.random.IntN(6) {
	case 0:
		r.SetClip(geom.R(3, 2, 8, 9))
	case 1:
		r.SetCamera(runtime.Camera{Center: r.point(20, 20), Zoom: 2})
	}
	switch r.random.IntN(8) {
	case 0:
		r.ClearWindow(color)
	case 1:
		r.DrawLine(at, at.Add(geom.V(20, 0)), 2, color)
	case 2, 3:
		r.FillRectangle(geom.Around(at, geom.V(3, 2)), color)
	default:
		r.DrawSpriteAs(runtime.Look{Sprite: r.sprite, Tint: color.Tint()}, geom.AtPoint(at))
	}
}

// checkCutout compares a sprite of scattered islands with the same pixels in a texture that has been updated, which is never cut out.
func checkCutout(t *Trial, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 2))
	img := image.NewNRGBA(image.Rect(0, 0, [...]int{260, 1030}[seed%2], 200))
	for range 12 {
		island := Pattern(1+random.IntN(40), 1+random.IntN(40))
		draw.Draw(img, island.Rect.Add(image.Pt(random.IntN(img.Rect.Dx()), random.IntN(200))), island, image.Point{}, draw.Src)
	}
	draw.Draw(img, image.Rect(0, 85, img.Rect.Dx(), 115), Pattern(img.Rect.Dx(), 30), image.Point{}, draw.Src)
	cut, whole := t.texture(img), t.texture(img)
	defer t.UnloadTexture(cut)
	defer t.UnloadTexture(whole)
	t.UpdateTexture(whole, image.Point{}, img)

	look := runtime.Look{Centered: true, FlipX: seed%3 == 1, FlipY: seed%5 == 1}
	if seed%4 == 3 {
		look.Source = runtime.Region{X: 11, Y: 7, Width: 230, Height: 180}
	}
	shift := [...]float32{0, 0.3, 0.5, 0.502, 0.75}[seed/4]
	at := geom.At(width/2+shift, height/2+shift).Scaled([...]float32{1, 1, 1, 2, 1, 0.6, 1}[seed%7])
	shot := func(texture runtime.TextureID) *image.RGBA {
		look.Sprite = t.spriteOf(texture)
		return t.Shot(func() {
			t.SetBlend(runtime.Blend(seed % 6 % 5))
			t.DrawSpriteAs(look, at)
		})
	}
	t.CheckPicture(fmt.Sprint("seed ", seed), shot(cut), shot(whole), 1, 0)
}
