// Package synth is the small synthesiser that the games' sounds and tunes are made with.
//
// A [Voice] is one gliding, filtered oscillator. A sound effect is a few of
// them passed to [Mix].
package synth

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Rate is the number of samples in a second.
const Rate = 24000

// Wave is the shape of an oscillator.
type Wave int

// The oscillator shapes. The pitch of Noise is how often it takes a new value.
const (
	Sine Wave = iota
	Triangle
	Square
	Saw
	Noise
)

// Glide is a value that moves from From to To by equal ratios. A To of zero keeps it still.
type Glide struct{ From, To float64 }

// Steady returns a value that keeps still.
func Steady(value float64) Glide { return Glide{From: value} }

// Sweep returns a value that moves.
func Sweep(from, to float64) Glide { return Glide{From: from, To: to} }

func (g Glide) at(progress float64) float64 {
	if g.To == 0 {
		return g.From
	}
	return g.From * math.Pow(g.To/g.From, progress)
}

// Voice is one note or noise. Times are seconds and frequencies hertz.
type Voice struct {
	Wave          Wave
	Pitch         Glide
	Start, Length float64
	Volume        float64
	Attack        float64
	Decay         float64 // how steeply it dies away: 0 holds, 1 is a straight line
	Cutoff        Glide   // of a resonant low-pass filter; zero is none
	Vibrato       float64 // depth, as a fraction of the pitch
	VibratoRate   float64
}

// Samples is mono sound at [Rate].
type Samples []float32

// Mix returns the sum of the voices.
func Mix(voices ...Voice) Samples {
	var out Samples
	for _, v := range voices {
		out = v.addTo(out)
	}
	return out
}

func (v Voice) addTo(out Samples) Samples {
	const edge = 0.002 // the shortest rise or fall that does not click
	start, count := int(v.Start*Rate), int(v.Length*Rate)
	out = append(out, make(Samples, max(0, start+count-len(out)))...)
	random := rand.New(rand.NewPCG(uint64(start), uint64(count)))
	var phase, low, band float64
	held := 2*random.Float64() - 1
	for i := range count {
		t, progress := float64(i)/Rate, float64(i)/float64(count)
		step := v.Pitch.at(progress) * (1 + v.Vibrato*math.Sin(2*math.Pi*v.VibratoRate*t)) / Rate
		phase += step
		if phase >= 1 {
			phase = math.Mod(phase, 1)
			held = 2*random.Float64() - 1
		}
		sample := held
		switch v.Wave {
		case Sine:
			sample = math.Sin(2 * math.Pi * phase)
		case Triangle:
			sample = 4*math.Abs(phase-0.5) - 1
		case Square:
			sample = saw(phase, step) - saw(math.Mod(phase+0.5, 1), step)
		case Saw:
			sample = saw(phase, step)
		}
		if v.Cutoff.From > 0 {
			f := 2 * math.Sin(math.Pi*min(v.Cutoff.at(progress), Rate/6)/Rate)
			low += f * band
			band += f * (sample - low - 0.8*band)
			sample = low
		}
		envelope := min(t/max(v.Attack, edge), (v.Length-t)/edge, 1) * math.Pow(1-progress, v.Decay)
		out[start+i] += float32(sample * envelope * v.Volume)
	}
	return out
}

// saw is a rising ramp whose jump is rounded off, which keeps aliasing down.
func saw(phase, step float64) float64 {
	sample := 2*phase - 1
	switch {
	case phase < step:
		near := 1 - phase/step
		return sample + near*near
	case phase > 1-step:
		near := 1 + (phase-1)/step
		return sample - near*near
	default:
		return sample
	}
}

// Echo returns s with repeats, each delay seconds later and gain times as loud as the last.
func (s Samples) Echo(delay, gain float64) Samples {
	gap := int(delay * Rate)
	repeats := int(math.Ceil(math.Log(0.002) / math.Log(gain)))
	out := slices.Concat(s, make(Samples, gap*repeats))
	for i := gap; i < len(out); i++ {
		out[i] += out[i-gap] * float32(gain)
	}
	return out
}

// Master saturates s gently and scales it so that its loudest sample is peak. It returns s.
func (s Samples) Master(peak float64) Samples {
	var loudest float64
	for _, sample := range s {
		loudest = max(loudest, math.Abs(float64(sample)))
	}
	const drive = 1.3
	for i, sample := range s {
		s[i] = float32(peak * math.Tanh(drive*float64(sample)/loudest) / math.Tanh(drive))
	}
	return s
}
