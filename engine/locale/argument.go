package locale

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/sortie/sortie/internal/markup"
)

// countName is that of the argument that chooses a plural form. go-i18n's files call it PluralCount, which means the same.
const countName = "Count"

// Arg is the value for one of a message's arguments, which is written {{.Name}}.
type Arg struct {
	name   string
	text   string
	number int
	kind   argKind
}

type argKind uint8

const (
	textArg argKind = iota
	numberArg
	rawArg
)

// String is an argument that shows as it is, whoever wrote it. It opens no tag in
// [Locale.Markup], and does not change the direction of the words round it.
func String(name, value string) Arg { return Arg{name: name, text: value} }

// Int is an argument that shows as a number.
func Int(name string, value int) Arg { return Arg{name: name, number: value, kind: numberArg} }

// Count is the argument {{.Count}}, which also chooses among a message's plural forms.
func Count(count int) Arg { return Int(countName, count) }

// Raw is an argument whose tags take effect, such as another message. Never give it what a player wrote.
func Raw(name, markup string) Arg { return Arg{name: name, text: markup, kind: rawArg} }

func findArg(args []Arg, name string) *Arg {
	for i := range args {
		if args[i].name == name {
			return &args[i]
		}
	}
	return nil
}

func (a *Arg) appendTo(dst []byte, escape, amidRightToLeft bool) []byte {
	switch a.kind {
	case numberArg:
		if a.number < 0 && amidRightToLeft {
			// Without the mark, the sign would go to the right of the digits.
			dst = append(dst, "\u200e"...)
		}
		return strconv.AppendInt(dst, int64(a.number), 10)
	case rawArg:
		return append(dst, a.text...)
	}
	return markup.AppendForeign(dst, a.text, escape, amidRightToLeft)
}

// cutArgument cuts a wording round its first argument. name is "" if it has none, and ok is false if that is malformed.
func cutArgument(wording string) (before, name, after string, ok bool) {
	before, rest, found := strings.Cut(wording, "{{")
	if !found {
		return wording, "", "", true
	}
	inside, after, closed := strings.Cut(rest, "}}")
	name, dotted := strings.CutPrefix(strings.TrimSpace(inside), ".")
	if name == "PluralCount" {
		name = countName
	}
	isOdd := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return before, name, after, closed && dotted && name != "" && !strings.ContainsFunc(name, isOdd)
}
