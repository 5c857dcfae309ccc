package audio

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

// flute starts with a puff of air, and gains a vibrato as the note is held.
func flute() studio.Instrument {
	return band.Layered(0.11,
		voice{Wave: synth.Sine, Pitch: synth.Steady(1), Attack: 0.03, Volume: 0.5, Decay: 0.35},
		voice{Wave: synth.Triangle, Pitch: synth.Steady(1.001), Attack: 0.2, Volume: 0.3, Decay: 0.15, Vibrato: 0.006, VibratoRate: 5.2},
		voice{Wave: synth.Sine, Pitch: synth.Steady(2), Attack: 0.04, Volume: 0.1, Decay: 0.5},
		voice{Wave: synth.Noise, Pitch: synth.Steady(12), Cutoff: synth.Steady(3000), Length: 0.06, Attack: 0.01, Volume: 0.05, Decay: 2})
}

// harp loses its overtones sooner than its fundamental, as a string does.
func harp() studio.Instrument {
	return band.Layered(0,
		voice{Wave: synth.Triangle, Pitch: synth.Steady(1), Length: 1.1, Attack: 0.002, Volume: 0.5, Decay: 4},
		voice{Wave: synth.Sine, Pitch: synth.Steady(2.002), Length: 0.6, Volume: 0.2, Decay: 4},
		voice{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(3600, 500), Length: 0.2, Volume: 0.16, Decay: 2})
}

// fiddle is a bowed lead with a quick attack, for runs.
func fiddle() studio.Instrument {
	return band.Layered(0.06,
		voice{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(3000, 2400), Attack: 0.014, Volume: 0.5, Decay: 0.25, Vibrato: 0.004, VibratoRate: 6.2},
		voice{Wave: synth.Saw, Pitch: synth.Steady(1.003), Cutoff: synth.Steady(1300), Attack: 0.03, Volume: 0.25, Decay: 0.25})
}

// organ has pipes at the octaves and the twelfth.
func organ() studio.Instrument {
	return band.Layered(0.12,
		voice{Wave: synth.Square, Pitch: synth.Steady(1), Cutoff: synth.Steady(2200), Attack: 0.015, Volume: 0.3},
		voice{Wave: synth.Sine, Pitch: synth.Steady(0.5), Attack: 0.03, Volume: 0.2},
		voice{Wave: synth.Triangle, Pitch: synth.Steady(2.002), Attack: 0.01, Volume: 0.2},
		voice{Wave: synth.Sine, Pitch: synth.Steady(3), Attack: 0.01, Volume: 0.1})
}

// choir is a dark, slow pad of three voices that drift against each other.
func choir() studio.Instrument {
	return band.Layered(0.6,
		voice{Wave: synth.Saw, Pitch: synth.Steady(0.996), Cutoff: synth.Steady(750), Attack: 0.5, Volume: 0.3, Decay: 0.1, Vibrato: 0.004, VibratoRate: 4.6},
		voice{Wave: synth.Saw, Pitch: synth.Steady(1.004), Cutoff: synth.Steady(1150), Attack: 0.7, Volume: 0.2, Decay: 0.1, Vibrato: 0.004, VibratoRate: 5.3},
		voice{Wave: synth.Sine, Pitch: synth.Steady(1), Attack: 0.3, Volume: 0.25, Decay: 0.1})
}

// uprightBass is plucked, and has enough overtones for small speakers.
func uprightBass() studio.Instrument {
	return band.Layered(0.08,
		voice{Wave: synth.Triangle, Pitch: synth.Steady(1), Attack: 0.005, Volume: 0.6, Decay: 0.9},
		voice{Wave: synth.Saw, Pitch: synth.Steady(1), Cutoff: synth.Sweep(800, 220), Attack: 0.004, Volume: 0.3, Decay: 1.2})
}

// folkKit makes k a frame drum, s a slap on its rim, h a shaker and o a tambourine.
func folkKit() map[rune]part {
	kit := band.RockKit()
	kit['k'] = part{Instrument: band.Drum(0, band.Thump(110, 62, 0.26, 0.9), band.Muffled(800, band.Hiss(0.04, 0.4, 2))), Level: -9, Room: 0.2}
	kit['s'] = part{Instrument: band.Drum(150, band.Thump(330, 210, 0.07, 0.7), band.Muffled(2400, band.Hiss(0.05, 0.5, 3))), Level: -13, Room: 0.25}
	kit['h'] = part{Instrument: band.Drum(5000, voice{Wave: synth.Noise, Pitch: synth.Steady(synth.Rate), Length: 0.08, Attack: 0.02, Volume: 0.6, Decay: 2}), Level: -22}
	kit['o'] = part{Instrument: band.Drum(4500, band.Hiss(0.16, 0.5, 3), ring(0, 5300, 0.14, 0.2), ring(0, 7150, 0.1, 0.15)), Level: -18, Room: 0.2}
	return kit
}

// cryptKit adds b, a far bell on E, to drums that are heard through stone.
func cryptKit() map[rune]part {
	const e3 = 164.8
	kit := band.CaveKit()
	kit['k'] = part{Instrument: band.Drum(0, band.Thump(76, 42, 0.4, 0.9), band.Thump(150, 84, 0.08, 0.3)), Level: -7, Room: 0.3}
	kit['s'] = part{Instrument: band.Drum(300, band.Thump(760, 640, 0.04, 0.6), ring(0, 1270, 0.03, 0.3)), Level: -17, Pan: 0.4, Echo: 0.5, Room: 0.5}
	kit['b'] = part{Instrument: band.Drum(0, ring(0, e3, 4, 0.4), ring(0, 2*e3, 3, 0.35), ring(0, 2.38*e3, 2.2, 0.25), ring(0, 3*e3, 1.6, 0.12), ring(0, 4.02*e3, 1.2, 0.15)), Level: -7, Pan: -0.3, Room: 0.6}
	return kit
}

// ring is one overtone of something that has been struck.
func ring(start, pitch, length, volume float64) voice {
	return voice{Wave: synth.Sine, Pitch: synth.Steady(pitch), Start: start, Length: length, Volume: volume, Decay: 3.5}
}
