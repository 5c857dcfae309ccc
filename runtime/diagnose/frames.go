package diagnose

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
)

const (
	// Each scene runs for warmUpTime, in which buffers grow and shaders compile, and is then timed for sceneTime.
	warmUpTime = 250 * time.Millisecond
	sceneTime  = 1400 * time.Millisecond
	spriteSide = 16
)

// timeFrames times three scenes. The first shows the display's pace, and the others what the machine can take.
func timeFrames(rt runtime.IRuntime) []driver.Fact {
	texture, err := rt.NewTexture(disc())
	if err != nil {
		return []driver.Fact{fact("Frames", "not measured: %v", err)}
	}
	defer rt.UnloadTexture(texture)
	sprite, err := rt.NewSprite(assets.Sprite{Texture: texture})
	if err != nil {
		return []driver.Fact{fact("Frames", "not measured: %v", err)}
	}
	defer rt.UnloadSprite(sprite)

	var facts []driver.Fact
	for _, count := range []int{100, 2000, 20000} {
		s := newScene(rt, sprite, count)
		s.run(warmUpTime)
		frames, drawing := s.run(sceneTime)
		if !rt.IsWindowOpen() {
			break
		}
		facts = append(facts, fact("Frames", "%d sprites: %s", count, summarize(frames, drawing)))
	}
	return facts
}

func disc() image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, spriteSide, spriteSide))
	for y := range spriteSide {
		for x := range spriteSide {
			// In half pixels from the middle.
			dx, dy := 2*x+1-spriteSide, 2*y+1-spriteSide
			if dx*dx+dy*dy <= spriteSide*spriteSide {
				picture.Set(x, y, color.White)
			}
		}
	}
	return picture
}

// scene is sprites that drift across the picture.
type scene struct {
	rt    runtime.IRuntime
	size  geom.Vec
	looks []runtime.Look
	at    []geom.Transform
}

func newScene(rt runtime.IRuntime, sprite runtime.SpriteID, count int) *scene {
	size := rt.LogicalSize()
	s := &scene{rt: rt, size: geom.FromPoint(size)}
	random := rand.New(rand.NewPCG(1, 1))
	// The colours are close to one another, so that thousands of moving sprites do not flicker.
	dark, light := runtime.RGB(0x1c2c50), runtime.RGB(0x2c4478)
	for range count {
		s.looks = append(s.looks, runtime.Look{Sprite: sprite, Centered: true, Tint: dark.Lerp(light, random.Float32()).Tint()})
		s.at = append(s.at, geom.At(random.Float32()*s.size.X, random.Float32()*s.size.Y))
	}
	return s
}

// run shows frames for a time. It returns the length of each, and the time that all spent in the calls that draw.
func (s *scene) run(duration time.Duration) (frames []time.Duration, drawing time.Duration) {
	for elapsed := time.Duration(0); elapsed < duration && s.rt.IsWindowOpen(); elapsed += s.rt.FrameTime() {
		s.rt.PollEvents()
		start := time.Now()
		s.draw()
		drawing += time.Since(start)
		s.rt.UpdateWindow()
		frames = append(frames, s.rt.FrameTime())
	}
	return frames, drawing
}

func (s *scene) draw() {
	for i := range s.at {
		position := &s.at[i].Position
		position.X += float32(1+i%4) / 4
		if position.X > s.size.X {
			position.X = 0
		}
	}
	s.rt.PushState()
	defer s.rt.PopState()
	drawPlainly(s.rt)
	s.rt.ClearWindow(background())
	s.rt.DrawSprites(s.looks, s.at)
	style := runtime.TextStyle{Size: s.size.Y / 18, Align: runtime.AlignCenter, Middle: true, Wrap: s.size.X}
	s.rt.DrawText("Measuring for five seconds.\nClick here, and press a button on each gamepad.", s.size.Scale(0.5), style)
}

// drawPlainly undoes what the game may have left set.
func drawPlainly(rt runtime.Graphics) {
	rt.ResetTarget()
	rt.ResetPane()
	rt.ResetCamera()
	rt.ResetClip()
	rt.ResetShader()
	rt.SetBlend(runtime.BlendAlpha)
}

func background() runtime.Color { return runtime.RGB(0x101828) }

func summarize(frames []time.Duration, drawing time.Duration) string {
	var total time.Duration
	for _, frame := range frames {
		total += frame
	}
	slices.Sort(frames)
	count := len(frames)
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return fmt.Sprintf("%.1f a second; median %.1f ms, 95%% within %.1f, longest %.1f; calls %.2f",
		float64(count)/total.Seconds(), ms(frames[count/2]), ms(frames[count*95/100]), ms(frames[count-1]), ms(drawing)/float64(count))
}
