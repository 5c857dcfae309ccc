// Package markup cuts rich text into text and tags, such as [color=#f80] and [/color].
// Two opening brackets stand for one. A bracket that starts no known tag is text.
package markup

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// MaxTag is the greatest length of a tag, in bytes. A longer one is text.
const MaxTag = 512

// IconRune stands for an icon in text that has lost its tags.
const IconRune = '\ufffc'

// Tag is the name of a tag, or Text.
type Tag uint8

// The tags.
const (
	Text Tag = iota
	Color
	Size
	Font
	Wave
	Shake
	Link
	Icon // is not closed
	TagCount
)

var names = [TagCount]string{Color: "color", Size: "size", Font: "font", Wave: "wave", Shake: "shake", Link: "link", Icon: "icon"}

func (t Tag) String() string { return names[t] }

// Token is a tag, or a stretch of text.
type Token struct {
	Tag    Tag
	Closes bool
	// Value is the text, or what follows the tag's equals sign.
	Value string
}

// Next cuts the first token from text, which is not empty.
func Next(text string) (token Token, rest string) {
	if strings.HasPrefix(text, "[[") {
		return Token{Value: text[:1]}, text[2:]
	}
	if text[0] == '[' {
		if token, rest, ok := cutTag(text); ok {
			return token, rest
		}
	}
	end := strings.IndexByte(text[1:], '[') + 1
	if end == 0 {
		end = len(text)
	}
	return Token{Value: text[:end]}, text[end:]
}

func cutTag(text string) (token Token, rest string, ok bool) {
	end := strings.IndexAny(text[1:min(len(text), MaxTag)], "[]\n") + 1
	if text[end] != ']' {
		return Token{}, "", false
	}
	inside, closes := strings.CutPrefix(text[1:end], "/")
	name, value, _ := strings.Cut(inside, "=")
	token = Token{Closes: closes, Value: strings.TrimSpace(value)}
	for tag := Color; tag < TagCount; tag++ {
		if strings.EqualFold(strings.TrimSpace(name), names[tag]) {
			token.Tag = tag
		}
	}
	switch {
	case token.Tag == Text:
		ok = false
	case closes:
		ok = token.Value == "" && token.Tag != Icon
	default:
		ok = token.Value != "" || token.Tag == Wave || token.Tag == Shake
	}
	return token, text[end+1:], ok
}

// Strip returns text as it shows: without its tags, and with [IconRune] for each icon.
func Strip(text string) string {
	var plain strings.Builder
	for text != "" {
		var token Token
		token, text = Next(text)
		switch token.Tag {
		case Text:
			plain.WriteString(token.Value)
		case Icon:
			plain.WriteRune(IconRune)
		}
	}
	return plain.String()
}

// The characters between which text has its own direction, and no effect on that of its surroundings.
const (
	firstStrongIsolate = "\u2068"
	popIsolate         = "\u2069"
)

// AppendForeign appends text that comes from elsewhere, such as a player's name, so that it cannot change
// the text around it. With escape, its brackets are doubled. It loses its controls of direction, and is
// isolated if it has right-to-left letters or if its surroundings run that way.
func AppendForeign(dst []byte, text string, escape, amidRightToLeft bool) []byte {
	isolate := text != "" && (amidRightToLeft || strings.ContainsFunc(text, isRightToLeft))
	if isolate {
		dst = append(dst, firstStrongIsolate...)
	}
	for _, r := range text {
		if r == '[' && escape {
			dst = append(dst, '[')
		}
		if r < '\u202a' || !unicode.Is(unicode.Bidi_Control, r) {
			dst = append(dst, string(r)...)
		}
	}
	if isolate {
		dst = append(dst, popIsolate...)
	}
	return dst
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}
