// Package settings is a ready-made page for the language, the volumes and the screen, which keeps them in a file.
//
//	page := settings.Open(rt, words, saves)
//	page.Show(u) // in a menu
//
// For a game that stores its settings in a way of its own, package options has the rows alone.
package settings

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/options"
	"github.com/sortie/sortie/internal/textfile"
	"github.com/sortie/sortie/runtime"
)

const (
	fileName = "settings.json"
	version  = 1
)

// stored is what the file holds.
type stored struct {
	Version int `json:"version"`
	// Language is empty until the player chooses one.
	Language string         `json:"language"`
	Sound    options.Sound  `json:"sound"`
	Screen   options.Screen `json:"screen"`
}

// Page holds a player's settings.
type Page struct {
	rt     runtime.IRuntime
	words  *locale.Locale
	files  vfs.WriteFS
	values stored
	// unreadable is why the file could not be read. Such a file is left for the player to mend.
	unreadable error
	// failure is why the latest change did not take effect, or was not saved.
	failure error
	// names is scratch for the languages' names.
	names []string
}

// Open reads settings.json from files, which is usually a [vfs.UserDir], and puts it into effect. words may
// be nil. Without the file, the game stays as it is. So it does if the file is damaged or from a later
// version: the page then shows the cause, and saves nothing over it.
func Open(rt runtime.IRuntime, words *locale.Locale, files vfs.WriteFS) *Page {
	p := &Page{rt: rt, words: words, files: files}
	p.values = stored{Version: version, Sound: options.DefaultSound(), Screen: options.DefaultScreen()}
	values, err := read(files, p.values)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			p.unreadable = err
		}
		return p
	}
	p.values = values
	p.values.Sound.Apply(rt)
	p.values.Screen.Apply(rt)
	if words != nil && values.Language != "" {
		p.failure = words.Set(values.Language)
	}
	return p
}

// read returns the file's values, with the given ones for those that it leaves out.
func read(files fs.FS, values stored) (stored, error) {
	data, err := bounded.ReadFile(files, fileName)
	if err != nil {
		return values, err
	}
	text, err := textfile.Decode(fileName, data)
	if err != nil {
		return values, err
	}
	err = textfile.VersionedJSON(fileName, text, &values, version)
	return values, err
}

// Err returns why the file could not be read, or why the latest change failed. The page shows it too.
func (p *Page) Err() error {
	if p.unreadable != nil {
		return p.unreadable
	}
	return p.failure
}

// Show makes a row for each setting. It applies a change, and saves it.
// Its words are those of package options, and "ui.language".
func (p *Page) Show(u *ui.UI) {
	languageChanged := p.showLanguage(u)
	soundChanged := p.values.Sound.Show(u, p.rt)
	screenChanged := p.values.Screen.Show(u, p.rt)
	if (languageChanged || soundChanged || screenChanged) && p.unreadable == nil {
		p.failure = p.files.WriteFile(fileName, p.write)
	}
	if err := p.Err(); err != nil {
		u.Paragraph(err.Error())
	}
}

func (p *Page) write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(p.values)
}

func (p *Page) showLanguage(u *ui.UI) (changed bool) {
	if p.words == nil {
		return false
	}
	languages := p.words.Languages()
	p.names = p.names[:0]
	chosen := 0
	for i, language := range languages {
		p.names = append(p.names, language.Name)
		if language.Tag == p.words.Language().Tag {
			chosen = i
		}
	}
	// If this row were mirrored, the key that led to Arabic would lead straight back.
	direction := u.Direction
	u.Direction = runtime.LeftToRight
	changed = u.Choice(u.Word("ui.language", "Language"), &chosen, p.names...)
	u.Direction = direction
	if !changed {
		return false
	}
	tag := languages[chosen].Tag
	p.failure = p.words.Set(tag)
	if p.failure != nil {
		return false
	}
	p.values.Language = tag
	return true
}
