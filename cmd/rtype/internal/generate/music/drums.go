package music

import (
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// drum sounds the same whatever the note, with nothing below thin hertz.
func drum(thin float64, voices ...voice) studio.Instrument {
	return studio.Instrument{Thin: thin, Voices: func(_, _ float64) []voice { return voices }}
}

func hiss(length, volume, decay float64) voice {
	return voice{Wave: synth.Noise, Pitch: steady(synth.Rate), Length: length, Volume: volume, Decay: decay}
}

func thump(from, to, length, volume float64) voice {
	return voice{Wave: synth.Sine, Pitch: glide(from, to), Length: length, Volume: volume, Decay: 1.6}
}

func muffled(cutoff float64, v voice) voice {
	v.Cutoff = steady(cutoff)
	return v
}

func tom(pitch, pan float64) part {
	return part{Instrument: drum(0, thump(pitch*1.3, pitch*0.8, 0.24, 0.8), muffled(2500, hiss(0.03, 0.3, 2))), Level: -8, Pan: pan, Room: 0.2}
}

// rockKit is k kick, s snare, g a light stroke on it, h hi-hat, o open hi-hat, c crash, and t, m and l the toms from high to low.
func rockKit() map[rune]part {
	return map[rune]part{
		'k': {Instrument: drum(0, thump(105, 42, 0.17, 0.9), thump(420, 90, 0.025, 0.45)), Level: -5.5},
		's': {Instrument: drum(140, muffled(4000, hiss(0.19, 0.6, 2.6)), hiss(0.1, 0.2, 2), thump(235, 165, 0.09, 0.6)), Level: -8, Room: 0.22},
		'g': {Instrument: drum(300, muffled(4000, hiss(0.08, 0.6, 2.5)), thump(235, 190, 0.04, 0.3)), Level: -16, Room: 0.15},
		'h': {Instrument: drum(6500, hiss(0.045, 0.6, 2.5)), Level: -18},
		'o': {Instrument: drum(6000, hiss(0.2, 0.6, 2)), Level: -17},
		'c': {Instrument: drum(3800, hiss(1.5, 0.6, 4)), Level: -12, Room: 0.15},
		't': tom(196, -0.4), 'm': tom(147, 0), 'l': tom(104, 0.4),
	}
}

// caveKit makes k a heartbeat, s a wet slap and h a rattle, and has c swell like an indrawn breath.
func caveKit() map[rune]part {
	kit := rockKit()
	kit['k'] = part{Instrument: drum(0, thump(88, 40, 0.2, 0.9), thump(190, 80, 0.05, 0.3)), Level: -4}
	kit['s'] = part{Instrument: drum(200, thump(900, 260, 0.05, 0.5), muffled(1800, hiss(0.12, 0.7, 3))), Level: -11, Echo: 0.3, Room: 0.5}
	kit['h'] = part{Instrument: drum(4500, voice{Wave: synth.Noise, Pitch: steady(synth.Rate), Length: 0.07, Attack: 0.025, Volume: 0.6, Decay: 2}), Level: -20}
	kit['c'] = part{Instrument: drum(400, voice{Wave: synth.Noise, Pitch: steady(synth.Rate), Cutoff: glide(400, 3800), Length: 2.1, Attack: 2, Volume: 0.6, Decay: 0.3}), Level: -15, Room: 0.4}
	return kit
}

// marchKit makes k a bass drum, tightens the snare, and tunes the toms to the F and C of timpani.
func marchKit() map[rune]part {
	kit := rockKit()
	timpano := func(pitch, pan float64) part {
		return part{Instrument: drum(0, thump(pitch*1.01, pitch, 0.55, 0.7), thump(pitch*1.51, pitch*1.5, 0.35, 0.35), thump(pitch*2, pitch*2, 0.25, 0.25),
			muffled(900, hiss(0.06, 0.6, 2))), Level: -7, Pan: pan, Room: 0.3}
	}
	kit['k'] = part{Instrument: drum(0, thump(80, 44, 0.3, 0.9), muffled(700, hiss(0.05, 0.6, 2))), Level: -7, Room: 0.15}
	kit['s'] = part{Instrument: drum(220, hiss(0.15, 0.4, 3), muffled(3500, hiss(0.12, 0.45, 2.5)), thump(310, 260, 0.05, 0.45)), Level: -8, Room: 0.3}
	// Each light stroke bounces, so that a run of them is a roll.
	bounce := muffled(4000, hiss(0.07, 0.45, 2))
	bounce.Start = 0.064
	kit['g'] = part{Instrument: drum(350, muffled(4000, hiss(0.08, 0.6, 2)), bounce), Level: -13, Room: 0.25}
	kit['t'] = timpano(130.8, -0.3)
	kit['l'] = timpano(87.3, 0.3)
	return kit
}

// machineKit has a harder kick, and adds a, an anvil.
func machineKit() map[rune]part {
	kit := rockKit()
	ring := func(pitch, length float64) voice {
		return voice{Wave: synth.Sine, Pitch: steady(pitch), Length: length, Volume: 0.25, Decay: 3}
	}
	kit['k'] = part{Instrument: driven(2, drum(0, thump(120, 44, 0.15, 0.9), thump(700, 110, 0.018, 0.5))), Level: -4}
	kit['a'] = part{Instrument: drum(500, ring(988, 0.2), ring(1571, 0.16), ring(2713, 0.12), ring(4139, 0.09), hiss(0.02, 0.4, 2)), Level: -14, Pan: 0.4, Echo: 0.3, Room: 0.2}
	return kit
}
