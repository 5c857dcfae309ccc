package textfile_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/sortie/sortie/internal/textfile"
)

type inner struct {
	Depth uint8 `json:"z"`
}

type numbers struct {
	inner
	Whole    []int
	Real     []float64
	Text     []string
	Optional *int
	Named    map[string]inner
	Raw      json.RawMessage
}

const pointed = `{"whole": [5.0,-2.00, 0.0, 1e3], "real": [1.05, 2.0e1, 3.0], "text": ["1.0", "\"2.0", "\\", "3.0"]}`

func TestDialect(t *testing.T) {
	one := numbers{Whole: []int{1}}
	for text, want := range map[string]numbers{
		pointed: {Whole: []int{5, -2, 0, 1000}, Real: []float64{1.05, 20, 3}, Text: []string{"1.0", `"2.0`, `\`, "3.0"}},

		"// a\n{/* b */\"whole\": [1,],}":               one,
		"{\"whole\": [1]} // no line feed":              one,
		"{// old Mac\r\"whole\": [1]}":                  one,
		"{// Windows\r\n\"whole\": [1]}":                one,
		"{// a\u2028b\n\"whole\": [1]}":                 one,
		`{"whole": [1], "optional": null, "new": NaN}`:  one,
		"{\"text\": [\"a\tb\", \"// c\", -Infinity]}":   {Text: []string{"a\tb", "// c", "-Infinity"}},
		`{"raw": [1.0, /* two */ 2, null,], "z": 3.00}`: {Raw: json.RawMessage("[1,2,null]"), inner: inner{3}},
	} {
		var got numbers
		data := []byte(text)
		if err := textfile.JSON("a.json", data, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
		if string(data) != text {
			t.Errorf("the text became %s", data)
		}
	}
}

func TestErrorsHaveAPlaceAndACause(t *testing.T) {
	for text, want := range map[string]string{
		`{"whole": [1.0, 5.01]}`:          "a.json:1:20: Whole: want a whole number",
		"// é\n{/* é */ \"whole\": {}}":   "a.json:2:19: Whole: want an array",
		`{"whole": [5.0.0]}`:              `a.json:1:12: invalid characters "5.0.0"`,
		`{"whole": [5.]}`:                 `a.json:1:12: invalid characters "5."`,
		"{\r\n\"whole\": [1 2]}":          "a.json:2:13: invalid character '2'",
		`{"text": ["C:\dir"]}`:            "a.json:1:15: invalid character 'd' in string escape",
		`{"whole": [1, null]}`:            "a.json:1:15: Whole: want a whole number, not null",
		`{"named": {"a": {"Z": null}}}`:   "a.json:1:23: Named.z: want a whole number that is not negative, not null",
		`{"z": null}`:                     "a.json:1:7: z: want",
		`{"real": [NaN]}`:                 "a.json:1:13: Real: want a number, not NaN",
		`{"real": [-Infinity]}`:           "a.json:1:19: Real: want a number, not -Infinity",
		`{"real": ["NaN"]}`:               "a.json:1:15: Real: want a number, not string",
		" \n":                             "a.json:1:1: the file is empty",
		`{"image": "art/`:                 "a.json:1:15: unexpected end of JSON input",
		strings.Repeat("[", 10_000_000):   "a.json:1:2049: nested more than 2048 deep",
		strings.Repeat("[//]\r", 100_000): "a.json:2049:1: nested more than 2048 deep",
	} {
		if err := textfile.JSON("a.json", []byte(text), new(numbers)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func TestKeys(t *testing.T) {
	got := textfile.Keys([]byte(`/* "x": */ {"a": {"b": 1}, "c": /**/ "d", "broken": [`))
	if want := []textfile.Key{{"a", 12, 17}, {"c", 27, 37}, {"broken", 42, 52}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	for text, want := range map[string]string{
		`{"z": 1, "raw": {"any": 1}, "named": {"a": {"Z": 1}}} // fine`: "",
		`{"hole": []}`:               `; did you mean "whole"?`,
		`{"named": {"a": {"y": 1}}}`: `a.json:1:18: unknown field "y"; the fields are z`,
		`{"z": 1, "Z": 2}`:           `a.json:1:10: field "Z" is given twice`,
	} {
		err := textfile.CheckKeys("a.json", []byte(text), new(numbers))
		if (err == nil) != (want == "") || err != nil && !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

// inPieces returns the JSON that ParseAround gives, with the list put back.
func inPieces(text []byte) (string, error) {
	root, list, err := textfile.ParseAround("a.json", text, "list")
	if err != nil {
		return "", err
	}
	var items []hujson.Value
	err = list.Each(func(item *hujson.Value, _ int) error {
		items = append(items, *item)
		return nil
	})
	for v := range root.All() {
		if v.StartOffset == list.Offset() {
			v.Value = &hujson.Array{Elements: items}
			break
		}
	}
	root = root.Clone()
	root.Minimize()
	return root.String(), err
}

func FuzzJSON(f *testing.F) {
	for _, seed := range []string{pointed, `{"a": [1], "LIST": [{"b": NaN}, /* , */ [2], // c` + "\r]}", `{"list": [1,,2]}`, `{"list": [{"a": ]}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		textfile.Keys(text)
		whole, wholeErr := textfile.Parse("a.json", text)
		pieces, err := inPieces(text)
		if (err == nil) != (wholeErr == nil) {
			t.Fatalf("in pieces: %v; whole: %v", err, wholeErr)
		}
		if err == nil {
			whole = whole.Clone()
			whole.Minimize()
			if whole.String() != pieces {
				t.Errorf("in pieces: %s; whole: %s", pieces, whole)
			}
		}
		var got, want any
		err = textfile.JSON("a.json", text, &got)
		if json.Unmarshal(text, &want) == nil && (err != nil || !reflect.DeepEqual(got, want)) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}
