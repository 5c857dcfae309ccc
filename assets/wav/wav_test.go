package wav_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/testrig/soundtest"
)

func TestEncodingsMatchFFmpeg(t *testing.T) {
	soundtest.SameAsFFmpeg(t, wav.Open, 1e-7, soundtest.Encode(t, soundtest.Busy+":d=0.2",
		"-c pcm_u8 -ac 1 -ar 11025 u8.wav", "-c pcm_s16le s16.wav", "-c pcm_s24le -ar 96000 s24.wav",
		"-c pcm_s32le s32.wav", "-c pcm_f32le f32.wav", "-c pcm_f64le f64.wav",
		"-c pcm_alaw -af volume=2 alaw.wav", "-c pcm_mulaw -af volume=2 mulaw.wav",
		"-ac 6 six.wav", "-ac 8 -ar 12345 eight.wav", "-rf64 always rf64.wav",
		"-write_bext 1 -write_peak on -metadata title=odd broadcast.wav")...)
}

func TestFilesWrittenToAPipe(t *testing.T) {
	for name, data := range map[string][]byte{
		"ffmpeg": soundtest.Run(t, "ffmpeg", "-f", "lavfi", "-i", "sine=r=8000:d=0.1", "-f", "wav", "-"),
		"sox":    soundtest.Run(t, "sox", "-r", "8000", "-n", "-b", "16", "-t", "wav", "-", "synth", "0.1", "sine", "440"),
	} {
		if _, info, err := soundtest.Decode(t, wav.Open, data); err != nil || info.Frames != 800 {
			t.Errorf("%s: got %+v, %v; want 800 frames", name, info, err)
		}
	}
}

func chunk(id string, body ...byte) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(id), uint32(len(body))), body...)
}

func file(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...)...)
}

func format(code, channels, frameSize, bits byte) []byte {
	return chunk("fmt ", code, 0, channels, 0, 0x40, 0x1f, 0, 0, 0, 0, 0, 0, frameSize, 0, bits, 0)
}

func TestLayouts(t *testing.T) {
	mono8, data, pad := format(1, 1, 1, 8), chunk("data", 192, 64, 128), []byte{0}
	for name, data := range map[string][]byte{
		"odd chunk":        file(chunk("junk", 1), pad, mono8, data, pad),
		"forgotten pad":    file(chunk("junk", 1), mono8, data),
		"data before fmt":  file(data, pad, mono8),
		"tag after":        append(file(mono8, data, pad), soundtest.EndTag()...),
		"24 bits, high":    file(format(1, 1, 4, 24), chunk("data", 0, 0, 0, 0x40, 0, 0, 0, 0xc0, 0, 0, 0, 0)),
		"24 bits, low":     file(format(1, 1, 4, 24), chunk("data", 0, 0, 0x40, 0, 0, 0, 0xc0, 0xff, 1, 0, 0, 0)),
		"part of a sample": file(format(1, 1, 2, 16), chunk("data", 0, 0x40, 0, 0xc0, 0, 0, 9)),
	} {
		soundtest.Same(t, name, wav.Open, data, []float32{0.5, -0.5, 0}, 1e-6)
	}
}

func TestRefusals(t *testing.T) {
	data := chunk("data", 0, 0, 0xc0, 0x7f)
	soundtest.Refused(t, wav.Open, file(format(0x31, 1, 1, 4), data), "GSM")
	soundtest.Refused(t, wav.Open, file(format(1, 0, 1, 8), data), "0 channels")
	soundtest.Refused(t, wav.Open, file(format(1, 1, 0, 0), data), "0 bits")
	soundtest.Refused(t, wav.Open, file(format(3, 1, 4, 32), data), "after byte 44: a sample is NaN")
	soundtest.Refused(t, wav.Open, file(data), "no fmt chunk")
	whole := file(format(1, 1, 2, 16), chunk("data", make([]byte, 100)...))
	soundtest.RefusedWhenCut(t, wav.Open, whole)
	soundtest.SurvivesDamage(t, wav.Open, whole)
}

func TestEncodeRoundTrip(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		channels, frames := rapid.IntRange(1, 8).Draw(r, "channels"), rapid.IntRange(0, 20).Draw(r, "frames")
		rate := rapid.IntRange(1, 768000).Draw(r, "rate")
		samples := rapid.SliceOfN(rapid.Float32Range(-2, 2), channels*frames, channels*frames).Draw(r, "samples")
		var b bytes.Buffer
		if err := wav.Encode(&b, samples, rate, channels); err != nil {
			r.Fatal(err)
		}
		got, info, err := soundtest.Decode(t, wav.Open, b.Bytes())
		if err != nil || info.Rate != rate || info.Channels != channels || len(got) != len(samples) {
			r.Fatalf("got %+v, %v", info, err)
		}
		for i, x := range samples {
			if math.Abs(float64(got[i]-min(max(x, -1), 1))) > 1.0/(1<<15) {
				r.Fatalf("%g came back as %g", x, got[i])
			}
		}
	})
}

func FuzzOpen(f *testing.F) {
	f.Add(file(format(1, 2, 4, 16), chunk("data", 1, 2, 3, 4)))
	f.Add(file(chunk("ds64", make([]byte, 28)...), format(3, 1, 4, 32), chunk("data", 1, 2, 3, 4)))
	f.Add(file(format(0x11, 1, 8, 4), chunk("data", 1, 2, 3, 4, 5, 6, 7, 8, 9), chunk("fact", 5, 0, 0, 0), chunk("smpl", make([]byte, 60)...)))
	f.Add(file(chunk("fmt ", 2, 0, 1, 0, 0x40, 0x1f, 0, 0, 0, 0, 0, 0, 9, 0, 4, 0, 8, 0, 6, 0, 1, 0, 0, 1, 0, 0), chunk("data", 0, 16, 0, 1, 2, 3, 4, 5, 6)))
	f.Fuzz(func(t *testing.T, data []byte) { _, _, _ = soundtest.Decode(t, wav.Open, data) })
}

func ExampleEncode() {
	var file bytes.Buffer
	if err := wav.Encode(&file, make([]float32, 2*11025), 22050, 2); err != nil {
		panic(err)
	}
	decoder, err := wav.Open(file.Bytes())
	if err != nil {
		panic(err)
	}
	fmt.Println(decoder.Info().Duration())
	// Output: 500ms
}
