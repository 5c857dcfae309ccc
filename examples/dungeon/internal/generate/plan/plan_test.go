package plan_test

import (
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
)

const sample = `kind: crypt

##t##
#,s,#
#.s.#

s slime Health.Points=2
t torch on=# dy=-4
`

func parse(t *testing.T, text string) *plan.Plan {
	t.Helper()
	p, err := plan.Parse("room.txt", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestObjectsStandOnTheFloorRoundThem(t *testing.T) {
	p := parse(t, sample)
	if under := string([]byte{p.At(2, 0), p.At(2, 1), p.At(2, 2)}); under != "#,." {
		t.Errorf("the objects stand on %q", under)
	}
	torch, slime := p.Objects[0], p.Objects[1]
	if torch.Class != "torch" || torch.Offset != image.Pt(0, -4) || len(torch.Properties) != 0 {
		t.Errorf("the torch is %+v", torch)
	}
	if slime.Cell != image.Pt(2, 1) || slime.Properties["Health.Points"] != "2" {
		t.Errorf("the slime is %+v", slime)
	}
}

func TestPaddingCarriesOnTheEdgesAndMovesTheObjects(t *testing.T) {
	p := parse(t, sample).Padded(2)
	if p.Width != 9 || p.Height != 7 || p.At(3, 6) != '.' || p.At(3, 3) != ',' || p.Objects[1].Cell != image.Pt(4, 3) {
		t.Errorf("the padded plan is %+v", p)
	}
}

func TestAPlanReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, text := range map[string]string{
		"a byte-order mark": "\ufeff" + sample,
		"CRLF":              strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(sample, "\n", "\r"),
		"trailing spaces":   strings.ReplaceAll(sample, "\n", " \n"),
		"more blank lines":  "\n" + strings.ReplaceAll(sample, "\n\n", "\n\n\n") + "\n",
		"no last line end":  strings.TrimSpace(sample),
	} {
		if !reflect.DeepEqual(parse(t, text), parse(t, sample)) {
			t.Errorf("%s changes the plan", name)
		}
	}
}

func TestMistakesAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"kind crypt":                          `room.txt:1: "kind crypt" is not "key: value"`,
		"a: b\n":                              "room.txt: no grid",
		"a: b\n\n##\n#":                       "room.txt:4: the row has 1 cells, and those above have 2",
		"a: b\n\n" + strings.Repeat("#", 257): "room.txt:3: the grid is over 256 cells a side",
		"a: b\n\n#\n\nslime":                  `room.txt:5: "slime" is not a letter and a class`,
		"a: b\n\n#\n\ns slime\ns mite":        "room.txt:6: 's' is in the legend twice",
		"a: b\n\n#\n\ns slime dx=left":        "room.txt:5: dx=left:",
		"a: b\n\n#\n\ns slime on=wall":        "room.txt:5: on=wall: a terrain is one letter",
	} {
		if _, err := plan.Parse("room.txt", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, not %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := plan.Parse("room.txt", data)
		if err != nil {
			return
		}
		p.At(p.Width, p.Height)
		for _, object := range p.Objects {
			if !object.Cell.In(image.Rect(0, 0, p.Width, p.Height)) {
				t.Errorf("%+v is outside the grid", object)
			}
		}
	})
}
