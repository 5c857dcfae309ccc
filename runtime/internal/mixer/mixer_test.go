package mixer

import (
	"errors"
	"io"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/testrig/soundtest"
)

var plain = Options{Volume: 1, Pitch: 1}

func looped(volume float32) Options { return Options{Volume: volume, Pitch: 1, Loop: true} }

func tone(hertz, amplitude float64) Clip {
	return Clip{soundtest.Sine(hertz, amplitude, Rate, Rate/10), 1}
}

func next(read func([]byte) (int, error), frames int) []float32 {
	b := make([]byte, frames*FrameBytes)
	_, _ = read(b)
	return soundtest.Floats(b)
}

func nextLeft(read func([]byte) (int, error), frames int) []float32 {
	left, _ := soundtest.Split(next(read, frames))
	return left
}

func TestAClipComesOutUnchanged(t *testing.T) {
	m, samples := New(), soundtest.Sine(1234, 1, Rate, 2*1001)
	id := m.Play(Clip{samples, 2}, plain)
	want := slices.Concat(make([]float32, 2*Delay), samples, make([]float32, 1000))
	if !slices.Equal(next(m.Read, len(want)/2), want) || m.Status(id).Active {
		t.Error("the clip was changed, or did not end")
	}
}

func TestLimiterTurnsDownWithoutDistortingAndRecovers(t *testing.T) {
	for _, hertz := range []float64{30, 440, 5000} {
		m := New()
		m.Play(tone(hertz, 0.5), looped(1))
		for range 63 {
			m.Play(tone(hertz, 0.5), Options{Volume: 1, Pitch: 1, Loop: true, Tag: 1})
		}
		loud := nextLeft(m.Read, Rate)
		level, rest := soundtest.Tone(loud[Rate/2:], hertz, Rate)
		t.Logf("%g Hz, 30 dB over: peak %.5f, distortion %.0f dB", hertz, soundtest.Peak(loud), rest)
		if soundtest.Peak(loud) > 1 || level < 0.99 || rest > -80 {
			t.Errorf("%g Hz is clipped, distorted or too quiet at %g", hertz, level)
		}
		m.Stop(Tagged(Effects, 1), 0)
		if level, _ := soundtest.Tone(nextLeft(m.Read, Rate)[Rate*9/10:], hertz, Rate); math.Abs(level-0.5) > 1e-6 {
			t.Errorf("%g Hz recovered to %g, want 0.5", hertz, level)
		}
	}
}

func TestPitch(t *testing.T) {
	mono := tone(400, 0.5)
	stereo := Clip{Channels: 2}
	for _, x := range mono.Samples {
		stereo.Samples = append(stereo.Samples, x, x/2)
	}
	for _, clip := range []Clip{mono, stereo} {
		for _, pitch := range []float32{minPitch, 0.75, 1.3, maxPitch} {
			m := New()
			m.Play(clip, Options{Volume: 1, Pitch: pitch, Loop: true})
			left, right := soundtest.Split(next(m.Read, Rate+Delay)[2*Delay:])
			level, rest := soundtest.Tone(left, 400*float64(pitch), Rate)
			other, _ := soundtest.Tone(right, 400*float64(pitch), Rate)
			if math.Abs(level-0.5) > 1e-3 || math.Abs(other*float64(clip.Channels)-0.5) > 1e-3 || rest > -70 {
				t.Errorf("%d channels at %g: levels %g and %g, the rest at %.0f dB", clip.Channels, pitch, level, other, rest)
			}
		}
	}
}

func TestStealing(t *testing.T) {
	m, clip := New(), tone(100, 0.001)
	play := func(priority int, loop bool) ID {
		return m.Play(clip, Options{Volume: 1, Pitch: 1, Priority: priority, Loop: loop})
	}
	loop, oldest, newer, low, fading := play(0, true), play(0, false), play(0, false), play(-1, true), play(9, false)
	for range MaxVoices - 5 {
		play(1, true)
	}
	next(m.Read, 1)
	if play(-2, false) != 0 {
		t.Error("a sound displaced one of higher priority")
	}
	m.Stop(One(fading), time.Minute)
	play(1, true)
	for i, victim := range []ID{low, oldest, newer, loop} {
		if !m.Status(victim).Active || play(1, true) == 0 || m.Status(victim).Active {
			t.Errorf("victim %d did not go in its turn", i)
		}
	}
}

func TestStolenVoicesDoNotClick(t *testing.T) {
	m, hum := New(), tone(100, 0.9/MaxVoices)
	for range MaxVoices {
		m.Play(hum, looped(1))
	}
	out := nextLeft(m.Read, 6*blockFrames)
	for range 10 * MaxVoices {
		m.Play(hum, looped(0))
	}
	out = append(out, nextLeft(m.Read, 1000)...)
	if click := soundtest.Click(out[Delay:], 100, Rate); click > 0.004 || out[len(out)-1] != 0 || len(m.voices) != MaxVoices {
		t.Errorf("a click of %g, with %d voices left", click, len(m.voices))
	}
}

// endless is a track that repeats a clip. Each read takes a turn from a channel, if it has one.
type endless struct {
	clip  Clip
	at    int
	turns chan error
}

func (e *endless) track() Track {
	return Track{e.clip.Channels, func() (Reader, error) { return e, nil }}
}

func (e *endless) Read(p []float32) (int, error) {
	if e.turns != nil {
		if err := <-e.turns; err != nil {
			return 0, err
		}
	}
	for i := range p {
		p[i] = e.clip.Samples[e.at%len(e.clip.Samples)]
		e.at++
	}
	return len(p), nil
}

func TestAStalledDecoderHoldsUpNothingInRealTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, music := New(), &endless{clip: tone(100, 0.5), turns: make(chan error, 2)}
		defer m.Close()
		id := m.Stream(music.track(), plain)
		out := nextLeft(m.ReadRealTime, 1600)
		for range 2 {
			music.turns <- nil
			music.turns <- nil
			synctest.Wait()
			heard := nextLeft(m.ReadRealTime, 16000)
			if soundtest.Peak(heard) < 0.49 || soundtest.Peak(heard[12000:]) != 0 {
				t.Error("the music did not play as far as it was decoded, and then wait")
			}
			out = append(out, heard...)
		}
		if click := soundtest.Click(out[1600+Delay:], 100, Rate); click > 0.002 || !m.Status(id).Playing() {
			t.Errorf("a click of %g", click)
		}
		close(music.turns)
	})
}

func TestReadWaitsForTheDecoderButTheGameDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, music := New(), &endless{clip: tone(100, 0.5), turns: make(chan error)}
		defer m.Close()
		id := m.Stream(music.track(), plain)
		out := make(chan []float32)
		go func() { out <- nextLeft(m.Read, 3*ringFrames) }()
		synctest.Wait()
		m.SetVolume(One(id), 0.5)
		close(music.turns)
		for i, x := range (<-out)[Delay:] {
			if want := music.clip.Samples[i%len(music.clip.Samples)] / 2; x != want {
				t.Fatalf("frame %d is %g, want %g", i, x, want)
			}
		}
	})
}

func TestATrackEndsOrFails(t *testing.T) {
	for _, end := range []error{io.EOF, errors.New("damaged")} {
		m, music := New(), &endless{clip: tone(100, 0.5), turns: make(chan error, 2)}
		music.turns <- nil
		music.turns <- end
		id := m.Stream(music.track(), Options{Volume: 1, Pitch: 1, Tag: 7})
		if out := nextLeft(m.Read, 2*chunkFrames)[Delay:]; !slices.Equal(out[:chunkFrames], music.clip.Samples[:chunkFrames]) ||
			soundtest.Peak(out[chunkFrames:]) != 0 || m.Status(id).Active {
			t.Errorf("%v: the track did not play to its end and stop", end)
		}
		want := []Failure{{7, end}}
		if errors.Is(end, io.EOF) {
			want = nil
		}
		if got := m.Failures(); !slices.Equal(got, want) || m.Failures() != nil {
			t.Errorf("got failures %v, want %v once", got, want)
		}
		m.Close()
	}
}

// Two mixers get the same calls, with any values, and are read in different pieces.
func TestAnyCallsGiveTheSameBoundedOutput(t *testing.T) {
	value := rapid.OneOf(rapid.Float32Range(-2, 9), rapid.SampledFrom([]float32{1, float32(math.NaN()), float32(math.Inf(1))}))
	rapid.Check(t, func(t *rapid.T) {
		a, b := New(), New()
		defer a.Close()
		defer b.Close()
		for range rapid.IntRange(1, 30).Draw(t, "calls") {
			channels := rapid.IntRange(1, 2).Draw(t, "channels")
			clip := Clip{soundtest.Sine(3000, 0.9, Rate, channels*rapid.IntRange(1, 2000).Draw(t, "frames")), channels}
			x, id := value.Draw(t, "x"), ID(rapid.IntRange(0, 5).Draw(t, "id"))
			o := Options{
				Tag: 1, Volume: value.Draw(t, "volume"), Pan: x, Pitch: value.Draw(t, "pitch"),
				FadeIn: time.Duration(id) * 1e7, Loop: rapid.Bool().Draw(t, "loop"),
			}
			call := rapid.SampledFrom([]func(*Mixer){
				func(m *Mixer) { m.Play(clip, o) },
				func(m *Mixer) { m.Stream((&endless{clip: clip}).track(), o) },
				func(m *Mixer) { m.Stop(One(id), o.FadeIn) },
				func(m *Mixer) { m.SetPaused(One(id), o.Loop) },
				func(m *Mixer) { m.SetPitch(One(id), x) },
				func(m *Mixer) { m.SetPan(One(id), x) },
				func(m *Mixer) { m.SetVolume(One(id), x) },
				func(m *Mixer) { m.SetBusVolume(Bus(id%3), x) },
				func(m *Mixer) { m.ReplaceClip(1, clip) },
				func(m *Mixer) { m.ReplaceTrack(id, (&endless{clip: clip}).track()) },
			}).Draw(t, "call")
			call(a)
			call(b)
			frames := rapid.IntRange(0, 900).Draw(t, "read")
			pieces := make([]byte, frames*FrameBytes)
			for piece := range slices.Chunk(pieces, rapid.IntRange(1, 2000).Draw(t, "piece")) {
				_, _ = b.Read(piece)
			}
			if whole := next(a.Read, frames); !slices.Equal(whole, soundtest.Floats(pieces)) || !(soundtest.Peak(whole) <= 1) {
				t.Fatalf("the outputs differ, or peak at %g", soundtest.Peak(whole))
			}
		}
	})
}
