package studio

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/media/synth"
)

func score(s Section) *Tune {
	return &Tune{Bar: 4, Pad: Part{Floor: "g3"}, Bass: Part{Floor: "a1"}, Kit: map[rune]Part{'k': {}, 'h': {}}, Form: []Section{s}}
}

func TestNotation(t *testing.T) {
	p := score(Section{
		Chords: "Bb F#m,A7", Lead: "bb4/3 ./1 | c#5 - - b4", Harmonize: true, Pad: "*/4 | ./4", Bass: "1/2 10", Drums: "kh/4 | h",
	}).Perform()
	for want, got := range map[string][]Note{
		"[{70 0 3} {73 4 3} {71 7 1}]":          p.Lead,
		"[{65 0 3} {69 4 3} {67 7 1}]":          p.Counter,
		"[{58 0 4} {62 0 4} {65 0 4}]":          p.Pad,
		"[{34 0 2} {50 2 2} {42 4 2} {49 6 2}]": p.Bass,
		"[{107 0 4} {104 0 4} {104 4 4}]":       p.Drums,
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, s := range map[string]Section{
		"not 4 sixteenths":      {Chords: "C", Lead: "c4/3 d4"},
		"not 4 sixteenths long": {Chords: "C", Lead: "c4/3"},
		"do not fit":            {Chords: "C C C", Lead: "c4/4 | c4"},
		"is not a chord":        {Chords: "Cx"},
		"from A to G":           {Chords: "H"},
		"no octave":             {Chords: "C", Lead: "c#/4"},
		"has no note":           {Chords: "C", Bass: "7/4"},
		"kit has no 's'":        {Chords: "C", Drums: "ks/4"},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("%+v gives %q", s, got)
				}
			}()
			score(s).Perform()
		}()
	}
}

func FuzzNotation(f *testing.F) {
	f.Add("Bb F#m,A7", "bb4/3 ./1 | * - 10 b4")
	f.Fuzz(func(t *testing.T, chords, line string) {
		defer func() {
			if r := recover(); r != nil && !strings.HasPrefix(fmt.Sprint(r), "studio: ") {
				t.Fatal(r)
			}
		}()
		p := score(Section{Chords: chords, Pad: line}).Perform()
		for _, n := range p.Pad {
			if n.Length <= 0 || n.Start < 0 || n.Start+n.Length > len(p.Chords) {
				t.Fatalf("%v is out of time", n)
			}
		}
	})
}

func sine(hertz, level float64) signal {
	s := make(signal, 2*synth.Rate)
	for i := range s {
		s[i] = level * math.Sin(2*math.Pi*hertz*float64(i)/synth.Rate)
	}
	return s
}

func TestAFullSineAtOneKilohertzIsThreeBelowZero(t *testing.T) {
	if got := loudness(sine(997, 1)); math.Abs(got+3.01) > 0.1 {
		t.Errorf("%.2f LUFS", got)
	}
}
