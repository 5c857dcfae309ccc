package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/disktest"
	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/soundtest"
)

// execute runs the tool and returns its standard output.
func execute(args ...string) (string, error) {
	var out bytes.Buffer
	cmd := newRootCommand()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(&bytes.Buffer{})
	err := cmd.Execute()
	return out.String(), err
}

// enterProject makes a folder of files the current one.
func enterProject(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func emptyPNG(t *testing.T) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 2))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func goodProject(t *testing.T) map[string]string {
	return map[string]string{
		"data/.git/config":   "",
		"data/art/A.PNG":     emptyPNG(t),
		"data/defs/s.json":   `{"texture": "../art/a.png"}`,
		"data/defs/own.json": `{"texture": "metal", "frames": 3}`,
		"data/notes.txt":     "",
		"data/quiet.wav":     "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00\x00\x00\x00\x00",
		"data/sheet.json":    `{"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 2, "h": 2}}], "meta": {"image": "art/A.PNG"}}`,
	}
}

const goodReport = `{"name":"data/art/A.PNG","kind":"image","width":4,"height":2}
{"name":"data/defs/own.json","kind":"json"}
{"name":"data/defs/s.json","kind":"sprite"}
{"name":"data/notes.txt","kind":"other"}
{"name":"data/quiet.wav","kind":"sound","rate":8000,"channels":1,"frames":2,"peak":0}
{"name":"data/sheet.json","kind":"sheet","frames":1}
`

func TestCheckReadsAFolderAndItsPackAlike(t *testing.T) {
	enterProject(t, goodProject(t))
	if got, err := execute("check", "--json", "data"); err != nil || got != goodReport {
		t.Fatalf("got %s%v", got, err)
	}
	var archives []string
	for range 2 {
		if _, err := execute("pack", "data", "-o", "data/all.zip"); err != nil {
			t.Fatal(err)
		}
		archive, _ := os.ReadFile("data/all.zip")
		archives = append(archives, string(archive))
	}
	if archives[0] != archives[1] || strings.Contains(archives[0], ".git") {
		t.Error("the archives differ, or hold hidden files")
	}
	inArchive := strings.ReplaceAll(goodReport, "data/", "data/all.zip/")
	for path, want := range map[string]string{"data/all.zip": inArchive, "data": goodReport + inArchive} {
		if got, err := execute("check", "--json", path); err != nil || got != want {
			t.Errorf("%s: got %s%v", path, got, err)
		}
	}
}

func TestCheckFindsFilesAboveTheOneNamed(t *testing.T) {
	enterProject(t, goodProject(t))
	for _, args := range []string{"data/defs/s.json", "--root data data/defs", "--root data data/defs/s.json"} {
		if got, err := execute(strings.Fields("check " + args)...); err != nil || !strings.HasSuffix(got, "ok    data/defs/s.json: sprite\n") {
			t.Errorf("%s: got %s%v", args, got, err)
		}
	}
	if got, err := execute("check", "data/defs"); err == nil || !strings.Contains(got, "outside") {
		t.Errorf("got %s%v", got, err)
	}
}

func TestCheckReportsEachFailureAndGoesOn(t *testing.T) {
	enterProject(t, map[string]string{"cut.png": emptyPNG(t)[:40], "a.json": "{\n,", "a.zip": "PK", "a.txt": "", "a.ogg": "", "picture": emptyPNG(t)})
	got, err := execute("check", "cut.png", "a.json", "a.zip", "a.txt", "a.ogg", "cat.png", "picture")
	lines := strings.Split(got, "\n")
	for i, want := range []string{"FAIL  cut.png: the PNG image is cut short", "FAIL  a.json:2:1: ", "not a valid zip", "no loader", "empty", `"cut.png"`, "ok    picture: image, 4x2"} {
		if !strings.Contains(lines[i], want) {
			t.Errorf("got %q, want %q", lines[i], want)
		}
	}
	if err == nil || err.Error() != "6 of 7 files failed" {
		t.Errorf("got %v", err)
	}
}

func TestFailedPackLeavesThePreviousArchive(t *testing.T) {
	enterProject(t, map[string]string{"data/a": "", "secret": "", "out.zip": "old"})
	disktest.Symlink(t, "../secret", "data/link")
	_, err := execute("pack", "data", "-o", "out.zip")
	left, _ := os.ReadDir(".")
	if old, _ := os.ReadFile("out.zip"); err == nil || !strings.Contains(err.Error(), "link") || string(old) != "old" || len(left) != 3 {
		t.Errorf("got %v, and left %v", err, left)
	}
}

func TestCheckAgreesWithFFmpegOnSounds(t *testing.T) {
	ffmpeg := samples.Program(t, "ffmpeg")
	paths := soundtest.Encode(t, soundtest.Busy+":d=0.2", "a.flac", "-ac 1 -ar 24000 b.flac", "c.wav", "d.ogg", "e.mp3")
	out, err := execute(slices.Concat([]string{"check", "--json"}, paths, samples.Files(t, "sound", "*"))...)
	if err != nil || out == "" {
		t.Fatalf("got %s%v", out, err)
	}
	for line := range strings.Lines(out) {
		var r report
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		// The decoders' own tests cover lossy formats, whose length ffmpeg does not always trim.
		if filepath.Ext(r.Name) != ".flac" {
			continue
		}
		raw, err := exec.Command(ffmpeg, "-v", "error", "-i", r.Name, "-f", "f32le", "-").Output()
		peak := 0.0
		for i := 0; i < len(raw); i += 4 {
			peak = max(peak, math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(raw[i:])))))
		}
		if err != nil || int64(len(raw)/4/r.Channels) != *r.Frames || math.Abs(peak-float64(*r.Peak)) > 1e-4 {
			t.Errorf("%s: ffmpeg has %d samples with peak %v (%v)", line, len(raw)/4, peak, err)
		}
	}
}

func TestCheckWarnsOfStaleGLSL(t *testing.T) {
	enterProject(t, map[string]string{"a.kage": "//kage:unit pixels\npackage main\nfunc Fragment() vec4 { return vec4(1) }\n", "a.kage.glsl": "old"})
	if got, err := execute("check", "a.kage"); err != nil || !strings.Contains(got, "warning") || !strings.Contains(got, "sortie shader a.kage") {
		t.Errorf("got %s%v", got, err)
	}
}

func TestCheckComparesTranslationsWithTheirSource(t *testing.T) {
	enterProject(t, map[string]string{
		"text/en.lang.json": `{"messages": {"play": "Play", "hi": "Hi, {{.Name}}"}}`,
		"text/ja.lang.json": `{"messages": {"hi": "や"}}`,
	})
	const want = `ok    text/en.lang.json: language
ok    text/ja.lang.json: language
      warning: text/ja.lang.json: missing keys, which show in en: play
      warning: text/ja.lang.json:1:15: "hi" has the arguments [], but in text/en.lang.json it has [Name]
      warning: text/ja.lang.json:1:15: characters that no font has: や (U+3084)
`
	if got, err := execute("check", "."); err != nil || got != want {
		t.Errorf("got %s%v", got, err)
	}
	if got, err := execute("check", "--strict", "text/ja.lang.json"); err == nil || !strings.Contains(got, "missing keys") {
		t.Errorf("by itself, got %s%v", got, err)
	}
}

func TestCheckShowsTheWarningsOfTheManager(t *testing.T) {
	const level = `<map orientation="orthogonal" tilewidth="8" tileheight="8"><objectgroup name="Fog" mode="%s"/></map>`
	enterProject(t, map[string]string{"a.tmx": fmt.Sprintf(level, "screen"), "b.tmx": fmt.Sprintf(level, "add")})
	const want = "ok    a.tmx: map\n      warning: a.tmx: layer \"Fog\": the blend mode \"screen\" is drawn as normal; use normal, add or multiply\nok    b.tmx: map\n"
	if got, err := execute("check", "."); err != nil || got != want {
		t.Errorf("got %s%v", got, err)
	}
}
