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

// scoreChange puts an entry in a table, in place of an earlier one if that is there.
type scoreChange struct {
	table          int
	earlier, entry Entry
}

// apply makes a change. It copies the table, which other values of Scores may share.
func (s *Scores) apply(change scoreChange) {
	entries := s.tables()[change.table]
	*entries = slices.Clone(*entries)
	if i := slices.Index(*entries, change.earlier); i >= 0 && change.earlier != (Entry{}) {
		if change.earlier.Score == change.entry.Score {
			(*entries)[i] = change.entry // it keeps its place among equals
			return
		}
		*entries = slices.Delete(*entries, i, i+1)
	}
	if place := s.Place(change.table, change.entry.Score); place >= 0 {
		*entries = slices.Insert((*entries)[:min(len(*entries), Places-1)], place, change.entry)
	}
}

// PutScore stores an entry in a table, unless it is too low. It takes the place of earlier, which
// is what the same game stored before, or the zero Entry. So a game can be stored while it
// goes on, and named afterwards.
func (p *Profile) PutScore(table int, earlier, entry Entry) {
	p.unsavedScores = append(p.unsavedScores, scoreChange{table, earlier, entry})
	p.writeScores()
}

// RefreshScores takes up the scores that other copies of the game have stored.
func (p *Profile) RefreshScores() {
	if !p.guest {
		p.load(scoresFile, p.storedScores.read)
	}
	p.applyUnsavedScores()
}

func (p *Profile) writeScores() {
	written := p.update(scoresFile, p.storedScores.read, func() error {
		p.applyUnsavedScores()
		return encode(p.files, scoresFile, scoresVersion, &p.Scores)
	})
	if written {
		p.storedScores = p.Scores
		p.unsavedScores = nil
	}
	p.applyUnsavedScores()
}

func (p *Profile) applyUnsavedScores() {
	p.Scores = p.storedScores
	for _, change := range p.unsavedScores {
		p.Scores.apply(change)
	}
}

func (s *Scores) read(data []byte) error {
	var stored Scores
	if err := decode(scoresFile, scoresVersion, data, Scores{}, &stored); err != nil {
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
