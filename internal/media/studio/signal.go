package studio

import (
	"math"

	"github.com/sortie/sortie/internal/media/synth"
)

// A signal is one channel at [synth.Rate].
type signal []float64

// butterworth is the Q of a filter that is as flat as can be.
const butterworth = math.Sqrt2 / 2

func (s signal) add(other signal, gain float64) {
	for i, x := range other {
		s[i] += x * gain
	}
}

// filter runs a two-pole filter whose response is (high·p² + band·p + low) / (p² + p/q + 1),
// where p is the complex frequency as a multiple of the corner.
func (s signal) filter(corner, q, high, band, low float64) {
	k := math.Tan(math.Pi * corner / synth.Rate)
	a0, a1, a2 := 1+k/q+k*k, 2*(k*k-1), 1-k/q+k*k
	b0 := high + band*k + low*k*k
	b1 := 2 * (low*k*k - high)
	b2 := high - band*k + low*k*k
	a1 /= a0
	a2 /= a0
	b0 /= a0
	b1 /= a0
	b2 /= a0
	var z1, z2 float64
	for i, x := range s {
		x += tiny
		y := b0*x + z1
		z1 = b1*x - a1*y + z2
		z2 = b2*x - a2*y
		s[i] = y
	}
}

// tiny keeps what dies away from reaching denormal numbers, which are very slow.
const tiny = 1e-20

func (s signal) highPass(corner, q float64) { s.filter(corner, q, 1, 0, 0) }
func (s signal) lowPass(corner float64)     { s.filter(corner, butterworth, 0, 0, 1) }

// loudness returns the loudness of some channels in LUFS, as ITU-R BS.1770 defines it.
func loudness(channels ...signal) float64 {
	const hop, hopsInBlock, shelf = synth.Rate / 10, 4, 1.585 // the shelf is 4 dB
	hops := make([]float64, len(channels[0])/hop+1)
	for _, channel := range channels {
		heard := append(signal{}, channel...)
		heard.filter(1682, butterworth, shelf, math.Sqrt(shelf)/butterworth, 1)
		heard.highPass(38, 0.5)
		for i, x := range heard {
			hops[i/hop] += x * x / (hop * hopsInBlock)
		}
	}
	meanAbove := func(gate float64) float64 {
		var sum, count float64
		for i := range len(hops) - hopsInBlock {
			if power := hops[i] + hops[i+1] + hops[i+2] + hops[i+3]; power > gate {
				sum, count = sum+power, count+1
			}
		}
		return sum / count
	}
	return 10*math.Log10(meanAbove(meanAbove(1e-7)/10)) - 0.691
}

// echo returns the repeats of s. With a negative feedback, every other one is inverted.
func (s signal) echo(delay int, feedback float64) signal {
	repeats := make(signal, len(s))
	for i := delay; i < len(s); i++ {
		repeats[i] = s[i-delay] + repeats[i-delay]*feedback
	}
	return repeats
}

// reverberate returns two unlike mixes of a room's answer to s. The room is
// eight delays that feed one another, and falls by 60 dB in the given time.
func (s signal) reverberate(seconds float64) (a, b signal) {
	const damping = 0.35
	lengths := [...]int{601, 757, 919, 1087, 1277, 1493, 1733, 1999}
	var lines [len(lengths)]signal
	var gains, heard [len(lengths)]float64
	for j, length := range lengths {
		lines[j] = make(signal, length)
		gains[j] = math.Pow(0.001, float64(length)/synth.Rate/seconds)
	}
	a = make(signal, len(s))
	b = make(signal, len(s))
	for i, x := range s {
		var sum float64
		for j, line := range lines {
			heard[j] += (line[i%len(line)]*gains[j] - heard[j]) * (1 - damping)
			sum += heard[j]
			a[i] += heard[j] * float64(1-j&2) / 4
			b[i] += heard[j] * float64(1-j&1*2) / 4
		}
		for j, line := range lines {
			line[i%len(line)] = x + heard[(j+3)%len(heard)] - sum*2/float64(len(lines))
		}
	}
	return a, b
}
