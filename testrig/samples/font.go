package samples

import (
	"os"
	"path/filepath"
	"testing"
)

// Font returns a font file from under /usr/share/fonts. Without it the test
// fails or is skipped, as with [Program].
func Font(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("/usr/share/fonts", name))
	if err != nil {
		if os.Getenv("SORTIE_FULL") != "" {
			t.Fatalf("needs a font: add its package to scripts/install.sh: %v", err)
		}
		t.Skipf("needs the font %s: `make test` installs it", name)
	}
	return data
}
