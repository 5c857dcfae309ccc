// Package samples gives tests the files and programs that other people made, and pictures that stand in for the files.
package samples

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Files returns the paths that match a pattern in the named folder under SORTIE_SAMPLES,
// or none if that is not set. It is for a test that makes its own inputs, and takes these as an extra.
func Files(t testing.TB, folder, pattern string) []string {
	t.Helper()
	root := os.Getenv("SORTIE_SAMPLES")
	if root == "" {
		return nil
	}
	paths, err := filepath.Glob(filepath.Join(root, folder, pattern))
	if len(paths) == 0 {
		t.Fatalf("SORTIE_SAMPLES has no %s/%s: %v", folder, pattern, err)
	}
	return paths
}

// Program returns the path of an outside program. Without it the test fails
// under `make test`, which installs it and sets SORTIE_FULL, and is otherwise skipped.
// It is skipped on all systems but Linux, where a name may mean another program: Windows has a "convert" for disks.
func Program(t testing.TB, name string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skipf("needs Linux's %s", name)
	}
	path, err := exec.LookPath(name)
	if err == nil {
		return path
	}
	if os.Getenv("SORTIE_FULL") != "" {
		t.Fatalf("needs %s: add its package to scripts/install.sh", name)
	}
	t.Skipf("needs %s: `make test` installs it", name)
	return ""
}
