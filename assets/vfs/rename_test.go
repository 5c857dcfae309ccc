package vfs_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
)

func renamedTwice() *vfs.Mount {
	return &vfs.Mount{
		FS:      fstest.MapFS{"music/theme.opus": {Data: []byte("built in")}},
		Renamed: map[string]string{"theme.wav": "music/theme.flac", "music/theme.flac": "music/theme.opus"},
	}
}

func TestEveryNameOfARenamedFileFindsTheHighestMountThatHasAny(t *testing.T) {
	names := []string{"theme.wav", "music/theme.flac", "music/theme.opus"}
	for _, inMod := range append(names, "other.wav") {
		files := vfs.New(renamedTwice(), &vfs.Mount{FS: fstest.MapFS{inMod: {Data: []byte("mod")}}, Priority: 1})
		want := "built in"
		if slices.Contains(names, inMod) {
			want = "mod"
		}
		for _, name := range append(names, `Music\THEME.flac`) {
			if got, err := files.ReadFile(name); string(got) != want {
				t.Errorf("with %s in the mod, %s is %q, %v", inMod, name, got, err)
			}
		}
	}
}

func TestARenamedFileIsListedOnceAndWatchedUnderEachName(t *testing.T) {
	folder := t.TempDir()
	files := vfs.New(vfs.Dir(folder), renamedTwice())
	if all, err := files.Scan("**"); err != nil || len(all) != 1 || all[0].Path != "music/theme.opus" {
		t.Errorf("the files are %v, %v", all, err)
	}
	if got := files.DiskNames("music/theme.opus"); len(got) != 3 || filepath.Base(got[0]) != "theme.wav" {
		t.Errorf("it is watched as %v", got)
	}
	if got := files.OriginalName("music/theme.opus") + " " + files.OriginalName("x.wav"); got != "theme.wav x.wav" {
		t.Errorf("the original names are %s", got)
	}
}

func TestRenamingInACirclePanics(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "circle") {
			t.Errorf("the panic is %q", got)
		}
	}()
	vfs.New(&vfs.Mount{FS: fstest.MapFS{}, Renamed: map[string]string{"a": "b", "b": "a"}})
}
