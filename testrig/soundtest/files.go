package soundtest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/testrig/samples"
)

// Run runs an outside program and returns what it writes.
func Run(t testing.TB, program string, args ...string) []byte {
	t.Helper()
	var problems bytes.Buffer
	cmd := exec.Command(samples.Program(t, program), args...)
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &problems)
	}
	return out
}

// ReadFile returns a file's bytes.
func ReadFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Busy is an FFmpeg source that works an encoder hard: a sweep, noise and sharp
// beats, unlike in the two channels. Add ":d=SECONDS".
const Busy = "aevalsrc=0.3*sin(2*PI*(200+900*t)*t)+0.4*(random(0)-0.5)*exp(-40*mod(t\\,0.13))|" +
	"0.2*sin(2*PI*330*t)+0.2*(random(1)-0.5):s=44100"

// Encode has FFmpeg write a source once for each recipe, which is its options
// and then a file name, and returns the paths.
func Encode(t testing.TB, source string, recipes ...string) []string {
	t.Helper()
	dir, args := t.TempDir(), []string{"-v", "error", "-f", "lavfi", "-i", source}
	var paths []string
	for _, recipe := range recipes {
		words := strings.Fields(recipe)
		paths = append(paths, filepath.Join(dir, words[len(words)-1]))
		args = append(append(args, words[:len(words)-1]...), paths[len(paths)-1])
	}
	Run(t, "ffmpeg", args...)
	return paths
}

// Reference returns the samples of each file as FFmpeg decodes them.
func Reference(t testing.TB, paths ...string) [][]float32 {
	t.Helper()
	dir, inputs := t.TempDir(), []string{"-v", "error"}
	var outputs []string
	for i, path := range paths {
		inputs = append(inputs, "-i", path)
		outputs = append(outputs, "-map", fmt.Sprint(i, ":a"), "-f", "f32le", filepath.Join(dir, fmt.Sprint(i)))
	}
	Run(t, "ffmpeg", append(inputs, outputs...)...)
	signals := make([][]float32, len(paths))
	for i := range signals {
		signals[i] = Floats(ReadFile(t, filepath.Join(dir, fmt.Sprint(i))))
	}
	return signals
}

// An Opener is the Open function of a format.
type Opener func([]byte) (pcm.Decoder, error)

// Decode returns the samples of a file, and fails the test if the decoder
// breaks the contract of [pcm.Decoder].
func Decode(t testing.TB, open Opener, data []byte) ([]float32, pcm.Info, error) {
	t.Helper()
	d, err := open(data)
	if err != nil {
		return nil, pcm.Info{}, err
	}
	info := d.Info()
	var passes [2][]float32
	for i := range passes {
		for len(passes[i]) < 1<<23 {
			piece, err := d.Next()
			if errors.Is(err, io.EOF) {
				if int64(len(passes[i])) != info.Frames*int64(info.Channels) {
					t.Fatalf("got %d samples from %+v", len(passes[i]), info)
				}
				break
			} else if err != nil {
				return nil, info, err
			}
			if err := errors.Join(info.Validate(), pcm.Check(piece)); err != nil || len(piece) == 0 || len(piece)%info.Channels != 0 {
				t.Fatalf("got a piece of %d samples from %+v: %v", len(piece), info, err)
			}
			passes[i] = append(passes[i], piece...)
		}
		d.Rewind()
	}
	if !slices.Equal(passes[0], passes[1]) {
		t.Fatal("the samples differ after Rewind")
	}
	return passes[0], info, nil
}

// Same checks that a file has the given samples, to a tolerance.
func Same(t testing.TB, name string, open Opener, data []byte, want []float32, tolerance float64) {
	t.Helper()
	got, _, err := Decode(t, open, data)
	off := Difference(got, want)
	t.Logf("%s: off by %.2g", name, off)
	if err != nil || len(got) != len(want) || off > tolerance {
		t.Errorf("%s: got %d samples, want %d; off by %g; error %v", name, len(got), len(want), off, err)
	}
}

// SameAsFFmpeg checks that files have the samples that FFmpeg finds in them.
func SameAsFFmpeg(t testing.TB, open Opener, tolerance float64, paths ...string) {
	t.Helper()
	for i, want := range Reference(t, paths...) {
		Same(t, filepath.Base(paths[i]), open, ReadFile(t, paths[i]), want, tolerance)
	}
}

// Refused checks that a file gives an error that contains some text.
func Refused(t testing.TB, open Opener, data []byte, text string) {
	t.Helper()
	if _, _, err := Decode(t, open, data); err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

// RefusedWhenCut checks that a file does not open once it is cut short.
func RefusedWhenCut(t testing.TB, open Opener, data []byte) {
	t.Helper()
	for n := len(data) - 1; n >= 0; n -= 1 + min(n, len(data)-n)/16 {
		if _, err := open(data[:n:n]); err == nil {
			t.Errorf("the first %d of %d bytes opened", n, len(data))
		}
	}
}

// SurvivesDamage checks that a file with bytes changed gives either an error
// or what its decoder says that it will. The changes are the same on every run.
func SurvivesDamage(t testing.TB, open Opener, data []byte) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		damaged := bytes.Clone(data)
		for range 1 + random.IntN(3) {
			// Headers, at the start, get the most.
			damaged[random.IntN(1+random.IntN(len(data)))] = byte(random.Uint32())
		}
		if _, _, err := Decode(t, open, damaged); errors.Is(err, io.EOF) {
			t.Fatalf("%v would be taken for the end of the sound", err)
		}
	}
}

// Tag returns an ID3v2 tag around some bytes.
func Tag(body []byte) []byte {
	n := len(body)
	return append([]byte{'I', 'D', '3', 4, 0, 0, byte(n >> 21 & 127), byte(n >> 14 & 127), byte(n >> 7 & 127), byte(n & 127)}, body...)
}

// EndTag returns an ID3v1 tag.
func EndTag() []byte { return append([]byte("TAG"), make([]byte, 125)...) }
