package sequence_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sequence"
)

func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	// The mark ^ is where the error must point.
	for script, want := range map[string]string{
		`^[]`:                              `want an object with "steps", found a list`,
		`^{}`:                              `needs "steps"`,
		`{"version": ^2, "novelty": 1}`:    "later version",
		`{^"step": []}`:                    `did you mean "steps"?`,
		`{"flags": [^"a b"], "steps": []}`: "a flag's name",
		`{"flags": ["gold"], "steps": [{"set": ^"glod"}]}`: `did you mean "gold"?`,

		steps(`^{"sya": "x"}`):                                `did you mean "say"?`,
		steps(`^"hello"`):                                     "want a step",
		steps(`{"say": "x", ^"speeker": "y"}`):                `did you mean "speaker"?`,
		steps(`{"say": "x", ^"Say": "y"}`):                    "is repeated",
		steps(`{"say": "x", ^"goto": "y"}`):                   `unknown key "goto"`,
		steps(`{"say": ^""}`):                                 "want some text",
		steps(`{"say": "x", "args": [^"d"]}`):                 "not among",
		steps(`{"label": "start"}, {"goto": ^"starrt"}`):      `did you mean "start"?`,
		steps(`{"label": "x"}, {"label": ^"x"}`):              "used twice",
		steps(`{"label": "x", "if": ^"a"}`):                   `takes no "if"`,
		steps(`{"wait": ^1.5}`):                               `such as "1.5s"`,
		steps(`{"wait": ^"-1s"}`):                             `such as "1.5s"`,
		steps(`{"wait": ^null}`):                              "found null",
		steps(`{"wait": 1, "if": ^"a >"}`):                    `found "a >"`,
		steps(`{"wait": 1, "if": ^"a and"}`):                  "want a test",
		steps(`{"wait": 1, "if": ^"a > d"}`):                  `"d" is not among`,
		steps(`^{"then": []}`):                                `needs an "if"`,
		steps(`{"choose": ^[]}`):                              "is empty",
		steps(`{"choose": [^{"then": []}]}`):                  `needs "text"`,
		steps(`^{"move": "x"}`):                               `needs "to" or "by"`,
		steps(`{"move": "x", "to": ^[1]}`):                    "[x, y]",
		steps(`{"move": "x", "to": [^NaN, 1]}`):               "a number of pixels",
		steps(`{"move": "x", "to": "y", "ease": ^"OutQaud"}`): `did you mean "OutQuad"?`,
		steps(`{"set": "a", "to": 1, "by": ^1}`):              "cannot go together",
		steps(`{"sound": ^"coins.wav"}`):                      "coins.wav",
		steps(`{"call": "f", "args": [^[]]}`):                 "found a list",
		steps(`{"end": ^false}`):                              "want true",

		steps(`{"label": "x"}, ^{"goto": "x"}`):                                                "without waiting",
		steps(`{"label": "x"}, {"wait": 0}, {"call": "f"}, {"until": "a"}, ^{"goto": "x"}`):    "without waiting",
		steps(`{"label": "x"}, {"wait": 1, "if": "a"}, ^{"goto": "x"}`):                        "without waiting",
		steps(`{"label": "x"}, {"if": "a", "then": [{"wait": 1}]}, ^{"goto": "x", "if": "b"}`): "without waiting",
		steps(`{"label": "x"}, {"choose": [{"text": "y", "if": "a"}]}, ^{"goto": "x"}`):        "without waiting",
		steps(`{"label": "x"}, {"move": "y", "by": [1, 1], "wait": false}, ^{"goto": "x"}`):    "without waiting",
		steps(`{"wait": 1}, {"label": "x"}, {"goto": "y"}, {"label": "y"}, ^{"goto": "x"}`):    `back to "x"`,
		steps(`{"label": "x"}, {"if": "a", "then": [{"wait": 1}], "else": [^{"goto": "x"}]}`):  "without waiting",
	} {
		_, err := parse(filesWith(t, "\n"+strings.Replace(script, "^", "", 1)))
		place := fmt.Sprintf("%s:2:%d: ", scriptName, strings.Index(script, "^")+1)
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\n got %v\nwant %s...%s", script, err, place, want)
		}
	}
}

func TestAFileThatIsTooLargeIsRefused(t *testing.T) {
	_, err := parse(fstest.MapFS{scriptName: {Data: []byte(strings.Repeat(" ", sequence.MaxFileSize) + steps(""))}})
	if err == nil || !strings.Contains(err.Error(), "split it") {
		t.Error(err)
	}
}

func texts(t *testing.T, text string) []string {
	script, err := parse(filesWith(t, text))
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for text, at := range script.Texts() {
		found = append(found, fmt.Sprintf("%v %s=%s%v", at, text.Key, text.Source, text.Args))
	}
	return found
}

func TestTextsListsEveryWordHoweverTheFileWasSaved(t *testing.T) {
	text := steps(`
{"say": "é", "speaker": "Ann"}, {"choose": [
  {"text": "Pay", "key": "pay", "args": ["a"]}]}`)
	want := []string{scriptName + ":2:1 Ann=Ann[]", scriptName + ":2:1 é=é[]", scriptName + ":3:3 pay=Pay[a]"}
	for _, variant := range []string{
		text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
		strings.NewReplacer(`"say"`, `"Say"`, `"steps"`, `"STEPS"`).Replace(text) + " // the end",
	} {
		if got := texts(t, variant); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", variant, got)
		}
	}
}

// A script that loads runs without a panic, and no tick of it goes on for ever.
func FuzzScript(f *testing.F) {
	f.Add(fixture(f))
	f.Add(steps(`{"label": "x"}, {"if": "not a or b<c", "then": [{"set": "a", "by": 1}]}, {"choose": [{"text": "y", "goto": "x"}]}`))
	files := filesWith(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		files[scriptName].Data = []byte(text)
		if _, err := parse(files); err != nil {
			if !strings.HasPrefix(err.Error(), scriptName+":") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		s := newStage(t, text)
		for i := range 40 {
			var in engine.Input
			if line, ok := s.sequences.Line(s.entity); ok {
				in.Command = line.Answer(i % max(len(line.Choices), 1))
			}
			s.e.Step(in)
		}
	})
}
