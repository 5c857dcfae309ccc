package inspect

import (
	"strings"
	"unicode/utf8"
)

// search is the text of a search field, and its words. A thing matches if it has them all.
type search struct {
	text  string
	words []string
}

// searchField reports whether the search changed.
func (in *Inspector) searchField(s *search, hint string) bool {
	changed := in.ui.TextField("", &s.text, hint)
	if changed {
		s.words = strings.Fields(s.text)
	}
	return changed
}

func (s *search) matches(texts ...string) bool {
	for _, word := range s.words {
		if !anyHas(texts, word) {
			return false
		}
	}
	return true
}

func anyHas(texts []string, word string) bool {
	for _, text := range texts {
		if has(text, word) {
			return true
		}
	}
	return false
}

// has ignores letter case, and allocates nothing.
func has(text, word string) bool {
	for i := 0; i+len(word) <= len(text); i++ {
		if (text[i]|0x20 == word[0]|0x20 || word[0] >= utf8.RuneSelf) && strings.EqualFold(text[i:i+len(word)], word) {
			return true
		}
	}
	return false
}
