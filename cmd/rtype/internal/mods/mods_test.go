package mods

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

var builtIn = fstest.MapFS{"prefabs/a.json": {Data: []byte("a")}, "stages/1.tmj": {Data: []byte("1")}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// save writes files that each hold "mod" as a folder or, if path ends in .zip, as an archive.
func save(t *testing.T, path string, names ...string) string {
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("mod")}
	}
	path = filepath.Join(t.TempDir(), path)
	if !strings.EqualFold(filepath.Ext(path), ".zip") {
		must(t, os.CopyFS(path, files))
		return path
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(t, w.AddFS(files))
	must(t, w.Close())
	must(t, os.WriteFile(path, archive.Bytes(), 0o600))
	return path
}

func TestAModCoversTheDataHoweverItIsPacked(t *testing.T) {
	for _, path := range []string{
		save(t, "mod", "prefabs/a.json", "notes.txt"),
		save(t, "mod", "Prefabs/A.JSON"),
		save(t, "unpacked", "mod/prefabs/a.json"),
		save(t, "cloned", "mod/prefabs/a.json", ".backup/prefabs/a.json", ".DS_Store"),
		save(t, "mod.zip", "prefabs/a.json"),
		save(t, "prefabs.zip", "prefabs/a.json"),
		save(t, "mod.ZIP", "mod/prefabs/a.json"),
		save(t, "renamed.zip", "mod/prefabs/a.json", "__MACOSX/mod/prefabs/._a.json", "notes.txt"),
	} {
		mod, err := Open(builtIn, path)
		must(t, err)
		covered, _ := mod.Files.ReadFile("prefabs/a.json")
		if kept, _ := mod.Files.ReadFile("stages/1.tmj"); string(covered) != "mod" || string(kept) != "1" {
			t.Errorf("%s: got %q and %q", path, covered, kept)
		}
	}
}

func TestWhatIsNoModIsRefusedByName(t *testing.T) {
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"):             "absent",
		save(t, "loose", "a.json"):                       "prefabs, stages",
		filepath.Join(save(t, "mod", "a.txt"), "a.txt"):  "zip",
		save(t, "two.zip", "a/prefabs/x", "b/prefabs/x"): "prefabs, stages",
	} {
		if _, err := Open(builtIn, path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestADumpNeverReplacesAnEdit(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "folder")
	must(t, Dump(builtIn, folder))
	must(t, Dump(builtIn, folder))
	edited := filepath.Join(folder, "stages", "1.tmj")
	removed := filepath.Join(folder, "prefabs", "a.json")
	must(t, os.Remove(removed))
	must(t, os.WriteFile(edited, []byte("mine"), 0o600))
	err := Dump(builtIn, folder)
	_, absent := os.Stat(removed)
	if text, _ := os.ReadFile(edited); err == nil || !strings.Contains(err.Error(), edited) || string(text) != "mine" || absent == nil {
		t.Errorf("got %v, and the file holds %q", err, text)
	}
}
