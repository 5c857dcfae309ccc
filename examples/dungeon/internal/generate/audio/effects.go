package audio

import (
	"math/rand/v2"

	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/synth"
)

// Effects returns the sound effects by name. They are mono, as the game places them.
func Effects() map[string]synth.Samples {
	return map[string]synth.Samples{
		"fire":  fire().Master(0.22),
		"chain": chain().Master(0.3),

		"swing": synth.Mix(whoosh(0, 0.16, 900, 4200)).Master(0.3),
		"roll":  synth.Mix(whoosh(0, 0.26, 1500, 450), thud(0.2, 120, 0.08, 0.5)).Master(0.28),
		"throw": synth.Mix(whoosh(0, 0.2, 500, 2200), ring(0, 1900, 0.04, 0.2)).Master(0.25),
		"hit":   synth.Mix(thud(0, 260, 0.09, 1), crunch(0, 0.07, 3600, 0.9), ring(0, 2350, 0.07, 0.2)).Master(0.45),
		"squish": synth.Mix(
			voice{Wave: synth.Sine, Pitch: synth.Sweep(760, 170), Length: 0.07, Volume: 1, Decay: 1, Vibrato: 0.3, VibratoRate: 55},
			crunch(0, 0.05, 1900, 0.6),
		).Master(0.22),
		"die": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(330, 60), Cutoff: synth.Sweep(2200, 300), Length: 0.4, Volume: 0.8, Decay: 1.2, Vibrato: 0.2, VibratoRate: 28},
			crunch(0, 0.3, 2600, 0.8), thud(0.16, 130, 0.2, 0.8),
		).Master(0.5),
		"hurt": synth.Mix(
			voice{Wave: synth.Square, Pitch: synth.Sweep(480, 190), Cutoff: synth.Sweep(2600, 800), Length: 0.19, Volume: 0.7, Decay: 1},
			thud(0, 180, 0.12, 1), crunch(0, 0.06, 3000, 0.6),
		).Master(0.55),
		"down":   band.Arpeggio("b4 g4 e4 b3", synth.Triangle, 0.13, 0.4).Echo(0.15, 0.3).Master(0.5),
		"revive": band.Arpeggio("g4 b4 d5 g5 b5 d6", synth.Triangle, 0.07, 0.35).Echo(0.12, 0.35).Master(0.4),

		"bounce":  synth.Mix(ring(0, 1480, 0.09, 0.6), ring(0, 2390, 0.06, 0.4), thud(0, 300, 0.04, 0.6)).Master(0.25),
		"blast":   synth.Mix(append(band.Blast(0, 0.9, 2600), rubble(1, 0.15, 0.6, 9, 0.25)...)...).Echo(0.12, 0.25).Master(0.8),
		"crumble": synth.Mix(append(rubble(2, 0, 0.9, 26, 0.7), crunch(0, 1.1, 700, 0.8))...).Master(0.6),
		"shatter": synth.Mix(append(clinks(3, 0, 0.25, 9, 1500), crunch(0, 0.1, 4000, 1))...).Master(0.4),

		"coin":   synth.Mix(ring(0, synth.Pitch("b5"), 0.1, 0.8), ring(0.055, synth.Pitch("e6"), 0.3, 1), ring(0.055, synth.Pitch("e7"), 0.15, 0.3)).Master(0.22),
		"pickup": band.Arpeggio("d5 g5 b5", synth.Triangle, 0.06, 0.18).Echo(0.09, 0.25).Master(0.35),
		"heal":   band.Arpeggio("g5 b5 d6 g6", synth.Sine, 0.08, 0.4).Echo(0.11, 0.35).Master(0.32),
		"chest":  band.Arpeggio("b4 d5 g5 d5 g5 b5 d6", synth.Triangle, 0.09, 0.45).Echo(0.135, 0.3).Master(0.45),

		"plate":  synth.Mix(crunch(0, 0.025, 4000, 0.7), thud(0.06, 170, 0.12, 1), crunch(0.06, 0.05, 1500, 0.7)).Master(0.45),
		"gate":   gate().Master(0.55),
		"stairs": synth.Mix(footstep(0, 190), footstep(0.17, 165), footstep(0.34, 145), footstep(0.51, 125)).Echo(0.11, 0.3).Master(0.35),

		"windup": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(160, 520), Cutoff: synth.Sweep(500, 2600), Length: 0.4, Attack: 0.25, Volume: 1, Decay: 0.3, Vibrato: 0.05, VibratoRate: 26},
		).Master(0.22),
		"shot": synth.Mix(
			voice{Wave: synth.Sine, Pitch: synth.Sweep(1100, 330), Length: 0.28, Volume: 1, Decay: 1.2, Vibrato: 0.12, VibratoRate: 32},
			whoosh(0, 0.2, 3000, 900),
		).Echo(0.09, 0.3).Master(0.26),
		"roar": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(980, 410), Cutoff: synth.Sweep(3400, 1100), Length: 1.2, Attack: 0.2, Volume: 0.6, Decay: 0.8, Vibrato: 0.12, VibratoRate: 31},
			voice{Wave: synth.Saw, Pitch: synth.Sweep(95, 48), Cutoff: synth.Sweep(900, 250), Length: 1.4, Attack: 0.1, Volume: 1, Decay: 0.7, Vibrato: 0.35, VibratoRate: 17},
			whoosh(0, 1.2, 2400, 400),
		).Echo(0.16, 0.3).Master(0.7),

		"focus": synth.Mix(ring(0, 880, 0.06, 1), ring(0, 2430, 0.025, 0.3)).Master(0.14),
		"press": band.Arpeggio("d5 g5", synth.Triangle, 0.05, 0.12).Master(0.25),
	}
}

// whoosh is air that swells and fades while its brightness moves.
func whoosh(start, length, from, to float64) voice {
	return voice{Wave: synth.Noise, Pitch: synth.Steady(synth.Rate), Cutoff: synth.Sweep(from, to), Start: start, Length: length, Attack: length * 0.4, Volume: 1, Decay: 1.2}
}

// thud is a low knock.
func thud(start, pitch, length, volume float64) voice {
	return voice{Wave: synth.Sine, Pitch: synth.Sweep(pitch, pitch/3), Start: start, Length: length, Volume: volume, Decay: 1.4}
}

// crunch is coarse noise that darkens as it dies.
func crunch(start, length, brightness, volume float64) voice {
	return voice{Wave: synth.Noise, Pitch: synth.Steady(2 * brightness), Cutoff: synth.Sweep(brightness, brightness/4), Start: start, Length: length, Volume: volume, Decay: 2}
}

func footstep(start, pitch float64) voice {
	return crunch(start, 0.07, 6*pitch, 1)
}

// rubble is some stones that land at random within a time, each softer than the last.
func rubble(seed uint64, start, length float64, count int, volume float64) []voice {
	random := rand.New(rand.NewPCG(seed, 0))
	var voices []voice
	for i := range count {
		progress := (float64(i) + random.Float64()) / float64(count)
		at := start + progress*length
		loudness := volume * (1 - 0.8*progress)
		voices = append(voices, thud(at, 110+200*random.Float64(), 0.08, loudness), crunch(at, 0.06, 900+1800*random.Float64(), loudness))
	}
	return voices
}

// clinks is some small, hard pieces that strike each other within a time, above a pitch.
func clinks(seed uint64, start, length float64, count int, pitch float64) []voice {
	random := rand.New(rand.NewPCG(seed, 0))
	var voices []voice
	for i := range count {
		at := start + length*(float64(i)+random.Float64())/float64(count)
		own := pitch * (1 + random.Float64())
		volume := 0.2 + 0.3*random.Float64()
		voices = append(voices, ring(at, own, 0.07, volume), ring(at, own*1.62, 0.04, volume/2))
	}
	return voices
}

func gate() synth.Samples {
	voices := clinks(4, 0, 0.7, 16, 520)
	voices = append(voices,
		voice{Wave: synth.Noise, Pitch: synth.Steady(900), Cutoff: synth.Steady(500), Length: 0.75, Attack: 0.1, Volume: 0.5, Decay: 0.2},
		thud(0.72, 140, 0.3, 1.4), ring(0.72, 415, 0.4, 0.4), ring(0.72, 683, 0.3, 0.3))
	return synth.Mix(voices...)
}

// fire is a loop of low flame with sparks.
func fire() synth.Samples {
	const length = 3
	random := rand.New(rand.NewPCG(5, 0))
	var voices []voice
	for start := 0.0; start < length; start += 0.25 {
		flame := whoosh(start, 0.9, 260+200*random.Float64(), 300)
		flame.Volume = 0.5
		voices = append(voices, flame)
	}
	for range 22 {
		voices = append(voices, crunch(length*random.Float64(), 0.006+0.012*random.Float64(), 2500+1500*random.Float64(), 0.1+0.4*random.Float64()))
	}
	return looped(synth.Mix(voices...), length)
}

// chain is a loop of one swing, with the rattle of the links.
func chain() synth.Samples {
	const length = 1.5
	voices := clinks(6, 0, length, 14, 1300)
	voices = append(voices, whoosh(0.1, 1.3, 300, 900))
	return looped(synth.Mix(voices...), length)
}

// looped cuts a sound to a length in seconds. What rings on past that is heard at the start, so there is no seam.
func looped(sound synth.Samples, length float64) synth.Samples {
	loop := make(synth.Samples, int(length*synth.Rate))
	for i, sample := range sound {
		loop[i%len(loop)] += sample
	}
	return loop
}
