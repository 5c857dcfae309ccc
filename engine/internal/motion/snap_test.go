package motion_test

import (
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/geom"
)

func TestWithSnapAFollowedSpriteStaysStill(t *testing.T) {
	for _, test := range []struct {
		rate                       time.Duration
		speed, lag, zoom, deadZone float32
	}{
		{60, 0.7, 0, 1, 0}, {60, 1.5, 6, 1, 0}, {60, 1.5, 5, 1, 0}, {60, -1.3, 6, 1, 21},
		{144, 1.3, 6, 1, 0}, {144, 0.7, 3, 2, 9}, {30, 0.35, 0, 3, 0},
	} {
		s := newStage(t, test.rate)
		s.rule = func() { s.at().Position.X += test.speed }
		s.view.Snap = true
		c := s.view.Camera
		c.Target = s.hero
		c.Lag = test.lag
		c.Zoom = test.zoom
		c.DeadZone = geom.V(test.deadZone, 0)
		for s.Ticks() < 150 {
			s.Frame()
		}
		film := s.film(60, s.leftEdge)
		if corner := s.center.X*test.zoom - 48; film[0] < 0 || slices.Min(film) != slices.Max(film) || geom.Abs(corner-geom.Round(corner)) > 1e-3 {
			t.Errorf("%+v: the corner is at %v, and the sprite at %v", test, corner, film)
		}
	}
}

func TestWithSnapTheSceneryNeverShakes(t *testing.T) {
	for _, lag := range []float32{0, 4, 12} {
		s := newStage(t, 144)
		s.rule = func() {
			if s.Ticks()%40 < 25 {
				s.at().Position.X += 1.3
			}
		}
		s.view.Snap = true
		c := s.view.Camera
		c.Target = s.hero
		c.Lag = lag
		c.DeadZone = geom.V(15, 0)
		c.Bounds = geom.R(0, 0, 200, 48)
		film := s.film(900, s.cameraX)
		if !slices.IsSorted(film) || film[0] != 48 || film[len(film)-1] != 152 {
			t.Errorf("with lag %v the camera goes %v", lag, film)
		}
	}
}

func TestSnapNeverLooksBeyondTheBounds(t *testing.T) {
	s := newStage(t, 60)
	s.view.Snap = true
	c := s.view.Camera
	c.Target = s.hero
	c.Bounds = geom.R(0, 0, 200, 48)
	for _, corner := range []float32{3, 2, 1, 0} {
		// Here the target's place rounds down, and its distance from the corner rounds up.
		s.at().Position.X = corner + 60.48
		c.Center.X = corner + 48
		if got := s.view.View(1).Center.X - 48; got < 0 {
			t.Errorf("the corner is at %v", got)
		}
	}
}
