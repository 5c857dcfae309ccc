package textfile

import (
	"strings"
	"testing"
)

func TestLocateFindsTheNearestPlace(t *testing.T) {
	const text = `{"idle": 1, "Idle": [2, {"To": 3}]}`
	for path, want := range map[string][2]string{
		"":           {text, text},
		"IDLE":       {`"idle"`, "1"},
		"Idle":       {`"Idle"`, "[2"},
		"Idle 1 to":  {`"To"`, "3"},
		"Idle 1 for": {`{"To"`, `{"To"`},
		"Idle -1":    {`"Idle"`, "[2"},
	} {
		key, value := Locate([]byte(text), strings.Fields(path)...)
		if !strings.HasPrefix(text[key:], want[0]) || !strings.HasPrefix(text[value:], want[1]) {
			t.Errorf("%q leads to %s and %s, want %q", path, text[key:], text[value:], want)
		}
	}
}
