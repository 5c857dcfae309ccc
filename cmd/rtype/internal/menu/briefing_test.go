package menu

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func loadSkin(t *testing.T) *skin {
	rt, _, err := headless.New(runtime.Config{Files: os.DirFS("../../data")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	var s skin
	if err := s.load(rt); err != nil {
		t.Fatal(err)
	}
	s.u = ui.New(rt, s.theme)
	s.words, err = locale.Load(rt, "text")
	if err != nil {
		t.Fatal(err)
	}
	return &s
}

func TestEveryKeyHasAWholeNameThatFitsItsLesson(t *testing.T) {
	const room = lessonWidth - 18
	s := loadSkin(t)
	for key := input.KeyNone + 1; key < input.KeyCount; key++ {
		label := s.label(engine.Key(key))
		if label == "" || strings.HasSuffix(label, "…") {
			t.Errorf("%v is called %q", key, label)
		}
		want := []string{label, "A", "S", "Num 6"}
		var shown []string
		for s.clock = 0; s.clock < 600; s.clock += 50 {
			caps := s.fitCaps(slices.Clone(want), room)
			if s.capsWidth(caps) > room {
				t.Fatalf("%q is %v wide", caps, s.capsWidth(caps))
			}
			shown = append(shown, caps...)
		}
		if slices.ContainsFunc(want, func(label string) bool { return !slices.Contains(shown, label) }) {
			t.Errorf("of %q, it showed %q", want, shown)
		}
	}
}

func TestTheInstructionsFollowAutofireAndFit(t *testing.T) {
	s := loadSkin(t)
	for autofire, want := range map[[rules.MaxPlayers]bool][2]string{
		{false, false}: {"Tap for", "Hold to charge,"},
		{true, true}:   {"Hold for", "Wait to charge,"},
		{true, false}:  {"1P: hold", "1P: wait, press"},
		{false, true}:  {"1P: tap", "1P: hold, let go"},
	} {
		if got := [2]string{s.say(instructions(lessonShoot, autofire)[0]), s.say(instructions(lessonBeam, autofire)[0])}; got != want {
			t.Errorf("autofire %v: got %q, want %q", autofire, got, want)
		}
	}
	for _, language := range s.words.Languages() {
		if err := s.words.Set(language.Tag); err != nil {
			t.Fatal(err)
		}
		for autofire := range shootInstructions {
			for lesson := range lessons {
				for _, line := range instructions(lesson, autofire) {
					if s.pen.Width(s.say(line), 1) > lessonWidth {
						t.Errorf("%q is too wide", s.say(line))
					}
				}
			}
		}
	}
}
