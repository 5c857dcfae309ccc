package release

import (
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sortie/sortie/testrig/disktest"
)

const (
	module = "github.com/sortie/sortie/"
	// glfwProgram is the one that builds only with the tag glfw, which needs a C compiler.
	glfwProgram = "./examples/host-glfw"
)

// relocate makes the programs import each other and not today's examples, and do without their data.
var relocate = strings.NewReplacer(`"`+module+"examples/", `"`+module+"checks/release/examples/", "//go:embed", "//")

// overlayPrograms returns the flag with which the go command sees the programs in this folder, and their packages.
func overlayPrograms(t *testing.T) (flag string, packages []string) {
	archive, err := txtar.ParseFile("testdata/programs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	write := func(name string, data []byte) string {
		file := filepath.Join(folder, name)
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	replace := map[string]string{}
	for i, file := range archive.Files {
		replace[file.Name] = write(strconv.Itoa(i)+".go", []byte(relocate.Replace(string(file.Data))))
		if pkg := "./" + path.Dir(file.Name); !slices.Contains(packages, pkg) {
			packages = append(packages, pkg)
		}
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	return "-overlay=" + write("overlay.json", overlay), packages
}

// compile compiles packages and their tests, and links nothing.
func compile(t *testing.T, overlay, tags string, packages ...string) {
	args := []string{"list", overlay, "-tags", tags, "-test", "-export", "-f", "{{if .Export}}compiled{{end}}"}
	out, err := exec.Command("go", append(args, packages...)...).CombinedOutput()
	if err != nil || strings.Count(string(out), "compiled") < len(packages) {
		t.Errorf("of %d packages, not all compile: %v\n%s", len(packages), err, out)
	}
}

func TestTheReleasesProgramsStillCompile(t *testing.T) {
	disktest.DependOnTree(t, "../..")
	overlay, packages := overlayPrograms(t)
	if !slices.Contains(packages, "./starter") || !slices.Contains(packages, glfwProgram) {
		t.Fatalf("the archive has only %q", packages)
	}
	compile(t, overlay, "", slices.DeleteFunc(packages, func(pkg string) bool { return pkg == glfwProgram })...)
	if os.Getenv("SORTIE_FULL") != "" {
		compile(t, overlay, "glfw", glfwProgram)
	}
}
