package music

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// boss is a fight in G minor, full of semitones and tritones. Its motif coils about one note.
func boss() *studio.Tune {
	const (
		coil   = "g5/3 d5 g5/2 ab5 g5 f#5 g5"
		hammer = "1/3 1 1/2 1/1 1 1/2 8 1"
		alarm  = "8/1 5 3 1 8 5 3 1 10 8 5 3 12 10 8 5"
		beat   = "kh/2 h/1 k sh/2 kh kh/1 k h/2 sh h"
		crash  = "kc/2 h/1 k sh/2 kh kh/1 k h/2 sh h"
		blast  = "kh/1 k sh/2 kh/1 k sh/2 kh/1 k sh/2 kh/1 k so/2"
		heavy  = "ko/2 k o k so k ko k/1 k"
		turn   = "kc/3 kc ks/2 s/1 s t t m m l l"
		fill   = "ks/1 s s s kt t t t km m m m kl l s s"
	)
	theme := section{
		Chords: "Gm Gm Ab Gm Gm Bbm Eb D",
		Lead: studio.Bars(coil, "bb5/6 a5/2 g5/4 d5", "ab5/3 eb5 ab5/2 bb5 ab5 g5 ab5", "d6/6 c#6/2 d6/4 bb5",
			coil, "db6/6 c6/2 bb5/4 f5", "g5/3 bb5 eb6/2 d6 c6 bb5 g5", "f#5/4 a5 d6 ./4"),
		Pad: hammer, Bass: hammer,
		Drums: studio.Bars(crash, beat, beat, turn, crash, beat, beat, fill),
	}
	frenzy := theme
	frenzy.Harmonize = true
	frenzy.Arpeggio = alarm
	frenzy.Drums = studio.Bars(crash, blast, blast, turn, crash, blast, blast, fill)
	return &studio.Tune{
		Tempo: 184, Bar: 16, Loops: true, Hall: 1.2,
		Lead:     part{Instrument: band.Snarl(), Echo: 0.16, Room: 0.2},
		Counter:  part{Instrument: band.Brass(), Level: -4, Pan: -0.4, Room: 0.3},
		Pad:      part{Instrument: band.Chug(), Floor: "f2", Level: -4.5, Pan: 0.3, Room: 0.2},
		Arpeggio: part{Instrument: band.Pluck(synth.Saw), Floor: "f4", Level: -8, Pan: 0.5, Echo: 0.25},
		Bass:     part{Instrument: band.Driven(1.5, band.Bass(synth.Square, 1400, 300)), Floor: "f1", Level: -3},
		Kit:      band.MachineKit(),
		Form: []section{{
			// A siren on the tritone.
			Chords:  "Gm Gm,Db Gm Ab,D",
			Counter: "g4/3 g4 d5/10 | d5/8 db5 | g4/3 g4 d5/10 | eb5/8 d5/4 f#5",
			Pad:     hammer, Arpeggio: alarm, Bass: hammer,
			Drums: studio.Bars("kca/3 ka ks/2 k/1 k h/2 sh h", beat, "kca/3 ka ks/2 k/1 k h/2 sh h", fill),
		}, theme, {
			// Long notes over a beat of half the pace: the thing's full weight.
			Chords: "Cm Ab Fm G Cm Ebm Adim D7",
			Lead: `c6/8 g5/4 eb5 | ab5/6 bb5/2 c6/8 | f5/8 ab5/4 c6 | b5/12 g5/4 |
				eb6/8 c6/4 g5 | gb5/6 bb5/2 eb6/8 | eb6/4 c6 a5 c6 | d6/2 c6 a5 f#5 eb5 d5 c5 a4`,
			Counter: `eb4/16 | eb4/8 ab4 | ab4/16 | g4/3 d4 g4/2 ab4 g4 f#4 g4 |
				g4/16 | bb4/8 gb4 | a4/8 c5 | f#4/12 ./4`,
			Pad:      "1/12 1/2 1 | 1/12 1/2 1 | 1/12 1/2 1 | 1/12 1/2 1 | 1/12 1/2 1 | 1/12 1/2 1 | ./16 | 1/2 1 1 1 1 1 1 1",
			Arpeggio: alarm, Bass: "1/2 1 1 1 1 1 8 1",
			Drums: studio.Bars("kc/2 k o k so k ko k/1 k", heavy, heavy, turn, crash, beat, blast, fill),
		}, {
			// The motif's head is forced up a semitone at a time.
			Chords: "Gm Ab A D",
			Lead:   "g5/3 d5 g5/2 ./8 | ab5/3 eb5 ab5/2 ./8 | a5/3 e5 a5/2 bb5 a5 g#5 a5 | d6/3 a5 d6/2 eb6 d6 c#6 d6",
			Pad:    "1/3 1 1/2 ./8 | 1/3 1 1/2 ./8 | " + studio.Times(2, hammer), Bass: "1/3 1 1/10 | 1/3 1 1/10 | " + studio.Times(2, hammer),
			Counter: "./8 g4/3 d4 g4/2 | ./8 ab4/3 eb4 ab4/2 | c#5/16 | d5/8 f#5",
			Drums:   studio.Bars(studio.Times(2, "kcs/3 ks ks/2 t/1 t m m l l a/2"), blast, fill),
		}, frenzy},
	}
}
