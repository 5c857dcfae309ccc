package audio

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// battle is a fast jig in A minor, for a fiddle over war drums.
func battle() *studio.Tune {
	const (
		jigChords = "Am Am G G Am Am F,G Am"
		jig       = `c5/2 e5 a5 e5 c5 e5 | a5/2 b5 c6 b5 a5 e5 | b4/2 d5 g5 d5 b4 d5 | g5/2 a5 b5 a5 g5 d5 |
			c5/2 e5 a5 e5 c5 e5 | a5/2 b5 c6 e6/4 c6/2 | a5/2 c6 a5 b5 d6 b5 | a5/6 e5/4 d5/2`
		gallop = "1/2 1 1 8 1 5"
		chop   = "*/2 ./2 * * ./2 *"
		drive  = "kh/2 h k sh h k"
		crash  = "kc/2 h k sh h k"
		toms   = "kl/2 l m ks l m"
		fill   = "ks/2 s/1 s t t m m l l s s"
	)
	drums := studio.Bars(crash, studio.Times(6, drive), fill)
	return &studio.Tune{
		Tempo: 186, Bar: 12, Loops: true, Hall: 1.6,
		Lead:     part{Instrument: fiddle(), Echo: 0.08, Room: 0.2},
		Counter:  part{Instrument: band.Brass(), Level: -3.5, Pan: -0.35, Room: 0.25},
		Pad:      part{Instrument: band.Stab(), Floor: "g3", Level: -7, Room: 0.2},
		Arpeggio: part{Instrument: harp(), Floor: "e3", Level: -8, Pan: 0.45, Room: 0.2},
		Bass:     part{Instrument: band.Bass(synth.Saw, 1100, 350), Floor: "g1", Level: -2.5},
		Kit:      band.RockKit(),
		Form: []section{{
			Chords:  "Am Am Bb Am Am Am F E",
			Counter: "a3/12 | ./6 c4/4 e4/2 | f4/6 d4 | e4/12 | a3/12 | ./6 e4/4 a4/2 | c5/6 a4 | g#4/6 b4",
			Pad:     chop, Bass: gallop, Drums: studio.Bars(studio.Times(7, toms), fill),
		}, {
			Chords: jigChords, Lead: jig,
			Pad: chop, Bass: gallop, Drums: drums,
		}, {
			Chords: jigChords, Lead: jig,
			Counter: "a4/12 | c5/6 e4 | g4/12 | b4/6 d4 | e4/12 | a4/6 c5 | c5/6 d5 | c5/6 a4",
			Pad:     chop, Arpeggio: rocking, Bass: gallop, Drums: drums,
		}, {
			Chords: "F C G Am F C Dm E", Harmonize: true,
			Lead: `a5/6 c6/4 a5/2 | g5/6 e5/4 g5/2 | b5/4 c6/2 d6/4 b5/2 | c6/4 b5/2 a5/6 |
				a5/6 c6/4 f6/2 | e6/6 c6/4 g5/2 | f5/2 a5 d6 f6 e6 d6 | e6/6 b5/2 g#5 e5`,
			Pad: "*/6 *", Arpeggio: "1/2 5 8 10 12 10", Bass: "1/2 1 5 8 5 1", Drums: drums,
		}, {
			Chords: "Dm Dm Am Am Bb Bb E E7",
			Lead: `d5/2 f5 a5 d6 a5 f5 | d6/2 c6 a5 f5 e5 d5 | c5/2 e5 a5 c6 a5 e5 | c6/2 b5 a5 e5 d5 c5 |
				d5/2 f5 bb5 d6 bb5 f5 | f6/6 d6/4 bb5/2 | b5/2 g#5 e5 b5 g#5 e5 | d6/4 b5/2 g#5/4 e5/2`,
			Counter: "f4/12 | a4 | e4 | a4 | f4 | bb4 | g#4 | b4",
			Pad:     chop, Arpeggio: rocking, Bass: gallop, Drums: studio.Bars(crash, studio.Times(5, toms), fill, fill),
		}},
	}
}
