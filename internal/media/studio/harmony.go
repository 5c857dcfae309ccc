package studio

import (
	"errors"
	"fmt"
)

// CheckHarmony returns an error for each note that sits against its chord. A note outside
// the chord must pass quickly, and move on by step or to a chord's note.
func (t *Tune) CheckHarmony() error {
	p := t.Perform()
	return errors.Join(
		t.checkLine("lead", p.Lead, p.Chords),
		t.checkLine("counter", p.Counter, p.Chords),
		t.checkLine("pad", p.Pad, p.Chords),
		t.checkLine("arpeggio", p.Arpeggio, p.Chords),
		t.checkLine("bass", p.Bass, p.Chords))
}

func (t *Tune) checkLine(line string, notes []Note, chords []Chord) error {
	var problems []error
	var outside, all int
	for i, n := range notes {
		foreign := 0
		for _, chord := range chords[n.Start : n.Start+n.Length] {
			if !chord.Has(n.Key) {
				foreign++
			}
		}
		next := notes[(i+1)%len(notes)]
		resolves := max(next.Key-n.Key, n.Key-next.Key) <= 2 || chords[next.Start].Has(next.Key)
		if foreign >= 4 || foreign > 0 && !resolves {
			problems = append(problems, fmt.Errorf("bar %d: the %s has key %d against %v", n.Start/t.Bar+1, line, n.Key, chords[n.Start]))
		}
		outside += foreign
		all += n.Length
	}
	if all == 0 || 4*outside > all {
		problems = append(problems, fmt.Errorf("the %s is outside the chord for %d sixteenths of %d", line, outside, all))
	}
	return errors.Join(problems...)
}
