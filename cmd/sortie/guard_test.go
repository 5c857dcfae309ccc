package main

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/disktest"
)

func readFolder(t *testing.T) map[string]string {
	contents := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // A folder has no contents.
		contents[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestNoCommandDestroysWhatItReads(t *testing.T) {
	files := goodProject(t)
	files["data/face.png"] = emptyPNG(t)
	files["data/maps/level.tmx"] = `<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
		<properties><property name="portrait" type="file" value="../face.png"/></properties>
		<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="../art/a.png" trans="ff00ff" width="4" height="2"/></tileset></map>`
	files["fx/a.kage"] = "kage"
	files["fx/a.kage.glsl"] = "written by hand"
	files["fx/b.kage"] = "kage"
	files["music/theme.ogg"] = "music"
	files["site/index.html"] = "a home page"
	enterProject(t, files)
	_, err := execute("pack", "music", "-o", "data/music.zip")
	if err != nil {
		t.Fatal(err)
	}
	disktest.Symlink(t, "data/art/A.PNG", "link.png")
	disktest.Symlink(t, "b.kage", "fx/b.kage.glsl")

	before := readFolder(t)
	for _, line := range []string{
		"preview data/art/A.PNG -o link.png",
		"preview data/sheet.json -o data/art/A.PNG",
		"preview data/defs/s.json -o link.png",
		"preview data/maps/level.tmx -o data/art/A.PNG",
		"preview data/maps/level.tmx -o data/face.png",
		"pack data -o data/notes.txt",
		"pack data -o link.png",
		"pack data -o data/music.zip",
		"shader fx/a.kage",
		"shader fx/b.kage",
		"web -o site",
	} {
		if _, err := execute(strings.Fields(line)...); !errors.Is(err, vfs.ErrOverwrite) {
			t.Errorf("sortie %s: got %v", line, err)
		}
	}
	for _, line := range []string{"preview data/sheet.json -o missing/a.png", "pack data -o site", "web -o link.png", "dist -o link.png"} {
		if _, err := execute(strings.Fields(line)...); err == nil || !strings.HasPrefix(err.Error(), "cannot write") {
			t.Errorf("sortie %s: got %v", line, err)
		}
	}
	if !maps.Equal(readFolder(t), before) {
		t.Error("a refused command changed the folder")
	}
}
