package vfs_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/disktest"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	m := diskMount(t, "save")
	s, file, full := vfs.New(m), filepath.Join(m.Name, "save"), errors.New("disk full")
	err := vfs.WriteFile(file, func(w io.Writer) error {
		check(t, text(strings.Repeat("x", 1<<20))(w))
		wantFile(t, s, "save", "save")
		return full
	})
	wantError(t, err, full, file)
	wantFile(t, s, "save", "save")
	if got := paths(t, s, "**"); len(got) != 1 {
		t.Errorf("left %q", got)
	}
	wantError(t, vfs.WriteFile(m.Name, text("")), nil, "not a regular file")
}

func TestWriteKeepsLinkAndPermissions(t *testing.T) {
	m := diskMount(t, "save")
	file, link := filepath.Join(m.Name, "save"), filepath.Join(m.Name, "link")
	check(t, os.Chmod(file, 0o600))
	disktest.Symlink(t, "save", link)
	before, err := os.Stat(file)
	check(t, errors.Join(err, vfs.WriteFile(link, text("new"))))
	wantFile(t, vfs.New(m), "save", "new")
	if after, _ := os.Stat(file); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestSavesGoToTheUsersFolder(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	saves, err := vfs.UserDir("game")
	check(t, err)
	saves.Prefix = "user"
	s := vfs.New(diskMount(t, "a"), saves)
	check(t, s.WriteFile(`user\Slots\One.json`, text("1")))
	check(t, s.WriteFile("USER/slots/one.json", text("2")))
	check(t, s.WriteFile("user/slots/two.json", text("3")))
	wantFile(t, s, "user/Slots/One.json", "2")
	if got := paths(t, s, "user/**"); !slices.Equal(got, []string{"user/Slots/One.json", "user/Slots/two.json"}) || !strings.HasPrefix(saves.Name, home) {
		t.Errorf("%s has %q", saves.Name, got)
	}
	wantError(t, s.WriteFile("a", text("")), fs.ErrPermission)
	wantError(t, s.WriteFile("../a", text("")), vfs.ErrOutside)
	_, err = vfs.UserDir("../game")
	wantError(t, err, fs.ErrInvalid)
}

func TestDiskTakesThePathsOfTheSystem(t *testing.T) {
	var files vfs.WriteFS = vfs.Disk{}
	file := filepath.Join(t.TempDir(), "a.save")
	if f, err := files.Open(file); f != nil || !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("got %v, %v for a missing file", f, err)
	}
	if err := files.WriteFile(file, text("saved")); err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(files, file); string(data) != "saved" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestAMountIsAFileSystemByItself(t *testing.T) {
	dir := t.TempDir()
	saves := vfs.Dir(dir)
	var files vfs.WriteFS = saves
	if err := files.WriteFile("a.save", text("saved")); !errors.Is(err, fs.ErrPermission) {
		t.Fatalf("got %v from a mount that is not Writable", err)
	}
	saves.Writable, saves.Prefix = true, "saves"
	if err := files.WriteFile(`saves\a.save`, text("saved")); err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(files, "SAVES/a.save"); string(data) != "saved" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
	if info, err := vfs.From(saves).Locate("saves/a.save"); err != nil || info.DiskName() != filepath.Join(dir, "a.save") {
		t.Errorf("got %+v, %v", info, err)
	}
}
