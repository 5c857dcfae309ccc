package audio

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
)

// crypt walks in E minor under a tolling bell. It is heard the most, so it is long, and half of it has no melody.
func crypt() *studio.Tune {
	const (
		creep   = "1/2 . 5 8 . 5 10 8"
		flicker = "1/2 5 8 10 12 10 8 5"
		tread   = "1/4 ./2 1 5/4 ./2 1"
		toll    = "kb/6 k/2 ./8"
		steps   = "k/6 k/2 ./4 s"
		hurry   = "k/2 h h k sh h k h"
		inhale  = "k/2 h hc k sh h l/1 l l l"
	)
	return &studio.Tune{
		Tempo: 92, Bar: 16, Loops: true, Hall: 3.4,
		Lead:     part{Instrument: flute(), Level: -1, Echo: 0.3, Room: 0.45},
		Counter:  part{Instrument: band.Bell(), Level: -5, Pan: -0.45, Echo: 0.4, Room: 0.5},
		Pad:      part{Instrument: choir(), Floor: "e3", Level: -5, Room: 0.55},
		Arpeggio: part{Instrument: harp(), Floor: "b2", Level: -4, Pan: 0.35, Echo: 0.2, Room: 0.35},
		Bass:     part{Instrument: uprightBass(), Floor: "a1", Level: -3},
		Kit:      cryptKit(),
		Form: []section{{
			Chords:  "Em Em F Em Em C Am B",
			Counter: "./16 | ./8 b5/4 g5 | a5/6 f5/10 | e5/16 | ./16 | ./8 g5/4 e5 | c6/6 a5/10 | f#5/8 d#5",
			Pad:     "*/16", Arpeggio: creep, Bass: tread,
			Drums: studio.Bars(toll, steps, steps, steps, toll, steps, steps, steps),
		}, {
			// The lamplighters' song, slow and in the minor.
			Chords: "Em Bm C Am Em Am F#m7b5,B Em",
			Lead: `g4/6 b4/2 e5/6 b4/2 | d5/6 c#5/2 b4/6 f#4/2 | g4/6 c5/2 e5/6 d5/2 | c5/12 a4/2 b4 |
				g4/6 b4/2 e5/6 f#5/2 | e5/6 c5/2 a4/6 c5/2 | f#5/6 c5/2 d#5/6 f#5/2 | e5/12 ./4`,
			Pad: "*/8 *", Arpeggio: creep, Bass: tread,
			Drums: studio.Bars(toll, studio.Times(6, steps), inhale),
		}, {
			Chords: "Am Em F C Dm Am C B7",
			Lead: `a5/8 e5/4 c6 | b5/6 a5/2 g5/8 | a5/8 f5/4 c6 | g5/6 f5/2 e5/8 |
				f5/4 a5 d6/6 c6/2 | c6/6 b5/2 a5/8 | g5/4 e5 c5 e5 | f#5/8 d#5/4 b4`,
			Counter: "./8 c5 | ./8 b4 | ./8 c5 | ./8 g4 | ./8 f5 | ./8 e5 | ./8 g5 | ./8 a5",
			Pad:     "*/16", Arpeggio: flicker, Bass: "1/4 1/2 5 8/4 5",
			Drums: studio.Bars(studio.Times(7, hurry), inhale),
		}, {
			Chords:  "Em Cm Em Cm Am F F B",
			Counter: "g5/6 b5/2 e6/8 | eb6/8 c6 | g5/6 b5/2 e6/8 | eb6/8 g5 | ./8 e5/4 a5 | c6/16 | ./8 a5/4 f5 | d#5/16",
			Pad:     "*/16", Arpeggio: "1/4 . 8 5", Bass: "1/16",
			Drums: studio.Bars(toll, "./12 s/4", toll, "./12 s/4", studio.Times(4, steps)),
		}},
	}
}
