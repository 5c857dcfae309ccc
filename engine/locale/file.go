package locale

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/internal/textfile"
)

// Suffix ends the name of each language's file. What comes before it is the language's tag, such as "pt-BR".
const Suffix = ".lang.json"

const (
	fileVersion = 1
	// maxGroupDepth is how deep groups of messages may be nested.
	maxGroupDepth = 32
)

// header is what a file says of its language.
type header struct {
	Version           int             `json:"version"`
	Name              string          `json:"name"`
	Source            bool            `json:"source"`
	MachineTranslated bool            `json:"machineTranslated"`
	Font              string          `json:"font"`
	FontInCode        bool            `json:"fontInCode"`
	Messages          json.RawMessage `json:"messages"`
}

// translation is one language's file.
type translation struct {
	header
	tag language.Tag
	// tagName is the tag in its usual spelling.
	tagName     string
	rightToLeft bool
	plurals     pluralRules
	messages    map[string]*message
	// keys lists the messages in the file's order.
	keys []string
	// file and text are for saying where a message is.
	file string
	text []byte
}

// message is what a key stands for.
type message struct {
	// forms holds the wording for each plural form, or "". A message without plurals has only other.
	forms  [formCount]string
	plural bool
	offset int
}

// rightToLeftScripts are the ISO 15924 codes of those in everyday use.
var rightToLeftScripts = []string{"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}

func isLanguageFile(name string) bool { return strings.HasSuffix(strings.ToLower(name), Suffix) }

func loadTranslation(ctx *assets.Context) (*translation, error) {
	t := &translation{file: ctx.Name(), messages: map[string]*message{}}
	base := path.Base(t.file)
	var err error
	t.tag, err = language.Parse(base[:max(len(base)-len(Suffix), 0)])
	if err != nil || !isLanguageFile(base) {
		return nil, fmt.Errorf("name the file by its language's tag, such as en%s or pt-BR%s", Suffix, Suffix)
	}
	if err := ctx.VersionedJSON(&t.header, fileVersion); err != nil {
		return nil, err
	}
	t.Messages = nil
	t.tagName = t.tag.String()
	if t.Name == "" {
		t.Name = t.tagName
	}
	if t.Font != "" {
		t.Font = ctx.Relative(t.Font)
	}
	script, _ := t.tag.Script()
	t.rightToLeft = slices.Contains(rightToLeftScripts, script.String())
	t.plurals = newPluralRules(t.tag)
	t.text, err = ctx.Text()
	if err != nil {
		return nil, err
	}
	return t, t.readMessages()
}

func (t *translation) errorAt(offset int, format string, args ...any) error {
	return textfile.At(t.file, t.text, offset, fmt.Errorf(format, args...))
}

func (t *translation) readMessages() error {
	tree, err := textfile.Parse(t.file, t.text)
	if err != nil {
		return err
	}
	if root, ok := tree.Value.(*hujson.Object); ok {
		for i := range root.Members {
			member := &root.Members[i]
			if group, ok := member.Value.Value.(*hujson.Object); ok && strings.EqualFold(textfile.NameOf(member), "messages") {
				return t.readGroup(group, "", 1)
			}
		}
	}
	return errors.New(`it has no messages: write {"name": "English", "messages": {"play": "Play"}}`)
}

// readGroup reads the messages of an object, whose keys start with prefix.
func (t *translation) readGroup(group *hujson.Object, prefix string, depth int) error {
	for i := range group.Members {
		member := &group.Members[i]
		key, offset := prefix+textfile.NameOf(member), member.Name.StartOffset
		m := &message{offset: offset}
		object, isObject := member.Value.Value.(*hujson.Object)
		var err error
		switch {
		case !isObject:
			m.forms[other], err = t.readWording(key, &member.Value)
		case isMessage(object):
			err = t.readForms(key, m, object)
		case depth == maxGroupDepth:
			return t.errorAt(offset, "groups are nested more than %d deep", maxGroupDepth)
		default:
			m = nil
			err = t.readGroup(object, key+".", depth+1)
		}
		if err != nil {
			return err
		}
		if m == nil {
			continue
		}
		if t.messages[key] != nil {
			return t.errorAt(offset, "the key %q is there twice", key)
		}
		t.messages[key] = m
		t.keys = append(t.keys, key)
	}
	return nil
}

// notes are the keys that a message may have for its translators, as in go-i18n's files.
var notes = []string{"description", "hash"}

// isMessage tells a message's plural forms from a group of messages.
func isMessage(object *hujson.Object) bool {
	hasOther := false
	for i := range object.Members {
		name := strings.ToLower(textfile.NameOf(&object.Members[i]))
		if !slices.Contains(formNames[:], name) && !slices.Contains(notes, name) {
			return false
		}
		hasOther = hasOther || name == formNames[other]
	}
	return hasOther
}

func (t *translation) readForms(key string, m *message, object *hujson.Object) error {
	for i := range object.Members {
		member := &object.Members[i]
		f := slices.Index(formNames[:], strings.ToLower(textfile.NameOf(member)))
		if f < 0 {
			continue
		}
		if m.forms[f] != "" {
			return t.errorAt(member.Name.StartOffset, "%q has the form %q twice", key, formNames[f])
		}
		wording, err := t.readWording(key, &member.Value)
		if err != nil {
			return err
		}
		m.forms[f] = wording
		m.plural = m.plural || form(f) != other
	}
	return nil
}

func (t *translation) readWording(key string, value *hujson.Value) (string, error) {
	literal, ok := value.Value.(hujson.Literal)
	if !ok || literal.Kind() != '"' {
		return "", t.errorAt(value.StartOffset, "%q is not a message: write text in quotes, its plural forms, or a group", key)
	}
	wording := joinAccents(literal.String())
	for rest := wording; rest != ""; {
		var ok bool
		_, _, rest, ok = cutArgument(rest)
		if !ok {
			return "", t.errorAt(value.StartOffset, "%q has a {{ that starts no argument: write one as {{.Name}}", key)
		}
	}
	return wording, nil
}

// joinAccents makes one character of a letter and an accent that were saved apart, as many fonts have only the joined one.
// Text with no separate accent is left alone, since normalising also replaces some variants of Chinese characters.
func joinAccents(text string) string {
	if !strings.ContainsFunc(text, unicode.IsMark) {
		return text
	}
	return norm.NFC.String(text)
}

// find returns the message for a key, or nil. An empty one counts as missing, as translators' tools mean it to, except in the source.
func (t *translation) find(key string, isSource bool) *message {
	m := t.messages[key]
	if m != nil && m.forms[other] == "" && !isSource {
		return nil
	}
	return m
}
