package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	// Places is the length of a full table.
	Places = 8
	// MaxInitials is the most characters in [Initials].
	MaxInitials = 3
	// Alphabet holds the characters that [Initials] can have.
	Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"
)

// Initials name a player.
type Initials string

// MarshalText writes the initials.
func (i Initials) MarshalText() ([]byte, error) { return []byte(i), nil }

// UnmarshalText reads initials, in any letter case.
func (i *Initials) UnmarshalText(text []byte) error {
	upper := strings.ToUpper(string(text))
	if len(upper) > MaxInitials || strings.Trim(upper, Alphabet) != "" {
		return fmt.Errorf("initials are at most %d of %s", MaxInitials, Alphabet)
	}
	*i = Initials(upper)
	return nil
}

// Entry is the result of one pilot's game.
type Entry struct {
	Initials Initials `obj:"initials"`
	Score    int      `obj:"score,min=0"`
	// Stage is the last one reached.
	Stage int  `obj:"stage,min=0"`
	Won   bool `obj:"won"`
}

// Scores holds a table for each difficulty, best first.
type Scores struct {
	Easy   []Entry `obj:"easy"`
	Normal []Entry `obj:"normal"`
	Hard   []Entry `obj:"hard"`
}

func (s *Scores) tables() [3]*[]Entry { return [...]*[]Entry{&s.Easy, &s.Normal, &s.Hard} }

// Table returns table 0, 1 or 2, from easy to hard.
func (s *Scores) Table(table int) []Entry { return *s.tables()[table] }

// Place returns where a new score would come, from 0, or -1 if it is too low. It comes after its equals.
func (s *Scores) Place(table, score int) int {
	entries := s.Table(table)
	place := slices.IndexFunc(entries, func(e Entry) bool { return e.Score < score })
	if place < 0 {
		place = len(entries)
	}
	if place >= Places || score <= 0 {
		return -1
	}
	return place
}

func (s *Scores) add(table int, entry Entry) int {
	place := s.Place(table, entry.Score)
	if entries := s.tables()[table]; place >= 0 {
		*entries = slices.Insert((*entries)[:min(len(*entries), Places-1)], place, entry)
	}
	return place
}

// merge adds the entries that only other has.
func (s *Scores) merge(other *Scores) {
	for table := range s.tables() {
		unmatched := slices.Clone(s.Table(table))
		for _, entry := range other.Table(table) {
			if i := slices.Index(unmatched, entry); i >= 0 {
				unmatched = slices.Delete(unmatched, i, i+1)
			} else {
				s.add(table, entry)
			}
		}
	}
}

func (s *Scores) read(data []byte) error {
	var stored Scores
	if err := decode(scoresFile, data, Scores{}, &stored); err != nil {
		return err
	}
	for _, entries := range stored.tables() {
		if len(*entries) > Places {
			return fmt.Errorf("%s: a table has %d entries, and there are %d places", scoresFile, len(*entries), Places)
		}
		slices.SortStableFunc(*entries, func(a, b Entry) int { return cmp.Compare(b.Score, a.Score) })
	}
	*s = stored
	return nil
}
