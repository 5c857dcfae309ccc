package ogg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/testrig/soundtest"
)

// SoX decodes with the reference library, to 16 bits. FFmpeg is no guide to the length.
func sameAsSoX(t *testing.T, path string) {
	t.Helper()
	want := soundtest.Floats(soundtest.Run(t, "sox", path, "-t", "f32", "-"))
	soundtest.Same(t, filepath.Base(path), Open, soundtest.ReadFile(t, path), want, 2e-5)
}

func TestFilesMatchSoX(t *testing.T) {
	recipes := []string{"-c vorbis -strict -2 native.ogg", "-t 0.001 tiny.ogg", "-ar 8000 -ac 1 8k.ogg", "-ar 11025 11k.ogg", "-ar 16000 16k.ogg",
		"-ar 22050 22k.ogg", "-ar 96000 96k.ogg", "-ac 6 six.ogg", "-b:a 96k -minrate 96k -maxrate 96k fixed.ogg", "-page_duration 1000 pages.ogg"}
	for _, quality := range []int{-1, 0, 2, 4, 6, 8, 10} {
		recipes = append(recipes, fmt.Sprintf("-q:a %d q%[1]d.ogg", quality), fmt.Sprintf("-q:a %d -ac 1 m%[1]d.ogg", quality))
	}
	for _, path := range soundtest.Encode(t, soundtest.Busy+":d=0.3", recipes...) {
		sameAsSoX(t, path)
	}
}

func TestSurroundFoldsDownByPlace(t *testing.T) {
	path := soundtest.Encode(t, "aevalsrc=0|0|0|0|0|0.5*sin(2*PI*400*t):c=5.1:s=48000:d=0.1", "backright.ogg")[0]
	d, err := Open(soundtest.ReadFile(t, path))
	if err != nil {
		t.Fatal(err)
	}
	samples, _, err := pcm.Convert(d)
	left, right := soundtest.Split(samples)
	if level, _ := soundtest.Tone(right, 400, pcm.Rate); err != nil || soundtest.Peak(left) > 0.01 || level < 0.33 || level > 0.38 {
		t.Errorf("left %g, right %g, %v; want 0 and 0.35", soundtest.Peak(left), level, err)
	}
}

// edit changes a copy of each page, as far as they can be found, and mends its checksum.
func edit(data []byte, change func(page []byte)) []byte {
	data = bytes.Clone(data)
	for b := data; len(b) >= pageHeaderSize && len(b) >= pageHeaderSize+int(b[26]); {
		size := pageHeaderSize + int(b[26])
		for _, n := range b[pageHeaderSize:size] {
			size += int(n)
		}
		if size > len(b) {
			break
		}
		change(b[:size])
		binary.LittleEndian.PutUint32(b[22:], checksum(b[:size]))
		b = b[size:]
	}
	return data
}

func shifted(data []byte, frames int64, only byte) []byte {
	return edit(data, func(page []byte) {
		if granule := int64(binary.LittleEndian.Uint64(page[6:])); granule > 0 && page[5]&only == only {
			binary.LittleEndian.PutUint64(page[6:], uint64(granule+frames))
		}
	})
}

func TestAsPeopleSaveThem(t *testing.T) {
	paths := soundtest.Encode(t, soundtest.Busy+":d=0.3", "-page_duration 50000 a.ogg", "-c libopus -ac 6 opus.ogg",
		"-metadata comment="+string(bytes.Repeat([]byte("x"), 70000))+" long.ogg")
	data := soundtest.ReadFile(t, paths[0])
	want, info, err := soundtest.Decode(t, Open, data)
	if err != nil || info.Frames != 13230 {
		t.Fatalf("got %+v, %v; want the 13230 frames that were encoded", info, err)
	}
	withVideo := filepath.Join(t.TempDir(), "video.ogg")
	soundtest.Run(t, "ffmpeg", "-f", "lavfi", "-i", "color=s=16x16:d=0.3", "-i", paths[0], "-c:a", "copy", withVideo)
	sameAsWithout, _, err := soundtest.Decode(t, Open, soundtest.ReadFile(t, withVideo))
	if err != nil || len(sameAsWithout) < len(want)-4096 {
		t.Errorf("beside a picture: %d samples, %v", len(sameAsWithout), err)
	}
	soundtest.Same(t, "a comment over several pages", Open, soundtest.ReadFile(t, paths[2]), want, 0)
	soundtest.Same(t, "tagged", Open, slices.Concat(soundtest.Tag(nil), data, soundtest.EndTag()), want, 0)
	soundtest.Same(t, "starts late", Open, shifted(data, 1e6, 0), want, 0)
	soundtest.Same(t, "starts early", Open, shifted(data, -100, 0), want[200:], 0)

	damaged := bytes.Clone(data)
	damaged[len(data)-9] ^= 1
	soundtest.Refused(t, Open, damaged, "checksum")
	soundtest.Refused(t, Open, shifted(data, 1<<50, lastPage), "cannot hold")
	soundtest.Refused(t, Open, shifted(data, 5000, lastPage), "frames early")
	soundtest.Refused(t, Open, slices.Concat(data, data), "chained")
	soundtest.Refused(t, Open, soundtest.ReadFile(t, paths[1]), "save it in mono or stereo")
	soundtest.Refused(t, Open, edit(data, func(page []byte) {
		if at := bytes.Index(page, []byte("BCV")); at >= 0 {
			copy(page[at+3:], "\xff\xff\xff\xff\xff")
		}
	}), "16777215 entries")
	soundtest.RefusedWhenCut(t, Open, data)
}

// openMended lets damage past the checksums, to the codec.
func openMended(data []byte) (pcm.Decoder, error) { return Open(edit(data, func([]byte) {})) }

func smallFile(t testing.TB) []byte {
	return soundtest.ReadFile(t, soundtest.Encode(t, soundtest.Busy+":d=0.2", "-ar 8000 -ac 1 a.ogg")[0])
}

func TestDamageUnderGoodChecksums(t *testing.T) {
	soundtest.SurvivesDamage(t, openMended, smallFile(t))
}

func FuzzOpen(f *testing.F) {
	f.Add(smallFile(f))
	f.Add(soundtest.ReadFile(f, soundtest.Encode(f, "sine=d=0.06", "-c libopus -b:a 8k -metadata LOOPSTART=0:00.01 a.opus")[0]))
	f.Fuzz(func(t *testing.T, data []byte) { _, _, _ = soundtest.Decode(t, openMended, data) })
}

func TestACodebookWithNoDimensionsIsRefused(t *testing.T) {
	file, books := smallFile(t), 0
	const pattern = 0x564342 // starts each codebook, at any bit
	for at := range 8 * (len(file) - 8) {
		if word := binary.LittleEndian.Uint64(file[at/8:]); word>>(at%8)&0xffffff == pattern {
			damaged := bytes.Clone(file)
			binary.LittleEndian.PutUint64(damaged[at/8:], word&^(0xffff<<(24+at%8)))
			_, _, err := soundtest.Decode(t, openMended, damaged)
			books++
			if err == nil {
				t.Errorf("codebook %d was taken", books-1)
			}
		}
	}
	if books < 10 {
		t.Errorf("found only %d codebooks", books)
	}
}
