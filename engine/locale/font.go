package locale

import (
	"fmt"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime"
)

// Font returns the font of the language that is shown: its own, or else that of a language that it falls back on, or else 0.
func (l *Locale) Font() runtime.FontID {
	l.refuseTicks()
	font, err := l.fontOf(l.chain)
	l.manager.Warn(err)
	return font
}

// FontOf returns the font in which to show a language's name in a menu, or 0. It loads the font on its first call.
func (l *Locale) FontOf(tag string) runtime.FontID {
	file, err := l.fileFor(tag)
	if err != nil {
		return 0
	}
	font, err := l.fontOf(file.chain)
	l.manager.Warn(err)
	return font
}

// SetFont gives a language a font that is no file, such as one from [assets.FontFromFace].
// Its file should say "fontInCode": true, so that [Check] does not look for one.
func (l *Locale) SetFont(tag string, font runtime.FontID) error {
	file, err := l.fileFor(tag)
	if err != nil {
		return err
	}
	file.font = font
	file.fontInCode = true
	return nil
}

// fontOf returns the first font that a chain of languages has. One that fails to load is tried again only after a reload.
func (l *Locale) fontOf(chain []*languageFile) (runtime.FontID, error) {
	for _, file := range chain {
		t := file.current(l.manager)
		if _, loaded := assets.Get(l.manager, file.font); !file.fontInCode && (file.fontOf != t || file.font != 0 && !loaded) {
			file.fontOf = t
			file.font, file.fontErr = t.loadFont(l.manager)
		}
		if file.font != 0 {
			return file.font, nil
		}
		if file.fontErr != nil {
			return 0, file.fontErr
		}
	}
	return 0, nil
}

// loadFont returns 0 if the file names no font.
func (t *translation) loadFont(owner assets.Owner) (runtime.FontID, error) {
	if t.Font == "" {
		return 0, nil
	}
	font, err := assets.Load[assets.Font](owner, t.Font)
	if err != nil {
		return 0, fmt.Errorf("%s: its font: %w", t.file, err)
	}
	return font, nil
}
