package flac_test

import (
	"bytes"
	"errors"
	"io"
	"log"
	"path/filepath"
	"slices"
	"testing"

	peer "github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"github.com/sortie/sortie/assets/flac"
	"github.com/sortie/sortie/testrig/soundtest"
)

func TestFilesMatchFFmpeg(t *testing.T) {
	paths := soundtest.Encode(t, soundtest.Busy+":d=0.3", "-sample_fmt s16 16.flac", "-sample_fmt s32 -ar 96000 24.flac",
		"-ac 1 -ar 24000 24k.flac", "-ar 176400 176k.flac", "-ac 6 -ar 12345 six.flac", "-compression_level 12 -ar 11000 best.flac",
		"-compression_level 0 -frame_size 100 small.flac", "-af volume=0 silent.flac",
		"-ch_mode left_side left.flac", "-ch_mode right_side right.flac", "-ch_mode mid_side mid.flac", "-frame_size 192 -ar 352800 192.flac",
		"-lpc_type none none.flac", "-lpc_type fixed -min_prediction_order 3 three.flac", "-lpc_type fixed -min_prediction_order 4 four.flac",
		"-min_prediction_order 32 -max_prediction_order 32 -frame_size 65535 long.flac",
		"-af aformat=u8 -sample_fmt s16 wasted.flac", "-af aeval=random(0)*2-1 -sample_fmt s16 noise.flac",
		// Opposite channels at full scale make a difference of 25 bits.
		`-af aeval=sin(n*n/999)|-sin(n*n/999):c=stereo -sample_fmt s32 -ch_mode mid_side wide-mid.flac`,
		`-af aeval=sin(n/9)|-sin(n/9):c=stereo -sample_fmt s32 -ch_mode right_side wide-right.flac`,
		"-af aeval=eq(mod(n\\,999)\\,500)*0.9 -max_partition_order 0 clicks.flac")
	eight := filepath.Join(t.TempDir(), "8.flac")
	soundtest.Run(t, "sox", paths[0], "-b", "8", eight)
	soundtest.SameAsFFmpeg(t, flac.Open, 0, append(paths, eight)...)
}

func TestAsPeopleSaveThem(t *testing.T) {
	source := soundtest.Busy + ":d=0.3"
	paths := soundtest.Encode(t, source, "-metadata_header_padding 0 a.flac", "-ar 24000 b.flac", "-metadata_header_padding 0 -t 0.005 -frame_size 64 c.flac")
	soundtest.SurvivesDamage(t, flac.Open, soundtest.ReadFile(t, paths[2]))
	data, want := soundtest.ReadFile(t, paths[0]), soundtest.Reference(t, paths[0])[0]
	soundtest.Same(t, "tagged", flac.Open, slices.Concat(soundtest.Tag(make([]byte, 5000)), data, soundtest.EndTag()), want, 0)
	soundtest.Same(t, "piped", flac.Open, soundtest.Run(t, "ffmpeg", "-f", "lavfi", "-i", source, "-f", "flac", "-"), want, 0)
	soundtest.RefusedWhenCut(t, flac.Open, data)
	for _, path := range paths[:2] {
		damaged := soundtest.ReadFile(t, path)
		damaged[len(damaged)/2] ^= 1
		soundtest.Refused(t, flac.Open, damaged, "flac: byte ")
	}
}

// Other encoders write what FFmpeg never does: frames of varying length, and residuals as plain numbers.
func TestVaryingFramesWithPlainResiduals(t *testing.T) {
	var file bytes.Buffer
	encoder, err := peer.NewEncoder(&file, &meta.StreamInfo{BlockSizeMin: 16, BlockSizeMax: 300, SampleRate: 8000, NChannels: 1, BitsPerSample: 12})
	if err != nil {
		t.Fatal(err)
	}
	encoder.EnablePredictionAnalysis(false)
	var want []float32
	for _, length := range []int{300, 16, 200} {
		sub := &frame.Subframe{NSamples: length, SubHeader: frame.SubHeader{
			Pred: frame.PredFixed, Order: 1,
			RiceSubframe: &frame.RiceSubframe{PartOrder: 1, Partitions: []frame.RicePartition{{Param: 15, EscapedBitsPerSample: 13}, {Param: 1}}},
		}}
		for i := range int32(length) {
			sub.Samples = append(sub.Samples, i*i%4096-2048)
			want = append(want, float32(sub.Samples[i])/2048)
		}
		header := frame.Header{BlockSize: uint16(length), SampleRate: 8000, Channels: frame.ChannelsMono, BitsPerSample: 12}
		if err := encoder.WriteFrame(&frame.Frame{Header: header, Subframes: []*frame.Subframe{sub}}); err != nil {
			t.Fatal(err)
		}
	}
	soundtest.Same(t, "varying", flac.Open, file.Bytes(), want, 0)
}

// A frame's header has no code for 10 bits, so it leaves the depth to the metadata.
func TestDepthFromTheMetadata(t *testing.T) {
	const (
		metadata = "fLaC\x80\x00\x00\x22\x00\x10\x00\x10\x00\x00\x00\x00\x00\x00\x01\xf4\x00\x90\x00\x00\x00\x10"
		// 16 samples that are all 256.
		constantFrame = "\xff\xf8\x60\x00\x00\x0f\xc7\x00\x40\x00\xf2\x18"
	)
	file := slices.Concat([]byte(metadata), make([]byte, 16), []byte(constantFrame))
	soundtest.Same(t, "10 bits", flac.Open, file, slices.Repeat([]float32{0.5}, 16), 0)
}

func TestNothingIsLogged(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	for _, path := range soundtest.Encode(t, soundtest.Busy+":d=0.1", "-ar 24000 a.flac", "-ar 176400 b.flac") {
		if _, _, err := soundtest.Decode(t, flac.Open, soundtest.ReadFile(t, path)); err != nil || logged.Len() > 0 {
			t.Errorf("got %v, and logged %.200q", err, &logged)
		}
	}
}

// BenchmarkDecode decodes ten seconds of 44.1 kHz stereo.
func BenchmarkDecode(b *testing.B) {
	data := soundtest.ReadFile(b, soundtest.Encode(b, soundtest.Busy+":d=10", "-sample_fmt s16 a.flac")[0])
	for b.Loop() {
		d, err := flac.Open(data)
		for err == nil {
			_, err = d.Next()
		}
		if !errors.Is(err, io.EOF) {
			b.Fatal(err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, path := range soundtest.Encode(f, soundtest.Busy+":d=0.002",
		"-metadata_header_padding 0 -frame_size 32 a.flac", "-metadata_header_padding 0 -ar 24000 b.flac") {
		f.Add(soundtest.ReadFile(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) { _, _, _ = soundtest.Decode(t, flac.Open, data) })
}
