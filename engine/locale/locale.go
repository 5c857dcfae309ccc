package locale

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
)

// Runtime is the part of a runtime that a Locale needs.
type Runtime interface {
	Assets() *assets.Manager
	Capabilities() runtime.Capabilities
}

// Language is one that a game offers.
type Language struct {
	// Tag is what [Locale.Set] takes and settings store, such as "pt-BR".
	Tag string
	// Name is the language's own name for itself, such as "日本語".
	Name              string
	MachineTranslated bool
}

// Locale holds a game's languages, and which of them is shown. Only the game's goroutine may use it.
type Locale struct {
	manager *assets.Manager
	// engine is nil after Load.
	engine *engine.Engine
	folder string
	// files has the source language first.
	files []*languageFile
	// system lists the languages that the player's system asks for, best first.
	system []language.Tag

	// chain is that of the language that is shown.
	chain []*languageFile
	// pseudo is the tag of the made-up language that is shown, or "".
	pseudo    string
	languages []Language
	lookups
}

// languageFile is a translation, which may be replaced by a reload, and its font.
type languageFile struct {
	id     assets.ID[translation]
	latest *translation
	// chain is where its keys are looked for: in itself, the languages that it is a variant of, and the source.
	chain []*languageFile

	// font is the one that SetFont gave, if fontInCode is set. Otherwise it and fontErr came of loading the one that fontOf names.
	font       runtime.FontID
	fontErr    error
	fontOf     *translation
	fontInCode bool
}

// Install loads the languages in a folder of the engine's files, as [Load] does. The result
// also guards the simulation: it panics if a system of the Tick phase asks it anything.
func Install(e *engine.Engine, folder string) (*Locale, error) {
	l, err := Load(e.Runtime, folder)
	if err != nil {
		return nil, err
	}
	l.engine = e
	return l, nil
}

// Load loads every language's file in a folder, and chooses the one that suits the player's system or browser
// best. The headless backend has no player, so there it chooses the source, and tests are the same everywhere.
func Load(rt Runtime, folder string) (*Locale, error) {
	l := &Locale{manager: rt.Assets(), folder: folder}
	var err error
	l.files, err = loadFolder(l.manager, folder)
	if err != nil {
		return nil, err
	}
	for _, file := range l.files {
		file.chain = chainOf(file, l.files)
	}
	if rt.Capabilities().Backend != "headless" {
		l.system = parseTags(systemLanguages())
	}
	if err := l.Set(""); err != nil {
		return nil, err
	}
	return l, nil
}

// languageFiles lists the names of the languages' files in a folder.
func languageFiles(m *assets.Manager, folder string) ([]string, error) {
	entries, err := m.Files().ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if isLanguageFile(entry.Name()) && !entry.IsDir() && !vfs.IsHidden(entry.Name()) {
			names = append(names, path.Join(folder, entry.Name()))
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s: the folder has no language: add a file such as en%s", folder, Suffix)
	}
	return names, nil
}

func loadFile(m *assets.Manager, owner assets.Owner, name string) (*languageFile, error) {
	assets.Register(m.Loaders(), loadTranslation)
	id, err := assets.Load[translation](owner, name)
	if err != nil {
		return nil, err
	}
	file := &languageFile{id: id}
	file.current(m)
	return file, nil
}

// loadFolder returns a folder's languages, with the source first.
func loadFolder(m *assets.Manager, folder string) ([]*languageFile, error) {
	names, err := languageFiles(m, folder)
	if err != nil {
		return nil, err
	}
	files := make([]*languageFile, len(names))
	for i, name := range names {
		files[i], err = loadFile(m, m, name)
		if err != nil {
			return nil, err
		}
	}
	return files, putSourceFirst(files)
}

// putSourceFirst finds the language that says that it is the source, or else English, or else takes the first.
func putSourceFirst(files []*languageFile) error {
	for i, file := range files {
		for _, earlier := range files[:i] {
			a, b := earlier.latest, file.latest
			if a.tag == b.tag {
				return fmt.Errorf("%s: its language is that of %s too: keep one", b.file, a.file)
			}
			if a.Source && b.Source {
				return fmt.Errorf(`%s: it says "source": true, and so does %s: keep one`, b.file, a.file)
			}
		}
	}
	source := slices.IndexFunc(files, func(f *languageFile) bool { return f.latest.Source })
	if source < 0 {
		source = max(slices.IndexFunc(files, func(f *languageFile) bool { return f.latest.tag == language.English }), 0)
	}
	first := files[source]
	copy(files[1:], files[:source])
	files[0] = first
	return nil
}

// current returns the translation as it was last loaded.
func (f *languageFile) current(m *assets.Manager) *translation {
	if t, ok := assets.Get(m, f.id); ok {
		f.latest = t
	}
	return f.latest
}

// chainOf returns where a language's keys are looked for. files has the source first.
func chainOf(chosen *languageFile, files []*languageFile) []*languageFile {
	chain := []*languageFile{chosen}
	for tag := chosen.latest.tag.Parent(); !tag.IsRoot(); tag = tag.Parent() {
		if i := slices.IndexFunc(files, func(f *languageFile) bool { return f.latest.tag == tag }); i >= 0 {
			chain = append(chain, files[i])
		}
	}
	if !slices.Contains(chain, files[0]) {
		chain = append(chain, files[0])
	}
	return chain
}

// parseTags reads languages as systems name them, such as "pt-BR" and "pt_BR.UTF-8@euro". It leaves out what is none, such as "C".
func parseTags(names []string) []language.Tag {
	var tags []language.Tag
	for _, name := range names {
		if end := strings.IndexAny(name, ".@"); end >= 0 {
			name = name[:end]
		}
		if tag, err := language.Parse(name); err == nil {
			tags = append(tags, tag)
		}
	}
	return tags
}

// match returns the file that suits the wanted languages best, or nil if none does.
func (l *Locale) match(wanted []language.Tag) *languageFile {
	offered := make([]language.Tag, len(l.files))
	for i, file := range l.files {
		offered[i] = file.latest.tag
	}
	matcher := language.NewMatcher(offered, language.PreferSameScript(false))
	for _, tag := range wanted {
		if exact := slices.Index(offered, tag); exact >= 0 {
			return l.files[exact]
		}
		// The matcher also offers a second language that many speakers know, such as English for Welsh. A later wish beats that.
		_, best, confidence := matcher.Match(tag)
		wantedBase, _ := tag.Base()
		offeredBase, _ := offered[best].Base()
		if confidence == language.Exact || confidence != language.No && wantedBase == offeredBase {
			return l.files[best]
		}
	}
	if _, best, confidence := matcher.Match(wanted...); confidence >= language.High {
		return l.files[best]
	}
	return nil
}

// fileFor returns the file for a tag that a caller gave.
func (l *Locale) fileFor(tag string) (*languageFile, error) {
	if tag == Pseudo || tag == PseudoMirrored {
		return l.files[0], nil
	}
	for _, file := range l.files {
		if file.latest.tagName == tag {
			return file, nil
		}
	}
	if file := l.match(parseTags([]string{tag})); file != nil {
		return file, nil
	}
	var offered []string
	for _, file := range l.files {
		offered = append(offered, file.latest.tagName)
	}
	return nil, fmt.Errorf("%s: there is no language %q: the game has %s", l.folder, tag, strings.Join(offered, ", "))
}

// Set shows the language that is nearest to a tag, from the next look-up on: "de-AT" finds "de".
// "" is that of the player's system. If there is none, or its font does not load, nothing changes.
func (l *Locale) Set(tag string) error {
	file := cmp.Or(l.match(l.system), l.files[0])
	if tag != "" {
		var err error
		file, err = l.fileFor(tag)
		if err != nil {
			return err
		}
	}
	if _, err := l.fontOf(file.chain); err != nil {
		return err
	}
	l.chain = file.chain
	l.pseudo = ""
	if tag == Pseudo || tag == PseudoMirrored {
		l.pseudo = tag
	}
	return nil
}

// Languages lists those that have files, with the source first. The next call reuses the slice.
func (l *Locale) Languages() []Language {
	l.languages = l.languages[:0]
	for _, file := range l.files {
		l.languages = append(l.languages, file.current(l.manager).language())
	}
	return l.languages
}

func (t *translation) language() Language { return Language{t.tagName, t.Name, t.MachineTranslated} }

// Language returns the one that is shown.
func (l *Locale) Language() Language {
	l.refuseTicks()
	if l.pseudo != "" {
		return Language{Tag: l.pseudo, Name: l.pseudo}
	}
	return l.chain[0].current(l.manager).language()
}

// Direction returns the way that the language runs.
func (l *Locale) Direction() runtime.Direction {
	l.refuseTicks()
	if l.pseudo == PseudoMirrored || l.chain[0].latest.rightToLeft {
		return runtime.RightToLeft
	}
	return runtime.LeftToRight
}

// Style returns a style with the language's direction and, if it has one, its font.
func (l *Locale) Style(style runtime.TextStyle) runtime.TextStyle {
	style.Font = cmp.Or(l.Font(), style.Font)
	style.Direction = l.Direction()
	return style
}

func (l *Locale) refuseTicks() {
	if l.engine != nil && l.engine.Simulating() {
		panic("locale: a tick must not depend on the language, which differs between players; keep the key and its arguments in the world, and look the message up when drawing")
	}
}
