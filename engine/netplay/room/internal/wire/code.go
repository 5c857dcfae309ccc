package wire

import (
	"crypto/rand"
	"strings"
	"unicode"
)

const (
	// alphabet has the characters of a code. No two of them look alike.
	alphabet = "23456789ACDEFHJKMNPRTWXY"
	// codeLength is the number of characters in a code, without its hyphen.
	codeLength = 10
)

// misreadings gives, for a letter that is not in the alphabet, the digit that was mistaken for it.
var misreadings = map[rune]rune{'Z': '2', 'S': '5', 'G': '6', 'B': '8'}

// Code names a room, in the one spelling that is shown and sent, such as "K7M2P-XW4HD".
type Code string

// NewCode returns a random code.
func NewCode() Code {
	var characters []byte
	for len(characters) < codeLength {
		var random [1]byte
		rand.Read(random[:])
		// Taking the remainder instead would favour some characters.
		if index := int(random[0] % 32); index < len(alphabet) {
			characters = append(characters, alphabet[index])
		}
	}
	return hyphenate(characters)
}

// ParseCode reads a code as people type it: in any letter case, with any spaces or dashes.
func ParseCode(text string) (code Code, ok bool) {
	characters := make([]byte, 0, codeLength)
	for _, r := range text {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			continue
		}
		r = unicode.ToUpper(r)
		if digit, misread := misreadings[r]; misread {
			r = digit
		}
		if !strings.ContainsRune(alphabet, r) || len(characters) == codeLength {
			return "", false
		}
		characters = append(characters, byte(r))
	}
	if len(characters) < codeLength {
		return "", false
	}
	return hyphenate(characters), true
}

func hyphenate(characters []byte) Code {
	return Code(string(characters[:codeLength/2]) + "-" + string(characters[codeLength/2:]))
}
