package main

import (
	"strings"
	"testing"
)

func TestCheckScenes(t *testing.T) {
	enterProject(t, map[string]string{
		"data/ship.png":            emptyPNG(t),
		"data/ship.prefab.json":    `{"Sprite": {"Sprite": "ship.png", "Lyer": 2}, "Collider": {"Layer": "ships"}, "OwnComponent": {"Any": 1}}`,
		"data/level.scene.xml":     `<scene><entities><entity prefab="ship.prefab.json"/></entities></scene>`,
		"data/prefabs/bare.json":   `{"Transform": {}, /* all its own */ "Fuse": 3}`,
		"data/variant.json":        `{"prefab": "ship.prefab.json"}`,
		"data/slot.save.json":      `{"game": {"free": [1]}, "entities": [{"id": 2}]}`,
		"broken/ghost.prefab.json": "{\n\"Sprite\": {\"Sprite\": \"ghost.png\"}}",
		"broken/level.scene.json":  "{\"entities\": [\n\n{\"Transform\": {\"Rotation\": \"left\"}}]}",
	})
	for dir, wants := range map[string][]string{
		"data": {
			"ok    data/level.scene.xml: scene", "ok    data/slot.save.json: save", "ok    data/variant.json: prefab", "ok    data/prefabs/bare.json: prefab",
			"ok    data/ship.prefab.json: prefab\n      warning: ship.prefab.json:1: Sprite.Lyer: unknown field",
		},
		"broken": {
			"FAIL  broken/ghost.prefab.json:2: Sprite.Sprite: ",
			`FAIL  broken/level.scene.json:3: entities[0].Transform.Rotation: want a number, found "left"`,
		},
	} {
		out, err := execute("check", "--components", "ownComponent", dir)
		for _, want := range wants {
			if (err != nil) != (dir == "broken") || !strings.Contains(out, want) || strings.Contains(out, "OwnComponent") {
				t.Errorf("%s: got %v and\n%s\nwant %q", dir, err, out, want)
			}
		}
	}
}

func TestCheckTellsOfMistakesInPrefabs(t *testing.T) {
	enterProject(t, map[string]string{
		"hero.png":         emptyPNG(t),
		"hero.json":        `{"frames": [{"frame": {"w": 1, "h": 1}}], "meta": {"frameTags": [{"name": "walk"}]}}`,
		"a.prefab.json":    `{"Animation": {"Sheet": "hero.json", "Tag": "wlak", "Sped": 2}, "Colider": {}}`,
		"b.prefab.json":    `{"Fuse": 3}`,
		"c.prefab.json":    `{"Fuse": 4}`,
		"level.scene.json": `{"entities": [{"prefab": "a.prefab.json"}]}`,
	})
	for _, file := range []string{"a.prefab.json", "level.scene.json"} {
		out, err := execute("check", file)
		for _, nearest := range []string{"Speed", "Collider", "walk"} {
			if err != nil || strings.Count(out, `did you mean "`+nearest+`"?`) != 1 {
				t.Errorf("%s: got %v and\n%s\nwant a hint of %s", file, err, out, nearest)
			}
		}
	}
	for flags, want := range map[string]struct {
		warnings int
		fails    bool
	}{"": {1, false}, "--json": {2, false}, "--strict": {1, true}, "--strict --components Fuse": {0, false}} {
		out, err := execute(strings.Fields("check b.prefab.json c.prefab.json " + flags)...)
		if strings.Count(out, "unknown component") != want.warnings || (err != nil) != want.fails {
			t.Errorf("with %q: got %v and\n%s", flags, err, out)
		}
	}
}
