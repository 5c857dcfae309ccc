package runtime

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/runtime/internal/mixer"
	"github.com/sortie/sortie/testrig/soundtest"
)

// counter is a WAV file whose nth frame is n, in steps of one in 2^15, times sign.
func counter(frames int, sign float32) []byte {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = sign * float32(i) / (1 << 15)
	}
	var b bytes.Buffer
	if err := wav.Encode(&b, samples, pcm.Rate, 1); err != nil {
		panic(err)
	}
	return b.Bytes()
}

// withLoop adds a sampler chunk with a loop from a first frame to a last.
func withLoop(file []byte, first, last uint32) []byte {
	chunk, _ := binary.Append([]byte("smpl"), binary.LittleEndian, [16]uint32{0: 60, 8: 1, 12: first, 13: last})
	return slices.Concat(file, chunk)
}

// counts returns the next frames of a counter.
func (l *listener) counts(frames int) []int {
	left, _ := l.hear(frames)
	counts := make([]int, frames)
	for i, x := range left {
		counts[i] = int(math.Round(float64(x) * (1 << 15)))
	}
	return counts
}

func TestMusicHasAnIntroAndThenALoop(t *testing.T) {
	for name, c := range map[string]struct {
		file              []byte
		options           MusicOptions
		first, start, end int
	}{
		"by the file":     {withLoop(counter(9000, 1), 1001, 5002), MusicOptions{Loop: true}, 0, 1001, 5003},
		"past its end":    {withLoop(counter(9000, 1), 1001, 99999), MusicOptions{Loop: true}, 0, 1001, 9000},
		"by the options":  {withLoop(counter(9000, 1), 1, 2), MusicOptions{Loop: true, LoopStart: 50 * time.Millisecond}, 0, 2400, 9000},
		"of one frame":    {withLoop(counter(9000, 1), 1001, 1001), MusicOptions{Loop: true}, 0, 1001, 1002},
		"from the middle": {counter(9000, 1), MusicOptions{Loop: true, From: 100 * time.Millisecond}, 4800, 0, 9000},
	} {
		l := newListener(t)
		l.PlayMusicWith(addAudio[assets.Music](l, "a", c.file), c.options)
		want := c.first
		for i, got := range l.counts(32000)[mixer.Delay:] {
			if got != want {
				t.Fatalf("%s: frame %d is %d, want %d", name, i, got, want)
			}
			want++
			if want == c.end {
				want = c.start
			}
		}
		at := pcm.Loop{Start: int64(c.start), End: int64(c.end)}.Position(int64(c.first + 32000))
		if got := l.MusicPosition(); frameAt(got, pcm.Rate) != at {
			t.Errorf("%s: the position is %v, want frame %d", name, got, at)
		}
	}
}

func TestLayersStayInStepThroughPausesSeeksAndLoops(t *testing.T) {
	l := newListener(t)
	options := MusicOptions{Loop: true}
	options.Layers[1] = addAudio[assets.Music](l, "opposite", counter(9000, -1))
	l.PlayMusicWith(addAudio[assets.Music](l, "a", withLoop(counter(9000, 1), 777, 8000)), options)
	if alone := l.counts(1000); alone[999] != 999-mixer.Delay {
		t.Fatalf("the layer does not start silent: frame %d is %d", 999-mixer.Delay, alone[999])
	}
	l.SetMusicLayerVolume(2, 1, 0)
	l.hear(1000)
	for i, change := range []func(){
		func() {}, l.PauseMusic, l.ResumeMusic, func() { l.SeekMusic(150 * time.Millisecond) }, func() { l.SetVoicePitch(Voice(l.music.voice), 1.3) },
	} {
		change()
		if left, _ := l.hear(20000); soundtest.Peak(left) > 1e-6 {
			t.Errorf("after change %d the two do not cancel: %v is left", i, soundtest.Peak(left))
		}
	}
	l.hear(80) // the rest of the block that has been mixed
	l.SetMusicLayerVolume(2, 0, 0)
	l.SetVoicePitch(Voice(l.music.voice), 1)
	l.SeekMusic(100 * time.Millisecond)
	if got := l.counts(1600); got[1599] != 4800+1599-mixer.Delay || frameAt(l.MusicPosition(), pcm.Rate) != 4800+1600 {
		t.Errorf("after a seek it is at %d, and says %v", got[1599], l.MusicPosition())
	}
}

func TestALayerLastsAsLongAsItsTrack(t *testing.T) {
	l := newListener(t)
	var options MusicOptions
	options.Layers[0] = addAudio[assets.Music](l, "short", counter(3000, -1))
	options.Layers[1] = addAudio[assets.Music](l, "long", counter(30000, 1))
	l.PlayMusicWith(addAudio[assets.Music](l, "a", counter(9000, 0)), options)
	l.SetMusicLayerVolume(1, 1, 0)
	l.hear(4800)
	l.SeekMusic(0)
	if got, want := l.counts(1600)[1599], mixer.Delay-1599; got != want {
		t.Errorf("after a seek back, the short layer is at %d, want %d", got, want)
	}
	l.SetMusicLayerVolume(2, 1, 0)
	if got := l.counts(9600)[9599]; got != 0 || l.IsMusicPlaying() {
		t.Errorf("after the track's end, the long layer is at %d", got)
	}
}

func TestATrackGoesOnWhenALayerIsUnloaded(t *testing.T) {
	l := newListener(t)
	var options MusicOptions
	options.Layers[0] = addAudio[assets.Music](l, "opposite", counter(9000, -1))
	l.PlayMusicWith(addAudio[assets.Music](l, "a", counter(9000, 1)), options)
	l.SetMusicLayerVolume(1, 1, 0)
	l.hear(4800)
	assets.Destroy(l.resources, options.Layers[0])
	if got, want := l.counts(1600)[1599], 4800+1599-mixer.Delay; got != want {
		t.Errorf("the track is at %d, want %d", got, want)
	}
}
