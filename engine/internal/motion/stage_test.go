package motion_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// stage is a 96x48 game with every part that moves things, and a hero that is a white square.
type stage struct {
	*engine.Engine
	sprites *sprite.System
	view    *camera.System
	look    sprite.Sprite
	hero    ecs.Entity
	// rule, if set, runs first in each tick.
	rule func()
	// shown and center are where the watched entity and the camera were in the last draw.
	watched ecs.Entity
	shown   geom.Transform
	center  geom.Vec
}

func newStage(t testing.TB, framesPerSecond time.Duration) *stage {
	rt, device, err := headless.New(runtime.Config{Width: 96, Height: 48})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	device.SetFrameTime(time.Second / framesPerSecond)
	texture, err := rt.NewTexture(&image.Gray{Pix: slices.Repeat([]byte{255}, 16), Stride: 4, Rect: image.Rect(0, 0, 4, 4)})
	if err != nil {
		t.Fatal(err)
	}
	white, err := rt.NewSprite(assets.Sprite{Texture: texture})
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{Engine: engine.New(rt, 1), look: sprite.New(white)}
	s.Background = runtime.RGB(0)
	s.hero = s.World.Spawn(geom.At(0, 0), s.look)
	s.watched = s.hero
	s.Add(engine.Tick, "rule", func() {
		if s.rule != nil {
			s.rule()
		}
	})
	tween.Install(s.Engine)
	hierarchy.Install(s.Engine)
	s.view = camera.Install(s.Engine)
	s.sprites = sprite.Install(s.Engine)
	s.Add(engine.Draw, "watch", func() {
		s.shown, _ = s.sprites.Shown(s.watched, s.Alpha())
		s.center = rt.VisibleArea().Center()
	})
	return s
}

func (s *stage) at() *geom.Transform { return ecs.Get[geom.Transform](s.World, s.hero) }

// film runs frames, and returns what measure gives after each.
func (s *stage) film(frames int, measure func() float32) (film []float32) {
	for range frames {
		s.Frame()
		film = append(film, measure())
	}
	return film
}

func (s *stage) x() float32       { return s.shown.Position.X }
func (s *stage) cameraX() float32 { return s.center.X }

// leftEdge returns the first column of the picture that has a white pixel, or -1.
func (s *stage) leftEdge() float32 {
	picture := s.Runtime.Screenshot()
	for x := range picture.Rect.Dx() {
		for y := range picture.Rect.Dy() {
			if picture.RGBAAt(x, y).R > 127 {
				return float32(x)
			}
		}
	}
	return -1
}
