package music

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// title is the game's theme, in D minor. Its first bar, which dips to the fifth
// and climbs to the third, returns in the pieces for clearing a stage and for the ending.
func title() *studio.Tune {
	const (
		motif  = "d5/6 a4/2 d5 e5 f5/4"
		ripple = "1/2 5 8 10 12 10 8 5"
		stride = "1/3 1/1 ./2 1 1/3 1/1 5/2 8"
		beat   = "kh/2 h sh h/1 k h/2 kh sh h"
		crash  = "kc/2 h sh h/1 k h/2 kh sh h"
		lift   = "kh/2 h sh h/1 k h/2 kh s/1 g s/2"
		fill   = "kh/2 h sh k t/1 t m m l l s s"
	)
	return &studio.Tune{
		Tempo: 120, Bar: 16, Loops: true, Hall: 2.2,
		Lead:     part{Instrument: band.Singing(), Echo: 0.24, Room: 0.25},
		Counter:  part{Instrument: band.Horn(), Level: -5, Pan: -0.35, Room: 0.35},
		Pad:      part{Instrument: band.StringSection(), Floor: "g3", Level: -7, Pan: 0.15, Room: 0.5},
		Arpeggio: part{Instrument: band.Bell(), Floor: "f4", Level: -8, Pan: 0.4, Echo: 0.3, Room: 0.3},
		Bass:     part{Instrument: band.Bass(synth.Saw, 1300, 320), Floor: "a1", Level: -3},
		Kit:      band.RockKit(),
		Form: []section{{
			// A horn calls the motif from afar.
			Chords:  "Dm Bb Gm Asus4,A",
			Counter: "d4/6 a3/2 d4 e4 f4/4 | -/12 ./4 | g4/6 d4/2 g4 a4 bb4/4 | a4/16",
			Pad:     "*/16 | */16 | */16 | */8 *", Arpeggio: ripple, Bass: "1/14 1/2",
			Drums: studio.Bars("kc/8 h/4 h/2 k", studio.Times(2, "kh/4 h h h/2 k"), "k/2 g g g s/1 g g g s g s s"),
		}, {
			Chords: "Dm Bb F C Dm Bb Gm A",
			Lead: studio.Bars(motif, "f5/6 g5/2 f5/4 d5", "c5/6 f5/2 a5/6 g5/2", "g5/12 ./2 e5",
				motif, "bb5/6 a5/2 f5/4 d5", "g5/6 f5/2 d5/4 g5", "e5/8 c#5/4 a4"),
			Counter: studio.Bars(studio.Times(3, "./16"), "./4 c4/2 d4 e4/4 g4", "f4/16", "f4/8 bb4", "bb4/8 g4", "a4/8 e4"),
			Pad:     "*/16", Arpeggio: ripple, Bass: stride,
			Drums: studio.Bars(crash, beat, beat, lift, beat, beat, beat, fill),
		}, {
			// The climb from the motif's end becomes a sequence, round the circle of fifths.
			Chords: "Bb C Am Dm Gm C F A7",
			Lead: `./2 f5 g5 a5 bb5/6 a5/2 | g5/6 e5/2 c5/8 | ./2 e5 f5 g5 a5/6 g5/2 | f5/6 e5/2 d5/8 |
				./2 g5 a5 bb5 d6/6 c6/2 | c6/6 g5/2 e5/4 g5 | a5/6 bb5/2 c6/4 a5 | a5/4 g5 e5 c#5`,
			Counter: `d4/16 | e4/8 ./2 e4 f4 g4 | a4/16 | a4/8 ./2 f4 g4 a4 |
				bb4/16 | g4/8 c5 | c5/8 a4 | c#5/8 a4/4 g4`,
			Pad: "*/16", Arpeggio: "1/1 5 8 5 10 8 5 8 1 5 8 5 12 10 8 5", Bass: "1/2 1 8 1 1 8 1 5",
			Drums: studio.Bars(crash, studio.Times(2, "kh/2 h sh o kh kh sh o"), lift, crash, studio.Times(2, "kh/2 h sh o kh kh sh o"), fill),
		}, {
			Chords: "Dm Bb Gm,A Dm", Harmonize: true,
			Lead: studio.Bars(motif, "bb5/6 c6/2 d6/8", "d6/4 bb5 a5 c#6", "d6/14 ./2"),
			Pad:  "*/8 *", Arpeggio: ripple, Bass: stride,
			Drums: studio.Bars(crash, beat, "kc/4 s kc s/2 s", "kc/8 t/2 m l l"),
		}},
	}
}
