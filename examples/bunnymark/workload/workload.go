// Package workload is the work that the sprite benchmark and its plain
// Ebitengine rival share: the images, the motion, the flags and the timing.
package workload

import (
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
)

// The size of the window and of an image, and the number of images.
const (
	Width  = 1280
	Height = 720
	Side   = 16
	Images = 8
)

// Background is the colour that each frame starts with.
var Background color.Color = color.RGBA{24, 28, 44, 255}

// Image returns one of the translucent bunnies.
func Image(i int) *image.NRGBA {
	rows := [Side]string{
		"...##......##...", "..#oo#....#oo#..", "..#oo#....#oo#..", "..#oo#....#oo#..",
		"..#oo######oo#..", "..#oooooooooo#..", ".#oooooooooooo#.", ".#oo##oooo##oo#.",
		".#oo##oooo##oo#.", ".#ooooo##ooooo#.", "..#oooooooooo#..", "..#oooooooooo#..",
		".#oooooooooooo#.", ".#oooooooooooo#.", ".#ooo######ooo#.", "..###......###..",
	}
	fur := color.NRGBA{uint8(140 + i&1*115), uint8(140 + i>>1&1*115), uint8(140 + i>>2&1*115), 200}
	img := image.NewNRGBA(image.Rect(0, 0, Side, Side))
	for y, row := range rows {
		for x, c := range row {
			img.SetNRGBA(x, y, map[rune]color.NRGBA{'o': fur, '#': {40, 30, 50, 230}}[c])
		}
	}
	return img
}

// Motion is a bunny's speed and spin, for each step.
type Motion struct {
	Velocity geom.Vec
	Spin     float32
}

// Start returns the first place and the motion of a bunny.
func Start(random *rand.Rand) (geom.Transform, Motion) {
	at := geom.At(random.Float32()*Width, random.Float32()*Height).Rotated(random.Float32() * geom.Turn)
	return at, Motion{geom.Polar(1+2*random.Float32(), random.Float32()*geom.Turn), (random.Float32() - 0.5) / 5}
}

// Step moves and turns a bunny, which bounces off the window's edges.
func (m *Motion) Step(at *geom.Transform) {
	at.Position.X += m.Velocity.X
	at.Position.Y += m.Velocity.Y
	at.Rotation += m.Spin
	if at.Position.X < 0 || at.Position.X > Width {
		m.Velocity.X = -m.Velocity.X
	}
	if at.Position.Y < 0 || at.Position.Y > Height {
		m.Velocity.Y = -m.Velocity.Y
	}
}

// Run is one run of the benchmark.
type Run struct {
	Sprites int
	frames  int
	json    bool
	last    time.Time
	times   []time.Duration
}

// Parse reads the command line.
func Parse() *Run {
	r := &Run{}
	flag.IntVar(&r.Sprites, "n", 10000, "number of sprites")
	flag.IntVar(&r.frames, "frames", 600, "frames to time")
	flag.BoolVar(&r.json, "json", false, "print the result as JSON")
	flag.Parse()
	if r.Sprites < 0 || r.frames < 1 {
		fmt.Fprintln(os.Stderr, "-n must be at least 0 and -frames at least 1")
		os.Exit(2)
	}
	r.times = make([]time.Duration, 0, r.frames)
	return r
}

// Lap is called at the same point of every frame, and reports whether more are needed.
func (r *Run) Lap() bool {
	now := time.Now()
	if !r.last.IsZero() {
		r.times = append(r.times, now.Sub(r.last))
	}
	r.last = now
	return len(r.times) < r.frames
}

// Report prints the median time of a whole frame.
func (r *Run) Report(backend string) error {
	if len(r.times) == 0 {
		return fmt.Errorf("the window closed before any of %d frames was timed", r.frames)
	}
	slices.Sort(r.times)
	result := struct {
		Backend  string  `json:"backend"`
		Sprites  int     `json:"sprites"`
		MedianMS float64 `json:"median_ms"`
	}{backend, r.Sprites, float64(r.times[len(r.times)/2]) / float64(time.Millisecond)}
	if r.json {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	_, err := fmt.Printf("%s: %d sprites, %.3f ms a frame\n", backend, r.Sprites, result.MedianMS)
	return err
}
