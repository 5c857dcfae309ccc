package sheet_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/sheet"
)

// export is what Aseprite writes for some frames of a sprite of ten. Each name is a pattern with a number.
func export(pattern string, numbers ...int) string {
	var frames []string
	for _, number := range numbers {
		frames = append(frames, fmt.Sprintf(`{"filename": %q, "frame": {"w": 1, "h": 1}}`, fmt.Sprintf(pattern, number)))
	}
	return `{"frames": [` + strings.Join(frames, ",") + `], "meta": {
		"frameTags": [{"name": "idle", "from": 0, "to": 3}, {"name": "jump", "from": 4, "to": 5}, {"name": "walk", "from": 6, "to": 9}],
		"layers": [{"name": "body"}, {"name": "notes", "cels": [{"frame": 1, "data": "blink"}, {"frame": 5, "data": "land"}]}],
		"slices": [{"name": "hit", "keys": [
			{"frame": 0, "bounds": {"w": 1, "h": 1}}, {"frame": 3, "bounds": {"w": 2, "h": 2}}, {"frame": 5, "bounds": {"w": 3, "h": 3}}]}]}}`
}

func describe(s *sheet.Sheet) string {
	var parts []string
	for _, tag := range s.Tags {
		parts = append(parts, fmt.Sprint(tag.Name, tag.Frames))
	}
	for i := range s.Frames {
		for _, event := range s.Events(i) {
			parts = append(parts, fmt.Sprint(event, "@", i))
		}
	}
	if s.Warning != nil {
		parts = append(parts, "warned")
	}
	return strings.Join(parts, " ")
}

func TestAnExportOfSomeFramesKeepsTheirTags(t *testing.T) {
	const usual = "hero %d.aseprite"
	for _, c := range []struct{ file, text, want string }{
		{"hero.json", export(usual, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9), "idle[0 1 2 3] jump[4 5] walk[6 7 8 9] blink@1 land@5"},
		{"hero.json", export("hero_%d", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10), "idle[0 1 2 3] jump[4 5] walk[6 7 8 9] blink@1 land@5"},
		{"hero.json", export(usual, 4, 5), "jump[0 1] land@1"},
		{"hero.json", export(usual, 1, 2), "idle[0 1] blink@0"},
		{"hero.json", export(usual, 3, 4, 5, 6), "idle[0] jump[1 2] walk[3] land@2"},
		{"hero.json", export("hero_%d", 0, 1, 5, 8), "idle[0 1] jump[2] walk[3] blink@1 land@2"},
		{"hero.json", export(usual, 0, 1), "jump[0 1] land@1"},
		{"hero.json", export(usual, 0, 1, 2, 3), "idle[0 1 2 3] walk[0 1 2 3] blink@1"},
		{"idle/hero-Walk.json", export(usual, 0, 1, 2, 3), "walk[0 1 2 3]"},
		{"hero.json", export("walk_%d", 0, 1, 2, 3), "walk[0 1 2 3]"},
		{"hero.json", export(usual, 0, 1, 2, 3, 4), "idle[0 1 2 3] jump[4] blink@1 warned"},
	} {
		s, err := sheet.Parse(c.file, []byte(c.text))
		if err != nil {
			t.Errorf("%s: %v", c.want, err)
		} else if got := describe(s); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	jump := parse(t, export(usual, 4, 5))
	first, _ := jump.Slice("hit", 0)
	second, _ := jump.Slice("hit", 1)
	if got := []image.Point{first.Bounds.Max, second.Bounds.Max}; !slices.Equal(got, []image.Point{{2, 2}, {3, 3}}) {
		t.Errorf("the slice has the sizes %v", got)
	}
}
