package music_test

import (
	"bytes"
	"io/fs"
	"math"
	"os"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/cmd/rtype/internal/generate/music"
	"github.com/sortie/sortie/internal/media/studio"
)

var folder = os.DirFS("../../../data/music")

// play returns stereo samples as the mixer gets them: the whole track, and for a loop a second more.
func play(t *testing.T, track *assets.Music, loop bool) (samples []float32, end int) {
	t.Helper()
	decoder, err := track.Open()
	if err != nil {
		t.Fatal(err)
	}
	end = 2 * int(math.Round(track.Duration().Seconds()*pcm.Rate))
	samples = make([]float32, end+2*pcm.Rate)
	if !loop {
		samples = samples[:end]
	}
	if n, err := pcm.NewReader(decoder, loop).Read(samples); n != len(samples) {
		t.Fatalf("read %d samples of %d: %v", n, len(samples), err)
	}
	return samples, end
}

func decibels(samples []float32) float64 {
	var sum float64
	for _, x := range samples {
		sum += float64(x * x)
	}
	return 10 * math.Log10(sum/float64(len(samples)))
}

// sharpest returns the greatest change of slope in stereo samples, which is what a click has.
func sharpest(samples []float32) (bend float64) {
	for i := 4; i < len(samples); i++ {
		bend = max(bend, math.Abs(float64(samples[i]-2*samples[i-2]+samples[i-4])))
	}
	return bend
}

func TestTheFiles(t *testing.T) {
	const second = 2 * pcm.Rate
	manager, size := assets.NewManager(folder), 0
	defer manager.Close()
	for name, tune := range music.Tunes() {
		t.Run(name, func(t *testing.T) {
			id, err := assets.Load[assets.Music](manager, name+".flac")
			if err != nil {
				t.Fatal(err)
			}
			track, _ := assets.Get(manager, id)
			size += track.MemorySize()
			samples, end := play(t, track, tune.Loops)
			for i, x := range samples {
				if x < -0.95 || x > 0.95 {
					t.Fatalf("sample %d is %v", i, x)
				}
			}
			if level := decibels(samples); level < -21 || level > -16 {
				t.Errorf("its level is %.1f dB", level)
			}
			if !tune.Loops {
				if level := decibels(samples[end-second/100:]); level > -70 {
					t.Errorf("it is cut off at %.1f dB", level)
				}
			} else {
				if length := track.Duration(); length < 35*time.Second || length > 70*time.Second {
					t.Errorf("it lasts %v", length)
				}
				if seam, music := sharpest(samples[end-8:end+8]), sharpest(samples[end-second/10:end-8]); seam > music {
					t.Errorf("the seam bends by %.4f, and the music before it by %.4f", seam, music)
				}
				if level := decibels(samples[end-second/200 : end]); level < -45 {
					t.Errorf("there is a gap before the seam, at %.1f dB", level)
				}
			}

			if !isRecordingOf(t, tune, name+".flac", samples) {
				t.Error("it is stale: run go generate ./cmd/rtype/internal/generate/music")
			}
		})
	}
	if size > 7_000_000 {
		t.Errorf("the music takes %d bytes", size)
	}
}

func isRecordingOf(t *testing.T, tune *studio.Tune, name string, samples []float32) bool {
	t.Helper()
	var file bytes.Buffer
	if err := tune.Record().EncodeFLAC(&file); err != nil {
		t.Fatal(err)
	}
	if stored, err := fs.ReadFile(folder, name); err == nil && bytes.Equal(stored, file.Bytes()) {
		return true
	}
	// Other processors round differently, and their recording is only close.
	fresh, err := assets.ParseMusic(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	difference, _ := play(t, fresh, tune.Loops)
	for i := range min(len(samples), len(difference)) {
		difference[i] -= samples[i]
	}
	return len(difference) == len(samples) && decibels(difference) < -70
}
