package assets_test

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/testrig/soundtest"
)

func TestEveryFormatSeeksToTheFrame(t *testing.T) {
	for _, path := range soundtest.Encode(t, soundtest.Busy+":d=4", "-ar 48000 a.wav", "-ar 48000 -page_duration 200000 a.ogg",
		"-ar 48000 a.mp3", "-ar 48000 -sample_fmt s16 a.flac", "-c libopus -page_duration 200000 a.opus",
		"-ar 48000 -c adpcm_ima_wav ima.wav", "-ar 48000 -c adpcm_ms ms.wav") {
		data := soundtest.ReadFile(t, path)
		whole, info, err := soundtest.Decode(t, assets.OpenAudio, data)
		if err != nil {
			t.Fatal(err)
		}
		for _, frame := range []int64{1, 1153, 50001, 131071, info.Frames - 700} {
			d, _ := assets.OpenAudio(data)
			got := make([]float32, 2*5000)
			n, err := pcm.NewReaderFrom(d, frame, pcm.Loop{}).Read(got)
			want := whole[2*frame:][:min(len(got), len(whole)-2*int(frame))]
			if off := soundtest.Difference(got[:n], want); n != len(want) || off > 1e-4 || err != nil && !errors.Is(err, io.EOF) {
				t.Errorf("%s from frame %d: %d samples of %d, off by %g: %v", filepath.Base(path), frame, n, len(want), off, err)
			}
		}
	}
}

func TestLoopTagsAsPeopleWriteThem(t *testing.T) {
	for tags, want := range map[string]pcm.Loop{
		"LOOPSTART=1000 LOOPLENGTH=2000":  {Start: 1000, End: 3000},
		"loop_start=1000 Loop-End=2500":   {Start: 1000, End: 2500},
		"LOOPSTART=0:00.05":               {Start: 2400, End: 4800},
		"LOOPSTART=9000 LOOPEND=nonsense": {Start: 0, End: 4800},
	} {
		options := "-ar 48000 -metadata " + strings.ReplaceAll(tags, " ", " -metadata ")
		for _, path := range soundtest.Encode(t, "sine=r=48000:d=0.1", options+" a.ogg", options+" a.flac", options+" -c libopus a.opus") {
			music, err := assets.ParseMusic(soundtest.ReadFile(t, path))
			if err != nil || music.Info().LoopOrAll() != want {
				t.Errorf("%s with %s: got %+v, %v; want %+v", filepath.Base(path), tags, music.Info(), err, want)
			}
		}
	}
}

func TestOpusIsAsLibopusDecodesIt(t *testing.T) {
	for _, path := range soundtest.Encode(t, soundtest.Busy+":d=0.7", "-c libopus music.opus", "-c libopus -ac 1 -frame_duration 60 long.opus",
		"-c libopus -frame_duration 2.5 short.opus", "-c libopus -application voip -b:a 12k -ac 1 speech.opus", "-c libopus -application voip -b:a 28k hybrid.opus") {
		want := soundtest.Floats(soundtest.Run(t, "ffmpeg", "-v", "error", "-c:a", "libopus", "-request_sample_fmt", "flt", "-i", path, "-f", "f32le", "-"))
		data := soundtest.ReadFile(t, path)
		soundtest.Same(t, filepath.Base(path), assets.OpenAudio, data, want, 2e-3)
		if strings.HasSuffix(path, "speech.opus") {
			soundtest.RefusedWhenCut(t, assets.OpenAudio, data)
		}
	}
}

func TestADPCMIsAsSoXDecodesIt(t *testing.T) {
	paths := soundtest.Encode(t, soundtest.Busy+":d=0.2", "-c adpcm_ima_wav ima.wav", "-c adpcm_ms ms.wav", "-ac 1 -c adpcm_ima_wav ima1.wav", "-ac 1 -c adpcm_ms ms1.wav", "plain.wav")
	for _, encoding := range []string{"ima-adpcm", "ms-adpcm"} {
		path := filepath.Join(t.TempDir(), encoding+".wav")
		soundtest.Run(t, "sox", "-V1", paths[4], "-e", encoding, path)
		paths = append(paths, path)
	}
	for _, path := range slices.Delete(paths, 4, 5) {
		want := soundtest.Floats(soundtest.Run(t, "sox", "-V1", path, "-t", "f32", "-"))
		got, info, err := soundtest.Decode(t, assets.OpenAudio, soundtest.ReadFile(t, path))
		// SoX keeps the last block's padding.
		if err != nil || info.Frames < 8820 || len(got) > len(want) || soundtest.Difference(got, want[:len(got)]) > 1e-7 {
			t.Errorf("%s: %d frames, off by %g: %v", filepath.Base(path), info.Frames, soundtest.Difference(got, want[:min(len(got), len(want))]), err)
		}
	}
}
