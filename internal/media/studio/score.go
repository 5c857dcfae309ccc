// Package studio turns a written score into a sound file: it reads the notes,
// plays them on the synthesiser, mixes them and encodes the result.
//
// # Notation
//
// A line is bars separated by "|". If it has fewer bars than its section, it
// repeats. A bar is words separated by spaces. A word may end in "/N", its length
// in sixteenth notes, which also holds for the words after it.
//
//	f#5 bb4   a note; c4 is middle C
//	1 3 5 7   that note of the current chord, upwards from the part's floor; 8, 10 and 12 are an octave above 1, 3 and 5
//	*         the whole chord, within the octave above the floor
//	kh        in the drums, the pieces of the kit with those letters, together
//	.         a rest
//	-         the previous word, held on
//
// Chords are written one to a bar, or as "Gm,A" for two halves. A score that breaks these rules panics.
package studio

// Tune is a piece of music.
type Tune struct {
	Tempo float64 // quarter notes a minute
	Bar   int     // its length in sixteenth notes
	// Loops says that the end leads into the start. Otherwise the last notes ring out.
	Loops bool
	// Hall is how many seconds the room takes to fall silent.
	Hall float64

	Lead, Counter, Pad, Arpeggio, Bass Part
	Kit                                map[rune]Part
	Form                               []Section
}

// Section is some bars of a tune. A line that is left out is silent.
type Section struct {
	Chords                                    string
	Lead, Counter, Pad, Arpeggio, Bass, Drums string
	// Harmonize has the counter part follow the lead on the chord's notes, a third or more below.
	Harmonize bool
	// Transpose moves it all up by some semitones.
	Transpose int
}

// Part is an instrument and its place in the mix.
type Part struct {
	Instrument
	// Floor is the lowest note that a chord's root can be.
	Floor string
	// Level is its loudness while it plays, in decibels from the other parts' Levels.
	Level float64
	// Pan is from -1, left, to 1.
	Pan float64
	// Echo and Room are how much of it is sent to the echo and to the hall.
	Echo, Room float64
}
