package locale

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/internal/spelling"
)

// maxResults is how many results are remembered, in each of two generations.
const maxResults = 4096

// lookups is the memory that lets a look-up allocate nothing.
type lookups struct {
	result, wording []byte
	// recent and older hold results, each under itself, so that the same text is the same string.
	recent, older map[string]string
	// warned holds the mistakes that have been reported.
	warned map[mistake]bool
}

// mistake is a missing key, or a missing argument of a key.
type mistake struct{ key, argument string }

// Has reports whether the language, or one that it falls back on, has a message.
func (l *Locale) Has(key string) bool {
	_, m := l.find(key)
	return m != nil
}

// Text returns a message with its arguments filled in, to be drawn without markup. Keys of nested
// groups are joined by dots. It allocates only for a result that it has not given lately.
//
// A message that the language lacks comes from the one that it is a variant of, and then from
// the source. One that they all lack shows as its key, and is logged once, as a missing argument is.
func (l *Locale) Text(key string, args ...Arg) string { return l.lookUp(key, args, false) }

// Markup is Text for a message that is drawn with markup. Its [String] arguments stay text.
func (l *Locale) Markup(key string, args ...Arg) string { return l.lookUp(key, args, true) }

// Append appends what Text would return. It never allocates, so it suits a number that changes in every frame.
func (l *Locale) Append(dst []byte, key string, args ...Arg) []byte {
	return l.appendMessage(dst, key, args, false)
}

// AppendMarkup appends what Markup would return.
func (l *Locale) AppendMarkup(dst []byte, key string, args ...Arg) []byte {
	return l.appendMessage(dst, key, args, true)
}

func (l *Locale) lookUp(key string, args []Arg, escape bool) string {
	l.result = l.appendMessage(l.result[:0], key, args, escape)
	return l.remember(l.result)
}

// remember returns text as a string, which is new only if it has not been asked for lately.
func (c *lookups) remember(text []byte) string {
	if known, ok := c.recent[string(text)]; ok {
		return known
	}
	known, ok := c.older[string(text)]
	if !ok {
		known = string(text)
	}
	if c.recent == nil || len(c.recent) == maxResults {
		c.older = c.recent
		c.recent = map[string]string{}
	}
	c.recent[known] = known
	return known
}

func (l *Locale) find(key string) (*translation, *message) {
	l.refuseTicks()
	for _, file := range l.chain {
		t := file.current(l.manager)
		if m := t.find(key, file == l.files[0]); m != nil {
			return t, m
		}
	}
	return nil, nil
}

func (l *Locale) appendMessage(dst []byte, key string, args []Arg, escape bool) []byte {
	t, m := l.find(key)
	if m == nil {
		if source := l.files[0].latest; l.isNew(mistake{key: key}) {
			l.manager.Warn(fmt.Errorf("%s: there is no message %q%s", source.file, key, spelling.Hint(key, source.keys)))
		}
		return append(dst, key...)
	}
	wording := m.forms[other]
	if count := findArg(args, countName); m.plural && count == nil {
		l.warnOfArgument(t, m, key, countName)
	} else if m.plural && m.forms[t.plurals.formOf(count.number)] != "" {
		wording = m.forms[t.plurals.formOf(count.number)]
	}
	if l.pseudo != "" {
		l.wording = appendPseudo(l.wording[:0], wording)
		wording = l.remember(l.wording)
	}
	for wording != "" {
		var before, name string
		before, name, wording, _ = cutArgument(wording)
		dst = append(dst, before...)
		if name == "" {
			break
		}
		if arg := findArg(args, name); arg != nil {
			dst = arg.appendTo(dst, escape, t.rightToLeft)
		} else {
			l.warnOfArgument(t, m, key, name)
			dst = append(dst, name...)
		}
	}
	return dst
}

func (l *Locale) warnOfArgument(t *translation, m *message, key, name string) {
	if l.isNew(mistake{key, name}) {
		l.manager.Warn(t.errorAt(m.offset, "%q needs the argument %s, which the game did not give", key, name))
	}
}

// isNew reports whether a mistake has not been reported before.
func (c *lookups) isNew(m mistake) bool {
	if c.warned[m] {
		return false
	}
	if c.warned == nil || len(c.warned) == maxResults {
		c.warned = map[mistake]bool{}
	}
	c.warned[mistake{strings.Clone(m.key), strings.Clone(m.argument)}] = true
	return true
}
