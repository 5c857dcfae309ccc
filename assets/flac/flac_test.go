package flac_test

import (
	"bytes"
	"log"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets/flac"
	"github.com/sortie/sortie/internal/soundtest"
)

func TestFilesMatchFFmpegAndLogNothing(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	paths := soundtest.Encode(t, soundtest.Busy+":d=0.3", "-sample_fmt s16 16.flac", "-sample_fmt s32 -ar 96000 24.flac",
		"-ac 1 -ar 24000 24k.flac", "-ar 176400 176k.flac", "-ac 6 -ar 12345 six.flac", "-compression_level 12 -ar 11000 best.flac",
		"-compression_level 0 -frame_size 100 small.flac", "-af volume=0 silent.flac")
	eight := filepath.Join(t.TempDir(), "8.flac")
	soundtest.Run(t, "sox", paths[0], "-b", "8", eight)
	soundtest.SameAsFFmpeg(t, flac.Open, 0, append(paths, eight)...)
	if logged.Len() > 0 {
		t.Errorf("logged %q", &logged)
	}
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

func FuzzOpen(f *testing.F) {
	for _, path := range soundtest.Encode(f, soundtest.Busy+":d=0.002",
		"-metadata_header_padding 0 -frame_size 32 a.flac", "-metadata_header_padding 0 -ar 24000 b.flac") {
		f.Add(soundtest.ReadFile(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) { _, _, _ = soundtest.Decode(t, flac.Open, data) })
}
