//go:build linux || darwin

package scene_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
)

const pathVariable = "SCENE_TEST_SAVE"

// stall says that a save has reached it, and waits until its input is closed.
type stall struct{}

func (stall) OnSave(*objectio.Encoder, *objectio.Node) error {
	fmt.Println("midway")
	_, err := io.ReadAll(os.Stdin)
	return err
}

// crowd returns a game whose file is many buffers long.
func crowd(t *testing.T) *game {
	g := newGame(t, nil)
	must(t, scene.Register[stall](g.Registry, "Stall"))
	for range 10_000 {
		g.world.Spawn(Health{})
	}
	return g
}

// overwriter saves a small scene, and returns a command that runs this test again to
// save over it. Its check wants the small scene whole, and returns the folder's other files.
func overwriter(t *testing.T) (child *exec.Cmd, check func() []string) {
	g, dir := newGame(t, nil), t.TempDir()
	path := filepath.Join(dir, "level.scene.json")
	g.world.Spawn(Health{3, 4})
	must(t, g.Save(g.world, vfs.Disk{}, path))
	child = exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), pathVariable+"="+path)
	return child, func() []string {
		if got, err := os.ReadFile(path); string(got) != g.text(t) {
			t.Errorf("the file is now %.200q, %v", got, err)
		}
		others, err := filepath.Glob(filepath.Join(dir, ".*"))
		must(t, err)
		return others
	}
}

func TestKillInMidSaveLeavesThePreviousFile(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		g := crowd(t)
		g.world.Spawn(stall{})
		must(t, g.Save(g.world, vfs.Disk{}, path))
		return
	}
	child, check := overwriter(t)
	in, inErr := child.StdinPipe()
	out, outErr := child.StdoutPipe()
	must(t, errors.Join(inErr, outErr, child.Start()))
	defer in.Close()
	line, _ := bufio.NewReader(out).ReadString('\n')
	must(t, child.Process.Kill())
	if err := child.Wait(); line != "midway\n" || err == nil {
		t.Fatalf("the child said %q, and ended with %v", line, err)
	}
	others := check()
	if len(others) != 1 {
		t.Fatalf("want the half-written file, got %v", others)
	}
	if half, err := os.ReadFile(others[0]); len(half) == 0 {
		t.Errorf("the kill came before the first write: %v", err)
	}
}

// A limit on the size of files makes the system refuse a write midway, as a full disk does.
func TestRefusedWriteLeavesThePreviousFile(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		var limit syscall.Rlimit
		must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: limit.Max}))
		g := crowd(t)
		for _, err := range []error{g.Save(g.world, vfs.Disk{}, path), g.SaveGame(g.world, vfs.Disk{}, path)} {
			if !errors.Is(err, syscall.EFBIG) {
				t.Errorf("got %v", err)
			}
		}
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
		return
	}
	child, check := overwriter(t)
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	if others := check(); len(others) > 0 {
		t.Errorf("left behind: %v", others)
	}
}
