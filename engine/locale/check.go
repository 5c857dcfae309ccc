package locale

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/internal/markup"
	"github.com/sortie/sortie/internal/spelling"
)

// fontExtensions are those of the files in which Check looks for characters, for a language that names no font.
var fontExtensions = []string{".ttf", ".otf", ".ttc", ".otc", ".fnt"}

// Check compares a language's file with the source language in its folder, as "sortie check" does. It lists
// missing keys and plural forms, keys that the source lacks, arguments that differ, and characters that
// the language's font lacks. If no font is named, it looks for them in every font of the game's files.
// The error is for a file or font that does not load.
func Check(m *assets.Manager, name string) (problems []error, err error) {
	scope := m.NewScope()
	defer scope.Close()
	file, err := loadFile(m, scope, name)
	if err != nil {
		return nil, err
	}
	names, err := languageFiles(m, path.Dir(name))
	if err != nil {
		return nil, err
	}
	var files []*languageFile
	for _, sibling := range names {
		// One that does not load is reported when it is checked itself.
		if loaded, err := loadFile(m, scope, sibling); err == nil && loaded.id != file.id {
			files = append(files, loaded)
		}
	}
	at, _ := slices.BinarySearchFunc(files, name, func(f *languageFile, name string) int { return strings.Compare(f.latest.file, name) })
	files = slices.Insert(files, at, file)
	if err := putSourceFirst(files); err != nil {
		return nil, err
	}
	c := checker{translation: file.latest, source: files[0].latest, chain: chainOf(file, files)}
	c.checkMissingKeys()
	for _, key := range c.keys {
		c.checkMessage(key)
	}
	if err := c.checkCharacters(m, scope); err != nil {
		return nil, err
	}
	return c.problems, nil
}

type checker struct {
	*translation
	source   *translation
	chain    []*languageFile
	problems []error
}

func (c *checker) report(offset int, format string, args ...any) {
	c.problems = append(c.problems, c.errorAt(offset, format, args...))
}

func (c *checker) checkMissingKeys() {
	if c.isVariantOf(c.source) {
		return
	}
	var missing []string
	for _, key := range c.source.keys {
		has := func(f *languageFile) bool { return f.latest != c.source && f.latest.find(key, false) != nil }
		if c.source.find(key, false) != nil && !slices.ContainsFunc(c.chain, has) {
			missing = append(missing, key)
		}
	}
	if len(missing) > 0 {
		c.problems = append(c.problems, fmt.Errorf("%s: missing keys, which show in %s: %s", c.file, c.source.tagName, strings.Join(missing, ", ")))
	}
}

// isVariantOf reports whether t is another language or a variant of it, as en-GB is of en, and so needs only what differs.
func (t *translation) isVariantOf(another *translation) bool {
	for tag := t.tag; !tag.IsRoot(); tag = tag.Parent() {
		if tag == another.tag {
			return true
		}
	}
	return false
}

func (c *checker) checkMessage(key string) {
	m, original := c.find(key, false), c.source.messages[key]
	if m == nil {
		return
	}
	if original == nil {
		c.report(m.offset, "%q is not a key of %s%s", key, c.source.file, spelling.Hint(key, c.source.keys))
		return
	}
	if m.plural || original.plural {
		var lacking []string
		for f, name := range formNames {
			if m.forms[f] == "" && slices.Contains(c.plurals.small[:], form(f)) {
				lacking = append(lacking, name)
			}
		}
		if len(lacking) > 0 {
			c.report(m.offset, "%q lacks plural forms that %s has: %s", key, c.tagName, strings.Join(lacking, ", "))
		}
	}
	got, want := m.arguments(), original.arguments()
	if original.plural {
		// A language may spell the count out, or need it where the source does not.
		delete(got, countName)
		delete(want, countName)
	} else if m.plural {
		got[countName] = true
	}
	if !maps.Equal(got, want) {
		c.report(m.offset, "%q has the arguments %v, but in %s it has %v", key, slices.Sorted(maps.Keys(got)), c.source.file, slices.Sorted(maps.Keys(want)))
	}
}

// arguments returns the names in all of a message's forms.
func (m *message) arguments() map[string]bool {
	names := map[string]bool{}
	for _, rest := range m.forms {
		for rest != "" {
			var name string
			_, name, rest, _ = cutArgument(rest)
			names[name] = true
		}
	}
	delete(names, "")
	return names
}

// fontsFor returns the fonts that the language is drawn in, and what to call them. It returns none if that is up to the game's code.
func (c *checker) fontsFor(m *assets.Manager, owner assets.Owner) (fonts []*assets.Font, called string, err error) {
	builtIn, err := assets.ParseFont(goregular.TTF, 0)
	if err != nil {
		return nil, "", err
	}
	fonts = append(fonts, builtIn)
	for _, file := range c.chain {
		if file.latest.FontInCode {
			return nil, "", nil
		}
		id, err := file.latest.loadFont(owner)
		if err != nil {
			return nil, "", err
		}
		if font, ok := assets.Get(m, id); ok {
			return append(fonts, font), "its font, " + file.latest.Font + ", lacks", nil
		}
	}
	err = fs.WalkDir(m.Files(), ".", func(name string, _ fs.DirEntry, _ error) error {
		// A font or a folder that cannot be read is reported when it is checked itself.
		if slices.Contains(fontExtensions, strings.ToLower(path.Ext(name))) {
			id, _ := assets.Load[assets.Font](owner, name)
			if font, ok := assets.Get(m, id); ok {
				fonts = append(fonts, font)
			}
		}
		return nil
	})
	return fonts, "no font has", err
}

func (c *checker) checkCharacters(m *assets.Manager, owner assets.Owner) error {
	fonts, called, err := c.fontsFor(m, owner)
	if len(fonts) == 0 {
		return err
	}
	seen := map[rune]bool{}
	var lacking []rune
	first := -1
	look := func(text string, offset int) {
		for _, r := range text {
			invisible := unicode.IsControl(r) || unicode.IsSpace(r) || harfbuzz.IsDefaultIgnorable(r) || r == markup.IconRune
			if !seen[r] && !invisible && !slices.ContainsFunc(fonts, func(f *assets.Font) bool { return f.Has(r) }) {
				lacking = append(lacking, r)
				if first < 0 {
					first = offset
				}
			}
			seen[r] = true
		}
	}
	for _, key := range c.keys {
		for _, wording := range c.messages[key].forms {
			look(markup.Strip(wording), c.messages[key].offset)
		}
	}
	look(c.Name, 0)
	if len(lacking) > 0 {
		c.report(first, "characters that %s: %s", called, describeRunes(lacking))
	}
	return nil
}

// describeRunes gives the numbers of a few characters, which may be hard to tell apart, and lists many plainly.
func describeRunes(runes []rune) string {
	const few = 8
	if len(runes) > few {
		return string(runes)
	}
	var described []string
	for _, r := range runes {
		described = append(described, fmt.Sprintf("%c (%U)", r, r))
	}
	return strings.Join(described, ", ")
}
