package studio

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
)

const (
	// checkedSpan is the stereo samples, a tenth of a second, that are compared at a time.
	checkedSpan = 2 * pcm.Rate / 10
	// leastRatio is the decibels by which each span must stand above its difference from the recording,
	// unless that difference is below inaudible. The codec stays within this, and a wrong note does not.
	leastRatio, inaudible = 11, -50
	loudestSample         = 0.98
)

// CheckFile returns an error if a sound file is not a recording of the tune as it is now written,
// or if it clips, is cut off, or clicks where it loops. A test calls it on each file that is committed.
func (t *Tune) CheckFile(file []byte) error {
	decoder, err := assets.OpenAudio(file)
	if err != nil {
		return err
	}
	heard, _, err := pcm.Convert(decoder)
	if err != nil {
		return err
	}
	fresh, err := t.Record().Samples()
	if err != nil {
		return err
	}
	if err := compare(heard, fresh); err != nil {
		return fmt.Errorf("it is stale, so record it again: %w", err)
	}
	if peak := max(slices.Max(heard), -slices.Min(heard)); peak > loudestSample {
		return fmt.Errorf("it peaks at %.3f", peak)
	}
	end := heard[len(heard)-checkedSpan:]
	if !t.Loops {
		if level := decibels(end[checkedSpan*9/10:]); level > -70 {
			return fmt.Errorf("it is cut off at %.1f dB", level)
		}
		return nil
	}
	seam := sharpestBend(slices.Concat(end[checkedSpan-4:], heard[:4]))
	if around := max(sharpestBend(end), sharpestBend(heard[:checkedSpan])); seam > around {
		return fmt.Errorf("the seam bends by %.4f, and the music around it by %.4f", seam, around)
	}
	return nil
}

// compare allows for a lossy codec, and for processors that round differently.
func compare(heard, fresh []float32) error {
	if len(heard) != len(fresh) {
		return fmt.Errorf("it has %d samples, and the tune %d", len(heard), len(fresh))
	}
	difference := slices.Clone(heard)
	for i, x := range fresh {
		difference[i] -= x
	}
	for start := 0; start+checkedSpan <= len(fresh); start += checkedSpan {
		level := decibels(fresh[start:][:checkedSpan])
		noise := decibels(difference[start:][:checkedSpan])
		if noise > inaudible && level-noise < leastRatio {
			at := time.Duration(start/2) * time.Second / pcm.Rate
			return fmt.Errorf("at %v it differs by %.1f dB, where the tune is at %.1f dB", at, noise, level)
		}
	}
	return nil
}

func decibels(samples []float32) float64 {
	var sum float64
	for _, x := range samples {
		sum += float64(x * x)
	}
	return 10 * math.Log10(sum/float64(len(samples)))
}

// sharpestBend returns the greatest change of slope in stereo samples, which is what a click has.
func sharpestBend(stereo []float32) (bend float32) {
	for i := 4; i < len(stereo); i++ {
		change := stereo[i] - 2*stereo[i-2] + stereo[i-4]
		bend = max(bend, change, -change)
	}
	return bend
}
