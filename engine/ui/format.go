package ui

import "strconv"

// Join returns the parts as one string without allocating. Like those of Int and
// Float, it is valid only until the next Begin: to keep it, use [strings.Clone].
func (u *UI) Join(parts ...string) string {
	start := len(u.strings)
	for _, part := range parts {
		u.strings = append(u.strings, part...)
	}
	return borrow(u.strings[start:])
}

// Int returns n in decimal, valid until the next Begin.
func (u *UI) Int(n int) string {
	start := len(u.strings)
	u.strings = strconv.AppendInt(u.strings, int64(n), 10)
	return borrow(u.strings[start:])
}

// Float returns x with that many decimals, valid until the next Begin.
func (u *UI) Float(x float64, decimals int) string {
	start := len(u.strings)
	u.strings = strconv.AppendFloat(u.strings, x, 'f', decimals, 64)
	return borrow(u.strings[start:])
}

// Word returns what the UI's Translate gives for a key, or else the English.
func (u *UI) Word(key, english string) string {
	if u.Translate == nil {
		return english
	}
	return u.Translate(key, english)
}
