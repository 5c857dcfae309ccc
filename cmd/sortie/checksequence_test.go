package main

import (
	"strings"
	"testing"
)

func TestCheckSequences(t *testing.T) {
	enterProject(t, map[string]string{
		"good.sequence.json":  `{"steps": [{"label": "hello"}, {"say": "Hello"}, {"call": "the game's own"}]}`,
		"jump.sequence.json":  "{\"steps\": [{\"label\": \"hello\"},\n{\"goto\": \"helo\"}]}",
		"loop.sequence.json":  `{"steps": [{"label": "x"}, {"goto": "x"}]}`,
		"sound.sequence.json": `{"steps": [{"sound": "door.wav"}]}`,
		"guard.prefab.json":   `{"Sequence": {"Script": "good.sequence.json", "From": "hullo"}}`,
	})
	out, err := execute("check", ".")
	for _, want := range []string{
		"ok    good.sequence.json: sequence",
		`FAIL  jump.sequence.json:2:10: no label "helo"; did you mean "hello"?`,
		`FAIL  loop.sequence.json:1:28: the loop back to "x" can go round without waiting`,
		"FAIL  sound.sequence.json:1:22: ",
		`good.sequence.json has no label "hullo"; did you mean "hello"?`,
	} {
		if err == nil || !strings.Contains(out, want) {
			t.Errorf("got %v and\n%s\nwant %q", err, out, want)
		}
	}
}
