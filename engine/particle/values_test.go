package particle_test

import (
	"encoding"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func TestCurvesPassThroughTheirStops(t *testing.T) {
	// The values are at 0, a quarter, a half, three quarters and all of a life.
	for text, want := range map[string][5]float32{
		"":                       {1, 1, 1, 1, 1},
		"3":                      {3, 3, 3, 3, 3},
		"0, 4":                   {0, 1, 2, 3, 4},
		" 0,4 ,0 ":               {0, 2, 4, 2, 0},
		"2 50%, 4 75%":           {2, 2, 2, 4, 4},
		"2\u00a050%, 4\t75%":     {2, 2, 2, 4, 4},
		"0, 8, 2  50%, 0":        {0, 8, 2, 1, 0},
		"1, 1 50%, 5 50%, 5 90%": {1, 1, 5, 5, 5},
	} {
		var curve particle.SizeCurve
		if err := curve.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		for i, size := range want {
			if got := curve.At(float32(i) / 4); geom.Abs(got-size) > 1e-5 {
				t.Errorf("%q is %v at %d quarters, want %v", text, got, i, size)
			}
		}
	}
	var fade particle.ColorCurve
	if err := fade.UnmarshalText([]byte("#f00, #00f0")); err != nil || fade != particle.Colors(runtime.RGB(0xff0000), runtime.Color{B: 255}) {
		t.Errorf("got %v, %v", fade, err)
	}
}

func TestBadValuesSayWhatIsWanted(t *testing.T) {
	for _, c := range []struct {
		value      encoding.TextUnmarshaler
		text, want string
	}{
		{new(particle.Range), "1-2", `"20..40"`},
		{new(particle.Range), "1..NaN", `"20..40"`},
		{new(particle.SizeCurve), "1 2", "want a comma"},
		{new(particle.SizeCurve), "1 60%, 2 50%", "not before the last"},
		{new(particle.SizeCurve), "1 101%", "to 100%"},
		{new(particle.SizeCurve), "big", `"big" is not a number`},
		{new(particle.SizeCurve), "1,2,3,4,5,6,7,8,9", "the limit is 8"},
		{new(particle.ColorCurve), "#fff, rde", "rde"},
	} {
		if err := c.value.UnmarshalText([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

// roundTrip checks that a value that is read from text is read again, unchanged, from what it writes.
func roundTrip[T interface {
	comparable
	encoding.TextMarshaler
}, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, text string) {
	var first, second T
	if P(&first).UnmarshalText([]byte(text)) != nil {
		return
	}
	written, _ := first.MarshalText()
	if err := P(&second).UnmarshalText(written); err != nil || first != second {
		t.Fatalf("%q was written as %q, which gave %v, %v", text, written, second, err)
	}
}

func FuzzValues(f *testing.F) {
	for _, text := range []string{"-0.1..1e3", "7", "0, 1, 2, 3 33.3%, 4, 5, 6", "1,2,3,4", "#fff, #f80 30%, #f000", "1 5%"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		roundTrip[particle.Range](t, text)
		roundTrip[particle.SizeCurve](t, text)
		roundTrip[particle.ColorCurve](t, text)
	})
}
