package textfile_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/textfile"
)

const pointed = `{"whole": [5.0,-2.00, 0.0], "real": [1.05, 2.0e1, 3.0], "text": ["1.0", "\"2.0", "\\", "3.0"]}`

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	type numbers struct {
		Whole []int
		Real  []float64
		Text  []string
	}
	var got numbers
	text := []byte(pointed)
	err := textfile.JSON("a.json", text, &got)
	if want := (numbers{[]int{5, -2, 0}, []float64{1.05, 20, 3}, []string{"1.0", `"2.0`, `\`, "3.0"}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if string(text) != pointed {
		t.Errorf("the text became %s", text)
	}
	for text, want := range map[string]string{
		`{"whole": [1.0, 5.01]}`: "a.json:1:20: Whole: want a whole number",
		`{"whole": [5.0.0]}`:     "a.json:1:15: invalid character",
		`{"whole": [5.]}`:        "a.json:1:14: invalid character",
	} {
		if err := textfile.JSON("a.json", []byte(text), &got); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestSlipsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		" \n":             "the file is empty",
		"[1,\r\n]":        "remove the comma before it",
		"// ships\n{}":    "JSON has no comments",
		`{"image": "art/`: "unexpected end of JSON input",
	} {
		if err := textfile.JSON("a.json", []byte(text), new([]int)); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzJSONKeepsEveryValue(f *testing.F) {
	f.Add([]byte(pointed))
	f.Fuzz(func(t *testing.T, text []byte) {
		var got, want any
		if json.Unmarshal(text, &want) != nil {
			return
		}
		if err := textfile.JSON("a.json", text, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}
