package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/scene"
)

// entityMembers holds the ways to write each key of an entity.
var entityMembers = [][]string{
	{`"prefab": "tank.prefab.json"`, `"prefab": "turret.prefab.json"`, `"prefab": "tank.prefab.json", "overrides": {"top": {"Health": {"Max": 8}}}`},
	{`"remove": "Health"`, `"remove": ["Body", "Look"]`},
	{`"children": [{"Health": {"Max": 7}}]`},
	{`"Modded": {"Points": 1}`},
	{
		`"Health": {}`, `"Health": {"Max": 3}`, `"health": {"Points": 4, "Max": 6.0,}`, `"Health": {"Max": 2, "Points": 1}`,
		`"Health": {"Points": -1}`, `"Health": {"Points": 2, "Armor": 1}`, `"Health": {"Points": 2, "Max": 1.5}`,
	},
	{`"Life": {"Points": 9}`, `"Life": {"Max": 9, "Luck": [1]}`},
	{`"Body": {"Position": {"Y": 0.1}, "Rotation": 1e-3}`, `"Body": {"Position": {"X": 1}, "Scale": [2, 3]}`, "\"Body\": {\n\"Scale\": {\"Z\": 1}\n}"},
	{`"Look": {"Skin": "rust.skin"}`, `"Look": {"Skin": null}`, `"Look": {"Skin": "none.skin"}`},
	{`"Score": {"Total": 9007199254740993, "Leader": null}`, `"Score": {"Total": 1, "Leader": "first"}`},
	{`"Follows": {"target": "first", "Gap": 2}`},
}

func TestReadingAheadChangesNothing(t *testing.T) {
	var loads int
	outcome := func(t *rapid.T, text string) string {
		g := newGame(t, nil)
		must(t, scene.Alias[Health](g.Registry, "Life"))
		loaded, err := g.Parse(g.world, "test.scene.json", []byte(text))
		if err != nil {
			return err.Error()
		}
		loads++
		return fmt.Sprint(loaded.Warnings, g.world.Checksum(), g.text(t))
	}
	rapid.Check(t, func(t *rapid.T) {
		entities := []string{`{"id": "first"}`}
		for range rapid.IntRange(1, 4).Draw(t, "entities") {
			var members []string
			for _, ways := range rapid.Permutation(entityMembers).Draw(t, "order")[:rapid.IntRange(0, 6).Draw(t, "members")] {
				members = append(members, rapid.SampledFrom(ways).Draw(t, "member"))
			}
			entities = append(entities, "{"+strings.Join(members, ",\n")+"}")
		}
		if rapid.Bool().Draw(t, "reversed") {
			slices.Reverse(entities)
		}
		text := `{"entities": [` + strings.Join(entities, ",\n") + `]}`
		// A space before each colon leaves every field to the nodes.
		if got, want := outcome(t, text), outcome(t, strings.ReplaceAll(text, `":`, `" :`)); got != want {
			t.Fatalf("%s\ngot  %s\nwant %s", text, got, want)
		}
	})
	if loads < 10 {
		t.Errorf("only %d scenes loaded", loads)
	}
}
