package ui

import "unsafe"

// borrow returns b as a string. The bytes must not change while it is in use:
// the UI's buffer is only appended to until the next Begin.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
