package diagnose

import (
	"testing"

	"github.com/sortie/sortie/igxi"
)

func TestFormatsAreNamedByFamily(t *testing.T) {
	var formats []igxi.Format
	for _, name := range []string{"bc7", "bc7-srgb", "astc4x4", "astc6x6-srgb", "rgba8", "bc1"} {
		format, err := igxi.ParseFormat(name)
		if err != nil {
			t.Fatal(err)
		}
		formats = append(formats, format)
	}
	if got := compressions(formats) + ", " + compressions(nil); got != "bc7 astc bc1, none" {
		t.Errorf("got %q", got)
	}
}
