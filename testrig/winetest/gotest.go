package winetest

import (
	_ "embed"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

//go:embed testdata/delete_test.go.txt
var deleteSource string

// GoTestFlags returns the flags with which `go test`, run in dir, builds the tests of some packages for Wine.
//
// Wine 8 lacks the newer of Windows's two calls for deleting a file, and does not say so in a way that
// makes Go try the older. Every t.TempDir would then fail. So the flags add a file to
// each package's tests, without writing it there, that sets Go's own switch for the older call.
func GoTestFlags(t testing.TB, dir string, packages ...string) []string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	list := exec.Command("go", append([]string{"list", "-f", "{{.Name}} {{.Dir}}"}, packages...)...)
	list.Dir = dir
	list.Stderr = t.Output()
	out, err := list.Output()
	check(err)

	folder := t.TempDir()
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for line := range strings.Lines(string(out)) {
		name, packageFolder, _ := strings.Cut(strings.TrimSpace(line), " ")
		source := filepath.Join(folder, name+".go")
		check(os.WriteFile(source, []byte(strings.Replace(deleteSource, "PACKAGE", name, 1)), 0o600))
		overlay.Replace[filepath.Join(packageFolder, "under_wine_test.go")] = source
	}
	description, err := json.Marshal(overlay)
	check(err)
	overlayFile := filepath.Join(folder, "overlay.json")
	check(os.WriteFile(overlayFile, description, 0o600))
	return []string{"-overlay=" + overlayFile, "-ldflags=-s -w -checklinkname=0"}
}
