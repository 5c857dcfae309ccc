package sounds

import (
	"github.com/sortie/sortie/internal/media/band"
	"github.com/sortie/sortie/internal/media/synth"
)

// armsEffects returns the sounds of the power-ups. Those that repeat with every shot are short and quiet.
func armsEffects() map[string]synth.Samples {
	return map[string]synth.Samples{
		"wave": synth.Mix(
			voice{Wave: synth.Saw, Pitch: synth.Sweep(760, 190), Cutoff: synth.Sweep(3600, 700), Length: 0.24, Volume: 1, Decay: 1.2, Vibrato: 0.18, VibratoRate: 34},
			voice{Wave: synth.Sine, Pitch: synth.Sweep(380, 95), Length: 0.22, Volume: 0.7, Decay: 1},
		).Master(0.26),
		"prism": synth.Mix(
			voice{Wave: synth.Triangle, Pitch: synth.Sweep(3100, 1500), Length: 0.16, Volume: 1, Decay: 2},
			voice{Wave: synth.Sine, Pitch: synth.Sweep(2070, 1000), Start: 0.03, Length: 0.16, Volume: 0.8, Decay: 2},
		).Echo(0.06, 0.3).Master(0.2),
		"crawler": synth.Mix(
			voice{Wave: synth.Square, Pitch: synth.Sweep(110, 330), Cutoff: synth.Sweep(500, 2400), Length: 0.28, Volume: 1, Decay: 1, Vibrato: 0.3, VibratoRate: 26},
			voice{Wave: synth.Noise, Pitch: synth.Steady(3000), Cutoff: synth.Sweep(800, 2600), Length: 0.26, Volume: 0.6, Decay: 1},
		).Master(0.24),
		"pellet": synth.Mix(voice{Wave: synth.Triangle, Pitch: synth.Sweep(1250, 620), Length: 0.06, Volume: 1, Decay: 1.5}).Master(0.16),
		"missile": synth.Mix(
			voice{Wave: synth.Noise, Pitch: synth.Steady(11000), Cutoff: synth.Sweep(500, 3400), Length: 0.34, Attack: 0.04, Volume: 1, Decay: 1.3},
			voice{Wave: synth.Sine, Pitch: synth.Sweep(190, 80), Length: 0.07, Volume: 0.8, Decay: 1},
		).Master(0.22),
		"launch": synth.Mix(
			voice{Wave: synth.Sine, Pitch: synth.Sweep(220, 50), Length: 0.14, Volume: 1, Decay: 1},
			voice{Wave: synth.Saw, Pitch: synth.Sweep(180, 900), Cutoff: synth.Steady(2200), Length: 0.26, Volume: 0.6, Decay: 1.4},
		).Master(0.4),
		"recall": synth.Mix(
			voice{Wave: synth.Triangle, Pitch: synth.Sweep(1000, 330), Length: 0.3, Attack: 0.04, Volume: 1, Decay: 0.8, Vibrato: 0.1, VibratoRate: 18},
		).Master(0.28),
		"dock": synth.Mix(
			voice{Wave: synth.Noise, Pitch: synth.Steady(5000), Length: 0.02, Volume: 0.8, Decay: 1},
			voice{Wave: synth.Square, Pitch: synth.Steady(147), Cutoff: synth.Steady(900), Length: 0.06, Volume: 1, Decay: 1},
			voice{Wave: synth.Square, Pitch: synth.Steady(440), Cutoff: synth.Steady(2600), Start: 0.07, Length: 0.12, Volume: 0.8, Decay: 2.5},
		).Master(0.36),
		"block":    synth.Mix(voice{Wave: synth.Sine, Pitch: synth.Sweep(520, 1040), Length: 0.06, Volume: 1, Decay: 1.5}).Master(0.22),
		"power-up": band.Arpeggio("d5 a5 d6 f#6 a6", synth.Square, 0.05, 0.14).Echo(0.1, 0.3).Master(0.34),
		"speed-up": synth.Mix(
			voice{Wave: synth.Square, Pitch: synth.Sweep(300, 1200), Cutoff: synth.Steady(3000), Length: 0.14, Volume: 1, Decay: 0.5},
			voice{Wave: synth.Square, Pitch: synth.Sweep(450, 1800), Cutoff: synth.Steady(3600), Start: 0.13, Length: 0.2, Volume: 1, Decay: 1},
		).Master(0.3),
		"armed":      band.Arpeggio("g3 g4 g3 d5", synth.Saw, 0.06, 0.1).Echo(0.09, 0.25).Master(0.32),
		"guarded":    band.Arpeggio("c6 g5 e6 c6 g6", synth.Sine, 0.055, 0.22).Echo(0.11, 0.3).Master(0.34),
		"extra-life": band.Arpeggio("c5 e5 g5 c6 g5 c6 e6 g6", synth.Triangle, 0.08, 0.2).Echo(0.16, 0.3).Master(0.45),
	}
}
