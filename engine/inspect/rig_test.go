package inspect_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/inspect"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

type Mood uint8

func (Mood) EnumNames() []string { return []string{"calm", "angry"} }

type Weapon interface{ Fire() }

type Laser struct{ Watts int }

func (*Laser) Fire() {}

// Pilot has a field of each kind.
type Pilot struct {
	Lives   int8
	Fuel    float32 `obj:",min=0,max=10"`
	Name    string
	Shield  bool
	Mood    Mood
	Aim     geom.Vec
	Paint   runtime.Color
	Friend  ecs.Entity
	Badge   runtime.SpriteID
	Serial  uint64
	Respawn time.Duration
	Born    int `obj:",readonly"`
	Secret  int `obj:",hidden"`
	edits   int
}

func (p *Pilot) OnEdit(string) { p.edits++ }

type Cargo struct {
	Crates []int
	Prices map[string]int
	Spare  *int
	Weapon Weapon
}

type Velocity struct{ geom.Vec }

type written struct {
	text string
	at   geom.Vec
}

// screen lets a test read the text of a frame. While it is blind it draws nothing, as rasterising is slow.
type screen struct {
	*runtime.Runtime
	texts          []written
	reading, blind bool
	// downloads, if not nil, makes it stand in for a browser.
	downloads map[string]string
	// mark is the middle of the last line in the selection's colour, which is the middle of its cross.
	mark geom.Vec
}

func (s *screen) Capabilities() runtime.Capabilities {
	c := s.Runtime.Capabilities()
	c.Downloads = s.downloads != nil
	return c
}

func (s *screen) Download(name string, data []byte) error {
	s.downloads[name] = string(data)
	return nil
}

func (s *screen) DrawText(text string, at geom.Vec, style runtime.TextStyle) {
	if s.reading {
		s.texts = append(s.texts, written{strings.Clone(text), at.Add(geom.V(2, 0))})
	}
	if !s.blind {
		s.Runtime.DrawText(text, at, style)
	}
}

// MeasureText guesses when nobody is looking, as the shaper allocates on first meeting each pair of digits.
func (s *screen) MeasureText(text string, style runtime.TextStyle) geom.Vec {
	if s.blind && !s.reading {
		return geom.V(float32(len(text))/2, 1).Scale(style.Size)
	}
	return s.Runtime.MeasureText(text, style)
}

func (s *screen) DrawLine(from, to geom.Vec, thickness float32, c runtime.Color) {
	if c == runtime.RGB(0xffd75e) {
		s.mark = from.Lerp(to, 0.5)
	}
	s.Runtime.DrawLine(from, to, thickness, c)
}

func (s *screen) FillRectangle(r geom.Rect, c runtime.Color) {
	if !s.blind {
		s.Runtime.FillRectangle(r, c)
	}
}

// rig is a game of 400x300 in a window of 800x600. Its camera has (1000, 500) in the middle, at zoom 2.
type rig struct {
	*headless.Device
	*inspect.Inspector
	t        testing.TB
	rt       *screen
	e        *engine.Engine
	w        *ecs.World
	registry *scene.Registry
	block    runtime.SpriteID
	files    fstest.MapFS
}

func newRig(t testing.TB) *rig {
	files := fstest.MapFS{"prefabs/drone.json": {Data: []byte(`{"version": 1, "Transform": {}, "Pilot": {"Lives": 7}}`)}}
	rt, device, err := headless.New(runtime.Config{Width: 400, Height: 300, WindowWidth: 800, WindowHeight: 600, Files: files})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	r := &rig{files: files, Device: device, t: t, rt: &screen{Runtime: rt, reading: true, blind: true}, registry: components.NewRegistry(rt.Assets())}
	r.e = engine.New(r.rt, 1)
	r.w, r.e.TicksPerFrame = r.e.World, 1

	img := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(img, img.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	texture, textureErr := rt.NewTexture(img)
	r.block, err = assets.Store(rt.Assets(), "block.png", &assets.Sprite{Texture: texture}, assets.MustBeNew)
	if err = errors.Join(err, textureErr, scene.Register[Pilot](r.registry, "Pilot"), scene.Register[Cargo](r.registry, "Cargo"),
		scene.Register[Velocity](r.registry, "Velocity"), objectio.Register[Laser](r.registry.Types(), "Laser")); err != nil {
		t.Fatal(err)
	}
	movers := ecs.NewQuery2[geom.Transform, Velocity](r.w)
	r.e.Add(engine.Tick, "move", func() {
		for _, row := range movers.All() {
			at, v := row.Get()
			at.Position = at.Position.Add(v.Vec)
		}
	})
	r.Inspector = inspect.Install(r.e, inspect.Options{})
	r.e.Add(engine.Draw, "camera", func() { rt.SetCamera(runtime.Camera{Center: geom.V(1000, 500), Zoom: 2}) })
	sprite.Install(r.e)
	r.e.Add(engine.Draw, "score", rt.ResetCamera)
	return r
}

func (r *rig) frames(n int) {
	for range n {
		r.rt.texts = r.rt.texts[:0]
		r.e.Frame()
	}
}

func (r *rig) key(key input.Key) {
	r.TapKey(key)
	r.frames(3)
}

func (r *rig) control(key input.Key) {
	r.TapKey(input.KeyControlLeft)
	r.key(key)
}

// show opens the inspector on an entity.
func (r *rig) show(e ecs.Entity) {
	r.SetOpen(true)
	r.Select(e)
	r.frames(2)
}

func (r *rig) shows(text string) bool {
	return slices.ContainsFunc(r.rt.texts, func(w written) bool { return strings.Contains(w.text, text) })
}

// find returns where text was last written.
func (r *rig) find(text string) geom.Vec {
	r.t.Helper()
	for _, w := range slices.Backward(r.rt.texts) {
		if w.text == text {
			return w.at
		}
	}
	r.t.Fatalf("%q is not among %v", text, r.rt.texts)
	return geom.Vec{}
}

// beside returns the start of the control that has a label.
func (r *rig) beside(label string) geom.Vec {
	r.t.Helper()
	return r.find(label).Add(geom.V(104, 0))
}

func (r *rig) clickAt(at geom.Vec) {
	r.MoveMouse(at)
	r.PressMouse(input.MouseLeft)
	r.ReleaseMouse(input.MouseLeft)
	r.frames(4)
}

func (r *rig) click(text string) {
	r.t.Helper()
	r.clickAt(r.find(text))
}

func (r *rig) drag(from, to geom.Vec) {
	r.MoveMouse(from)
	r.PressMouse(input.MouseLeft)
	for i := range 4 {
		r.MoveMouse(from.Lerp(to, float32(i)/3))
		r.frames(1)
	}
	r.ReleaseMouse(input.MouseLeft)
	r.frames(2)
}

// enter replaces the text of the field at a point.
func (r *rig) enter(at geom.Vec, text string) {
	r.clickAt(at)
	r.control(input.KeyA)
	r.Type(text)
	r.key(input.KeyEnter)
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
