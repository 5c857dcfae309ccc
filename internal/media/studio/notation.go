package studio

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Chord is a root, from 0 for C, and the semitones from it to each of the chord's notes.
type Chord struct {
	Root      int
	Intervals []int
}

var qualities = map[string][]int{
	"": {0, 4, 7}, "m": {0, 3, 7}, "7": {0, 4, 7, 10}, "m7": {0, 3, 7, 10},
	"sus4": {0, 5, 7}, "dim": {0, 3, 6}, "m7b5": {0, 3, 6, 10},
}

// Has reports whether a key is one of the chord's notes, in any octave.
func (c Chord) Has(key int) bool { return slices.Contains(c.Intervals, (key+24-c.Root)%12) }

// Note is a key, as MIDI numbers them, or a drum's letter. Times are in sixteenth notes.
type Note struct{ Key, Start, Length int }

// Performance is every note of a tune.
type Performance struct {
	// Chords has one for each sixteenth note.
	Chords                                    []Chord
	Lead, Counter, Pad, Arpeggio, Bass, Drums []Note
}

// Perform reads the score.
func (t *Tune) Perform() Performance {
	var p Performance
	for _, s := range t.Form {
		start := len(p.Chords)
		p.Chords = append(p.Chords, readChords(s.Chords, t.Bar, s.Transpose)...)
		pitched := func(line string, part Part) []Note {
			return readLine(line, t.Bar, start, len(p.Chords), func(word string, at int) []int {
				return keysOf(word, p.Chords[at], part.Floor, s.Transpose)
			})
		}
		lead := pitched(s.Lead, t.Lead)
		p.Lead = append(p.Lead, lead...)
		p.Counter = append(p.Counter, pitched(s.Counter, t.Counter)...)
		p.Pad = append(p.Pad, pitched(s.Pad, t.Pad)...)
		p.Arpeggio = append(p.Arpeggio, pitched(s.Arpeggio, t.Arpeggio)...)
		p.Bass = append(p.Bass, pitched(s.Bass, t.Bass)...)
		p.Drums = append(p.Drums, readLine(s.Drums, t.Bar, start, len(p.Chords), t.drumsOf)...)
		if s.Harmonize {
			p.Counter = append(p.Counter, harmonize(lead, p.Chords)...)
		}
	}
	return p
}

func harmonize(melody []Note, chords []Chord) []Note {
	below := slices.Clone(melody)
	for i := range below {
		n := &below[i]
		for n.Key -= 3; !chords[n.Start].Has(n.Key); {
			n.Key--
		}
	}
	return below
}

func readChords(line string, bar, transpose int) (chords []Chord) {
	for word := range strings.FieldsSeq(line) {
		names := strings.Split(word, ",")
		for step := range bar {
			root, quality := readLetter(names[step*len(names)/bar])
			if qualities[quality] == nil {
				panic(fmt.Sprintf("studio: %q is not a chord: write one such as Bb, F#m or A7", word))
			}
			chords = append(chords, Chord{(root + 12 + transpose) % 12, qualities[quality]})
		}
	}
	return chords
}

// readLine fills the time from start to end.
func readLine(line string, bar, start, end int, keys func(word string, at int) []int) (notes []Note) {
	if line == "" {
		return nil
	}
	bars := strings.Split(line, "|")
	if (end-start)%(len(bars)*bar) != 0 {
		panic(fmt.Sprintf("studio: %d bars do not fit a section of %d: add or remove some in %q", len(bars), (end-start)/bar, line))
	}
	length, sounding := 1, 0
	for at := start; at < end; {
		text, barEnd := bars[(at-start)/bar%len(bars)], at+bar
		for word := range strings.FieldsSeq(text) {
			word, digits, timed := strings.Cut(word, "/")
			if timed {
				length, _ = strconv.Atoi(digits)
			}
			if length <= 0 || length > barEnd-at {
				at = -1
				break
			}
			at += length
			if word != "-" {
				sounding = len(notes)
			}
			if word != "-" && word != "." {
				for _, key := range keys(word, at-length) {
					notes = append(notes, Note{Key: key, Start: at - length})
				}
			}
			for i := sounding; i < len(notes); i++ {
				notes[i].Length += length
			}
		}
		if at != barEnd {
			panic(fmt.Sprintf("studio: the bar %q is not %d sixteenths long: correct its lengths", text, bar))
		}
	}
	return notes
}

func keysOf(word string, chord Chord, floor string, transpose int) []int {
	if word >= "a" {
		return []int{readKey(word) + transpose}
	}
	lowest := readKey(floor)
	above := func(interval int) int { return lowest + (chord.Root+interval+120-lowest)%12 }
	if word == "*" {
		var keys []int
		for _, interval := range chord.Intervals {
			keys = append(keys, above(interval))
		}
		return keys
	}
	degree, _ := strconv.Atoi(word)
	octave, step := (degree-1)/7, (degree-1)%7
	if degree < 1 || step%2 != 0 || step/2 >= len(chord.Intervals) {
		panic(fmt.Sprintf("studio: the chord has no note %q: write 1, 3, 5, 8, 10 or 12, or 7 in a seventh", word))
	}
	return []int{above(0) + 12*octave + chord.Intervals[step/2]}
}

func (t *Tune) drumsOf(word string, _ int) (letters []int) {
	for _, letter := range word {
		if _, ok := t.Kit[letter]; !ok {
			panic(fmt.Sprintf("studio: the kit has no %q: add it, or correct %q", letter, word))
		}
		letters = append(letters, int(letter))
	}
	return letters
}

func readKey(word string) int {
	semitone, digit := readLetter(word)
	octave, err := strconv.Atoi(digit)
	if err != nil {
		panic(fmt.Sprintf("studio: %q has no octave: write it as in f#4", word))
	}
	return 12*(octave+1) + semitone
}

// readLetter reads the letter of a note or a chord, and its sharp or flat.
func readLetter(word string) (semitone int, rest string) {
	if strings.IndexAny(word, "abcdefgABCDEFG") != 0 {
		panic(fmt.Sprintf("studio: %q is not a note or a chord: begin it with a letter from A to G", word))
	}
	semitone = strings.Index("c d ef g a b", strings.ToLower(word[:1]))
	if rest, sharp := strings.CutPrefix(word[1:], "#"); sharp {
		return semitone + 1, rest
	}
	if rest, flat := strings.CutPrefix(word[1:], "b"); flat {
		return semitone - 1, rest
	}
	return semitone, word[1:]
}
