package manual

import (
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/runtimetest"
	"github.com/sortie/sortie/testrig/xtest"
)

var kageFence = regexp.MustCompile("(?ms)^```kage\n(.*?)^```")

func TestEveryKageSampleCompiles(t *testing.T) {
	if os.Getenv("SORTIE_FULL") == "" {
		t.Skip("downloads and builds Ebitengine's shader compiler: run `make test`")
	}
	dir := t.TempDir()
	for _, page := range pages(t) {
		for i, match := range kageFence.FindAllStringSubmatch(read(t, page), -1) {
			if err := os.WriteFile(filepath.Join(dir, filepath.Base(page)+strconv.Itoa(i)+".kage"), []byte(match[1]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	// It fails for a folder with no shader, too.
	if out, err := exec.Command("go", "run", root+"cmd/sortie", "shader", dir).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// The example's own test is headless, where a shader has no effect.
func TestShaderExampleRipplesInAWindow(t *testing.T) {
	plain, err := png.Decode(strings.NewReader(read(t, root+"examples/shader/testdata/plain.png")))
	if err != nil {
		t.Fatal(err)
	}
	for _, backend := range []string{"ebiten", "glfw"} {
		t.Run(backend, func(t *testing.T) {
			display := xtest.Start(t)
			program := display.Command(xtest.Build(t, backend, root+"examples/shader"))
			if err := program.Start(); err != nil {
				t.Fatal(err)
			}
			defer program.Process.Kill() //nolint:errcheck // It has usually ended.
			player := display.Player("^shader$")
			xtest.Eventually(t, "the window shows the meadow, in part bent", func() bool {
				player.MoveMouse(geom.V(160, 90))
				shown := player.Capture(player.ID)
				if shown.Bounds() != plain.Bounds() {
					player.Resize(320, 180)
					return false
				}
				changed := runtimetest.Difference(shown, plain, 8)
				return changed > 0.05 && changed < 0.6
			})
			player.RequestClose()
			if err := program.Wait(); err != nil {
				t.Errorf("the example ended with %v", err)
			}
		})
	}
}
