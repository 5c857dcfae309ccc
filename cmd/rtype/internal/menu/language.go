package menu

import (
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/geom"
)

// say returns the words for a key, in the player's language. The empty key has none.
func (s *skin) say(key string, args ...locale.Arg) string {
	if key == "" {
		return ""
	}
	return s.words.Text(key, args...)
}

// sayAll returns the words for each key. The next call reuses the slice.
func (s *skin) sayAll(keys []string) []string {
	s.said = s.said[:0]
	for _, key := range keys {
		s.said = append(s.said, s.say(key))
	}
	return s.said
}

// applyLanguage shows the language of the settings. If that is gone, as with the mod that had it, the settings keep it all the same.
func (m *Menus) applyLanguage() {
	tag := m.profile.Settings.Language
	if err := m.words.Set(tag); err != nil {
		m.notify(m.say("language.unusable", locale.String("Tag", tag)))
	}
}

func (m *Menus) languagePage() *page {
	return m.newPage(stack.Scene{
		Name: "language",
		Enter: func() {
			m.focusOn(0)
			for i, language := range m.words.Languages() {
				if language.Tag == m.profile.Settings.Language {
					m.focusOn(1 + i)
				}
			}
		},
		Draw: m.drawLanguages,
	})
}

func (m *Menus) drawLanguages() {
	const mostRows = 12
	languages := m.words.Languages()
	height := float32(rowPitch * min(1+len(languages), mostRows))
	list := geom.Around(screen.Center(), geom.V(320, height))
	m.shade(0.3)
	m.panel(geom.R(list.Min.X-12, list.Min.Y-25, 344, height+36), "language.heading")
	m.u.BeginScroll("languages", list)
	m.offerLanguage("", m.say("language.system"), "")
	for _, language := range languages {
		note := ""
		if language.MachineTranslated {
			note = m.say("language.machineTranslated")
		}
		m.offerLanguage(language.Tag, language.Name, note)
	}
	m.u.EndScroll()
	m.footer("common.choose", "common.back")
	m.popOnBack(blinds)
}

func (m *Menus) offerLanguage(tag, name, note string) {
	if m.u.Item(name, note, tag == m.profile.Settings.Language) {
		m.profile.Settings.Language = tag
		m.applyLanguage()
	}
}

// languageItem is a row that names the language, after a label or alone, and leads to the others.
func (m *Menus) languageItem(labelled bool) {
	label, detail := m.words.Language().Name, "→"
	if labelled {
		label, detail = m.say("language.heading"), label
	}
	if m.u.Item(label, detail, !labelled) {
		m.push(m.pages.language, blinds)
	}
	m.explain("language.hint")
}
