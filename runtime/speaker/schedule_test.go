package speaker

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/runtime/internal/mixer"
	"github.com/sortie/sortie/testrig/soundtest"
)

// tape is a timeline that records the left channel.
type tape struct {
	t   *testing.T
	now int64
	// stale is how far the clock that it reports is behind now.
	stale    int64
	heard    []float32
	forecast []float32
	// playing is the forecast as it was last started, at playingFrom.
	playing     []float32
	playingFrom int64
}

func leftOf(samples []byte) []float32 {
	left, _ := soundtest.Split(soundtest.Floats(samples))
	return left
}

func (d *tape) add(samples []float32, at int64) {
	d.heard = append(d.heard, make([]float32, max(int(at)+len(samples)-len(d.heard), 0))...)
	for i, x := range samples {
		d.heard[int(at)+i] += x
	}
}

func (d *tape) earliest() int64             { return d.now - d.stale }
func (d *tape) loadForecast(samples []byte) { d.forecast = leftOf(samples) }

func (d *tape) play(piece []byte, start, from int64) {
	if from < d.now {
		d.t.Fatalf("a piece starts at %d, and it is %d", from, d.now)
	}
	d.add(leftOf(piece)[from-start:], from)
}

func (d *tape) playForecast(start, from int64) {
	d.playing = d.forecast[from-start:]
	d.playingFrom = from
}

func (d *tape) stopForecast(at int64) {
	d.add(d.playing[:min(max(at-d.playingFrom, 0), int64(len(d.playing)))], d.playingFrom)
	d.playing = nil
}

// studio is a mixer that plays a tone as music, through a scheduler, onto a tape.
type studio struct {
	*mixer.Mixer
	tape      *tape
	scheduler scheduler
}

const toneHertz, toneLevel = 100, 0.5

func newStudio(t *testing.T) *studio {
	m := mixer.New()
	m.Stream(mixer.Track{Channels: 1, Open: func() (mixer.Reader, error) {
		tone, err := pcm.FromSamples(soundtest.Sine(toneHertz, toneLevel, mixer.Rate, mixer.Rate), mixer.Rate, 1)
		return pcm.NewReader(tone, true), err
	}}, mixer.Options{Volume: 1, Pitch: 1})
	// The decoder gets its turn after each step, as on a browser's one thread.
	read := func(p []byte) (int, error) {
		synctest.Wait()
		defer synctest.Wait()
		return m.ReadRealTime(p)
	}
	s := &studio{Mixer: m, tape: &tape{t: t}}
	s.scheduler = scheduler{speaker: &speaker{read: read, forecast: m.Forecast}, device: s.tape}
	s.run(60)
	return s
}

// run feeds the tape every 10 ms, so many times.
func (s *studio) run(turns int) {
	for range turns {
		s.stall(10)
	}
}

func (s *studio) stall(milliseconds int) {
	s.tape.now += int64(milliseconds) * mixer.Rate / 1000
	s.scheduler.takeTurn(s.tape.now)
}

func TestMusicIsUnbrokenByStallsOfUpToASecond(t *testing.T) {
	stalls := rapid.SliceOfN(rapid.IntRange(1, 950), 1, 4)
	for seed := range 8 {
		synctest.Test(t, func(t *testing.T) {
			s := newStudio(t)
			defer s.Close()
			s.SetLowPass(mixer.Music, 300)
			s.SetBusVolume(mixer.Master, 0.5)
			s.run(30)
			settled := s.tape.now
			for _, milliseconds := range append(stalls.Example(seed), 950) {
				s.stall(milliseconds)
				s.run(50)
			}
			if level, rest := soundtest.Tone(s.tape.heard[settled:][:(s.tape.now-settled)/480*480], toneHertz, mixer.Rate); math.Abs(level-toneLevel/2) > 0.01 || rest > -80 {
				t.Errorf("with stalls of %v ms, the tone is at %.3f, and the rest at %.0f dB", stalls.Example(seed), level, rest)
			}
		})
	}
}

func TestMusicIsUnbrokenWhenTheClockIsSlowToHearOfAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudio(t)
		defer s.Close()
		settled := s.tape.now
		s.tape.stale = 480 * mixer.Rate / 1000
		s.stall(500)
		s.tape.stale = 0
		s.run(50)
		if level, rest := soundtest.Tone(s.tape.heard[settled:s.tape.now], toneHertz, mixer.Rate); math.Abs(level-toneLevel) > 0.01 || rest > -80 {
			t.Errorf("the tone is at %.3f, and the rest at %.0f dB", level, rest)
		}
	})
}

func TestMusicThatHasChangedIsNotForecastAsItWas(t *testing.T) {
	for name, silence := range map[string]func(*studio){
		"paused":  func(s *studio) { s.SetPaused(mixer.All(mixer.Music), true) },
		"stopped": func(s *studio) { s.Stop(mixer.All(mixer.Music), 0) },
		"muted":   func(s *studio) { s.SetBusVolume(mixer.Master, 0) },
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newStudio(t)
			defer s.Close()
			silence(s)
			s.run(7)
			quiet := s.scheduler.next
			s.stall(500)
			if peak := slices.Max(s.tape.heard[quiet:]); peak > 0 {
				t.Errorf("%s music is heard at %g during a stall", name, peak)
			}
		})
	}
}

func TestAfterALongerStallTheMusicGoesOnAndTheDelayShrinksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudio(t)
		defer s.Close()
		s.stall(5000)
		s.run(200)
		if level, rest := soundtest.Tone(s.tape.heard[s.tape.now-mixer.Rate:][:mixer.Rate], toneHertz, mixer.Rate); math.Abs(level-toneLevel) > 0.01 || rest > -80 {
			t.Errorf("the tone is at %.3f, and the rest at %.0f dB", level, rest)
		}
		if delay := s.scheduler.next - s.tape.now; delay > leastLead {
			t.Errorf("the signal is mixed %d frames ahead", delay)
		}
	})
}
