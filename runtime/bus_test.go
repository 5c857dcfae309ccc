package runtime

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/testrig/soundtest"
)

// sine is a generator of a tone at half of full scale.
type sine struct {
	hertz float64
	// frames counts those made, up to last unless that is 0.
	frames, last int
}

func (s *sine) Generate(stereo []float32) bool {
	for i := 0; i < len(stereo); i += 2 {
		stereo[i] = float32(0.5 * math.Sin(2*math.Pi*s.hertz*float64(s.frames)/pcm.Rate))
		stereo[i+1] = stereo[i]
		s.frames++
	}
	return s.last == 0 || s.frames < s.last
}

// gain is an effect that multiplies.
type gain float32

func (g gain) Process(stereo []float32) {
	for i := range stereo {
		stereo[i] *= float32(g)
	}
}

func decibels(ratio float64) float64 { return 20 * math.Log10(ratio) }

func TestFiltersAreButterworth(t *testing.T) {
	for _, cutoff := range []float64{200, 1000, 4000} {
		for _, ratio := range []float64{0.25, 0.5, 1, 2} {
			for _, high := range []bool{false, true} {
				l := newListener(t)
				want := -10 * math.Log10(1+math.Pow(ratio, 4))
				if high {
					want = -10 * math.Log10(1+math.Pow(ratio, -4))
					l.Bus("b").SetHighPass(float32(cutoff))
				} else {
					l.Bus("b").SetLowPass(float32(cutoff))
				}
				l.PlayGenerator(&sine{hertz: cutoff * ratio}, 1, SoundOptions{Bus: "b"})
				left, _ := l.hear(9600)
				level, _ := soundtest.Tone(left[4800:], cutoff*ratio, pcm.Rate)
				// A digital low-pass falls a little faster towards half the sample rate.
				if got := decibels(level / 0.5); math.Abs(got-want) > 1 && cutoff*ratio <= 4000 || math.Abs(got-want) > 1.5 {
					t.Errorf("high-pass %v at %v Hz: %v Hz is at %.2f dB, want %.2f", high, cutoff, cutoff*ratio, got, want)
				}
			}
		}
	}
}

func TestNoChangeToABusClicks(t *testing.T) {
	l := newListener(t)
	b := l.Bus("b")
	l.PlayGenerator(&sine{hertz: 200}, 1, SoundOptions{Bus: "b"})
	before, _ := l.hear(1000)
	for i, change := range []func(){
		func() { b.SetLowPass(300) }, func() { b.SetLowPass(15000) }, func() { b.SetLowPass(50) }, func() { b.SetLowPass(0) },
		func() { b.SetHighPass(5000) }, func() { b.SetHighPass(0) },
		func() { b.SetVolume(0.1) }, func() { b.SetVolume(1) },
		func() { b.SetEffect(gain(-1)) }, func() { b.SetEffect(gain(0.2)) }, func() { b.SetEffect(nil) },
		func() { b.SetReverb(Reverb{Amount: 0.3}) }, func() { b.SetReverb(Reverb{Amount: 0.2, Decay: 5 * time.Second, Damping: 1}) },
		func() { b.SetReverb(Reverb{}) },
		func() { l.SetMusicVolume(0.1) }, func() { b.SetOutput(l.Bus("music")) }, func() { b.SetOutput(l.Bus("effects")) },
	} {
		change()
		after, _ := l.hear(12037)
		if click := soundtest.Click(append(before[len(before)-2:], after...), 200, pcm.Rate); click > 0.005 {
			t.Errorf("change %d clicks by %.4f", i, click)
		}
		before = after
	}
}

func TestBusesMultiplyAlongTheirRoute(t *testing.T) {
	l := newListener(t)
	inner, outer := l.Bus("inner"), l.Bus("outer")
	inner.SetOutput(outer)
	inner.SetVolume(0.5)
	outer.SetEffect(gain(0.5))
	l.SetEffectsVolume(0.8)
	l.SetMusicVolume(0)
	voice := l.PlayGenerator(&sine{hertz: 100, last: 9600}, 1, SoundOptions{Bus: "inner"})
	if got := l.level(100); got != 0.1 || l.Bus("effects").Volume() != 0.8 {
		t.Errorf("the level is %v", got)
	}
	outer.SetEffect(gain(math.NaN()))
	l.hear(5000)
	outer.SetEffect(nil)
	l.PlayGenerator(&sine{hertz: 100}, 1, SoundOptions{Bus: "inner"})
	if got := l.level(100); got != 0.2 || !l.HasVoiceEnded(voice) {
		t.Errorf("after an effect that gave NaN, the level is %v", got)
	}
	defer func() {
		if recover() == nil {
			t.Error("a bus feeds itself")
		}
	}()
	outer.SetOutput(inner)
}

func power(samples []float32) (sum float64) {
	for _, x := range samples {
		sum += float64(x) * float64(x)
	}
	return sum
}

func TestAReverbDiesAwayInItsTime(t *testing.T) {
	for _, decay := range []time.Duration{500 * time.Millisecond, 2 * time.Second} {
		l := newListener(t)
		l.Bus("effects").SetReverb(Reverb{Amount: 1, Decay: decay})
		click, _ := assets.StoreFunc(l.resources, "", func() (*assets.Sound, error) { return assets.NewSound([]float32{0.9}, pcm.Rate, 1) }, assets.Update)
		l.PlaySound(click)
		quarter := int(decay.Seconds() * pcm.Rate / 4)
		left, right := l.hear(4 * quarter)
		fall := decibels(math.Sqrt(power(left[3*quarter:]) / power(left[quarter:2*quarter])))
		total := decibels(math.Sqrt(power(left[400:])) / 0.9)
		if math.Abs(fall+30) > 1.5 || math.Abs(total) > 3 || soundtest.Difference(left[quarter:], right[quarter:]) == 0 {
			t.Errorf("a decay of %v falls by %.1f dB in half that time, and is at %.1f dB in all", decay, fall, total)
		}
		l.hear(8 * quarter)
		if left, _ = l.hear(100); soundtest.Peak(left) != 0 {
			t.Errorf("a decay of %v never ends", decay)
		}
	}
}

func TestAReverbThatWasTurnedOffKeepsNothingOfWhatItHeard(t *testing.T) {
	l := newListener(t)
	effects := l.Bus("effects")
	effects.SetReverb(Reverb{Amount: 1, Damping: 1})
	tone := l.PlayGenerator(&sine{hertz: 440}, 1, SoundOptions{})
	l.hear(4800)
	effects.SetReverb(Reverb{})
	l.hear(4800)
	l.StopVoice(tone)
	l.hear(4800)

	effects.SetReverb(Reverb{Amount: 1})
	l.PlayGenerator(&sine{hertz: 440}, 0, SoundOptions{})
	if left, _ := l.hear(9600); soundtest.Peak(left) != 0 {
		t.Errorf("a silent voice reverberates at %v", soundtest.Peak(left))
	}
}

func TestMusicDucksUnderSpeech(t *testing.T) {
	l := newListener(t)
	l.Bus("music").SetDucking(Ducking{Under: l.Bus("speech"), Volume: 0.25, Release: 200 * time.Millisecond})
	l.PlayMusic(addAudio[assets.Music](l, "theme", toneFile(100)), true)
	levels := []float64{l.level(100)}
	speech := l.PlayGenerator(&sine{hertz: 1000}, 1, SoundOptions{Bus: "speech"})
	l.hear(2400)
	levels = append(levels, l.level(100))
	l.StopVoice(speech)
	levels = append(levels, l.level(100))
	l.hear(14400)
	if got := fmt.Sprint(append(levels, l.level(100))); got != "[0.5 0.125 0.125 0.5]" {
		t.Errorf("before, during, just after and after: %s", got)
	}
}

func TestASetVariesAndKeepsToItsLimit(t *testing.T) {
	l := newListener(t)
	l.resources = assets.NewManager(fstest.MapFS{
		"sfx/low.wav": {Data: toneFile(500)}, "sfx/high.wav": {Data: toneFile(2000)},
		"sfx/step.sound.json": {Data: []byte(`{"version": 1, "variants": ["low.wav", "high.wav"], "pitch": 0.1, "volume": 0.5, "limit": 2, "bus": "feet"}`)},
		"bad.sound.json":      {Data: []byte(`{"variants": ["sfx/low.wav"], "pitches": 1}`)},
	})
	step, err := assets.Load[assets.Sound](l.resources, "sfx/step.sound.json")
	if _, bad := assets.Load[assets.Sound](l.resources, "bad.sound.json"); err != nil || bad == nil {
		t.Fatalf("got %v, and for a misspelt key %v", err, bad)
	}
	l.Bus("feet").SetVolume(0.5)
	crossings := map[int]bool{}
	wasHigh := false
	for i := range 20 {
		l.PlaySound(step)
		left, _ := l.hear(6000)
		count := 0
		for j := 1000; j < 3400; j++ {
			if left[j-1] < 0 && left[j] >= 0 {
				count++
			}
		}
		isHigh := count > 50
		inRange := count >= 22 && count <= 28 || count >= 90 && count <= 111
		if !inRange || i > 0 && isHigh == wasHigh || math.Abs(soundtest.Peak(left[1000:3400])-0.125) > 0.005 {
			t.Errorf("playing %d has %d cycles in 50 ms, and a peak of %v", i, count, soundtest.Peak(left))
		}
		crossings[count] = true
		wasHigh = isHigh
	}
	voices := []Voice{l.PlaySound(step), l.PlaySound(step), l.PlaySound(step)}
	if len(crossings) < 8 || !l.HasVoiceEnded(voices[0]) || l.HasVoiceEnded(voices[1]) || l.HasVoiceEnded(voices[2]) {
		t.Errorf("%d pitches in 20, or the limit let the wrong voice go", len(crossings))
	}
}

func TestAVoiceKeepsTheVolumeAndPitchOfItsSet(t *testing.T) {
	var heard [2][]float32
	for i := range heard {
		l := newListener(t)
		variant := addAudio[assets.Sound](l, "a", toneFile(1000))
		set, err := assets.NewSoundSet(assets.SoundSet{Variants: []SoundID{variant}, Volume: 0.25, Pitch: 0.5})
		if err != nil {
			t.Fatal(err)
		}
		id, err := assets.Store(l.resources, "set", set, assets.Update)
		if err != nil {
			t.Fatal(err)
		}
		voice := l.PlaySound(id)
		if i == 1 {
			l.SetVoiceVolume(voice, 1)
			l.SetVoicePitch(voice, 1)
		}
		heard[i], _ = l.hear(2400)
	}
	if peak := soundtest.Peak(heard[1]); !slices.Equal(heard[0], heard[1]) || math.Abs(peak-0.125) > 0.005 {
		t.Errorf("a volume and pitch of 1 changed the sound, whose peak is %v", peak)
	}
}

func TestPlayingOnTheMasterPassesTheOtherBusesBy(t *testing.T) {
	l := newListener(t)
	l.SetEffectsVolume(0)
	l.SetMusicVolume(0)
	l.PlaySoundWith(addAudio[assets.Sound](l, "a", toneFile(100)), 0.5, SoundOptions{Loop: true, Bus: "master"})
	l.PlayMusicWith(addAudio[assets.Music](l, "a", toneFile(200)), MusicOptions{Loop: true, Bus: "master"})
	if sound, music := l.level(100), l.level(200); sound != 0.25 || music != 0.5 {
		t.Errorf("the sound is at %v and the music at %v, want 0.25 and 0.5", sound, music)
	}
}
