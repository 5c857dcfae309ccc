// Package band holds the instruments and drum kits that play the scores of package studio.
package band

import (
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

type (
	voice = synth.Voice
	part  = studio.Part
)

// A layer is an oscillator of an instrument. Its pitch is a multiple of the
// note's. Unless it has a length of its own, it lasts as long as the note.
type layer = synth.Voice

// Layered returns an instrument that is the sum of some layers, and fades in release seconds.
func Layered(release float64, layers ...layer) studio.Instrument {
	return studio.Instrument{Release: release, Voices: func(pitch, length float64) (voices []voice) {
		for _, v := range layers {
			v.Pitch = synth.Sweep(v.Pitch.From*pitch, v.Pitch.To*pitch)
			if v.Length == 0 {
				v.Length = length
			}
			voices = append(voices, v)
		}
		return voices
	}}
}

// Driven returns a distorted copy of an instrument.
func Driven(drive float64, in studio.Instrument) studio.Instrument {
	in.Drive = drive
	return in
}

// Singing is a bright lead, with a vibrato that grows as the note is held.
func Singing() studio.Instrument {
	return Layered(0.09,
		layer{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(3900, 2600), Attack: 0.008, Volume: 0.5, Decay: 0.5},
		layer{Wave: synth.Saw, Pitch: synth.Steady(1.004), Cutoff: synth.Steady(3200), Attack: 0.22, Volume: 0.3, Decay: 0.1, Vibrato: 0.008, VibratoRate: 5.6},
		layer{Wave: synth.Square, Pitch: synth.Steady(0.5), Cutoff: synth.Steady(1500), Attack: 0.012, Volume: 0.14, Decay: 0.3})
}

// Pulse is a hollow lead with a click at the start of each note.
func Pulse() studio.Instrument {
	return Layered(0.06,
		layer{Wave: synth.Square, Pitch: synth.Steady(1), Cutoff: synth.Sweep(4000, 2800), Attack: 0.004, Volume: 0.45, Decay: 0.35, Vibrato: 0.004, VibratoRate: 6},
		layer{Wave: synth.Saw, Pitch: synth.Steady(0.5015), Cutoff: synth.Steady(2600), Attack: 0.015, Volume: 0.3, Decay: 0.25},
		layer{Wave: synth.Triangle, Pitch: synth.Steady(2), Length: 0.05, Volume: 0.25, Decay: 2})
}

// Brass has a dull layer that speaks first, and a bright one that swells after it.
func Brass() studio.Instrument {
	return Layered(0.08,
		layer{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Steady(1100), Attack: 0.012, Volume: 0.35, Decay: 0.3},
		layer{Wave: synth.Saw, Pitch: synth.Steady(1.002), Cutoff: synth.Sweep(3600, 1900), Attack: 0.05, Volume: 0.45, Decay: 0.25, Vibrato: 0.003, VibratoRate: 5},
		layer{Wave: synth.Saw, Pitch: synth.Steady(0.499), Cutoff: synth.Sweep(2200, 1200), Attack: 0.04, Volume: 0.3, Decay: 0.3})
}

// Horn is a soft, dark brass.
func Horn() studio.Instrument {
	return Layered(0.12,
		layer{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(1500, 950), Attack: 0.035, Volume: 0.5, Decay: 0.25, Vibrato: 0.003, VibratoRate: 4.8},
		layer{Wave: synth.Triangle, Pitch: synth.Steady(0.998), Attack: 0.02, Volume: 0.25, Decay: 0.3})
}

// Wail is nearly a pure tone, and never quite still.
func Wail() studio.Instrument {
	return Layered(0.18,
		layer{Wave: synth.Triangle, Pitch: synth.Steady(1), Attack: 0.07, Volume: 0.6, Decay: 0.2, Vibrato: 0.012, VibratoRate: 5.2},
		layer{Wave: synth.Square, Pitch: synth.Sweep(0.503, 0.497), Cutoff: synth.Sweep(700, 2400), Attack: 0.2, Volume: 0.16, Decay: 0.2})
}

// Laser is three detuned saws with a zap at the start.
func Laser() studio.Instrument {
	return Layered(0.04,
		layer{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(4000, 2200), Volume: 0.45, Decay: 0.3},
		layer{Wave: synth.Saw, Pitch: synth.Steady(0.994), Cutoff: synth.Steady(3800), Volume: 0.25, Decay: 0.3},
		layer{Wave: synth.Saw, Pitch: synth.Steady(1.007), Cutoff: synth.Steady(3800), Volume: 0.25, Decay: 0.3},
		layer{Wave: synth.Square, Pitch: synth.Sweep(3, 1), Length: 0.018, Volume: 0.2, Decay: 1})
}

// Snarl is a distorted lead with a fast vibrato.
func Snarl() studio.Instrument {
	return Driven(2.2, Layered(0.05,
		layer{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(3200, 2000), Attack: 0.005, Volume: 0.6, Decay: 0.2, Vibrato: 0.009, VibratoRate: 7},
		layer{Wave: synth.Square, Pitch: synth.Steady(0.502), Cutoff: synth.Steady(1700), Attack: 0.005, Volume: 0.35, Decay: 0.2}))
}

// Chug is a distorted root and fifth.
func Chug() studio.Instrument {
	return Driven(4, Layered(0.03,
		layer{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(2200, 700), Volume: 0.5, Decay: 0.7},
		layer{Wave: synth.Saw, Pitch: synth.Steady(1.501), Cutoff: synth.Sweep(2200, 700), Volume: 0.4, Decay: 0.7}))
}

// StringSection is a pad that swells quickly.
func StringSection() studio.Instrument {
	return Layered(0.3,
		layer{Wave: synth.Saw, Pitch: synth.Steady(0.997), Cutoff: synth.Steady(1900), Attack: 0.14, Volume: 0.3, Decay: 0.1, Vibrato: 0.002, VibratoRate: 4.3},
		layer{Wave: synth.Saw, Pitch: synth.Steady(1.003), Cutoff: synth.Steady(2300), Attack: 0.2, Volume: 0.3, Decay: 0.1, Vibrato: 0.002, VibratoRate: 5.1})
}

// Breath is a pad that opens slowly, and sags out of tune.
func Breath() studio.Instrument {
	return Layered(0.45,
		layer{Wave: synth.Square, Pitch: synth.Sweep(1.004, 0.992), Cutoff: synth.Sweep(350, 1700), Attack: 0.6, Volume: 0.25, Decay: 0.2},
		layer{Wave: synth.Triangle, Pitch: synth.Sweep(0.997, 1.003), Attack: 0.3, Volume: 0.3, Decay: 0.2})
}

// Stab is a chord that starts bright and closes at once.
func Stab() studio.Instrument {
	return Layered(0.07,
		layer{Wave: synth.Saw, Pitch: synth.Steady(0.996), Cutoff: synth.Sweep(3600, 900), Attack: 0.004, Volume: 0.3, Decay: 0.6},
		layer{Wave: synth.Square, Pitch: synth.Steady(1.003), Cutoff: synth.Sweep(2600, 800), Attack: 0.004, Volume: 0.2, Decay: 0.6})
}

// Bell rings for about a second, whatever the length of the note.
func Bell() studio.Instrument {
	return Layered(0,
		layer{Wave: synth.Sine, Pitch: synth.Steady(1), Length: 0.9, Volume: 0.5, Decay: 3.5},
		layer{Wave: synth.Sine, Pitch: synth.Steady(2), Length: 0.5, Volume: 0.22, Decay: 3.5},
		layer{Wave: synth.Sine, Pitch: synth.Steady(4.01), Length: 0.22, Volume: 0.14, Decay: 3})
}

// Drip has the overtones of a struck bar, which belong to no chord.
func Drip() studio.Instrument {
	return Layered(0,
		layer{Wave: synth.Sine, Pitch: synth.Steady(1), Length: 0.45, Volume: 0.5, Decay: 4},
		layer{Wave: synth.Sine, Pitch: synth.Steady(2.76), Length: 0.16, Volume: 0.22, Decay: 3},
		layer{Wave: synth.Sine, Pitch: synth.Sweep(0.6, 1.6), Length: 0.03, Volume: 0.25, Decay: 0.5})
}

// Pluck is a short note of a wave whose filter shuts.
func Pluck(wave synth.Wave) studio.Instrument {
	return Layered(0, layer{Wave: wave, Pitch: synth.Steady(1), Cutoff: synth.Sweep(4000, 700), Length: 0.17, Volume: 0.5, Decay: 1.6})
}

// Fife is a plain, high pipe.
func Fife() studio.Instrument {
	return Layered(0.05, layer{Wave: synth.Triangle, Pitch: synth.Steady(1), Attack: 0.012, Volume: 0.5, Decay: 0.4, Vibrato: 0.004, VibratoRate: 6})
}

// Bass is a wave whose filter goes from open to shut, with an octave above for small speakers.
func Bass(wave synth.Wave, open, shut float64) studio.Instrument {
	return Layered(0.03,
		layer{Wave: wave, Pitch: synth.Steady(1), Cutoff: synth.Sweep(open, shut), Attack: 0.003, Volume: 0.55, Decay: 0.35},
		layer{Wave: synth.Sine, Pitch: synth.Steady(2), Attack: 0.003, Volume: 0.12, Decay: 0.5})
}
