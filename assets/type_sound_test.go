package assets_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/soundtest"
)

func TestSoundsMatchOtherDecoders(t *testing.T) {
	paths := soundtest.Encode(t, soundtest.Busy+":d=0.3", "own.wav", "-c:a pcm_s24le -ac 1 own24.wav", "own.flac", "own.ogg", "own.mp3")
	paths = append(paths, samples.Files(t, "sound", "*")...)
	m := assets.NewManager(vfs.New(vfs.Dir(filepath.Dir(paths[0])), vfs.Dir(filepath.Dir(paths[len(paths)-1]))))
	defer m.Close()
	for i, want := range soundtest.Reference(t, paths...) {
		name, data, tolerance := filepath.Base(paths[i]), soundtest.ReadFile(t, paths[i]), 1e-7
		switch {
		case strings.HasSuffix(name, ".mp3"):
			tolerance = 1e-4
		case strings.HasSuffix(name, ".ogg"):
			// FFmpeg drops the end of a short file. SoX clips to 16 bits.
			want = soundtest.Floats(soundtest.Run(t, "sox", paths[i], "-t", "f32", "-"))
			tolerance = 4e-5
		case strings.Contains(name, "24bit-4byte"):
			// FFmpeg takes these integers for floats, and SoX refuses one of the two files.
			want = []float32{-96.0 / (1 << 23), 23052.0 / (1 << 23), 8388607.0 / (1 << 23), -8360672.0 / (1 << 23)}
		}
		soundtest.Same(t, name, assets.OpenAudio, data, want, tolerance)

		info, err := assets.InspectAudio(data)
		if err != nil || info.Frames*int64(info.Channels) != int64(len(want)) ||
			math.Abs(float64(info.Peak)-min(1, soundtest.Peak(want))) > tolerance {
			t.Errorf("%s: got %+v, %v", name, info, err)
		}
		soundID, soundErr := assets.Load[assets.Sound](m, name)
		musicID, musicErr := assets.Load[assets.Music](m, name)
		if soundErr != nil || musicErr != nil {
			t.Fatal(soundErr, musicErr)
		}
		sound, _ := assets.Get(m, soundID)
		music, _ := assets.Get(m, musicID)
		if (sound.Duration()-music.Duration()).Abs().Seconds() > 1.0/48000 || sound.Channels() != music.Channels() {
			t.Errorf("%s lasts %v as a sound and %v as music", name, sound.Duration(), music.Duration())
		}
	}
}

func TestBadSoundFilesAreNamed(t *testing.T) {
	m := assets.NewManager(fstest.MapFS{
		"empty.wav": {},
		"page.ogg":  {Data: []byte("<!DOCTYPE html>")},
		"cut.flac":  {Data: []byte("fLaC\x00\x00\x00\x22")},
	})
	defer m.Close()
	for name, want := range map[string]string{
		"empty.wav": "empty.wav: the file is empty",
		"page.ogg":  "page.ogg: not WAV, Ogg Vorbis, Opus, FLAC or MP3",
		"cut.flac":  "cut.flac: flac: byte 4: the file stops inside its metadata",
	} {
		_, soundErr := assets.Load[assets.Sound](m, name)
		_, musicErr := assets.Load[assets.Music](m, name)
		for _, err := range []error{soundErr, musicErr} {
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

// playing returns a function that reads the next second of a track, as the mixer's stream does.
func playing(t testing.TB, data []byte) func() {
	reader := pcm.NewReader(must(must(assets.ParseMusic(data))(t).Open())(t), true)
	second := make([]float32, 2*pcm.Rate)
	return func() {
		if _, err := reader.Read(second); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWAVLoopsWithoutAllocating(t *testing.T) {
	for _, path := range soundtest.Encode(t, soundtest.Busy+":d=0.3", "a.wav", "-ac 6 -ar 24000 six.wav") {
		play := playing(t, soundtest.ReadFile(t, path))
		play()
		if n := testing.AllocsPerRun(2, play); n != 0 {
			t.Errorf("%s: %v allocations a second", filepath.Base(path), n)
		}
	}
}

// BenchmarkSoundFiles loads ten seconds of 44.1 kHz stereo, and plays one.
func BenchmarkSoundFiles(b *testing.B) {
	for _, path := range soundtest.Encode(b, soundtest.Busy+":d=10", "a.wav", "a.ogg", "a.mp3", "-sample_fmt s16 a.flac") {
		data := soundtest.ReadFile(b, path)
		b.Run("Sound"+filepath.Ext(path), func(b *testing.B) { benchmarkAudioLoad[assets.Sound](b, data) })
		b.Run("Music"+filepath.Ext(path), func(b *testing.B) { benchmarkAudioLoad[assets.Music](b, data) })
		b.Run("Play"+filepath.Ext(path), func(b *testing.B) {
			b.ReportAllocs()
			for play := playing(b, data); b.Loop(); {
				play()
			}
		})
	}
}

func benchmarkAudioLoad[T assets.Sound | assets.Music](b *testing.B, data []byte) {
	m := assets.NewManager(nil)
	defer m.Close()
	for b.Loop() {
		if _, err := assets.Add[T](m, "sound", assets.Memory(data), assets.Update); err != nil {
			b.Fatal(err)
		}
	}
}

func ExampleNewSound() {
	beep := make([]float32, 2205)
	for i := range beep {
		beep[i] = float32(0.5 * math.Sin(2*math.Pi*880*float64(i)/22050))
	}
	sound, err := assets.NewSound(beep, 22050, 1)
	fmt.Println(sound.Duration(), err)
	// Output: 100ms <nil>
}
