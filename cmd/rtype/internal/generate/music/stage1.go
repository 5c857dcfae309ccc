package music

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// shipyard is heroic: a gallop in E major, which borrows the flat sixth and
// seventh. Its motif is a bugle call of two leaps.
func shipyard() *studio.Tune {
	const (
		call    = "b4/3 e5 b5/6 a5/2 g#5"
		opening = call + " | a5/3 f#5 d5/6 e5/2 f#5 | e5/3 c#5 a4/2 c#5 e5 a5/4 | g#5/10 ./2 e5 f#5"
		gallop  = "1/2 1/1 1 1/2 1/1 1 1/2 1/1 1 5/2 8"
		sparkle = "8/1 5 3 5 8 5 10 5 8 5 3 5 12 10 8 5"
		beat    = "kh/2 h sh kh kh h sh h/1 g"
		crash   = "kc/2 h sh kh kh h sh h"
		half    = "kh/2 h h kh sh h h o"
		turn    = "kh/2 h sh kh kh s/1 g s/2 s"
		fill    = "kh/2 s/1 s t t m m k/2 l/1 l s s s s"
	)
	return &studio.Tune{
		Tempo: 156, Bar: 16, Loops: true, Hall: 1.4,
		Lead:     part{Instrument: band.Pulse(), Echo: 0.22, Room: 0.18},
		Counter:  part{Instrument: band.Brass(), Level: -5, Pan: -0.4, Room: 0.25},
		Pad:      part{Instrument: band.Stab(), Floor: "g#3", Level: -7.5, Pan: 0.2, Room: 0.35},
		Arpeggio: part{Instrument: band.Pluck(synth.Saw), Floor: "b3", Level: -9.5, Pan: 0.5, Echo: 0.3},
		Bass:     part{Instrument: band.Bass(synth.Saw, 1900, 380), Floor: "a1", Level: -3},
		Kit:      band.RockKit(),
		Form: []section{{
			Chords: "E D A E E D C D",
			Lead:   studio.Bars(opening, call, "a5/3 f#5 d6/6 c#6/2 a5", "g5/3 e5 c6/6 b5/2 g5", "a5/12 ./4"),
			Pad:    "*/3 * */6 ./2 *", Bass: gallop,
			Drums: studio.Bars(crash, beat, beat, turn, beat, beat, beat, fill),
		}, {
			Chords: "E D A E C D E E", Harmonize: true,
			Lead: studio.Bars(opening, "g5/3 e5 c6/6 b5/2 c6", "a5/3 f#5 d6/6 c6/2 d6", "e6/16", "-/4 ./6 b4/2 e5 f#5"),
			Pad:  "*/3 * */6 ./2 *", Arpeggio: sparkle, Bass: gallop,
			Drums: studio.Bars(crash, beat, beat, turn, crash, beat, crash, fill),
		}, {
			// A song in the relative minor, at half the pace.
			Chords: "C#m A E B C#m A F#m B",
			Lead: `g#5/8 e5/4 c#5 | a5/6 g#5/2 e5/8 | g#5/6 f#5/2 e5/4 b5 | f#5/12 ./2 d#5 |
				e5/4 g#5 c#6/6 b5/2 | c#6/6 b5/2 a5/4 e5 | f#5/4 a5 c#6 a5 | b5/12 ./4`,
			Counter: "e4/16 | c#4/8 e4/4 a4 | b4/8 g#4 | b4/4 f#4 d#4 f#4 | g#4/16 | a4/8 c#5 | c#5/8 a4 | f#4/4 b4 d#5 f#5",
			Pad:     "*/16", Arpeggio: sparkle, Bass: "1/6 1/2 1/4 5/2 8",
			Drums: studio.Bars("kc/2 h h kh sh h h o", studio.Times(5, half), beat, fill),
		}, {
			// The call is passed between the voices through G major, and then climbs home.
			Chords: "G D Am Em C D Bsus4 B",
			Lead: `d5/3 g5 d6/6 c6/2 b5 | a5/8 ./8 | e5/3 a5 e6/6 d6/2 c6 | b5/8 ./8 |
				g4/3 c5 g5/6 f#5/2 e5 | a4/3 d5 a5/6 g5/2 f#5 | b4/3 e5 b5/6 f#5/2 e5 | d#5/2 f#5 b5 f#5 d#5 b4 ./4`,
			Counter: "./16 | a4/3 d5 a5/6 g5/2 f#5 | e5/8 ./8 | b4/3 e5 g5/6 f#5/2 e5 | e4/16 | f#4/16 | f#4/16 | f#4/12 ./4",
			Pad:     "*/2 . * . * * . *", Arpeggio: sparkle, Bass: "1/2 8 1 8 1 8 1 8",
			Drums: studio.Bars(crash, turn, crash, turn, studio.Times(2, "kh/2 o ks o kh o ks o"), "ks/2 g ks g ks g ks g", fill),
		}},
	}
}
