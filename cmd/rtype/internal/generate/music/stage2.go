package music

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// cave is uneasy: it limps in 7/8 over a heartbeat, in C Phrygian. Its
// motif climbs the chord, and then slips down by semitones.
func cave() *studio.Tune {
	const (
		drips  = "8/2 . 5 ./1 10 ./2 5 12"
		crawl  = "1/3 1/1 ./2 1 5/3 8/1 5/2"
		heart  = "k/1 . k ./5 k/1 . k ./3"
		pulse  = "k/1 . kh . s/2 h k/1 . kh . s h"
		racing = "kh/1 h k h s h h h kh h k h s g"
		inhale = "kc/1 . kh . s/2 h k/1 . kh . s h"
		fill   = "kc/1 . k . s/2 t/1 t m . m l . l"
	)
	return &studio.Tune{
		Tempo: 104, Bar: 14, Loops: true, Hall: 3,
		Lead:     part{Instrument: band.Wail(), Echo: 0.25, Room: 0.35},
		Counter:  part{Instrument: band.Bell(), Level: -4, Pan: -0.45, Echo: 0.35, Room: 0.45},
		Pad:      part{Instrument: band.Breath(), Floor: "f3", Level: -5.5, Room: 0.5},
		Arpeggio: part{Instrument: band.Drip(), Floor: "g4", Level: -9, Pan: 0.5, Echo: 0.45, Room: 0.4},
		Bass:     part{Instrument: band.Bass(synth.Square, 260, 1100), Floor: "g1", Level: -2},
		Kit:      band.CaveKit(),
		Form: []section{{
			Chords:  "Cm Cm Db Cm",
			Counter: "./14 | g5/4 f#5/2 g5/8 | ./4 ab5 f5/6 | eb5/4 d5/2 c5/8",
			Pad:     "*/14", Arpeggio: drips, Bass: crawl,
			Drums: studio.Bars(heart, heart, pulse, inhale),
		}, {
			Chords: "Cm Db Cm Bbm Cm Db Abm G",
			Lead: `g4/4 c5 eb5 d5/2 | db5/10 ab4/4 | g4/4 c5 eb5 g5/2 | f5/8 db5/6 |
				g5/4 f#5/2 g5 eb5/6 | ab5/4 g5/2 ab5 f5/6 | eb5/4 b4 ab4 eb5/2 | d5/8 b4/4 ./2`,
			Pad: "*/14", Arpeggio: drips, Bass: crawl,
			Drums: studio.Bars(studio.Times(3, pulse), racing, studio.Times(3, pulse), fill),
		}, {
			// Minor chords a major third apart, which no one key holds.
			Chords: "Em Cm Em Abm Fm Db Ddim G7",
			Lead: `b5/8 g5/4 e5/2 | eb5/8 g5/6 | b5/4 c6/2 b5 g5/4 b5/2 | b5/8 ab5/6 |
				c6/8 ab5/4 f5/2 | ab5/4 g5/2 ab5 db6/6 | d6/4 ab5 f5/6 | g5/4 f5 d5 b4/2`,
			Counter: `b3/4 e4 g4/6 | g4/4 c5 eb5/6 | b3/4 e4 g4/6 | eb4/4 ab4 b4/6 |
				c4/4 f4 ab4/6 | ab4/4 db5 f5/6 | f4/4 ab4 d5/6 | b4/4 g4 f4/6`,
			Pad: "*/14", Arpeggio: "1/1 5 8 5 10 5 8 5 1 5 8 10 12 10", Bass: "1/2 1 8 1 1 5 8",
			Drums: studio.Bars(studio.Times(7, racing), fill),
		}, {
			// The motif upside down, sinking back into the dark.
			Chords:  "Cm Db Cm Db",
			Lead:    "g5/4 eb5 c5 d5/2 | db5/14 | g5/4 eb5 c5 g4/2 | ab4/10 ./4",
			Counter: "./14 | ./4 ab5 f5 db5/2 | ./14 | ./4 f5 db5 ab4/2",
			Pad:     "*/14", Arpeggio: drips, Bass: "1/8 1/6",
			Drums: studio.Bars(pulse, pulse, heart, inhale),
		}},
	}
}
