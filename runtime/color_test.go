package runtime_test

import (
	"testing"

	"github.com/sortie/sortie/runtime"
)

func TestColorsFromText(t *testing.T) {
	for text, want := range map[string]runtime.Color{
		"#f80":      {R: 0xff, G: 0x88, A: 0xff},
		"#F80c":     {R: 0xff, G: 0x88, A: 0xcc},
		"#ff8801":   {R: 0xff, G: 0x88, B: 1, A: 0xff},
		"ff880102":  {R: 0xff, G: 0x88, B: 1, A: 2},
		"#00000000": {},
	} {
		var got runtime.Color
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%s is %v (%v), want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "#", "#f8", "#ff880", "#ggg", "#é0", "#ff8800001"} {
		if new(runtime.Color).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q is taken for a colour", text)
		}
	}
}
