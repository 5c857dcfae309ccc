package runtime_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestBackendInAnotherModule(t *testing.T) {
	const module = "github.com/sortie/sortie"
	dir, root := t.TempDir(), must(filepath.Abs(".."))
	// It requires what Sortie does, so that nothing needs to be looked up.
	goMod := strings.Replace(string(must(os.ReadFile("../go.mod"))), module, "example.com/minimal", 1) +
		"\nrequire " + module + " v0.0.0\nreplace " + module + " => \"" + filepath.ToSlash(root) + "\"\n"
	if err := errors.Join(
		os.CopyFS(dir, os.DirFS("testdata/minimal")),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o600),
		os.WriteFile(filepath.Join(dir, "go.sum"), must(os.ReadFile("../go.sum")), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", "test", "-v", "-vet=off", ".")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestGameRuns") {
		t.Fatalf("%v\n%s", err, out)
	}
}
