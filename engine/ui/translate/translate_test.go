package translate_test

import (
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/translate"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

func TestMenusAndLinesFollowTheLanguage(t *testing.T) {
	g := enginetest.New(t, runtime.Config{Width: 8, Height: 8, Files: fstest.MapFS{
		"text/en.lang.json": {Data: []byte(`{"messages": {"action": {"wave": "Wave"},
			"toll": {"one": "One coin: {{.pay}}", "other": "{{.gold}} coins: {{.pay}} or {{.wave}}"}}}`)},
		"text/ar.lang.json": {Data: []byte(`{"messages": {"ui": {"on": "نعم"}}}`)},
	}})
	e := engine.New(g.Runtime, 1)
	g.RunEngine(e)
	e.Actions.Define("pay", engine.Key(input.KeySpace))
	e.Actions.Define("wave", engine.TouchButton(input.PadEast))
	words, err := locale.Install(e, "text")
	if err != nil {
		t.Fatal(err)
	}
	sequences := sequence.Install(e)
	u := ui.New(g.Runtime, ui.DefaultTheme(1))
	translate.Install(e, words, u)
	screen := touch.Install(e)
	translate.Buttons(e, words, screen)
	lines := translate.Lines(e, words, sequences)

	toll := sequence.Text{Key: "toll", Args: []string{"gold"}}
	for gold, want := range map[int32]string{1: "One coin: Space", 5: "5 coins: Space or Wave"} {
		sequences.Flags().Set("gold", gold)
		if got := lines(toll); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if n := testing.AllocsPerRun(10, func() { lines(toll) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
	if got := lines(sequence.Text{Key: "Untranslated."}); got != "" {
		t.Errorf("a line with no message gave %q", got)
	}
	if err := words.Set("ar"); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	if label := screen.Button(input.PadEast).Label; label != "Wave" {
		t.Errorf("the button is labelled %q", label)
	}
	if !u.Mirrored() || u.Word("ui.on", "On") != "نعم" || u.Word("ui.off", "Off") != "Off" {
		t.Error("the menu is not in Arabic, with English for what that lacks")
	}
}
