package band

import (
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// Drum sounds the same whatever the note, with nothing below thin hertz.
func Drum(thin float64, voices ...voice) studio.Instrument {
	return studio.Instrument{Thin: thin, Voices: func(_, _ float64) []voice { return voices }}
}

// Hiss is white noise that dies away.
func Hiss(length, volume, decay float64) voice {
	return voice{Wave: synth.Noise, Pitch: synth.Steady(synth.Rate), Length: length, Volume: volume, Decay: decay}
}

// Thump is a sine that slides between two pitches.
func Thump(from, to, length, volume float64) voice {
	return voice{Wave: synth.Sine, Pitch: synth.Sweep(from, to), Length: length, Volume: volume, Decay: 1.6}
}

// Muffled returns a voice with nothing above cutoff hertz.
func Muffled(cutoff float64, v voice) voice {
	v.Cutoff = synth.Steady(cutoff)
	return v
}

func tom(pitch, pan float64) part {
	return part{Instrument: Drum(0, Thump(pitch*1.3, pitch*0.8, 0.24, 0.8), Muffled(2500, Hiss(0.03, 0.3, 2))), Level: -8, Pan: pan, Room: 0.2}
}

// RockKit is k kick, s snare, g a light stroke on it, h hi-hat, o open hi-hat, c crash, and t, m and l the toms from high to low.
func RockKit() map[rune]part {
	return map[rune]part{
		'k': {Instrument: Drum(0, Thump(105, 42, 0.17, 0.9), Thump(420, 90, 0.025, 0.45)), Level: -5.5},
		's': {Instrument: Drum(140, Muffled(4000, Hiss(0.19, 0.6, 2.6)), Hiss(0.1, 0.2, 2), Thump(235, 165, 0.09, 0.6)), Level: -8, Room: 0.22},
		'g': {Instrument: Drum(300, Muffled(4000, Hiss(0.08, 0.6, 2.5)), Thump(235, 190, 0.04, 0.3)), Level: -16, Room: 0.15},
		'h': {Instrument: Drum(6500, Hiss(0.045, 0.6, 2.5)), Level: -18},
		'o': {Instrument: Drum(6000, Hiss(0.2, 0.6, 2)), Level: -17},
		'c': {Instrument: Drum(3800, Hiss(1.5, 0.6, 4)), Level: -12, Room: 0.15},
		't': tom(196, -0.4), 'm': tom(147, 0), 'l': tom(104, 0.4),
	}
}

// CaveKit makes k a heartbeat, s a wet slap and h a rattle, and has c swell like an indrawn breath.
func CaveKit() map[rune]part {
	kit := RockKit()
	kit['k'] = part{Instrument: Drum(0, Thump(88, 40, 0.2, 0.9), Thump(190, 80, 0.05, 0.3)), Level: -4}
	kit['s'] = part{Instrument: Drum(200, Thump(900, 260, 0.05, 0.5), Muffled(1800, Hiss(0.12, 0.7, 3))), Level: -11, Echo: 0.3, Room: 0.5}
	kit['h'] = part{Instrument: Drum(4500, voice{Wave: synth.Noise, Pitch: synth.Steady(synth.Rate), Length: 0.07, Attack: 0.025, Volume: 0.6, Decay: 2}), Level: -20}
	kit['c'] = part{Instrument: Drum(400, voice{Wave: synth.Noise, Pitch: synth.Steady(synth.Rate), Cutoff: synth.Sweep(400, 3800), Length: 2.1, Attack: 2, Volume: 0.6, Decay: 0.3}), Level: -15, Room: 0.4}
	return kit
}

// MarchKit makes k a bass drum, tightens the snare, and tunes the toms to the F and C of timpani.
func MarchKit() map[rune]part {
	kit := RockKit()
	timpano := func(pitch, pan float64) part {
		return part{Instrument: Drum(0, Thump(pitch*1.01, pitch, 0.55, 0.7), Thump(pitch*1.51, pitch*1.5, 0.35, 0.35), Thump(pitch*2, pitch*2, 0.25, 0.25),
			Muffled(900, Hiss(0.06, 0.6, 2))), Level: -7, Pan: pan, Room: 0.3}
	}
	kit['k'] = part{Instrument: Drum(0, Thump(80, 44, 0.3, 0.9), Muffled(700, Hiss(0.05, 0.6, 2))), Level: -7, Room: 0.15}
	kit['s'] = part{Instrument: Drum(220, Hiss(0.15, 0.4, 3), Muffled(3500, Hiss(0.12, 0.45, 2.5)), Thump(310, 260, 0.05, 0.45)), Level: -8, Room: 0.3}
	// Each light stroke bounces, so that a run of them is a roll.
	bounce := Muffled(4000, Hiss(0.07, 0.45, 2))
	bounce.Start = 0.064
	kit['g'] = part{Instrument: Drum(350, Muffled(4000, Hiss(0.08, 0.6, 2)), bounce), Level: -13, Room: 0.25}
	kit['t'] = timpano(130.8, -0.3)
	kit['l'] = timpano(87.3, 0.3)
	return kit
}

// MachineKit has a harder kick, and adds a, an anvil.
func MachineKit() map[rune]part {
	kit := RockKit()
	ring := func(pitch, length float64) voice {
		return voice{Wave: synth.Sine, Pitch: synth.Steady(pitch), Length: length, Volume: 0.25, Decay: 3}
	}
	kit['k'] = part{Instrument: Driven(2, Drum(0, Thump(120, 44, 0.15, 0.9), Thump(700, 110, 0.018, 0.5))), Level: -4}
	kit['a'] = part{Instrument: Drum(500, ring(988, 0.2), ring(1571, 0.16), ring(2713, 0.12), ring(4139, 0.09), Hiss(0.02, 0.4, 2)), Level: -14, Pan: 0.4, Echo: 0.3, Room: 0.2}
	return kit
}
