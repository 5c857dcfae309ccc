package vfs_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/disktest"
)

func TestProgramDirIsBesideTheProgram(t *testing.T) {
	const inCopy = "VFS_TEST_IN_COPY"
	if os.Getenv(inCopy) != "" {
		data, err := vfs.ProgramDir("data")
		check(t, err)
		wantFile(t, vfs.New(data), "installed", "data/installed")
		_, err = vfs.ProgramDir("testdata")
		wantError(t, err, fs.ErrNotExist, `no folder "testdata"`)
		return
	}
	installed, elsewhere := diskMount(t, "data/installed").Name, diskMount(t, "data/wrong").Name
	program, err := os.ReadFile(os.Args[0])
	copied := filepath.Join(installed, "game.exe")
	check(t, errors.Join(err, os.WriteFile(copied, program, 0o700)))
	t.Setenv(inCopy, "1")
	start := func(program string) {
		child := exec.Command(program, "-test.run=^"+t.Name()+"$")
		child.Dir = elsewhere
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", program, err, out)
		}
	}
	start(copied)
	t.Run("through a link", func(t *testing.T) {
		link := filepath.Join(elsewhere, "link.exe")
		disktest.Symlink(t, copied, link)
		start(link)
	})
}

func TestProgramDirUnderTheGoCommandIsBesideTheSource(t *testing.T) {
	want, err := filepath.Abs("testdata")
	check(t, err)
	t.Chdir(t.TempDir())
	for folder, want := range map[string]string{"testdata": want, "docs": filepath.Join(want, "../../../docs")} {
		if m, err := vfs.ProgramDir(folder); err != nil || m.Name != want {
			t.Errorf("got %v, %v; want %s", m, err, want)
		}
	}
}
