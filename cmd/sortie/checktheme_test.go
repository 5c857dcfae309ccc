package main

import (
	"strings"
	"testing"
)

func TestCheckThemes(t *testing.T) {
	enterProject(t, map[string]string{
		"good.theme.json": `{"version": 1, "parts": {"button": {"focused": {"fill": "#f80"}}}}`,
		"part.theme.json": `{"parts": {"buton": {}}}`,
		"art.theme.json":  `{"parts": {"tab": {"normal": {"art": "tab.png"}}}}`,
	})
	out, err := execute("check", ".")
	for _, want := range []string{"ok    good.theme.json: theme", "FAIL  part.theme.json:1:12: ", `did you mean "button"?`, "FAIL  art.theme.json:1:31: "} {
		if err == nil || !strings.Contains(out, want) {
			t.Errorf("got %v and\n%s\nwant %q", err, out, want)
		}
	}
}
