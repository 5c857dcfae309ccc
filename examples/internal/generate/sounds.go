package main

import (
	"bytes"
	"math"

	"github.com/sortie/sortie/assets/wav"
)

const sampleRate = 22050

// note starts at a time and lasts for a length, in seconds. Its pitch slides
// between two numbers of semitones above middle C.
type note struct{ start, length, from, to float64 }

// tune renders notes as a WAV file, in a voice like a soft bell.
func tune(notes ...note) []byte {
	var samples []float32
	for _, n := range notes {
		first := int(n.start * sampleRate)
		count := int(n.length * sampleRate)
		samples = append(samples, make([]float32, max(first+count-len(samples), 0))...)
		phase := 0.0
		for i := range count {
			t := float64(i) / float64(count)
			phase += 2 * math.Pi * 261.63 * math.Exp2((n.from+(n.to-n.from)*t)/12) / sampleRate
			envelope := min(float64(i)/60, 1) * (1 - t) * (1 - t)
			samples[first+i] += float32(0.25 * envelope * (math.Sin(phase) + 0.4*(1-t)*math.Sin(2*phase) + 0.2*math.Sin(3*phase)))
		}
	}
	var encoded bytes.Buffer
	check(wav.Encode(&encoded, samples, sampleRate, 1))
	return encoded.Bytes()
}

func chime() []byte { return tune(note{0, 0.1, 19, 19}, note{0.06, 0.3, 24, 24}) }
