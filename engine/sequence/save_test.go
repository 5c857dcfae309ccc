package sequence_test

import (
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/sequence"
)

func TestASaveAtAnyTickGoesOnTheSame(t *testing.T) {
	original, loaded := newGate(t), newGate(t)
	advance := func(s *stage) {
		if said := s.said(); said != nil {
			s.answer(max(len(said)-2, 0))
		} else {
			s.tick(1)
		}
	}
	for original.runner().Running() {
		if !loaded.load(original.save()).Exact {
			t.Fatalf("the save of tick %d is not exact", original.e.Ticks())
		}
		advance(original)
		advance(loaded)
		if original.e.World.Checksum() != loaded.e.World.Checksum() {
			t.Fatalf("tick %d: %v", original.e.Ticks(), original.e.World.Diff(loaded.e.World))
		}
	}
}

// The save holds digests of steps, so it also shows that those have not changed.
func TestVersion1SaveGoesOnFromItsChoice(t *testing.T) {
	const file = "testdata/v1/choosing.save.json"
	s := newGate(t)
	saved, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	s.load(saved)
	place := s.runner().Place
	s.tick(1)
	if s.runner().Place != place {
		t.Errorf("the place %+v has become %+v", place, s.runner().Place)
	}
	s.finishGate()
}

// sketch turns words into steps: ":x" is a label, "+" counts in the flag a, and any other word is said.
func sketch(words string) string {
	var list []string
	for word := range strings.FieldsSeq(words) {
		switch {
		case word == "+":
			list = append(list, `{"set": "a", "by": 1}`)
		case word[0] == ':':
			list = append(list, `{"label": "`+word[1:]+`"}`)
		default:
			list = append(list, `{"say": "`+word+`"}`)
		}
	}
	return steps(strings.Join(list, ","))
}

func TestAPlaceSurvivesAnEdit(t *testing.T) {
	const before = "X0 :one A + X B :two C"
	for edited, want := range map[string][]string{
		"N N X0 :one N A + X B :two C": {"X", "B"},
		"X0 :one A + N X M B :two C":   {"X", "M"},
		"X0 :two C :uno X D":           {"X", "D"},
		"X0 :one A + Y B :two C":       {"Y", "B"},
		"X0 :one X A + Y B :two C":     {"Y", "B"},
		"X X0 :one X A + X B :two X":   {"X", "B"},
		"X0 :one A + B :two C":         {"B", "C"},
		"X0 :one A + :two C D":         {"C", "D"},
		"X0 :one A Y B :two C":         {"Y", "B"},
		"X0 :one P Q :two C":           {"P", "Q"},
	} {
		for _, live := range []bool{false, true} {
			t.Run(edited, func(t *testing.T) {
				s := newStage(t, sketch(before))
				s.tick(1)
				s.answer(0)
				s.answer(0)
				s.expect("X")
				if live {
					s.files[scriptName].Data = []byte(sketch(edited))
					s.Runtime.Assets().Touch(scriptName)
					s.Runtime.Assets().ApplyReloads()
				} else {
					saved := s.save()
					s = newStage(t, sketch(edited))
					s.load(saved)
				}
				s.tick(1)
				s.expect(want[0])
				s.answer(0)
				s.expect(want[1])
				if count := s.sequences.Flags().Get("a"); count != 1 {
					t.Errorf("the step before the place ran %d times", count)
				}
			})
		}
	}
}

func TestAnEditKeepsTheTimeWaited(t *testing.T) {
	s := newStage(t, steps(`{"wait": 10}, {"say": "x"}`))
	s.tick(6)
	saved := s.save()
	s = newStage(t, steps(`{"say": "new"}, {"wait": 8}, {"say": "x"}`))
	s.load(saved)
	s.tick(2)
	s.expect()
	s.tick(1)
	s.expect("x")
}

func TestARunnerWhoseSceneIsGoneStops(t *testing.T) {
	s := newStage(t, sketch(":one A B"))
	s.tick(1)
	saved := s.save()
	s = newStage(t, sketch(":two C D"))
	s.load(saved)
	s.tick(2)
	if warnings := s.Runtime.Assets().Warnings(); s.runner().State != sequence.Stopped || len(warnings) != 1 {
		t.Errorf("the runner is %+v, with warnings %v", s.runner(), warnings)
	}
}
