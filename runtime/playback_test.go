package runtime

import (
	"bytes"
	"fmt"
	"io"
	"math"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/runtime/internal/mixer"
	"github.com/sortie/sortie/testrig/soundtest"
)

// A listener is audio on a manager of its own, with what it has logged.
type listener struct {
	*audio
	t        testing.TB
	warnings map[any]string
}

func newListener(t testing.TB) *listener {
	l, m := &listener{t: t, warnings: map[any]string{}}, assets.NewManager(nil)
	l.audio = newAudio(m, func(key any, message string) { l.warnings[key] = message })
	t.Cleanup(func() {
		l.closeAudio()
		m.Close()
	})
	return l
}

// hear returns the next frames of both channels.
func (l *listener) hear(frames int) (left, right []float32) {
	b := make([]byte, frames*mixer.FrameBytes)
	if _, err := io.ReadFull(l.source(), b); err != nil {
		l.t.Fatal(err)
	}
	l.updateAudio()
	return soundtest.Split(soundtest.Floats(b))
}

// level returns the amplitude of a tone in the left channel, once changes have settled.
func (l *listener) level(hertz float64) float64 {
	left, _ := l.hear(5600)
	level, _ := soundtest.Tone(left[800:], hertz, pcm.Rate)
	return math.Round(level*1000) / 1000
}

func addAudio[T any](l *listener, name string, file []byte) assets.ID[T] {
	id, err := assets.Add[T](l.resources, name, assets.Memory(file), assets.Update)
	if err != nil {
		l.t.Fatal(err)
	}
	return id
}

// toneFile is a tenth of a second of a tone at half of full scale, that needs resampling.
func toneFile(hertz float64) []byte {
	var b bytes.Buffer
	if err := wav.Encode(&b, soundtest.Sine(hertz, 0.5, 44100, 4410), 44100, 1); err != nil {
		panic(err)
	}
	return b.Bytes()
}

func TestNoChangeToSoundClicks(t *testing.T) {
	const hertz = 130 // near its peak when the change comes
	var (
		l     *listener
		sound SoundID
		music MusicID
		voice Voice
	)
	for name, c := range map[string]struct {
		music  bool
		change func()
		level  float64
	}{
		"nothing":        {false, func() {}, 0.5},
		"stop":           {false, func() { l.StopVoice(voice) }, 0},
		"stop all":       {false, func() { l.StopSounds() }, 0},
		"fade":           {false, func() { l.FadeOutVoice(voice, 20*time.Millisecond) }, 0},
		"pause":          {false, func() { l.PauseVoice(voice) }, 0},
		"pause all":      {false, func() { l.PauseSounds() }, 0},
		"volume":         {false, func() { l.SetVoiceVolume(voice, 1.5) }, 0.75},
		"pan":            {false, func() { l.SetVoicePan(voice, 1) }, 0},
		"effects volume": {false, func() { l.SetEffectsVolume(0.5); l.SetMusicVolume(0) }, 0.25},
		"unload":         {false, func() { assets.Destroy(l.resources, sound) }, 0},
		"reload":         {false, func() { addAudio[assets.Sound](l, "a", toneFile(hertz)) }, 0.5},
		"music":          {true, func() { l.StopSounds(); l.PauseSounds() }, 0.5},
		"stop music":     {true, func() { l.StopMusic() }, 0},
		"pause music":    {true, func() { l.PauseMusic() }, 0},
		"restart music":  {true, func() { l.PlayMusic(music, true) }, 0.5},
		"music volume":   {true, func() { l.SetMusicVolume(0.5); l.SetMasterVolume(0.5); l.SetEffectsVolume(0) }, 0.125},
		"unload music":   {true, func() { assets.Destroy(l.resources, music) }, 0},
		"reload music":   {true, func() { addAudio[assets.Music](l, "a", toneFile(hertz)) }, 0.5},
	} {
		l = newListener(t)
		sound, music = addAudio[assets.Sound](l, "a", toneFile(hertz)), addAudio[assets.Music](l, "a", toneFile(hertz))
		if c.music {
			voice = l.PlayMusic(music, true)
		} else {
			voice = l.PlaySoundWith(sound, 1, SoundOptions{Loop: true})
		}
		before, _ := l.hear(4 * 160)
		c.change()
		after, _ := l.hear(9600)
		level := l.level(hertz)
		l.ResumeSounds()
		l.ResumeMusic()
		resumed, _ := l.hear(1000)
		// A sudden stop would be 0.5. The start of the tone itself is 0.0085.
		click := soundtest.Click(slices.Concat(before, after)[mixer.Delay:], hertz, pcm.Rate)
		click = max(click, soundtest.Click(resumed, hertz, pcm.Rate))
		t.Logf("%s: %.5f", name, click)
		if limit := 0.003; click > limit && (name != "restart music" || click > 0.01) || level != c.level {
			t.Errorf("%s: a click of %g, then a level of %g; want %g", name, click, level, c.level)
		}
	}
}

func TestMusicLoopsWithoutAGap(t *testing.T) {
	for _, path := range soundtest.Encode(t, "aevalsrc=0.5*sin(2*PI*200*t):s=44100:d=0.25", "a.wav", "a.flac", "-q:a 8 a.ogg", "-b:a 192k a.mp3") {
		l := newListener(t)
		l.PlayMusic(addAudio[assets.Music](l, "a", soundtest.ReadFile(t, path)), true)
		l.hear(mixer.Delay + 1200)
		left, _ := l.hear(2 * pcm.Rate)
		// A gap of one frame in each of the eight loops would put the rest at -24 dB.
		_, rest := soundtest.Tone(left, 200, pcm.Rate)
		t.Logf("%s: click %.5f, the rest at %.0f dB", path, soundtest.Click(left, 200, pcm.Rate), rest)
		if at := l.MusicPosition(); rest > -45 || at != 30*time.Millisecond {
			t.Errorf("%s: all but the tone is at %.0f dB, and the position is %v", path, rest, at)
		}
	}
}

func TestCrossFadeKeepsItsPower(t *testing.T) {
	l := newListener(t)
	first, second := addAudio[assets.Music](l, "a", toneFile(1000)), addAudio[assets.Music](l, "b", toneFile(3000))
	l.PlayMusic(first, true)
	l.hear(4800)
	l.CrossFadeMusic(second, true, time.Second)
	for i := range 55 {
		left, _ := l.hear(960)
		out, _ := soundtest.Tone(left, 1000, pcm.Rate)
		in, _ := soundtest.Tone(left, 3000, pcm.Rate)
		if math.Abs(math.Hypot(in, out)-0.5) > 0.005 || (in > out) != (i >= 25) || l.CurrentMusic() != second {
			t.Fatalf("after %d ms the old track is at %g and the new at %g", 20*i, out, in)
		}
	}
	l.FadeOutMusic(50 * time.Millisecond)
	if left, _ := l.hear(4800); soundtest.Peak(left[1200:]) < 0.1 || soundtest.Peak(left[2600:]) != 0 {
		t.Error("the fade-out did not take 50 ms")
	}
}

func TestMusicState(t *testing.T) {
	l := newListener(t)
	id := addAudio[assets.Music](l, "a", toneFile(1000))
	l.PlayMusic(id, false)
	l.hear(960)
	l.PauseMusic()
	l.hear(pcm.Rate)
	if at := l.MusicPosition(); l.IsMusicPlaying() || l.CurrentMusic() != id || at != 30*time.Millisecond {
		t.Errorf("paused at %v, want 20 ms and the 10 of its fade", at)
	}
	l.ResumeMusic()
	l.hear(3200)
	if !l.IsMusicPlaying() {
		t.Error("it ended early")
	}
	l.hear(160)
	if l.IsMusicPlaying() || l.CurrentMusic() != 0 || l.MusicPosition() != 0 {
		t.Error("it did not end")
	}
}

func TestSettingsHoldFromTheFirstFrame(t *testing.T) {
	l := newListener(t)
	id := addAudio[assets.Sound](l, "a", toneFile(1000))
	l.SetEffectsVolume(0.5)
	l.PlaySoundWith(id, 0, SoundOptions{})
	l.PlaySoundWith(id, 0.5, SoundOptions{Pan: 1, Pitch: 2})
	left, right := l.hear(mixer.Delay + 2400)
	if level, _ := soundtest.Tone(right[mixer.Delay:], 2000, pcm.Rate); soundtest.Peak(left) != 0 || math.Abs(level-0.125) > 1e-3 {
		t.Errorf("left %g, right %g; want 0 and 0.125", soundtest.Peak(left), level)
	}
	l.SetMasterVolume(-1)
	if l.MasterVolume() != 0 || l.MusicVolume() != 1 || l.EffectsVolume() != 0.5 {
		t.Error("the volumes do not read back")
	}
}

func TestAReloadIsHeardOnTheSameVoice(t *testing.T) {
	l := newListener(t)
	sound := l.PlaySoundWith(addAudio[assets.Sound](l, "a", toneFile(100)), 0.5, SoundOptions{Loop: true})
	music := l.PlayMusic(addAudio[assets.Music](l, "a", toneFile(200)), true)
	l.hear(1000)
	addAudio[assets.Sound](l, "a", toneFile(300))
	addAudio[assets.Music](l, "a", toneFile(400))
	got := []float64{l.level(100), l.level(200), l.level(300), l.level(400)}
	if !slices.Equal(got, []float64{0, 0, 0.25, 0.5}) || !l.IsVoicePlaying(sound) || !l.IsVoicePlaying(music) {
		t.Errorf("the old and new tones are at %v", got)
	}
}

func TestAVoiceFromAnotherRunNamesNothing(t *testing.T) {
	var listeners [2]*listener
	var voices [2]Voice
	for i := range listeners {
		listeners[i] = newListener(t)
		voices[i] = listeners[i].PlaySound(addAudio[assets.Sound](listeners[i], "tone.wav", toneFile(440)))
	}
	l := listeners[0]
	l.StopVoice(voices[1])
	if !l.IsVoicePlaying(voices[0]) || !l.HasVoiceEnded(voices[1]) {
		t.Errorf("voice %d of another run is taken for voice %d of this one", voices[1], voices[0])
	}
}

func TestStaleSoundsAreSilentAndLogged(t *testing.T) {
	l := newListener(t)
	sound, music := addAudio[assets.Sound](l, "a", toneFile(100)), addAudio[assets.Music](l, "a", toneFile(100))
	assets.Destroy(l.resources, sound)
	assets.Destroy(l.resources, music)
	addAudio[assets.Sound](l, "a", toneFile(100))
	for range 3 {
		if l.PlaySound(sound) != 0 || l.PlayMusic(music, true) != 0 {
			t.Error("a stale ID got a voice")
		}
	}
	if left, _ := l.hear(1000); soundtest.Peak(left) != 0 || len(l.warnings) != 2 {
		t.Errorf("peak %g, logged %v", soundtest.Peak(left), l.warnings)
	}
}

func TestMusicThatIsDamagedInsideIsLogged(t *testing.T) {
	l := newListener(t)
	file := soundtest.ReadFile(t, soundtest.Encode(t, soundtest.Busy+":d=1", "a.flac")[0])
	file[len(file)/2]++
	l.PlayMusic(addAudio[assets.Music](l, "theme.flac", file), true)
	l.hear(pcm.Rate)
	if logged := fmt.Sprint(l.warnings); l.IsMusicPlaying() || !strings.Contains(logged, `"theme.flac" stopped early: flac: byte`) {
		t.Errorf("logged %s", logged)
	}
}

func TestUnloadingInMidPlayFreesEverything(t *testing.T) {
	l := newListener(t)
	var (
		samples []weak.Pointer[float32]
		tracks  []weak.Pointer[assets.Music]
		reader  sync.WaitGroup
	)
	for range 100 {
		soundID, musicID := addAudio[assets.Sound](l, "a", toneFile(100)), addAudio[assets.Music](l, "a", toneFile(100))
		sound, _ := assets.Get(l.resources, soundID)
		music, _ := assets.Get(l.resources, musicID)
		samples, tracks = append(samples, weak.Make(&sound.Samples()[0])), append(tracks, weak.Make(music))
		l.PlayMusic(musicID, true)
		l.hear(160)
		reader.Go(func() { l.hear(160) })
		reader.Go(func() { assets.Destroy(l.resources, soundID) })
		l.PauseVoice(l.PlaySoundWith(soundID, 1, SoundOptions{Loop: true}))
		assets.Destroy(l.resources, musicID)
		reader.Wait()
	}
	l.hear(480)
	// Decoders end on their own goroutines, soon after their voices.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		goruntime.GC()
		samples = slices.DeleteFunc(samples, func(p weak.Pointer[float32]) bool { return p.Value() == nil })
		tracks = slices.DeleteFunc(tracks, func(p weak.Pointer[assets.Music]) bool { return p.Value() == nil })
		stacks := make([]byte, 1<<20)
		decoders := bytes.Count(stacks[:goruntime.Stack(stacks, true)], []byte("(*stream).decode("))
		if len(samples)+len(tracks)+decoders == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%d sounds, %d tracks and %d decoders are left", len(samples), len(tracks), decoders)
		}
	}
}

func TestASteadyFrameOfSoundAllocatesNothing(t *testing.T) {
	l := newListener(t)
	sound := addAudio[assets.Sound](l, "a", toneFile(100))
	l.PlayMusic(addAudio[assets.Music](l, "a", toneFile(200)), true)
	l.hear(pcm.Rate)
	frame := make([]byte, 800*mixer.FrameBytes)
	allocations := testing.AllocsPerRun(50, func() {
		for range 40 {
			l.SetVoicePan(l.PlaySoundWith(sound, 0.1, SoundOptions{Pitch: 1.1}), -0.5)
		}
		l.MusicPosition()
		l.updateAudio()
		_, _ = l.source().Read(frame)
	})
	if allocations != 0 {
		t.Errorf("%g allocations a frame", allocations)
	}
}

// benchmarkMix reads a second of sound at a time, in the pieces that a device asks for.
func benchmarkMix(b *testing.B, l *listener) {
	piece := make([]byte, 480*mixer.FrameBytes)
	b.ReportAllocs()
	for b.Loop() {
		for range 100 {
			_, _ = l.source().Read(piece)
		}
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N), "%core")
}

func BenchmarkMix64Voices(b *testing.B) {
	for _, pitch := range []float32{1, 1.17} {
		for _, channels := range []int{1, 2} {
			b.Run(fmt.Sprintf("pitch=%g/channels=%d", pitch, channels), func(b *testing.B) {
				l := newListener(b)
				for i := range 64 {
					id, err := assets.StoreFunc(l.resources, "", func() (*assets.Sound, error) {
						return assets.NewSound(soundtest.Sine(float64(100+i), 0.1, pcm.Rate, channels*(pcm.Rate+i)), pcm.Rate, channels)
					}, assets.Update)
					if err != nil {
						b.Fatal(err)
					}
					l.PlaySoundWith(id, 0.8, SoundOptions{Pan: float32(i)/32 - 1, Pitch: pitch, Loop: true})
				}
				benchmarkMix(b, l)
			})
		}
	}
}

func BenchmarkMixMusic(b *testing.B) {
	for _, path := range soundtest.Encode(b, soundtest.Busy+":d=5", "a.wav", "a.ogg", "a.mp3", "-sample_fmt s16 a.flac") {
		b.Run(path[strings.LastIndex(path, ".")+1:], func(b *testing.B) {
			l := newListener(b)
			l.PlayMusic(addAudio[assets.Music](l, "a", soundtest.ReadFile(b, path)), true)
			benchmarkMix(b, l)
		})
	}
}

func BenchmarkPlaySoundWithEveryVoiceBusy(b *testing.B) {
	l := newListener(b)
	id := addAudio[assets.Sound](l, "a", toneFile(100))
	for b.Loop() {
		l.PlaySound(id)
	}
}

func BenchmarkPlayMusic(b *testing.B) {
	l := newListener(b)
	id := addAudio[assets.Music](l, "a", toneFile(100))
	for b.Loop() {
		l.PlayMusic(id, true)
	}
}
