package vfs_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
)

func TestUpdatesFromSeveralProcessesAllCount(t *testing.T) {
	const processes, updates, folderVariable = 3, 20, "VFS_TEST_UPDATE_FOLDER"
	if folder := os.Getenv(folderVariable); folder != "" {
		saves := vfs.Dir(folder)
		saves.Writable = true
		for range updates {
			check(t, vfs.Update(saves, "slots/tally", func(old []byte) ([]byte, error) { return append(old, 'x'), nil }))
		}
		return
	}
	folder := filepath.Join(t.TempDir(), "saves")
	t.Setenv(folderVariable, folder)
	var children []*exec.Cmd
	for range processes {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		check(t, child.Start())
		children = append(children, child)
	}
	for _, child := range children {
		check(t, child.Wait())
	}
	wantFile(t, vfs.New(vfs.Dir(folder)), "slots/tally", strings.Repeat("x", processes*updates))
}

func TestUpdateCanLeaveTheFile(t *testing.T) {
	m := diskMount(t, "save")
	file, damaged := filepath.Join(m.Name, "save"), errors.New("damaged")
	check(t, vfs.Update(vfs.Disk{}, file, func([]byte) ([]byte, error) { return nil, nil }))
	wantError(t, vfs.Update(vfs.Disk{}, file, func([]byte) ([]byte, error) { return []byte("new"), damaged }), damaged)
	wantFile(t, vfs.New(m), "save", "save")
}

func TestHiddenFiles(t *testing.T) {
	for _, name := range []string{".DS_Store", "a/.git/config", `art\THUMBS.DB`, "__MACOSX/a", "a.json~", "#a.json#", "a.json.BAK", "~$a.xlsx"} {
		if !vfs.IsHidden(name) {
			t.Errorf("%q is not hidden", name)
		}
	}
	for _, name := range []string{"", ".", "./a", "../a", "c#4.wav", "#1.png", "a~b.png", "bak", "art/thumbs.png"} {
		if vfs.IsHidden(name) {
			t.Errorf("%q is hidden", name)
		}
	}
}
