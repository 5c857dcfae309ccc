package music

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// finale returns the title's band, for a piece that plays once.
func finale(tempo float64, form ...section) *studio.Tune {
	t := title()
	t.Tempo = tempo
	t.Loops = false
	t.Form = form
	return t
}

// stageClear is the title's motif as a fanfare, in the major.
func stageClear() *studio.Tune {
	t := finale(150, section{
		Chords: "D Bb,C D", Harmonize: true,
		Lead: "d5/3 a4/1 d5/2 e5 f#5/4 a5 | bb5/3 f5/1 bb5/4 c6/3 g5/1 c6/4 | d6/12 ./4",
		Pad:  "*/16 | */8 * | */12 ./4", Arpeggio: "./16 | 1/2 3 5 8 1 3 5 8 | 1/1 3 5 8 10 12 15/2 ./8",
		Bass:  "1/3 1/1 1/4 1 5 | 1/3 1/1 1/4 1/3 1/1 1/4 | 1/12 ./4",
		Drums: "kc/3 s/1 s/4 k s/2 s | ks/3 s/1 s/4 ks/1 s t t m m l l | kc/16",
	})
	t.Lead.Instrument = band.Brass()
	t.Hall = 1.5
	return t
}

// gameOver lets the motif's notes fall instead of climb.
func gameOver() *studio.Tune {
	t := finale(100, section{
		Chords:  "Dm,Bb Gm,A Dm",
		Lead:    "a5/4 f5/2 e5 d5/6 f5/2 | d5/4 bb4 a4 c#5 | d5/10 ./6",
		Counter: "f4/16 | g4/8 e4 | f4/10 ./6",
		Pad:     "*/8 * | */8 * | */10 ./6", Arpeggio: "./16 | ./16 | 8/2 5 3 1 ./8", Bass: "1/8 1 | 1/8 1 | 1/10 ./6",
		Drums: "kc/8 l | k/8 m/4 l/2 l | kl/16",
	})
	t.Lead.Instrument = band.Horn()
	return t
}

// ending is the title's theme, slower, and at last in D major.
func ending() *studio.Tune {
	const (
		ripple = "1/2 5 8 10 12 10 8 5"
		beat   = "kh/2 h sh h kh kh sh h"
	)
	t := finale(100, section{
		Chords: "D G D A",
		Lead:   "d5/6 a4/2 d5 e5 f#5/4 | g5/6 a5/2 g5/4 d5 | d5/6 f#5/2 a5/6 g5/2 | e5/12 ./2 c#5",
		Pad:    "*/16", Arpeggio: ripple, Bass: "1/16",
		Drums: "c/16 | ./16 | ./16 | ./8 g/1 g g g s g s s",
	}, section{
		Chords:  "Bm G Em A",
		Lead:    "d5/6 b4/2 d5 e5 f#5/4 | b5/6 a5/2 g5/4 d5 | g5/6 f#5/2 e5/4 g5 | a5/8 e5/4 c#5",
		Counter: "f#4/16 | g4/8 b4 | b4/8 g4 | a4/4 e4/2 f#4 g4 a4 e4/4",
		Pad:     "*/16", Arpeggio: ripple, Bass: "1/6 1/2 1/4 5",
		Drums: studio.Bars("kc/2 h sh h kh kh sh h", beat, beat, "kh/2 h sh k t/1 t m m l l s s"),
	}, section{
		Chords: "G Bb,C D D", Harmonize: true,
		Lead: "./2 g5 a5 b5 d6/6 b5/2 | bb5/6 d6/2 c6/6 e6/2 | d6/16 | -/6 ./10",
		Pad:  "*/16 | */8 * | */16 | -/8 ./8", Arpeggio: studio.Bars(ripple, "1/2 5 8 10 1 5 8 10", ripple, "1/1 3 5 8 10 12 15/2 ./8"),
		Bass:  "1/6 1/2 1/4 5 | 1/6 1/2 1/6 1/2 | 1/16 | -/8 ./8",
		Drums: studio.Bars("kc/2 h sh h kh kh sh h", "kc/4 s/2 s kc t/1 t m m l l", "kc/16", "./16"),
	})
	t.Bass.Instrument = band.Bass(synth.Saw, 700, 300)
	t.Hall = 2.6
	return t
}
