package tiled_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

func TestCellsInAnySpellingOfTheirSyntax(t *testing.T) {
	cells := []tiled.GID{1, 2, 63 | tiled.FlipX | tiled.FlipY | tiled.FlipDiagonal, 4}
	area := image.Rect(-16, 16, -12, 17)
	lists, packed := mapsOf(t, area, cells, "csv"), mapsOf(t, area, cells, "base64")
	for _, c := range []struct{ text, old, with string }{
		{lists[0], "1,2,", "1,<!-- 9, -->2,"},
		{lists[0], "1,2,", "1&#44;2,"},
		{lists[0], "1,2,", "<![CDATA[1,2,]]>"},
		{lists[0], "<chunk", `<chunk width="0" height="0"/>9<chunk`},
		{lists[1], `"data": [1,`, "\"data\"\r\n:\t[ 1 ,"},
		{lists[1], `"data": [1,`, `"Data": [1,`},
		{lists[1], "[1,", "[1.0,"},
		{lists[1], "[1,", "[1, /* 9, */"},
		{lists[1], ",4]", ",4,]"},
		{lists[1], "{", "// A comment.\n{"},
		{lists[1], `"name": "L"`, `"name": "L", "class": "\"data\": [7]"`},
		{packed[1], "/", `\/`},
		{packed[1], "/", `\u002f\n`},
	} {
		if !strings.Contains(c.text, c.old) {
			t.Fatalf("no %q in %s", c.old, c.text)
		}
		m := parse(t, strings.Replace(c.text, c.old, c.with, 1))
		for i, want := range cells {
			equal(t, c.with, m.Layer("L").At(area.Min.X+i, 16), want)
		}
		if class := m.Layer("L").Class; class != "" {
			equal(t, "class", class, `"data": [7]`)
		}
		equal(t, "area", m.Area(), geom.R(-128, 128, 32, 8))
	}
}

func TestAnErrorAfterTheCellsHasItsPlace(t *testing.T) {
	for i, text := range mapsOf(t, image.Rect(0, 0, 3, 1), []tiled.GID{11, 22, 33}, "csv") {
		text = strings.NewReplacer("11,22,", "11,\n22,\n", "</layer>", "</lair>", "]}]}", "]}}}").Replace(text)
		_, err := tiled.Parse("a", []byte(text), nil)
		if want := []string{"a:5:16: ", "a:5:5: "}[i]; err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want an error at %s", err, want)
		}
	}
}

func TestNullIsNotZero(t *testing.T) {
	text := mapsOf(t, image.Rect(0, 0, 2, 1), []tiled.GID{1, 2}, "csv")[1]
	for _, change := range [][2]string{
		{"[1,", "[null,"},
		{`"name": "L"`, `"offsetx": null`},
		{`"name": "L"`, `"properties": [{"name": "hp", "type": "int", "value": null}]`},
	} {
		_, err := tiled.Parse("a", []byte(strings.Replace(text, change[0], change[1], 1)), nil)
		if err == nil || !strings.Contains(err.Error(), "null") {
			t.Errorf("%s: got %v", change[1], err)
		}
	}
}

func TestShortColors(t *testing.T) {
	m := parse(t, strings.Replace(levelText(t), "#80102030", "#f80", 1))
	equal(t, "background", m.Background, color.NRGBA{0xff, 0x88, 0, 0xff})
}
