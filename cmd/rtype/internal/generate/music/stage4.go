package music

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// core is driving: sixteenths that never stop, in B minor. Its motif stutters like a relay.
func core() *studio.Tune {
	const (
		relay  = "b4/2 ./1 b4 f#5/2 b4 e5/3 d5 c#5/2"
		piston = "1/1 1 8 1 1 1 8 1 1 8 1 1 8 1 5 8"
		gears  = "1/1 8 5 1 8 5 1 10 5 1 8 5 12 10 8 5"
		beat   = "k/1 h o h ks h o h k h o a ks h o h"
		crash  = "kc/2 o/1 h ks h o h k h o a ks h o h"
		idle   = "k/2 h ka h k h/1 a k/2 h"
		turn   = "k/1 h o h ks h o h k h s g ks g s s"
		fill   = "ks/1 g s g kt t m m kl l s s ks s s s"
	)
	theme := section{
		Chords: "Bm Bm G A Bm Bm Em F#",
		Lead: studio.Bars(relay, "d5/2 ./1 d5 b4/2 f#4 b4/6 ./2", "b4/2 ./1 b4 g5/2 b4 f#5/3 e5 d5/2", "e5/2 ./1 e5 c#5/2 a4 e5/6 ./2",
			relay, "d5/2 ./1 d5 f#5/2 a5 b5/6 ./2", "g5/2 ./1 g5 b5/2 g5 f#5/3 e5 g5/2", "f#5/6 c#5/2 a#4 c#5 f#5/4"),
		Pad: "./2 * . * . * . *", Arpeggio: gears, Bass: piston,
		Drums: studio.Bars(crash, beat, beat, turn, beat, beat, beat, fill),
	}
	// The theme returns in D minor, whose dominant falls back to B.
	overdrive := theme
	overdrive.Transpose = 3
	overdrive.Harmonize = true
	return &studio.Tune{
		Tempo: 168, Bar: 16, Loops: true, Hall: 1.1,
		Lead:     part{Instrument: band.Laser(), Echo: 0.28, Room: 0.15},
		Counter:  part{Instrument: band.Pulse(), Level: -6, Pan: -0.45, Echo: 0.2, Room: 0.2},
		Pad:      part{Instrument: band.Stab(), Floor: "a3", Level: -8, Pan: -0.15, Room: 0.35},
		Arpeggio: part{Instrument: band.Pluck(synth.Square), Floor: "e4", Level: -8, Pan: 0.45, Echo: 0.3},
		Bass:     part{Instrument: band.Driven(2, band.Bass(synth.Saw, 2800, 260)), Floor: "f#1", Level: -2},
		Kit:      band.MachineKit(),
		Form: []section{{
			Chords:  "Bm Bm C,Bm Em,F#",
			Counter: "b4/2 ./1 b4 ./12 | b4/2 ./1 b4 f#5/2 ./10 | c5/2 ./1 c5 g5/2 c5 f#5/8 | e5/2 ./1 e5 g5/2 e5 f#5/8",
			Pad:     "*/3 * ./10", Arpeggio: gears, Bass: piston,
			Drums: studio.Bars("kc/2 h ka h k h/1 a k/2 h", idle, beat, fill),
		}, theme, {
			Chords: "G A F#m Bm Em A D F#7",
			Lead: `d5/6 g5 b5/4 | c#6/6 b5/2 a5/8 | c#5/6 f#5 a5/4 | b5/6 a5/2 f#5/8 |
				e5/6 g5 b5/4 | a5/6 c#6 e6/4 | d6/6 c#6/2 a5/4 f#5 | a#5/4 c#6 f#5/2 e5 c#5 a#4`,
			Counter: `./16 | ./8 a4/2 ./1 a4 e5/2 a4 | ./16 | ./8 b4/2 ./1 b4 d5/2 b4 |
				b4/16 | c#5/16 | d5/8 a4 | c#5/8 ./8`,
			Pad: "*/6 * */4", Arpeggio: gears, Bass: "./1 1 8 1 . 1 8 1 . 1 8 1 . 1 8 5",
			Drums: studio.Bars(crash, beat, beat, turn, crash, beat, beat, fill),
		}, {
			// The machine stalls, and winds itself up again.
			Chords: "Bm G Bb A",
			Lead:   "b4/2 ./1 b4 f#5/2 b4 ./8 | b4/2 ./1 b4 g5/2 b4 ./8 | d5/2 ./1 d5 f5/2 d5 bb5/8 | c#5/2 ./1 c#5 e5/2 c#5 a5/8",
			Pad:    "*/16", Arpeggio: gears, Bass: "1/16 | 1/16 | 1/2 1 1 1 1 1 1 1 | " + piston,
			Drums: studio.Bars("kc/8 a/3 a a/2", "k/8 a/3 a a/2", "kg/2 g kg g ks g ks g", "ks/1 g g g ks g s g ks s s s ks s s s"),
		}, overdrive},
	}
}
