package sheet

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/resize"
)

// rawLayer is a layer as Aseprite's export lists it.
type rawLayer struct {
	Cels []struct {
		Frame int
		Data  string
	}
}

// Events returns the names of what happens as a frame begins to show, such as "step".
// They are the user data of its cels in Aseprite, split at commas and line ends. Do not change the slice.
func (s *Sheet) Events(frame int) []string {
	if frame < 0 || frame >= len(s.events) {
		return nil
	}
	return s.events[frame]
}

// maxEvents is the most that one frame keeps. More are a note to the artist, and not a list of events.
const maxEvents = 256

// addEvents adds those that a text names to a frame, each once.
func (s *Sheet) addEvents(frame int, text string) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
		s.events = resize.AtLeast(s.events, frame+1)
		name = strings.TrimSpace(name)
		if events := s.events[frame]; name != "" && len(events) < maxEvents && !slices.Contains(events, name) {
			s.events[frame] = append(events, name)
		}
	}
}
