package objectio_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/objectio"
)

var formats = []objectio.Format{objectio.JSON, objectio.XML}

var anyText = rapid.OneOf(
	rapid.String(),
	rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }),
	rapid.SampledFrom([]string{
		"", " ", " 1 ", "1", "true", "null", "item", "entry", "$type", "$$value", "$value", "_form", "xmlns", `"q"`, "\r\n", "]]>", "\ufffd", "\ufeff",
	}),
)

func drawNode(t *rapid.T, n *objectio.Node, depth int) {
	if rapid.IntRange(0, 4).Draw(t, "typed") == 0 {
		n.Type = anyText.Draw(t, "type")
	}
	switch n.Form = objectio.Form(rapid.IntRange(0, int(objectio.Null)).Draw(t, "form")); n.Form {
	case objectio.String:
		n.Value = anyText.Draw(t, "text")
	case objectio.Number:
		n.Value = rapid.StringMatching(`-?(0|[1-9][0-9]{0,20})(\.[0-9]{1,4})?(e-?[0-9])?`).Draw(t, "number")
	case objectio.Bool:
		n.Value = rapid.SampledFrom([]string{"true", "false"}).Draw(t, "bool")
	case objectio.Object, objectio.List:
		for range rapid.IntRange(0, depth).Draw(t, "children") {
			child := n.Add("")
			if n.Form == objectio.Object {
				child.Name = anyText.Draw(t, "name")
			}
			drawNode(t, child, depth-1)
		}
	}
}

type fataler interface{ Fatalf(string, ...any) }

func checkTreeSurvives(t fataler, root *objectio.Node) {
	for _, f := range formats {
		var text bytes.Buffer
		if err := f.Write(&text, root); err != nil {
			t.Fatalf("%v", err)
		}
		if got, err := f.Parse(text.Bytes()); err != nil || !got.Equal(root) {
			t.Fatalf("wrote %v as\n%s\nread %v, %v", root, &text, got, err)
		}
	}
}

func TestAnyTreeSurvivesBothFormats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			var root objectio.Node
			drawNode(t, &root, 4)
			checkTreeSurvives(t, &root)
		}
	})
}

func fuzzFormat(f *testing.F, format objectio.Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if root, err := format.Parse(data); err == nil {
			checkTreeSurvives(t, root)
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzzFormat(f, objectio.JSON, `{"a": [1, -2.5e3, true, null,], /* c */ "b": {"$type": "T", "$value": ["\ud83d\ude00\udc80\n"]}} // d`)
}

func FuzzXML(f *testing.F) {
	fuzzFormat(f, objectio.XML, `<a x="1"><b _form="list"/><c _type="T"><item>1</item></c><entry _name='"\x00"' _quoted="true" _form="string">"\xff"</entry></a>`)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = `{"a": [1, 2], "b": "é"}`
	utf16 := func(s string) string {
		out, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return out
	}
	for _, text := range []string{
		"\ufeff" + want, utf16(want), "{\r\n\t\"a\": [1, 2,], // two\r\n/* one */ \"b\": \"\\u00e9\",\r\n}\r\n",
		"<r><a>\r\n<n> 1 </n><n>2</n></a><!-- c --><b><![CDATA[é]]></b></r>",
		utf16(`<?xml version="1.0" encoding="UTF-16"?><r><a><item>1</item><item>2</item></a><b>&#233;</b></r>`),
	} {
		format := objectio.JSON
		if strings.Contains(text, "<") {
			format = objectio.XML
		}
		if got, err := format.Parse([]byte(text)); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestSyntaxErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "line 1:1: the file is empty",
		"{\n\"a\": {\"b\": 1\n\"c\": 2}}": "line 3:1: invalid character",
		"{\r\n\"a\": [1, 2, x]}":          "line 2:13: invalid characters",
		`{"a": "c:\dir"}`:                 `line 1:11: invalid character 'd'`,
		"{\"a\": \"open\n}":               "line 2:1: unexpected end",
		`{a: 1}`:                          "text in double quotes",
		`{} {}`:                           "after top-level value",
		`{"$value": 1, "x": 2}`:           "nothing else",
		"{\n\"a\": \"caf\xe9\"}":          "UTF-8",
		strings.Repeat("[", 1e6):          "nested more than 2048 deep",
		strings.Repeat("[", 1002) + strings.Repeat("]", 1002): "nested more than 1000 deep",
		`{"$value": {"$value": 1}}`:                           "appears twice",
		strings.Repeat("<a>", 1e5):                            "nested more than 1000 deep",
		"<r>\n<a>\n</r>":                                      "line 3: a: element <a> closed by </r>",
		"<r><a>text<b/></a></r>":                              "a: the content does not fit",
		"<r/><r/>":                                            "more outside the root",
		`<r><a _form="number">many</a></r>`:                   "a: the content does not fit the form number",
	} {
		format := objectio.JSON
		if strings.HasPrefix(text, "<") {
			format = objectio.XML
		}
		_, err := format.Parse([]byte(text))
		if _, ok := errors.AsType[*objectio.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestWhatIsWrittenAtTheDepthLimitCanBeRead(t *testing.T) {
	root := new(objectio.Node)
	n := root
	for range objectio.MaxDepth {
		n.Form, n.Type = objectio.List, "T"
		n = n.Add("")
	}
	checkTreeSurvives(t, root)
	n.Add("more")
	for _, f := range formats {
		if err := f.Write(new(bytes.Buffer), root); err == nil {
			t.Errorf("format %d wrote a tree that it cannot read", f)
		}
	}
}

func TestLongStreamKeepsOrderAndSurvivesAPanic(t *testing.T) {
	text := []byte(`{"rows": [` + strings.Repeat(`{"a": [1]}, 2,`, 1000) + `]}`)
	count := 0
	defer func() {
		if recover() != "stop" {
			t.Errorf("stopped after %d items", count)
		}
	}()
	_, _ = objectio.JSON.ParseStream(text, &objectio.Stream{List: "rows", Item: func(n *objectio.Node) {
		if got, want := n.Path()+n.String(), fmt.Sprintf("rows[%d]%s", count, [...]string{`{"a": [1]}`, "2"}[count%2]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		count++
		if count == 1000 {
			panic("stop")
		}
	}})
}

func TestStreams(t *testing.T) {
	for _, f := range formats {
		var root, item objectio.Node
		root.Add("version").Set(objectio.Number, "1")
		var text bytes.Buffer
		err := f.WriteStream(&text, &root, "rows", func(yield func(*objectio.Node) bool) {
			for _, name := range []string{"a", "b"} {
				item.Reset()
				item.Add(name).Set(objectio.Bool, "true")
				yield(&item)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		var seen []string
		got, err := f.ParseStream(text.Bytes(), &objectio.Stream{List: "rows", Item: func(n *objectio.Node) { seen = append(seen, n.Path()+n.String()) }})
		if err != nil || got.String() != `{"version": 1, "rows": []}` || !slices.Equal(seen, []string{`rows[0]{"a": true}`, `rows[1]{"b": true}`}) {
			t.Errorf("%s: got %v, %q, %v", &text, got, seen, err)
		}
	}
}
