package suggest_test

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/internal/suggest"
)

func TestNearest(t *testing.T) {
	names := []string{"Sprite", "Speed", "Collider", "b1", "a1"}
	for name, want := range map[string]string{"Sped": "Speed", "colider": "Collider", "SPRITE": "Sprite", "c1": "a1"} {
		if got := suggest.Nearest(name, slices.Values(names)); got != want {
			t.Errorf("the nearest to %q is %q, not %q", name, want, got)
		}
	}
}

func TestHint(t *testing.T) {
	if got := suggest.Hint("Sped", slices.Values([]string{"Speed"})); got != `; the nearest name is "Speed"` {
		t.Errorf("got %q", got)
	}
	if got := suggest.Hint("Sped", slices.Values([]string{})); got != "" {
		t.Errorf("got %q with no candidates", got)
	}
}

func TestDistance(t *testing.T) {
	if got := suggest.Distance("kitten", "sitting"); got != 3 {
		t.Errorf("got %d, want 3", got)
	}
}
