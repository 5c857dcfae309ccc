// Package sounds is the source of the game's sound effects.
package sounds

import (
	"maps"

	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/synth"
)

type voice = synth.Voice

// Effects returns the sound effects by name.
func Effects() map[string]synth.Samples {
	effects := map[string]synth.Samples{
		"shot": synth.Mix(
			voice{Wave: synth.Square, Pitch: synth.Sweep(1700, 320), Length: 0.09, Volume: 1, Decay: 1.6},
			voice{Wave: synth.Noise, Pitch: synth.Steady(9000), Length: 0.02, Volume: 0.5, Decay: 1},
		).Master(0.22),
		"charge": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(90, 620), Cutoff: synth.Sweep(400, 3600), Length: 1.1, Attack: 0.5, Volume: 1, Decay: 0.2, Vibrato: 0.07, VibratoRate: 24},
		).Master(0.2),
		"charged": band.Arpeggio("e6 b6", synth.Sine, 0.05, 0.2).Echo(0.09, 0.3).Master(0.3),
		"beam": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(1100, 70), Cutoff: synth.Sweep(4000, 500), Length: 0.55, Volume: 1, Decay: 1.2, Vibrato: 0.2, VibratoRate: 52},
			voice{Wave: synth.Noise, Pitch: synth.Sweep(12000, 1500), Length: 0.4, Volume: 0.5, Decay: 2},
			voice{Wave: synth.Sine, Pitch: synth.Sweep(170, 42), Length: 0.3, Volume: 1, Decay: 1},
		).Echo(0.08, 0.25).Master(0.6),
		"hit": synth.Mix(
			voice{Wave: synth.Noise, Pitch: synth.Sweep(5000, 900), Length: 0.05, Volume: 1, Decay: 1.5},
			voice{Wave: synth.Triangle, Pitch: synth.Sweep(330, 180), Length: 0.06, Volume: 1, Decay: 1},
		).Master(0.3),
		"deflect": synth.Mix(
			voice{Wave: synth.Sine, Pitch: synth.Steady(2490), Length: 0.12, Volume: 1, Decay: 4},
			voice{Wave: synth.Sine, Pitch: synth.Steady(3710), Length: 0.08, Volume: 0.7, Decay: 3},
		).Master(0.16),
		"burr": synth.Mix(
			voice{Wave: synth.Triangle, Pitch: synth.Sweep(260, 820), Length: 0.13, Volume: 1, Decay: 1, Vibrato: 0.15, VibratoRate: 40},
		).Master(0.22),
		"glint": synth.Mix(
			voice{Wave: synth.Sine, Pitch: synth.Sweep(700, 2100), Length: 0.45, Attack: 0.3, Volume: 1, Decay: 0.5, Vibrato: 0.08, VibratoRate: 30},
		).Master(0.16),
		"ray": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(150, 95), Cutoff: synth.Sweep(3200, 700), Length: 0.8, Volume: 1, Decay: 0.5, Vibrato: 0.12, VibratoRate: 38},
			voice{Wave: synth.Noise, Pitch: synth.Sweep(9000, 2500), Length: 0.7, Volume: 0.5, Decay: 0.8},
		).Master(0.55),
		"squelch": synth.Mix(
			voice{Wave: synth.Sine, Pitch: synth.Sweep(520, 70), Length: 0.2, Volume: 1, Decay: 1, Vibrato: 0.45, VibratoRate: 34},
			voice{Wave: synth.Noise, Pitch: synth.Sweep(4000, 700), Cutoff: synth.Sweep(1800, 300), Length: 0.22, Volume: 0.8, Decay: 1.6},
		).Master(0.42),
		"roar": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(170, 52), Cutoff: synth.Sweep(1500, 300), Length: 1.2, Attack: 0.15, Volume: 1, Decay: 0.7, Vibrato: 0.3, VibratoRate: 23},
			voice{Wave: synth.Noise, Pitch: synth.Sweep(2500, 500), Cutoff: synth.Sweep(1100, 250), Length: 1.1, Attack: 0.2, Volume: 0.7, Decay: 0.8},
		).Master(0.65),
		"pop":  synth.Mix(band.Blast(0, 0.4, 3800)...).Master(0.5),
		"boom": synth.Mix(append(band.Blast(0, 1.1, 1800), band.Blast(0.13, 0.6, 2600)...)...).Echo(0.11, 0.3).Master(0.75),
		"death": synth.Mix(append(band.Blast(0, 1.3, 3000),
			voice{Wave: synth.Square, Pitch: synth.Sweep(880, 45), Length: 1.2, Volume: 0.4, Decay: 1, Vibrato: 0.25, VibratoRate: 14},
		)...).Echo(0.14, 0.3).Master(0.75),
		"slam": synth.Mix(
			voice{Wave: synth.Sine, Pitch: synth.Sweep(130, 36), Length: 0.3, Volume: 1, Decay: 1.2},
			voice{Wave: synth.Square, Pitch: synth.Steady(611), Cutoff: synth.Sweep(3000, 700), Length: 0.22, Volume: 0.3, Decay: 3},
			voice{Wave: synth.Noise, Pitch: synth.Sweep(3000, 400), Length: 0.14, Volume: 0.7, Decay: 2},
		).Master(0.5),
		"cannon": synth.Mix(
			voice{Wave: synth.Triangle, Pitch: synth.Sweep(240, 50), Length: 0.2, Volume: 1, Decay: 1},
			voice{Wave: synth.Noise, Pitch: synth.Sweep(2400, 300), Length: 0.25, Volume: 0.8, Decay: 2},
		).Master(0.45),
		"arc": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Steady(120), Cutoff: synth.Sweep(5000, 1200), Length: 0.28, Volume: 1, Decay: 0.8, Vibrato: 0.5, VibratoRate: 70},
		).Master(0.2),
		"jet": synth.Mix(
			voice{Wave: synth.Noise, Pitch: synth.Sweep(1500, 5000), Cutoff: synth.Sweep(700, 2200), Length: 0.4, Attack: 0.06, Volume: 1, Decay: 0.8},
		).Master(0.3),
		"alarm": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(330, 470), Cutoff: synth.Steady(1900), Length: 0.55, Attack: 0.05, Volume: 1, Decay: 0.3},
			voice{Wave: synth.Square, Pitch: synth.Sweep(166, 236), Cutoff: synth.Steady(900), Length: 0.55, Attack: 0.05, Volume: 0.7, Decay: 0.3},
		).Echo(0.12, 0.3).Master(0.4),
		"menu-move":   synth.Mix(voice{Wave: synth.Square, Pitch: synth.Sweep(1180, 1320), Cutoff: synth.Steady(3500), Length: 0.04, Volume: 1, Decay: 1.5}).Master(0.14),
		"menu-accept": band.Arpeggio("e5 b5", synth.Square, 0.05, 0.09).Echo(0.07, 0.25).Master(0.22),
		"menu-back":   band.Arpeggio("b4 e4", synth.Triangle, 0.05, 0.09).Master(0.3),
	}
	maps.Copy(effects, armsEffects())
	return effects
}
