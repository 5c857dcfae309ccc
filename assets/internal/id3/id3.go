// Package id3 steps over the ID3v2 tags that taggers put before a sound.
package id3

// Skip returns the offset of what follows any tags at data[at:]. It is len(data)
// if a tag runs past the end.
func Skip(data []byte, at int) int {
	const headerSize, hasFooter = 10, 0x10
	for len(data)-at >= headerSize && string(data[at:at+3]) == "ID3" {
		size := 0
		for _, b := range data[at+6 : at+headerSize] {
			size = size<<7 | int(b&0x7f)
		}
		if data[at+5]&hasFooter != 0 {
			size += headerSize
		}
		at += min(headerSize+size, len(data)-at)
	}
	return at
}
