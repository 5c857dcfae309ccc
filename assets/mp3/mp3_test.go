package mp3_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets/mp3"
	"github.com/sortie/sortie/testrig/soundtest"
)

// The library rounds down to 16 bits.
const tolerance = 1e-4

func TestRatesAndBitratesMatchFFmpeg(t *testing.T) {
	recipes := []string{"-b:a 320k highest.mp3", "-b:a 320k -ar 32000 largest.mp3", "-ar 22050 -b:a 160k full.mp3",
		"-joint_stereo 0 apart.mp3", "-write_xing 0 -id3v2_version 0 bare.mp3", "-write_id3v1 1 -metadata title=x tagged.mp3"}
	for _, rate := range []int{11025, 12000, 16000, 22050, 32000, 44100, 48000} {
		recipes = append(recipes, fmt.Sprintf("-ar %d -ac 1 -b:a 32k %[1]d-mono.mp3", rate), fmt.Sprintf("-ar %d -q:a 2 %[1]d-vbr.mp3", rate))
	}
	soundtest.SameAsFFmpeg(t, mp3.Open, tolerance, soundtest.Encode(t, soundtest.Busy+":d=0.5", recipes...)...)
}

// At this rate FFmpeg 5.1 disagrees with the encoder about the edge of one band.
func Test24kHzMatchesMpg123(t *testing.T) {
	for _, path := range soundtest.Encode(t, soundtest.Busy+":d=0.5", "-ar 24000 -ac 1 -b:a 32k mono.mp3", "-ar 24000 -q:a 2 vbr.mp3") {
		want := soundtest.Floats(soundtest.Run(t, "mpg123", "-q", "-e", "f32", "-s", path))
		soundtest.Same(t, path, mp3.Open, soundtest.ReadFile(t, path), want, 3*tolerance)
	}
}

func TestAsPeopleSaveThem(t *testing.T) {
	paths := soundtest.Encode(t, soundtest.Busy+":d=0.3", "-id3v2_version 0 a.mp3", "-id3v2_version 0 -write_xing 0 -ar 48000 b.mp3",
		"-ar 8000 low.mp3", "layer2.mp2")
	data, bare := soundtest.ReadFile(t, paths[0]), soundtest.ReadFile(t, paths[1])
	want, info, err := soundtest.Decode(t, mp3.Open, data)
	if err != nil || info.Frames != 13230 {
		t.Fatalf("got %+v, %v; want the 13230 frames that were encoded", info, err)
	}
	picture := bytes.Repeat([]byte{0xff, 0xfb, 0x90, 0, 7, 7, 7}, 300)
	for name, data := range map[string][]byte{
		"two tags, one holding frames": slices.Concat(soundtest.Tag(bare), soundtest.Tag(picture), data),
		"padding after a tag":          slices.Concat(soundtest.Tag(nil), make([]byte, 999), data),
		"junk first":                   slices.Concat([]byte("junk"), data),
		"tags last":                    slices.Concat(data, []byte("APETAGEX"), picture, soundtest.EndTag()),
	} {
		if !mp3.Match(data) {
			t.Errorf("%s: not recognised", name)
		}
		soundtest.Same(t, name, mp3.Open, data, want, 0)
	}

	whole, _, _ := soundtest.Decode(t, mp3.Open, bare)
	cut, _, err := soundtest.Decode(t, mp3.Open, bare[1000:])
	if settled := 4 * 2304; err != nil || soundtest.Peak(cut) > 1.2*soundtest.Peak(whole) ||
		soundtest.Difference(cut[settled:], whole[len(whole)-len(cut)+settled:]) > tolerance {
		t.Errorf("a file that starts in mid-frame does not settle to the same sound: %v", err)
	}

	soundtest.Refused(t, mp3.Open, data[:len(data)/2], "frames are there")
	soundtest.Refused(t, mp3.Open, slices.Concat(data, bare), "changes from 44100 to 48000")
	soundtest.Refused(t, mp3.Open, soundtest.ReadFile(t, paths[2]), "8000 Hz")
	soundtest.Refused(t, mp3.Open, soundtest.ReadFile(t, paths[3]), "Layers I and II")
	soundtest.RefusedWhenCut(t, mp3.Open, data)
	soundtest.SurvivesDamage(t, mp3.Open, bare[:1200])
}

func FuzzOpen(f *testing.F) {
	for _, path := range soundtest.Encode(f, soundtest.Busy+":d=0.03", "-b:a 32k a.mp3", "-ar 11025 -ac 1 -b:a 8k b.mp3") {
		f.Add(soundtest.ReadFile(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) { _, _, _ = soundtest.Decode(t, mp3.Open, data) })
}
