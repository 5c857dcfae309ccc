package spelling_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/spelling"
)

func TestNearest(t *testing.T) {
	names := []string{"Speed", "Spread", "Collider", "X", "Tint", "Hint"}
	for name, want := range map[string]string{
		"Sped": "Speed", "spede": "Speed", "Colider": "Collider", "COLLIDERS": "Collider", "Tnit": "Tint", "Lint": "Hint",
		"Health": "", "Z": "", "": "", strings.Repeat("Speed", 1000): "",
	} {
		if got, ok := spelling.Nearest(name, names); got != want || ok != (want != "") {
			t.Errorf("%.20s: got %q, %v; want %q", name, got, ok, want)
		}
	}
}
