package music_test

import (
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/music"
	"github.com/sortie/sortie/internal/media/studio"
)

// A note outside the chord must pass quickly, and move on by step or to a chord's note.
func TestTheLinesFitTheChords(t *testing.T) {
	for name, tune := range music.Tunes() {
		p := tune.Perform()
		for line, notes := range map[string][]studio.Note{"lead": p.Lead, "counter": p.Counter, "pad": p.Pad, "arpeggio": p.Arpeggio, "bass": p.Bass} {
			var outside, all int
			for i, n := range notes {
				foreign := 0
				for _, chord := range p.Chords[n.Start : n.Start+n.Length] {
					if !chord.Has(n.Key) {
						foreign++
					}
				}
				next := notes[(i+1)%len(notes)]
				resolves := max(next.Key-n.Key, n.Key-next.Key) <= 2 || p.Chords[next.Start].Has(next.Key)
				if foreign >= 4 || foreign > 0 && !resolves {
					t.Errorf("%s, bar %d: the %s has key %d against %v", name, n.Start/tune.Bar+1, line, n.Key, p.Chords[n.Start])
				}
				outside += foreign
				all += n.Length
			}
			if all == 0 || 4*outside > all {
				t.Errorf("%s: the %s is outside the chord for %d sixteenths of %d", name, line, outside, all)
			}
		}
	}
}
