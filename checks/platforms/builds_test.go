//go:build platforms

package platforms

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sortie/sortie/testrig/winetest"
)

// root is the module's folder, and game is the package of Ember Lance in it.
const root, game = "../..", "./cmd/rtype"

// buildFolder holds what the tests build, until the last of them has ended.
var buildFolder string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "sortie-platforms-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	buildFolder = folder
	// With this the rigs fail for a missing program, and do not skip.
	if err := os.Setenv("SORTIE_FULL", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// A target is a platform and a backend to build for.
type target struct {
	system, processor string
	tag               string // the backend's build tag, or "" for Ebitengine
}

var (
	linuxHeadless = target{"linux", "amd64", "headless"}
	linuxEbiten   = target{"linux", "amd64", ""}
	linuxGLFW     = target{"linux", "amd64", "glfw"}
	windowsEbiten = target{"windows", "amd64", ""}
	windowsGLFW   = target{"windows", "amd64", "glfw"}
)

// goCommand returns a go command, such as "build" or "test", for the target. It runs in the module's folder.
func (tg target) goCommand(verb string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", append([]string{verb, "-tags", tg.tag}, args...)...)
	cmd.Dir = root
	cmd.Env = append(os.Environ(), tg.environment()...)
	return cmd
}

// environment returns the variables that make the go command build for the target.
func (tg target) environment() []string {
	env := []string{"GOOS=" + tg.system, "GOARCH=" + tg.processor}
	if tg == windowsGLFW {
		env = append(env, "CGO_ENABLED=1", "CC="+winetest.Compiler)
	}
	return env
}

// build returns the program of a main package. Each is built once for all tests.
func (tg target) build(t *testing.T, pkg string) string {
	t.Helper()
	return shared(t, tg.fileName(pkg, ""), func(path string) *exec.Cmd {
		return tg.goCommand("build", "-ldflags=-s -w", "-o", path, pkg)
	})
}

// buildTests returns the program of a package's tests. Each is built once for all tests.
func (tg target) buildTests(t *testing.T, pkg string) string {
	t.Helper()
	return shared(t, tg.fileName(pkg, ".test"), func(path string) *exec.Cmd {
		return tg.goCommand("test", "-c", "-vet=off", "-ldflags=-s -w", "-o", path, pkg)
	})
}

func (tg target) fileName(pkg, suffix string) string {
	flat := strings.ReplaceAll(strings.TrimPrefix(pkg, "./"), "/", "-")
	name := strings.Join([]string{flat, tg.system, tg.processor, tg.tag}, "-") + suffix
	if tg.system == "windows" {
		return name + ".exe"
	}
	return name
}

// gamePage returns the folder that `sortie web` writes for the game. Tests share it, so none may change it.
func gamePage(t *testing.T) string {
	t.Helper()
	return shared(t, "page", func(path string) *exec.Cmd {
		cmd := exec.Command("go", "run", "./cmd/sortie", "web", game, "--title", gameTitle, "-o", path)
		cmd.Dir = root
		return cmd
	})
}

// builds holds, for each name that has been asked for, the function that builds it once.
var (
	builds      = map[string]func() error{}
	buildsMutex sync.Mutex
)

// shared returns a path in the build folder. The first call for a name runs the command that writes it.
func shared(t *testing.T, name string, command func(path string) *exec.Cmd) string {
	t.Helper()
	path := filepath.Join(buildFolder, name)
	buildsMutex.Lock()
	if builds[name] == nil {
		builds[name] = sync.OnceValue(func() error {
			if out, err := command(path).CombinedOutput(); err != nil {
				return fmt.Errorf("building %s: %w\n%s", name, err, out)
			}
			return nil
		})
	}
	build := builds[name]
	buildsMutex.Unlock()
	must(t, build())
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
