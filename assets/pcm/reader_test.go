package pcm_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/testrig/soundtest"
)

type fataler interface{ Fatal(...any) }

func decoder(t fataler, samples []float32, rate, channels int) pcm.Decoder {
	d, err := pcm.FromSamples(samples, rate, channels)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func convert(t fataler, samples []float32, rate, channels int) []float32 {
	out, _, err := pcm.Convert(decoder(t, samples, rate, channels))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestResampledTonesStayPure(t *testing.T) {
	for _, rate := range []int{8000, 11025, 22050, 44100, 47000, 96000, 192000} {
		for _, share := range []float64{0.02, 0.5, 0.84} {
			hertz := math.Floor(share*float64(min(rate, pcm.Rate))/2/10) * 10
			out := convert(t, soundtest.Sine(hertz, 0.5, rate, rate/5), rate, 1)
			level, rest := soundtest.Tone(out[2400:7200], hertz, pcm.Rate)
			t.Logf("%g Hz from %d: level %.4f, the rest at %.0f dB", hertz, rate, level, rest)
			if len(out) != 9600 || math.Abs(level-0.5) > 0.001 || rest > -80 {
				t.Errorf("%g Hz from %d is not pure, in %d frames", hertz, rate, len(out))
			}
		}
	}
}

func TestWhatIsTooHighIsRemoved(t *testing.T) {
	if peak := soundtest.Peak(convert(t, soundtest.Sine(26000, 1, 96000, 9600), 96000, 1)[100:4700]); peak > 1e-4 {
		t.Errorf("26 kHz folds back at %g", peak)
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	// Seven cycles, which start off zero and are no whole number of frames at 48 kHz.
	const frames, hertz = 1003, 7 * 44100.0 / 1003
	cycles := soundtest.Sine(hertz, 0.5, 44100, frames+20)[20:]
	streamed := make([]float32, 10000)
	if _, err := pcm.NewReader(decoder(t, cycles, 44100, 1), true).Read(streamed); err != nil {
		t.Fatal(err)
	}
	if click := soundtest.Click(streamed[100:], hertz, pcm.Rate); click > 1e-5 {
		t.Errorf("streamed: a click of %g", click)
	}
	if click := soundtest.Click(slices.Repeat(convert(t, cycles, 44100, 1), 3), hertz, pcm.Rate); click > 5e-4 {
		t.Errorf("converted: a click of %g", click)
	}
}

func TestAnyShapeInAnyPieces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rate := rapid.SampledFrom([]int{1000, 22050, 44100, 48000, 48001, 192000}).Draw(t, "rate")
		channels, frames := rapid.IntRange(1, 2).Draw(t, "channels"), rapid.IntRange(0, 300).Draw(t, "frames")
		level := []float32{0.25, -0.5}[:channels]
		samples := slices.Repeat(level, frames)
		whole := convert(t, samples, rate, channels)
		if exact := float64(frames) * pcm.Rate / float64(rate); math.Abs(float64(len(whole)/channels)-exact) > 0.5 {
			t.Fatalf("converted to %d samples, want %g frames", len(whole), exact)
		}

		r := pcm.NewReader(decoder(t, samples, rate, channels), false)
		piece := make([]float32, channels*rapid.IntRange(1, 99).Draw(t, "piece"))
		var streamed []float32
		for err := error(nil); !errors.Is(err, io.EOF); {
			var n int
			n, err = r.Read(piece)
			streamed = append(streamed, piece[:n]...)
		}
		if want := (frames*pcm.Rate + rate - 1) / rate; len(streamed) != want*channels {
			t.Fatalf("streamed %d samples, want %d frames", len(streamed), want)
		}
		for i, x := range append(whole, streamed...) {
			if math.Abs(float64(x-level[i%channels])) > 1e-5 {
				t.Fatalf("a steady level came out as %g", x)
			}
		}
	})
}

func TestSurroundFoldsDownAsFFmpegDoes(t *testing.T) {
	source := "aevalsrc=0.01|0.02|0.04|0.08|0.16|0.32:c=5.1:s=48000:d=0.001"
	want := soundtest.Floats(soundtest.Run(t, "ffmpeg", "-f", "lavfi", "-i", source, "-ac", "2", "-f", "f32le", "-"))
	got := convert(t, []float32{0.01, 0.02, 0.04, 0.08, 0.16, 0.32}, 48000, 6)
	if len(got) != 2 || soundtest.Difference(got, want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want[:2])
	}
}

func TestRefusals(t *testing.T) {
	_, _, tooLong := pcm.Convert(decoder(t, make([]float32, 601), 1, 1))
	_, uneven := pcm.FromSamples(make([]float32, 3), 8000, 2)
	_, infinite := pcm.FromSamples([]float32{float32(math.Inf(1))}, 8000, 1)
	_, noRate := pcm.FromSamples(nil, 0, 1)
	for want, err := range map[string]error{"play it as music": tooLong, "whole frames": uneven, "+Inf": infinite, "0 Hz": noRate} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func ExampleConvert() {
	decoder, err := pcm.FromSamples(make([]float32, 6*22050), 22050, 6)
	if err != nil {
		panic(err)
	}
	samples, channels, err := pcm.Convert(decoder)
	fmt.Println(len(samples)/channels, channels, err)
	// Output: 48000 2 <nil>
}

// rewindCounter counts how often its decoder is sent back to the start.
type rewindCounter struct {
	pcm.Decoder
	rewinds int
}

func (c *rewindCounter) Rewind() {
	c.rewinds++
	c.Decoder.Rewind()
}

func TestAShortLoopIsNotDecodedForEachRepeat(t *testing.T) {
	d := &rewindCounter{Decoder: decoder(t, []float32{1, 2, 3, 4}, pcm.Rate, 1)}
	got := make([]float32, 10)
	if _, err := pcm.NewReaderFrom(d, 0, pcm.Loop{Start: 1, End: 3}).Read(got); err != nil {
		t.Fatal(err)
	}
	if want := []float32{1, 2, 3, 2, 3, 2, 3, 2, 3, 2}; !slices.Equal(got, want) || d.rewinds != 1 {
		t.Errorf("got %v with %d rewinds, want %v with 1", got, d.rewinds, want)
	}
}
