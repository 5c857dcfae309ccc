package runtime

import (
	"fmt"
	"time"

	"github.com/sortie/sortie/runtime/internal/mixer"
)

// MaxBuses is the most buses, with the three that there always are.
const MaxBuses = 64

// A Bus is a group of sounds that share a volume and effects, such as the voices or all that is inside a cave.
// What plays on it goes through its high-pass, low-pass, own effect, reverb, ducking and volume, in that
// order, and then on to its output. Every setting can be changed while it plays, without a click. Get one from [Audio.Bus].
type Bus struct {
	mixer *mixer.Mixer
	index mixer.Bus
}

// Reverb makes a bus sound as if it were in a room. The zero value is none.
type Reverb struct {
	// Amount is the level of the reverberation beside the sound itself, from 0 to 1.
	Amount float32
	// Decay is the time in which it dies away by 60 dB, from 0.1 to 30 seconds. Zero means 1.5 seconds.
	Decay time.Duration
	// Damping, from 0 to 1, makes high notes die away sooner, as soft walls do.
	Damping float32
}

// Ducking turns a bus down while another is sounding, as music under speech. The zero value is none.
type Ducking struct {
	// Under is the bus to make room for.
	Under Bus
	// Volume is what the bus is turned down to, from 0 to 1.
	Volume float32
	// Release is the time that it takes to come back. Zero means half a second.
	Release time.Duration
}

// An Effect is a game's own processing of a bus.
type Effect = mixer.Effect

func (a *audio) Bus(name string) Bus {
	a.mu.Lock()
	defer a.mu.Unlock()
	if name == "" {
		panic(`runtime: Bus(""): give the bus a name, such as "effects"`)
	}
	if a.lacksRoomFor(name) {
		panic("runtime: " + noRoomFor(name))
	}
	return Bus{a.mixer, a.outputNamed(name)}
}

// outputNamed returns the bus with a name, and makes it if need be. For no name
// it returns mixer.Master, and makes nothing. A name may come from a file, so one
// for which there is no room is a warning, and stands for the effects. a.mu is held.
func (a *audio) outputNamed(name string) mixer.Bus {
	index, known := a.buses[name]
	if known || name == "" {
		return index
	}
	if a.lacksRoomFor(name) {
		message := noRoomFor(name)
		a.warn(message, message)
		return mixer.Effects
	}
	index = a.mixer.AddBus(mixer.Effects)
	a.buses[name] = index
	return index
}

func (a *audio) lacksRoomFor(bus string) bool {
	_, known := a.buses[bus]
	return !known && len(a.buses) == MaxBuses
}

func noRoomFor(bus string) string {
	return fmt.Sprintf("no room for the bus %q; use at most %d, and let sounds share them", bus, MaxBuses)
}

// SetOutput makes b feed another bus. If it is sounding, it fades out and in again, over 20 ms. It panics if that one feeds b.
func (b Bus) SetOutput(output Bus) {
	if !b.mixer.SetOutput(b.index, output.index) {
		panic("runtime: SetOutput would make a bus feed itself; choose an output that is nearer to the master")
	}
}

// SetVolume scales the bus, from 0 to 16. It starts at 1.
func (b Bus) SetVolume(volume float32) { b.mixer.SetBusVolume(b.index, volume) }

// Volume returns what SetVolume set.
func (b Bus) Volume() float32 { return b.mixer.BusVolume(b.index) }

// SetLowPass muffles the bus: it is 3 dB down at that frequency, and falls by 12 dB
// for each octave above. Give 20 to 20,000 Hz, or 0 for none.
func (b Bus) SetLowPass(hertz float32) { b.mixer.SetLowPass(b.index, hertz) }

// SetHighPass thins the bus as a small loudspeaker does. It is SetLowPass for what is below the frequency.
func (b Bus) SetHighPass(hertz float32) { b.mixer.SetHighPass(b.index, hertz) }

// SetReverb sets the bus's reverb.
func (b Bus) SetReverb(r Reverb) {
	if r.Decay == 0 {
		r.Decay = 1500 * time.Millisecond
	}
	b.mixer.SetReverb(b.index, r.Amount, r.Decay, r.Damping)
}

// SetDucking sets what the bus makes room for.
func (b Bus) SetDucking(d Ducking) {
	if d.Under == (Bus{}) {
		d = Ducking{Under: b, Volume: 1}
	}
	if d.Release == 0 {
		d.Release = time.Second / 2
	}
	b.mixer.SetDucking(b.index, d.Under.index, d.Volume, d.Release)
}

// SetEffect gives the bus an effect of the game's own, or none for nil. It is called on another
// goroutine, for 160 frames at a time, silent ones too, and must neither block nor call the runtime.
func (b Bus) SetEffect(e Effect) { b.mixer.SetEffect(b.index, e) }
