package studio

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
)

// roundTrip returns a recording's own samples, and those of its file.
func roundTrip(t *testing.T, r Recording) (source, decoded []float32) {
	t.Helper()
	var file bytes.Buffer
	if err := r.EncodeOpus(&file); err != nil {
		t.Fatal(err)
	}
	decoder, err := assets.OpenAudio(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if decoded, _, err = pcm.Convert(decoder); err != nil {
		t.Fatal(err)
	}
	if source, err = r.Samples(); err != nil {
		t.Fatal(err)
	}
	if len(decoded) != len(source) || len(source) != 4*len(r.mid) {
		t.Fatalf("%d samples of the synthesiser became %d, and %d in the file", len(r.mid), len(source), len(decoded))
	}
	return source, decoded
}

func TestAFileIsCloseToItsRecordingAndInStep(t *testing.T) {
	for _, loops := range []bool{false, true} {
		source, decoded := roundTrip(t, Recording{mid: sine(1440, 0.3), side: sine(660, 0.2), loops: loops})
		var sound, noise float64
		for i, x := range source {
			sound += float64(x * x)
			noise += math.Pow(float64(x-decoded[i]), 2)
		}
		// One frame out of step would give 15 dB.
		if ratio := 10 * math.Log10(sound/noise); ratio < 25 {
			t.Errorf("loops %v: the noise is only %.1f dB below the sound", loops, ratio)
		}
	}
}

func TestALoopHasNoClickAtItsSeam(t *testing.T) {
	_, decoded := roundTrip(t, Recording{mid: sine(110, 0.3), side: sine(165, 0.2), loops: true})
	// Low notes hardly bend from one frame to the next, so any step stands out.
	seam := slices.Concat(decoded[len(decoded)-4:], decoded[:4])
	if sharpestBend(seam) > sharpestBend(decoded) {
		t.Errorf("the seam bends by %g, and the rest by at most %g", sharpestBend(seam), sharpestBend(decoded))
	}
}
