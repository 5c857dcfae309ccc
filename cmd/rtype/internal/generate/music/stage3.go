package music

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// warship is martial: a march in F minor for brass, fife and drums. Its motif is a dotted step and a rising fifth.
func warship() *studio.Tune {
	const (
		tread   = "1/3 ./1 5/3 ./1 1/3 ./1 5/2 1/1 1"
		fanfare = "*/2 ./1 * */2 . */1 * */2 */2 ."
		piping  = "8/2 8/1 8 10/2 8 12/3 10/1 8/2 5"
		march   = "ks/3 g/1 s/2 g/1 g ks/2 g/1 g s/2 s"
		crash   = "kcs/3 g/1 s/2 g/1 g ks/2 g/1 g s/2 s"
		roll    = "ks/2 g/1 g s/2 g/1 g kg g g g s s s s"
		tonic   = "ksl/3 g/1 st/2 g/1 g ksl/2 g/1 g st/2 st"
		cadence = "kst/2 g/1 g st/2 g/1 g gt gt gt gt st st st st"
	)
	return &studio.Tune{
		Tempo: 116, Bar: 16, Loops: true, Hall: 1.9,
		Lead:     part{Instrument: band.Brass(), Echo: 0.08, Room: 0.35},
		Counter:  part{Instrument: band.Horn(), Level: -4, Pan: -0.4, Room: 0.4},
		Pad:      part{Instrument: band.Brass(), Floor: "f3", Level: -7, Pan: 0.3, Room: 0.35},
		Arpeggio: part{Instrument: band.Fife(), Floor: "ab4", Level: -10, Pan: 0.5, Room: 0.4},
		Bass:     part{Instrument: band.Bass(synth.Saw, 950, 420), Floor: "ab1", Level: -3.5},
		Kit:      band.MarchKit(),
		Form: []section{{
			Chords:  "Fm Fm Db C",
			Counter: "f3/3 f3/1 c4/12 | ./16 | ab3/3 ab3/1 f4/12 | e4/4 g4 c5 ./4",
			Pad:     fanfare, Bass: tread,
			Drums: studio.Bars("kcsl/3 g/1 st/2 g/1 g ksl/2 g/1 g st/2 st", tonic, march, cadence),
		}, {
			Chords: "Fm Fm Eb Fm Db Bbm Gm7b5 C",
			Lead: `f4/3 f4/1 c5/4 c5/3 bb4/1 ab4/3 bb4/1 | c5/4 f5/8 eb5/3 db5/1 | eb5/4 bb4/3 bb4/1 g4/4 bb4 | c5/12 ./4 |
				f4/3 f4/1 db5/4 db5/3 c5/1 db5/3 eb5/1 | f5/4 bb5/8 ab5/3 g5/1 | f5/4 db5/3 db5/1 bb4/4 db5 | c5/4 e5 g5 ./4`,
			Counter: studio.Bars(studio.Times(3, "./16"), "./4 f4/3 f4/1 ab4/3 g4/1 f4/4", "ab4/16", "bb4/8 db5", "bb4/8 g4", "g4/8 c4/3 c4/1 e4/2 g4"),
			Pad:     "./2 * . * . * . */1 *", Bass: tread,
			Drums: studio.Bars(crash, march, march, tonic, crash, march, roll, cadence),
		}, {
			// The trio, in A flat: the ship in all its size.
			Chords: "Ab Eb Fm Cm Db Ab Bbm C7",
			Lead: `eb5/8 ab5/6 g5/2 | g5/4 eb5 bb4/8 | c5/8 f5/6 eb5/2 | eb5/4 c5 g4/8 |
				ab4/3 ab4/1 db5/4 f5 ab5 | ab5/3 g5/1 ab5/4 c6/8 | bb5/4 f5/3 f5/1 db5/4 f5 | e5/4 g5 bb5 g5/3 e5/1`,
			Counter: `c4/16 | eb4/3 eb4/1 bb4/4 g4/8 | ab4/16 | c4/3 c4/1 g4/4 eb4/8 |
				f4/16 | eb4/8 ab4 | db5/8 bb4 | c5/8 e4/4 g4`,
			Pad: "*/8 */6 */2", Arpeggio: piping, Bass: "1/4 3 5 3",
			Drums: studio.Bars("kc/4 s/2 g/1 g k/4 s/2 s", studio.Times(2, "k/4 s/2 g/1 g k/4 s/2 s"), roll, crash, march, roll, cadence),
		}, {
			// The motif an octave up, and wrenched a semitone higher still.
			Chords: "Fm Gb Bbm,C Fm", Harmonize: true,
			Lead: "f5/3 f5/1 c6/4 c6/3 bb5/1 ab5/3 bb5/1 | gb5/3 gb5/1 db6/4 db6/3 c6/1 bb5/3 c6/1 | db6/4 bb5 c6 e5 | f5/12 ./4",
			Pad:  fanfare, Bass: tread,
			Drums: studio.Bars(crash, crash, roll, "kcl/4 sl/2 g/1 g gt gt gl gl st st sl st"),
		}},
	}
}
