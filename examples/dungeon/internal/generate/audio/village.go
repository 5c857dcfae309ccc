package audio

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
)

// The lamplighters' song is in G major and 6/8. The other tunes quote its first bar.
const (
	verseChords = "G D Em C G C Am,D G"
	verse       = `b4/4 d5/2 g5/4 d5/2 | f#5/4 e5/2 d5/4 a4/2 | b4/4 e5/2 g5/4 f#5/2 | e5/8 c5/2 d5 |
		b4/4 d5/2 g5/4 a5/2 | g5/4 e5/2 c5/4 e5/2 | a5/4 e5/2 f#5/3 e5/1 f#5/2 | g5/10 ./2`
	verseCounter = "g4/6 b4 | a4/6 f#4 | g4/6 b4 | c5/4 b4/2 g4/6 | g4/6 d4 | e4/6 g4 | c5/6 a4 | b4/4 a4/2 g4/6"

	chorusChords = "Em Bm C G Am Em F D"
	chorus       = `b5/6 g5/4 a5/2 | b5/4 f#5/2 d5/6 | e5/4 g5/2 c6/4 b5/2 | b5/4 a5/2 g5/6 |
		a5/4 c6/2 e5/4 a5/2 | g5/4 f#5/2 e5/6 | f5/4 a5/2 c6/4 a5/2 | a5/6 f#5/4 d5/2`

	rocking = "1/2 5 8 10 8 5"
)

// village is the song at dusk, for flute and harp.
func village() *studio.Tune {
	const (
		sway  = "k/4 h/2 s/4 h/2"
		dance = "k/2 h h so h k"
	)
	return &studio.Tune{
		Tempo: 96, Bar: 12, Loops: true, Hall: 2.2,
		Lead:     part{Instrument: flute(), Echo: 0.12, Room: 0.3},
		Counter:  part{Instrument: band.Horn(), Level: -6, Pan: -0.4, Room: 0.35},
		Pad:      part{Instrument: band.StringSection(), Floor: "g3", Level: -9, Room: 0.45},
		Arpeggio: part{Instrument: harp(), Floor: "e3", Level: -4, Pan: 0.35, Room: 0.3},
		Bass:     part{Instrument: uprightBass(), Floor: "a1", Level: -5},
		Kit:      folkKit(),
		Form: []section{{
			Chords:   "G C G D",
			Counter:  "./12 | e4/6 g4 | d4/12 | f#4/6 a4",
			Arpeggio: rocking, Bass: "1/12", Drums: "./12 | ./12 | ./6 h | h/6 h/2 h h",
		}, {
			Chords: verseChords, Lead: verse,
			Arpeggio: rocking, Bass: "1/6 1", Drums: sway,
		}, {
			Chords: chorusChords, Lead: chorus, Harmonize: true,
			Pad: "*/12", Arpeggio: "1/2 5 8 10 12 10", Bass: "1/4 1/2 5/4 8/2", Drums: dance,
		}, {
			Chords: verseChords, Lead: verse, Counter: verseCounter,
			Pad: "*/6 *", Arpeggio: rocking, Bass: "1/6 5/4 1/2",
			Drums: studio.Bars(studio.Times(7, dance), "ko/12"),
		}},
	}
}

// ending is the song with the whole band, and then a tone higher.
func ending() *studio.Tune {
	const (
		march  = "k/2 g/1 g g/2 s g/1 g g/2"
		crash  = "kc/2 g/1 g g/2 s g/1 g g/2"
		roll   = "k/2 g/1 g g g s s t t l l"
		ripple = "1/1 3 5 8 10 12 15 12 10 8 5 3"
	)
	drums := studio.Bars(crash, studio.Times(6, march), roll)
	t := village()
	t.Tempo = 112
	t.Lead.Instrument = band.Brass()
	t.Counter = part{Instrument: band.Bell(), Level: -5, Pan: -0.4, Echo: 0.2, Room: 0.35}
	t.Pad.Level = -5
	t.Bass.Level = -3
	t.Kit = band.MarchKit()
	// The kit's timpani are tuned to another key.
	t.Kit['t'] = band.RockKit()['t']
	t.Kit['l'] = band.RockKit()['l']
	t.Form = []section{{
		Chords: verseChords, Lead: verse, Harmonize: true,
		Pad: "*/6 *", Arpeggio: rocking, Bass: "1/4 1/2 5/4 1/2", Drums: drums,
	}, {
		Chords: chorusChords, Lead: chorus, Harmonize: true,
		Pad: "*/12", Arpeggio: ripple, Bass: "1/4 1/2 5/4 8/2", Drums: drums,
	}, {
		Chords: verseChords, Lead: verse, Counter: verseCounter, Transpose: 2,
		Pad: "*/6 *", Arpeggio: ripple, Bass: "1/4 1/2 5/4 1/2", Drums: drums,
	}, {
		Chords: "F C D D7",
		Lead:   "a5/4 c6/2 f5/6 | g5/4 c6/2 e5/6 | f#5/4 a5/2 d6/6 | c6/4 a5/2 f#5/4 d5/2", Harmonize: true,
		Pad: "*/12", Arpeggio: rocking, Bass: "1/6 5", Drums: studio.Bars(crash, march, march, roll),
	}}
	return t
}
