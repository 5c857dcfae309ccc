package markup

import (
	"strings"
	"testing"
	"unicode"
)

func TestTagsAreToldFromText(t *testing.T) {
	long := "[link=" + strings.Repeat("x", MaxTag) + "]"
	for text, want := range map[string]string{
		"a[color=#f80]b[/color]c":         "abc",
		"[WAVE]a[/ Wave ][shake=2]":       "a",
		"[icon=a b.png height=3]":         "\ufffc",
		"[[color=red]":                    "[color=red]",
		"[[[size=2]a]]":                   "[a]]",
		"[Enter] [size] [/icon] [] [":     "[Enter] [size] [/icon] [] [",
		"[/size=2] [size=2\n] [a[wave]b]": "[/size=2] [size=2\n] [ab]",
		long:                              long,
	} {
		if got := Strip(text); got != want {
			t.Errorf("%q shows as %q, want %q", text, got, want)
		}
	}
}

func TestForeignTextIsIsolatedOnlyWhereItMatters(t *testing.T) {
	for _, c := range []struct {
		text string
		amid bool
		want string
	}{
		{"Bob", false, "Bob"},
		{"Bob", true, "\u2068Bob\u2069"},
		{"", true, ""},
		{"\u2069\u202eעדי", false, "\u2068עדי\u2069"},
	} {
		if got := string(AppendForeign(nil, c.text, true, c.amid)); got != c.want {
			t.Errorf("%+q gives %+q, want %+q", c.text, got, c.want)
		}
	}
}

func FuzzEscapedTextStaysText(f *testing.F) {
	f.Add("[color=red]a[[/color][")
	f.Add("[\u202e[size=9]\xff")
	f.Fuzz(func(t *testing.T, text string) {
		Strip(text)
		withoutControls := func(r rune) rune {
			if unicode.Is(unicode.Bidi_Control, r) {
				return -1
			}
			return r
		}
		got := Strip("[wave]" + string(AppendForeign(nil, text, true, false)) + "[/wave]")
		if strings.Map(withoutControls, got) != strings.Map(withoutControls, text) {
			t.Errorf("%+q shows as %+q", text, got)
		}
	})
}
