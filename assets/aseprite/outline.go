package aseprite

import "fmt"

// WithoutArt returns a text of all in a file that a game's rules can depend on: its size, durations, user data,
// tags and slices. It stays the same when the artist repaints. Data that is not such a file is returned as it is.
func WithoutArt(data []byte) []byte {
	file, err := Parse(data)
	if err != nil {
		return data
	}
	text := fmt.Appendln(nil, file.Width, file.Height)
	for _, frame := range file.Frames {
		text = fmt.Appendf(text, "frame %d %q\n", frame.Duration.Milliseconds(), frame.Data)
	}
	for _, tag := range file.Tags {
		text = fmt.Appendf(text, "tag %q %d %d %d %d %q\n", tag.Name, tag.From, tag.To, tag.Direction, tag.Repeat, tag.Data)
	}
	for _, slice := range file.Slices {
		text = fmt.Appendf(text, "slice %q %q\n", slice.Name, slice.Data)
		for _, key := range slice.Keys {
			text = fmt.Appendln(text, key.Frame, key.Bounds, key.Center, key.Pivot, key.HasPivot)
		}
	}
	return text
}
