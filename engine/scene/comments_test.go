package scene_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
)

// savedOver loads a file, edits the world, and returns the file after a save, which a second save must not change.
func savedOver(t *testing.T, name, text string, edit func(w *ecs.World, entities []ecs.Entity)) string {
	g, path := newGame(t, nil), filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	loaded, err := g.Load(g.world, vfs.Disk{}, path)
	must(t, err)
	edit(g.world, loaded.Entities)
	var texts [2][]byte
	for i := range texts {
		must(t, g.Save(g.world, vfs.Disk{}, path))
		texts[i], err = os.ReadFile(path)
		must(t, err)
	}
	if _, err := g.Check(name, texts[0]); err != nil || string(texts[0]) != string(texts[1]) {
		t.Errorf("%v: saved\n%s\nand then\n%s", err, texts[0], texts[1])
	}
	return string(texts[0])
}

func TestSavingKeepsCommentsInTheirPlaces(t *testing.T) {
	const before = `// The first level.
{
  "entities": [
    // Doomed.
    {"Health": {"Points": 1}},
    /* The scout. */
    {"Health": {"Points": 2}, "children": [
      {"Body": {"Position": [1, // Keep it left.
        2]}}, // Its wheel.
    ]},
    {"id": "boss", "Health": {
      "Points": 50, // Hard on purpose.
    }},
    // More to come.
  ],
} // The end.`
	const want = `// The first level.
{
  "version": 2,
  "entities": [
    /* The scout. */
    {"id": 1, "Health": {"Points": 3, "Max": 5}},
    {
      "ChildOf": "1",
      "Body": {
        "Position": {
          "X": 1, // Keep it left.
          "Y": 2
        },
        "Scale": {"X": 1, "Y": 1},
        "Rotation": 0
      }
    }, // Its wheel.
    {
      "id": "boss",
      "Health": {
        "Points": 60, // Hard on purpose.
        "Max": 5
      }
    }
    // More to come.
    // Doomed.
  ]
} // The end.
`
	text := strings.Replace(before, `{"Health": {"Points": 1}}`, `{"Look": {}}`, 1)
	got := savedOver(t, "a.json", strings.ReplaceAll(text, "\n", "\r\n"), func(w *ecs.World, entities []ecs.Entity) {
		w.Despawn(entities[0])
		ecs.Get[Health](w, entities[1]).Points = 3
		ecs.Get[Health](w, entities[3]).Points = 60
	})
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestSavingKeepsCommentsOfPrefabsTwinsAndXML(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.json", "{\n// Tough.\n\"Health\": {}}", "// Tough.\n      \"Health\""},
		{"a.json", `{"entities": [/*a*/{"Health": {"Max": 1}}, /*b*/{"Health": {"Max": 1}}]}`, "/*a*/\n    {\"Health\": {\"Points\": 1, \"Max\": 1}},\n    /*b*/"},
		{"a.xml", "<!-- top --><scene><entities><e>\n<Health Max=\"2\"/> <!-- few -->\n</e></entities></scene>", "</Health> <!-- few -->"},
		{"a.xml", "<!-- top --><scene><entities><e/></entities></scene>", "<!-- top -->\n<scene>"},
	} {
		if got := savedOver(t, c.name, c.text, func(*ecs.World, []ecs.Entity) {}); !strings.Contains(got, c.want) {
			t.Errorf("want %q in\n%s", c.want, got)
		}
	}
}
