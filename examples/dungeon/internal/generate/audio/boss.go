package audio

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// boss is a frantic waltz in D minor, for an organ. The moth's wings flutter above it.
func boss() *studio.Tune {
	const (
		waltzChords = "Dm Dm Eb Dm Gm Dm Em7b5 A7"
		waltz       = `d5/4 f5 a5 | d6/6 c#6/2 d6/4 | eb6/4 bb5 g5 | a5/6 g#5/2 a5/4 |
			bb5/4 d6 g5 | a5/2 bb5 a5/4 f5 | g5/2 a5 bb5/4 e5 | c#6/4 a5 e5`
		wings = "8/1 10 12 10 8 10 12 10 8 10 12 15"
		oom   = "1/4 8/2 1 5 1"
		pah   = "./4 */3 ./1 */3 ./1"
		stamp = "k/2 k s h s k"
		crash = "kc/2 k s h s k"
		fill  = "ks/1 s s s t t m m l l l l"
	)
	drums := studio.Bars(crash, studio.Times(6, stamp), fill)
	return &studio.Tune{
		Tempo: 184, Bar: 12, Loops: true, Hall: 2.4,
		Lead:     part{Instrument: organ(), Room: 0.3},
		Counter:  part{Instrument: band.Brass(), Level: -3, Pan: -0.35, Room: 0.3},
		Pad:      part{Instrument: organ(), Floor: "f3", Level: -6, Room: 0.35},
		Arpeggio: part{Instrument: band.Pluck(synth.Triangle), Floor: "a3", Level: -9, Pan: 0.5, Echo: 0.2, Room: 0.25},
		Bass:     part{Instrument: band.Driven(1.8, band.Bass(synth.Saw, 900, 300)), Floor: "g1", Level: -2},
		Kit:      band.RockKit(),
		Form: []section{{
			Chords:  "Dm Eb Dm C#dim Dm Eb Bb A",
			Counter: "d4/12 | eb4 | f4 | e4 | a4 | bb4 | d5 | c#5",
			Pad:     "*/12", Arpeggio: wings, Bass: "1/4 1 1",
			Drums: studio.Bars("kc/4 l l", studio.Times(6, "kl/4 l/2 l m l"), fill),
		}, {
			Chords: waltzChords, Lead: waltz,
			Pad: pah, Bass: oom, Drums: drums,
		}, {
			Chords: waltzChords, Lead: waltz, Harmonize: true,
			Pad: pah, Arpeggio: wings, Bass: oom, Drums: drums,
		}, {
			// The lamplighters' song breaks through, in F.
			Chords: "F C Dm Bb F Bb Gm A",
			Lead: `a5/4 c6/2 f6/4 c6/2 | e6/4 d6/2 c6/4 g5/2 | a5/4 d6/2 f6/4 e6/2 | d6/12 |
				a5/4 c6/2 f6/4 g6/2 | f6/4 d6/2 bb5/4 d6/2 | g6/4 d6/2 bb5/6 | c#6/6 e6`,
			Counter: "f4/6 a4 | g4/6 e4 | f4/6 a4 | bb4/6 f4 | f4/6 c4 | d4/6 f4 | bb4/6 g4 | a4/6 e4",
			Pad:     "*/12", Arpeggio: rocking, Bass: "1/2 1 1 8 1 5",
			Drums: studio.Bars("kc/2 h k sh h k", studio.Times(6, "kh/2 h k sh h k"), fill),
		}, {
			Chords: waltzChords, Lead: waltz, Harmonize: true, Transpose: 1,
			Pad: pah, Arpeggio: wings, Bass: oom, Drums: studio.Bars(crash, studio.Times(5, stamp), fill, fill),
		}},
	}
}
