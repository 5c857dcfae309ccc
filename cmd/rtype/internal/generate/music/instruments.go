package music

import (
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

type voice = synth.Voice

func steady(value float64) synth.Glide   { return synth.Glide{From: value} }
func glide(from, to float64) synth.Glide { return synth.Glide{From: from, To: to} }

// A layer is an oscillator of an instrument. Its pitch is a multiple of the
// note's. Unless it has a length of its own, it lasts as long as the note.
type layer = synth.Voice

func instrument(release float64, layers ...layer) studio.Instrument {
	return studio.Instrument{Release: release, Voices: func(pitch, length float64) (voices []voice) {
		for _, v := range layers {
			v.Pitch = glide(v.Pitch.From*pitch, v.Pitch.To*pitch)
			if v.Length == 0 {
				v.Length = length
			}
			voices = append(voices, v)
		}
		return voices
	}}
}

func driven(drive float64, in studio.Instrument) studio.Instrument {
	in.Drive = drive
	return in
}

// singing is a bright lead, with a vibrato that grows as the note is held.
func singing() studio.Instrument {
	return instrument(0.09,
		layer{Wave: synth.Saw, Pitch: steady(1), Cutoff: glide(3900, 2600), Attack: 0.008, Volume: 0.5, Decay: 0.5},
		layer{Wave: synth.Saw, Pitch: steady(1.004), Cutoff: steady(3200), Attack: 0.22, Volume: 0.3, Decay: 0.1, Vibrato: 0.008, VibratoRate: 5.6},
		layer{Wave: synth.Square, Pitch: steady(0.5), Cutoff: steady(1500), Attack: 0.012, Volume: 0.14, Decay: 0.3})
}

func pulse() studio.Instrument {
	return instrument(0.06,
		layer{Wave: synth.Square, Pitch: steady(1), Cutoff: glide(4000, 2800), Attack: 0.004, Volume: 0.45, Decay: 0.35, Vibrato: 0.004, VibratoRate: 6},
		layer{Wave: synth.Saw, Pitch: steady(0.5015), Cutoff: steady(2600), Attack: 0.015, Volume: 0.3, Decay: 0.25},
		layer{Wave: synth.Triangle, Pitch: steady(2), Length: 0.05, Volume: 0.25, Decay: 2})
}

// brass has a dull layer that speaks first, and a bright one that swells after it.
func brass() studio.Instrument {
	return instrument(0.08,
		layer{Wave: synth.Saw, Pitch: steady(1), Cutoff: steady(1100), Attack: 0.012, Volume: 0.35, Decay: 0.3},
		layer{Wave: synth.Saw, Pitch: steady(1.002), Cutoff: glide(3600, 1900), Attack: 0.05, Volume: 0.45, Decay: 0.25, Vibrato: 0.003, VibratoRate: 5},
		layer{Wave: synth.Saw, Pitch: steady(0.499), Cutoff: glide(2200, 1200), Attack: 0.04, Volume: 0.3, Decay: 0.3})
}

func horn() studio.Instrument {
	return instrument(0.12,
		layer{Wave: synth.Saw, Pitch: steady(1), Cutoff: glide(1500, 950), Attack: 0.035, Volume: 0.5, Decay: 0.25, Vibrato: 0.003, VibratoRate: 4.8},
		layer{Wave: synth.Triangle, Pitch: steady(0.998), Attack: 0.02, Volume: 0.25, Decay: 0.3})
}

// wail is nearly a pure tone, and never quite still.
func wail() studio.Instrument {
	return instrument(0.18,
		layer{Wave: synth.Triangle, Pitch: steady(1), Attack: 0.07, Volume: 0.6, Decay: 0.2, Vibrato: 0.012, VibratoRate: 5.2},
		layer{Wave: synth.Square, Pitch: glide(0.503, 0.497), Cutoff: glide(700, 2400), Attack: 0.2, Volume: 0.16, Decay: 0.2})
}

func laser() studio.Instrument {
	return instrument(0.04,
		layer{Wave: synth.Saw, Pitch: steady(1), Cutoff: glide(4000, 2200), Volume: 0.45, Decay: 0.3},
		layer{Wave: synth.Saw, Pitch: steady(0.994), Cutoff: steady(3800), Volume: 0.25, Decay: 0.3},
		layer{Wave: synth.Saw, Pitch: steady(1.007), Cutoff: steady(3800), Volume: 0.25, Decay: 0.3},
		layer{Wave: synth.Square, Pitch: glide(3, 1), Length: 0.018, Volume: 0.2, Decay: 1})
}

func snarl() studio.Instrument {
	return driven(2.2, instrument(0.05,
		layer{Wave: synth.Saw, Pitch: steady(1), Cutoff: glide(3200, 2000), Attack: 0.005, Volume: 0.6, Decay: 0.2, Vibrato: 0.009, VibratoRate: 7},
		layer{Wave: synth.Square, Pitch: steady(0.502), Cutoff: steady(1700), Attack: 0.005, Volume: 0.35, Decay: 0.2}))
}

// chug is a distorted root and fifth.
func chug() studio.Instrument {
	return driven(4, instrument(0.03,
		layer{Wave: synth.Saw, Pitch: steady(1), Cutoff: glide(2200, 700), Volume: 0.5, Decay: 0.7},
		layer{Wave: synth.Saw, Pitch: steady(1.501), Cutoff: glide(2200, 700), Volume: 0.4, Decay: 0.7}))
}

func stringSection() studio.Instrument {
	return instrument(0.3,
		layer{Wave: synth.Saw, Pitch: steady(0.997), Cutoff: steady(1900), Attack: 0.14, Volume: 0.3, Decay: 0.1, Vibrato: 0.002, VibratoRate: 4.3},
		layer{Wave: synth.Saw, Pitch: steady(1.003), Cutoff: steady(2300), Attack: 0.2, Volume: 0.3, Decay: 0.1, Vibrato: 0.002, VibratoRate: 5.1})
}

// breath is a pad that opens slowly, and sags out of tune.
func breath() studio.Instrument {
	return instrument(0.45,
		layer{Wave: synth.Square, Pitch: glide(1.004, 0.992), Cutoff: glide(350, 1700), Attack: 0.6, Volume: 0.25, Decay: 0.2},
		layer{Wave: synth.Triangle, Pitch: glide(0.997, 1.003), Attack: 0.3, Volume: 0.3, Decay: 0.2})
}

func stab() studio.Instrument {
	return instrument(0.07,
		layer{Wave: synth.Saw, Pitch: steady(0.996), Cutoff: glide(3600, 900), Attack: 0.004, Volume: 0.3, Decay: 0.6},
		layer{Wave: synth.Square, Pitch: steady(1.003), Cutoff: glide(2600, 800), Attack: 0.004, Volume: 0.2, Decay: 0.6})
}

func bell() studio.Instrument {
	return instrument(0,
		layer{Wave: synth.Sine, Pitch: steady(1), Length: 0.9, Volume: 0.5, Decay: 3.5},
		layer{Wave: synth.Sine, Pitch: steady(2), Length: 0.5, Volume: 0.22, Decay: 3.5},
		layer{Wave: synth.Sine, Pitch: steady(4.01), Length: 0.22, Volume: 0.14, Decay: 3})
}

// drip has the overtones of a struck bar, which belong to no chord.
func drip() studio.Instrument {
	return instrument(0,
		layer{Wave: synth.Sine, Pitch: steady(1), Length: 0.45, Volume: 0.5, Decay: 4},
		layer{Wave: synth.Sine, Pitch: steady(2.76), Length: 0.16, Volume: 0.22, Decay: 3},
		layer{Wave: synth.Sine, Pitch: glide(0.6, 1.6), Length: 0.03, Volume: 0.25, Decay: 0.5})
}

func pluck(wave synth.Wave) studio.Instrument {
	return instrument(0, layer{Wave: wave, Pitch: steady(1), Cutoff: glide(4000, 700), Length: 0.17, Volume: 0.5, Decay: 1.6})
}

func fife() studio.Instrument {
	return instrument(0.05, layer{Wave: synth.Triangle, Pitch: steady(1), Attack: 0.012, Volume: 0.5, Decay: 0.4, Vibrato: 0.004, VibratoRate: 6})
}

// bass is a wave whose filter goes from open to shut, with an octave above for small speakers.
func bass(wave synth.Wave, open, shut float64) studio.Instrument {
	return instrument(0.03,
		layer{Wave: wave, Pitch: steady(1), Cutoff: glide(open, shut), Attack: 0.003, Volume: 0.55, Decay: 0.35},
		layer{Wave: synth.Sine, Pitch: steady(2), Attack: 0.003, Volume: 0.12, Decay: 0.5})
}
