package studio

import (
	"maps"
	"math"
	"slices"

	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/internal/media/synth"
)

const (
	// Loudness is that of every recording, in LUFS.
	Loudness = -16
	// Peaks above knee are rounded off, so that none reaches ceiling.
	knee, ceiling = 0.55, 0.85
	// blockSize is the samples that make one packet of the file. A recording is a whole number of blocks.
	blockSize = packetFrames * synth.Rate / pcm.Rate
	// ringing is how many samples are left after the last bar, for the sound to die away.
	ringing = 4 * synth.Rate
	// fadeOut is how many samples at the end of a tune that does not loop are faded.
	fadeOut = 4 * blockSize
)

// Recording is stereo sound at [synth.Rate]. Left is mid + side, and right is mid - side.
type Recording struct {
	mid, side signal
	loops     bool
}

// A desk is the mixing desk: it sums the parts, and what they send to the echo and the hall.
type desk struct {
	Recording
	echo, room signal
	bar        int
	step       float64 // samples in a sixteenth note
}

// Record plays and mixes a tune. In a loop, what rings on past the end is heard at the start, so there is no seam.
func (t *Tune) Record() Recording {
	p := t.Perform()
	// The tempo is adjusted very slightly, so that the file is a whole number of blocks.
	length := blockSize * int(math.Round(float64(len(p.Chords))*15/t.Tempo*synth.Rate/blockSize))
	blank := func() signal { return make(signal, length+ringing) }
	d := desk{Recording{mid: blank(), side: blank()}, blank(), blank(), t.Bar, float64(length) / float64(len(p.Chords))}
	d.add(t.Lead, p.Lead)
	d.add(t.Counter, p.Counter)
	d.add(t.Pad, p.Pad)
	d.add(t.Arpeggio, p.Arpeggio)
	d.add(t.Bass, p.Bass)
	for _, letter := range slices.Sorted(maps.Keys(t.Kit)) {
		d.add(t.Kit[letter], slices.DeleteFunc(slices.Clone(p.Drums), func(n Note) bool { return n.Key != int(letter) }))
	}
	d.addEffects(t.Hall)
	r := d.Recording
	if t.Loops {
		r.mid.add(r.mid[length:], 1)
		r.side.add(r.side[length:], 1)
		r = Recording{mid: r.mid[:length], side: r.side[:length], loops: true}
	}
	r.master()
	if !t.Loops {
		r.trim()
	}
	return r
}

func (d *desk) add(part Part, notes []Note) {
	if len(notes) == 0 {
		return
	}
	track := make(signal, len(d.mid))
	part.play(track, notes, d.bar, d.step)
	gain := amplitude(part.Level - loudness(track))
	d.mid.add(track, gain)
	d.side.add(track, -gain*part.Pan)
	d.echo.add(track, gain*part.Echo)
	d.room.add(track, gain*part.Room)
}

func (d *desk) addEffects(hall float64) {
	// The echo is a dotted eighth, and goes from side to side.
	const feedback = 0.38
	delay := int(3 * d.step)
	d.echo.lowPass(2800)
	d.mid.add(d.echo.echo(delay, feedback), 1)
	d.side.add(d.echo.echo(delay, -feedback), 0.8)

	d.room.highPass(220, butterworth)
	mid, side := d.room.reverberate(hall)
	d.mid.add(mid, 1)
	d.side.add(side, 1)

	// Treble in the side would add little width, and much to the file. Filtering
	// as often backwards as forwards keeps the side in phase with the mid.
	for range 4 {
		d.side.lowPass(2800)
		slices.Reverse(d.side)
	}
	d.mid.highPass(28, butterworth)
}

func (r Recording) master() {
	gain := amplitude(Loudness-loudness(r.mid, r.side)) / math.Sqrt2
	for i := range r.mid {
		left := soften(gain * (r.mid[i] + r.side[i]))
		right := soften(gain * (r.mid[i] - r.side[i]))
		r.mid[i] = (left + right) / 2
		r.side[i] = (left - right) / 2
	}
}

func soften(x float64) float64 {
	if over := math.Abs(x) - knee; over > 0 {
		return math.Copysign(knee+(ceiling-knee)*math.Tanh(over/(ceiling-knee)), x)
	}
	return x
}

// trim fades out what is too quiet to hear at the end, and drops the rest.
func (r *Recording) trim() {
	last := len(r.mid) - fadeOut - 1
	for math.Abs(r.mid[last]) < amplitude(-54) {
		last--
	}
	length := (last/blockSize+1)*blockSize + fadeOut
	r.mid = r.mid[:length]
	r.side = r.side[:length]
	for i := range fadeOut {
		r.mid[length-1-i] *= float64(i) / fadeOut
		r.side[length-1-i] *= float64(i) / fadeOut
	}
}

func amplitude(decibels float64) float64 { return math.Pow(10, decibels/20) }
