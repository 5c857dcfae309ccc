package textfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnUnknownVersionIsTheFaultThatIsTold(t *testing.T) {
	for text, want := range map[string]string{
		`{"speed": 1}`:                              "<nil>",
		`{"version": 2.0, "speed": 1}`:              "<nil>",
		`{"speed": {"version": 3}}`:                 "want a whole number",
		`{"version": 2, "novelty": 1}`:              `unknown field "novelty"`,
		`{"novelty": 1, "speed": [], "VERSION": 3}`: `f:1:40: "version" is 3, and this program reads versions from 1 up to 2`,
		`/* new */ {"version": /* ! */ 3e0,}`:       `"version" is 3e0`,
		`{"version": 0}`:                            `"version" is 0`,
		`{"version": "3"}`:                          "want a whole number",
		`{"version":`:                               "unexpected end",
	} {
		var file struct{ Version, Speed int }
		if got := fmt.Sprint(VersionedJSON("f", []byte(text), &file, 2)); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}
