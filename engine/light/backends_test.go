package light_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/runtime/runtimetest"
	"github.com/sortie/sortie/testrig/xtest"
)

// shots is what testdata/shoot drew on one backend.
type shots struct {
	t      *testing.T
	folder string
	// drawCalls holds the number of each scene's, as text.
	drawCalls map[string]string
}

func shoot(t *testing.T, display *xtest.Display, backend string) shots {
	s := shots{t, t.TempDir(), map[string]string{}}
	for line := range strings.Lines(display.Run(xtest.Build(t, backend, "./testdata/shoot"), s.folder)) {
		name, count, _ := strings.Cut(strings.TrimSpace(line), " ")
		s.drawCalls[name] = count
	}
	return s
}

func (s shots) picture(name string) image.Image {
	file, err := os.Open(filepath.Join(s.folder, name+".png"))
	if err != nil {
		s.t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		s.t.Fatal(err)
	}
	return picture
}

// relief returns how much brighter the ball is than a flat one, towards the lamp and away from it.
func (s shots) relief(name string) (towards, away float64) {
	red := func(name string, x, y int) float64 {
		r, _, _, _ := s.picture(name).At(x, y).RGBA()
		return float64(r)
	}
	middle := red(name, 64, 64) / red("flat", 64, 64)
	return red(name, 50, 57) / red("flat", 50, 57) / middle, red(name, 78, 71) / red("flat", 78, 71) / middle
}

func TestBackendsAgreeAndNormalMapsStayPutUnderAnyTransform(t *testing.T) {
	display := xtest.Start(t)
	all := map[string]shots{}
	for _, backend := range []string{"headless", "glfw", "ebiten"} {
		all[backend] = shoot(t, display, backend)
	}
	compare := func(backend, name, otherBackend, otherName string, tolerance int, fraction float64) {
		t.Helper()
		if off := runtimetest.Difference(all[backend].picture(name), all[otherBackend].picture(otherName), tolerance); off > fraction {
			t.Errorf("%s on %s differs from %s on %s in %.2f%% of its pixels", name, backend, otherName, otherBackend, 100*off)
		}
	}
	for name := range all["glfw"].drawCalls {
		compare("ebiten", name, "glfw", name, 4, 0.002)
	}
	compare("headless", "ball", "headless", "flat", 0, 0)
	for _, backend := range []string{"glfw", "ebiten"} {
		for _, name := range []string{"all", "split", "flat"} {
			compare(backend, name, "headless", name, 5, 0.002)
		}
		for _, name := range []string{"packed", "flip-x", "flip-y", "mirrored", "shadowing", "camera"} {
			compare(backend, name, backend, "ball", 4, 0.001)
		}
		// A ball that is turned by an odd angle covers slightly different pixels.
		compare(backend, "turned", backend, "ball", 6, 0.01)
		compare(backend, "covered", backend, "flat", 3, 0)
		s := all[backend]
		for _, name := range []string{"ball", "sun", "cone"} {
			if towards, away := s.relief(name); towards < 1.05 || away > 0.75 {
				t.Errorf("%s on %s is %.2f times as bright towards the light, and %.2f away from it", name, backend, towards, away)
			}
		}
		if s.drawCalls["crowd"] != s.drawCalls["ball"] {
			t.Errorf("on %s 300 sprites take %s draw calls, and one takes %s", backend, s.drawCalls["crowd"], s.drawCalls["ball"])
		}
	}
}
