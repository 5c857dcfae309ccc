package mixer

import (
	"slices"
	"time"
)

// A Bus is a group of voices and other buses that share a volume and effects.
type Bus uint8

// Music and Effects feed Master. Any further bus comes from [Mixer.AddBus].
const (
	Master Bus = iota
	Music
	Effects
)

type bus struct {
	// output is nil for the master.
	output *bus
	// nextOutput is what it will feed once routing has faded it out, and otherwise the same as output.
	nextOutput *bus
	routing    ramp
	sum        block
	// fed means that something has been added to sum in this block, and sounding that it was in the last.
	fed, sounding bool

	highPass, lowPass filter
	insert            insert
	reverb            *reverb // nil until it is first used
	ducking           ducking
	volume            ramp
	// gain is that of the ducking and the volume together, at the end of the last block.
	gain float32
	// peak is the largest sample that it last gave, if another bus ducks under it.
	peak  float32
	isKey bool
}

func newBus(output *bus) *bus {
	b := &bus{output: output, nextOutput: output, gain: 1, highPass: filter{high: true}}
	b.volume.set(1, 0)
	b.routing.set(1, 0)
	b.ducking.level = 1
	return b
}

// depth returns the number of buses that b's signal passes on its way out.
func (b *bus) depth() int {
	if b.output == nil {
		return 0
	}
	return 1 + b.output.depth()
}

// glide returns the blocks over which a setting changes: none if nobody could hear the jump.
func (b *bus) glide(blocks int) int {
	if b.sounding {
		return blocks
	}
	return 0
}

// AddBus returns a new bus that feeds output.
func (m *Mixer) AddBus(output Bus) Bus {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.buses = append(m.buses, newBus(m.buses[output]))
	m.sortBuses()
	return Bus(len(m.buses) - 1)
}

// SetOutput makes a bus feed another, and reports whether it could: not if that would make a circle.
func (m *Mixer) SetOutput(index, output Bus) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for b := m.buses[output]; b != nil; b = b.nextOutput {
		if b == m.buses[index] {
			return false
		}
	}
	if b := m.buses[index]; b.nextOutput != m.buses[output] {
		b.nextOutput = m.buses[output]
		b.routing.set(0, b.glide(rampBlocks))
		m.rerouting = true
	}
	return true
}

// reroute changes the outputs that are to change, once all of those buses have
// faded out. One at a time, they could make a circle on the way.
func (m *Mixer) reroute() {
	if slices.ContainsFunc(m.buses, func(b *bus) bool { return b.routing.target == 0 && b.routing.value > 0 }) {
		return
	}
	for _, b := range m.buses {
		if b.routing.target == 0 {
			b.output = b.nextOutput
			b.routing.set(1, b.glide(rampBlocks))
		}
	}
	m.rerouting = false
	m.sortBuses()
}

func (m *Mixer) sortBuses() {
	m.order = append(m.order[:0], m.buses...)
	slices.SortStableFunc(m.order, func(a, b *bus) int { return b.depth() - a.depth() })
}

func (m *Mixer) changeBus(index Bus, change func(*bus)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(m.buses[index])
}

// SetBusVolume sets a bus's volume, from 0 to maxVolume.
func (m *Mixer) SetBusVolume(index Bus, volume float32) {
	m.changeBus(index, func(b *bus) { b.volume.set(clamp(volume, 0, maxVolume, 0), b.glide(rampBlocks)) })
}

// BusVolume returns the volume that a bus was last set to.
func (m *Mixer) BusVolume(index Bus) (volume float32) {
	m.changeBus(index, func(b *bus) { volume = float32(b.volume.target) })
	return volume
}

// SetLowPass sets the cutoff of a bus's low-pass filter, or takes it out for 0.
func (m *Mixer) SetLowPass(index Bus, hertz float32) {
	m.changeBus(index, func(b *bus) { b.lowPass.set(hertz, b.glide(sweepBlocks)) })
}

// SetHighPass sets the cutoff of a bus's high-pass filter, or takes it out for 0.
func (m *Mixer) SetHighPass(index Bus, hertz float32) {
	m.changeBus(index, func(b *bus) { b.highPass.set(hertz, b.glide(sweepBlocks)) })
}

// SetReverb sets a bus's reverb. With an amount of 0 there is none.
func (m *Mixer) SetReverb(index Bus, amount float32, decay time.Duration, damping float32) {
	m.changeBus(index, func(b *bus) {
		if b.reverb == nil {
			b.reverb = newReverb()
		}
		b.reverb.set(amount, decay, damping, b.glide(sweepBlocks))
	})
}

// SetDucking turns a bus down to a volume while key is sounding.
func (m *Mixer) SetDucking(index, key Bus, volume float32, release time.Duration) {
	m.changeBus(index, func(b *bus) {
		b.ducking.key = m.buses[key]
		b.ducking.key.isKey = true
		b.ducking.floor = float32(clamp(volume, 0, 1, 1))
		b.ducking.releaseBlocks = fadeBlocks(release)
	})
}

// SetEffect sets a bus's own effect, which may be nil.
func (m *Mixer) SetEffect(index Bus, e Effect) {
	m.changeBus(index, func(b *bus) { b.insert.set(e, b.glide(rampBlocks)) })
}

// mixBuses runs each bus into its output, and leaves the master's block in m.sum.
func (m *Mixer) mixBuses() {
	m.sum = block{}
	if m.rerouting {
		m.reroute()
	}
	for _, b := range m.order {
		from, to := b.advanceGain()
		b.sounding = b.fed || b.highPass.ringing() || b.lowPass.ringing() || b.insert.active() || b.reverb != nil && b.reverb.ringing()
		b.peak = 0
		if !b.sounding {
			b.highPass.settle()
			b.lowPass.settle()
			continue
		}
		b.highPass.process(&b.sum)
		b.lowPass.process(&b.sum)
		b.insert.process(&b.sum)
		if b.reverb != nil {
			b.reverb.process(&b.sum, b.fed)
		}
		if b.isKey {
			b.peak = b.sum.peak() * to
		}
		output := &m.sum
		if b.output != nil {
			output = &b.output.sum
			b.output.fed = true
		}
		step := (to - from) / blockFrames
		output.addStereo(&b.sum, slope{from, from, step, step})
		b.sum = block{}
		b.fed = false
	}
}

// advanceGain returns the gain at the start and the end of this block.
func (b *bus) advanceGain() (from, to float32) {
	from = b.gain
	if !b.sounding {
		from = float32(b.volume.value*b.routing.value) * b.ducking.level
	}
	b.volume.advance()
	b.routing.advance()
	b.ducking.advance()
	b.gain = float32(b.volume.value*b.routing.value) * b.ducking.level
	return from, b.gain
}
