package main

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/asefile"
)

func TestCheckAndPreviewKnowArtistsFilesAndMachines(t *testing.T) {
	hero := asefile.File{Width: 3, Height: 2, Depth: 32, Frames: []asefile.Frame{
		{Chunks: []asefile.Chunk{asefile.Plain("ink"), asefile.Tags(asefile.Tag{Name: "walk", To: 1})}}, {},
	}}.Bytes()
	enterProject(t, map[string]string{
		"data/hero.aseprite":     string(hero),
		"data/cut.ase":           string(hero[:150]),
		"data/dot.tga":           "\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x08\x00\x7f",
		"data/hero.machine.json": `{"sheet": "hero.aseprite", "start": "walk", "states": {"walk": {}}}`,
		"data/typo.json":         `{"sheet": "hero.aseprite", "start": "wlak", "states": {"wlak": {}}}`,
		"data/hero.prefab.json": `{"Animator": {"Machine": "hero.machine.json", "State": "wakl"},
			"Emitter": {"Sheet": "hero.aseprite", "Tag": "run", "Rtae": 2}}`,
	})
	got, err := execute("check", "data")
	for _, want := range []string{
		"ok    data/hero.aseprite: sheet, 2 frames", "ok    data/dot.tga: image, 1x1", "ok    data/hero.machine.json: machine",
		"FAIL  data/cut.ase: frame 0: the file is cut short", `FAIL  data/typo.json:1:64: hero.aseprite has no animation "wlak"`,
		`has no state "wakl"; did you mean "walk"?`, `has no animation "run"`, `did you mean "Rate"?`,
	} {
		if err == nil || !strings.Contains(got, want) {
			t.Errorf("got %s%v, want %s", got, err, want)
		}
	}
	for file, want := range map[string]string{"data/hero.aseprite": "out.png: 6x2\n", "data/dot.tga": "out.png: 1x1\n"} {
		if got, err := execute("preview", file, "-o", "out.png"); err != nil || got != want {
			t.Errorf("%s: got %s%v", file, got, err)
		}
	}
}
