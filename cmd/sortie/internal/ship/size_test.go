package ship_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xfmoulet/qoi"

	"github.com/sortie/sortie/cmd/sortie/internal/ship"
	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/soundtest"
	"github.com/sortie/sortie/testrig/xtest"
)

const repository = "../../../../"

// buildProgram writes the page of a package. It returns the page's folder, and its program as the browser runs it.
func buildProgram(t *testing.T, pkg string) (dir string, program []byte) {
	t.Helper()
	dir = t.TempDir()
	if _, err := ship.Web(t.Context(), pkg, "", dir); err != nil {
		t.Fatal(err)
	}
	expanded, err := gzip.NewReader(bytes.NewReader(soundtest.ReadFile(t, programIn(t, dir))))
	if err != nil {
		t.Fatal(err)
	}
	program, err = io.ReadAll(expanded)
	if err != nil {
		t.Fatal(err)
	}
	return dir, program
}

// inNode returns a command that runs the web build of a package under Node.js.
func inNode(t *testing.T, pkg string, args ...string) *exec.Cmd {
	t.Helper()
	node := samples.Program(t, "node")
	dir, program := buildProgram(t, pkg)
	path := filepath.Join(dir, "game.wasm")
	writeFile(t, path, program)
	runner := filepath.Join(strings.TrimSpace(run(t, "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	cmd := exec.CommandContext(t.Context(), node, append([]string{runner, path}, args...)...)
	cmd.Env = []string{} // The arguments and the environment must fit in a few kilobytes.
	return cmd
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func outputIn(t *testing.T, dir string, cmd *exec.Cmd) string {
	t.Helper()
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestHelloIsASmallDownload(t *testing.T) {
	const limit = 4_400_000
	dir, program := buildProgram(t, repository+"examples/hello")
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	size := 0
	for _, f := range files {
		if f.Name() != "LICENSES.txt" { // The page only links to it.
			size += len(soundtest.ReadFile(t, filepath.Join(dir, f.Name())))
		}
	}
	t.Logf("hello is a download of %d bytes", size)
	if size > limit {
		t.Errorf("hello is a download of %d bytes, want at most %d", size, limit)
	}
	if bytes.Contains(program, []byte(filepath.ToSlash(filepath.Join(os.TempDir(), "go-build")))) {
		t.Error("the program names a temporary folder, so two builds would differ")
	}
	// A program holds the names of its functions, for stack traces.
	for _, unused := range []string{"assets.OpenAudio", "assets.ParseFont", "(*Runtime).LoadShader", "net/http."} {
		if bytes.Contains(program, []byte(unused)) {
			t.Errorf("hello links %s, which it never calls; go build -ldflags=-dumpdep shows through what", unused)
		}
	}
}

func TestAProgramsOwnTemplatesCanCallMethods(t *testing.T) {
	if got := outputIn(t, ".", inNode(t, "./testdata/template")); got != "Hello, Ada\n" {
		t.Errorf("the program printed %q", got)
	}
}

// The decoders and the software renderer are also a broad test of the rewritten code.
func TestEveryFormatLoadsOnTheWebAsOnTheDesktop(t *testing.T) {
	dir, loads := everyFormat(t)
	want := outputIn(t, dir, exec.Command(xtest.Build(t, "headless", "./testdata/formats"), loads...))
	got := outputIn(t, dir, inNode(t, "./testdata/formats", loads...))
	if got != want || strings.Count(got, "\n") != len(loads) {
		t.Errorf("on the web:\n%s\non the desktop:\n%s", got, want)
	}
}

// everyFormat fills a folder with a file of each format, and returns the arguments with which the program formats loads them.
func everyFormat(t *testing.T) (dir string, loads []string) {
	t.Helper()
	convert := samples.Program(t, "convert")
	dir = t.TempDir()
	for _, source := range []string{
		"assets/flac/testdata/jump.flac", "assets/mp3/testdata/jump.mp3", "assets/ogg/testdata/jump.ogg", "cmd/rtype/data/music/clear.opus",
		"cmd/rtype/data/fonts/pixel.ttf", "examples/states/data/fox.aseprite", "examples/torches/data/crypt.tmx", "examples/torches/data/tiles.png",
		"igxi/testdata/version1.igxi",
	} {
		writeFile(t, filepath.Join(dir, filepath.Base(source)), soundtest.ReadFile(t, repository+source))
	}
	for name, text := range map[string]string{
		"cut.sprite.json": `{"texture": "tiles.png", "region": {"x": 16, "y": 0, "width": 16, "height": 16}}`,
		"tiles.json":      `{"frames": {"wall": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}}, "meta": {"image": "tiles.png"}}`,
		"both.font.json":  `{"font": "tiles.fnt", "fallbacks": ["pixel.ttf"]}`,
		"tiles.fnt": "info face=\"tiles\" size=16\ncommon lineHeight=16 base=16 scaleW=96 scaleH=16 pages=1\npage id=0 file=\"tiles.png\"\n" +
			"char id=65 x=0 y=0 width=16 height=16 xoffset=0 yoffset=0 xadvance=16 page=0\n",
	} {
		writeFile(t, filepath.Join(dir, name), []byte(text))
	}
	var encoded bytes.Buffer
	if err := qoi.Encode(&encoded, samples.Landscape(16, 16)); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "a.qoi"), encoded.Bytes())
	run(t, samples.Program(t, "sox"), filepath.Join(dir, "jump.flac"), filepath.Join(dir, "jump.wav"))

	pictures := []string{"tiles.png", "a.qoi", "version1.igxi", "fox.aseprite", "cut.sprite.json", "tiles.json#wall", "crypt.tmx#1"}
	for _, name := range []string{"a.jpg", "a.gif", "a.bmp", "a.webp", "a.tga", "a.tif", "a.psd"} {
		run(t, convert, filepath.Join(dir, "tiles.png"), "-type", "TrueColor", filepath.Join(dir, name))
		pictures = append(pictures, name)
	}
	for _, name := range pictures {
		loads = append(loads, "sprite:"+name)
	}
	for _, name := range []string{"jump.wav", "jump.flac", "jump.mp3", "jump.ogg", "clear.opus"} {
		loads = append(loads, "sound:"+name, "music:"+name)
	}
	return dir, append(loads, "font:pixel.ttf", "font:tiles.fnt", "font:both.font.json")
}
