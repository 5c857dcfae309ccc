package ship_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/sortie/internal/ship"
	"github.com/sortie/sortie/testrig/samples"
)

// project makes a module in a new folder, with one licensed library and one without, and goes there.
func project(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"go.mod": "module example.com/game\ngo 1.26\nrequire (\nexample.com/a v0.0.0\nexample.com/b v0.0.0\n)\n" +
			"replace example.com/a => ./a\nreplace example.com/b => ./b\n",
		"main.go":  "package main\nimport (_ \"example.com/a/used\"; _ \"example.com/b\")\nfunc main() { println(\"game ran\") }",
		"a/go.mod": "module example.com/a", "a/LICENSE": "outer terms",
		"a/used/used.go": "package used", "a/used/Copying.txt": "inner terms", "a/unused/LICENSE": "unused terms",
		"b/go.mod": "module example.com/b", "b/b.go": "package b",
		"data/sub/é.txt": "data", "data/.hidden": "", "data/Thumbs.db": "", "other/licenses.txt": "",
	} {
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		if err == nil {
			err = os.WriteFile(name, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func TestArchivesAreWholeAndReproducible(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("runs a program for Linux")
	}
	dist := ship.Dist{Name: "my", Packages: []string{"."}, Include: []string{"./data/"}, Platforms: []string{"linux/" + runtime.GOARCH, "windows/amd64"}}
	var sums [2][]byte
	for i := range sums {
		project(t)
		err := dist.Write(t.Context(), "out", io.Discard)
		if err == nil {
			sums[i], err = os.ReadFile("out/SHA256SUMS")
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(sums[0], sums[1]) {
		t.Errorf("two builds differ:\n%s%s", sums[0], sums[1])
	}
	t.Chdir("out")
	run(t, samples.Program(t, "sha256sum"), "--check", "SHA256SUMS")
	linux := "my-linux-" + runtime.GOARCH
	listing := run(t, samples.Program(t, "tar"), "--quoting-style=literal", "-xvf", linux+".tar.gz")
	if got := strings.ReplaceAll(listing, linux+"/", ""); got != "data/sub/é.txt\ngame\nLICENSES.txt\n" {
		t.Errorf("the archive holds %q", listing)
	}
	if got := run(t, linux+"/game"); got != "game ran\n" {
		t.Errorf("the program said %q", got)
	}

	windows, err := vfs.OpenZip("my-windows-amd64.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer windows.Close()
	if program, err := vfs.New(windows).ReadFile("my-windows-amd64/game.exe"); !bytes.HasPrefix(program, []byte("MZ")) {
		t.Errorf("no program for Windows: %v", err)
	}
	licenses, err := vfs.New(windows).ReadFile("my-windows-amd64/LICENSES.txt")
	for text, want := range map[string]bool{
		"outer terms": true, "inner terms": true, "unused terms": false, "standard library": true, "example.com/b ====\n\nThis came with no licence": true,
	} {
		if bytes.Contains(licenses, []byte(text)) != want {
			t.Errorf("%q in the licences should be %v (%v):\n%s", text, want, err, licenses)
		}
	}
}

func TestMistakesAreNamedAndWriteNothing(t *testing.T) {
	project(t)
	here, game := []string{"linux/amd64"}, []string{"."}
	for want, dist := range map[string]ship.Dist{
		"cannot start the name":  {Name: "../a"},
		`platform "macos/arm64"`: {Name: "a", Platforms: []string{"macos/arm64"}},
		"missing.txt":            {Name: "a", Include: []string{"missing.txt"}},
		"no main packages":       {Name: "a", Platforms: here, Packages: []string{"example.com/b"}},
		"two files called":       {Name: "a", Platforms: here, Packages: game, Include: []string{"other/licenses.txt"}},
	} {
		if err := dist.Write(t.Context(), "out", io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := os.Stat("out"); err == nil {
		t.Error("a failure left output")
	}
}

func TestDistKeepsRunBitsAndSumsAndLeavesOutItsOutput(t *testing.T) {
	project(t)
	err := errors.Join(os.WriteFile("start.sh", []byte("#!/bin/sh"), 0o700), os.MkdirAll("out/web", 0o777),
		os.WriteFile("out/web/index.html", []byte(`<body data-program="game.bin?v=1">`), 0o600),
		os.WriteFile("out/notes.txt", nil, 0o600),
		os.WriteFile("out/SHA256SUMS", fmt.Appendf(nil, "%x *notes.txt\r\n%[1]x  gone.zip\r\n", sha256.Sum256(nil)), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"old", "my", "my"} {
		dist := ship.Dist{Name: name, Packages: []string{"."}, Include: []string{"."}, Platforms: []string{"windows/amd64"}}
		if err := dist.Write(t.Context(), "out", io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir("out")
	if got := run(t, samples.Program(t, "sha256sum"), "--check", "SHA256SUMS"); got != "notes.txt: OK\nold-windows-amd64.zip: OK\nmy-windows-amd64.zip: OK\n" {
		t.Errorf("the sums are %q", got)
	}
	archive, err := zip.OpenReader("my-windows-amd64.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var runnable, fromOutput []string
	for _, f := range archive.File {
		if f.Mode()&0o111 != 0 {
			runnable = append(runnable, path.Base(f.Name))
		}
		if strings.Contains(f.Name, "/out/") {
			fromOutput = append(fromOutput, path.Base(f.Name))
		}
	}
	if got := fmt.Sprint(runnable, fromOutput); got != "[start.sh game.exe] [notes.txt]" {
		t.Errorf("the runnable files, and those from the output folder, are %s", got)
	}

	dist := ship.Dist{Name: "my", Include: []string{"my-windows-amd64.zip"}, Platforms: []string{"windows/amd64"}}
	if err := dist.Write(t.Context(), ".", io.Discard); !errors.Is(err, vfs.ErrOverwrite) {
		t.Errorf("got %v for an output that is included by name", err)
	}
}

func TestWebReplacesOnlyItsOwnPage(t *testing.T) {
	project(t)
	// The first page replaces one of the release, and the second has other icons, for its other title.
	if err := os.Mkdir("site", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"index.html", "game.bin", "loader.js", "wasm_exec.js", "mine.txt"} {
		writeFile(t, "site/"+name, []byte(`<body data-program="game.bin?v=1">`))
	}
	for _, title := range []string{"A", "B"} {
		if _, err := ship.Web(t.Context(), ".", title, "site"); err != nil {
			t.Fatal(err)
		}
	}
	const want = "[LICENSES.txt game.bin icon192.png icon512.png index.html mine.txt sortie-worker.js sortie.webmanifest]"
	names, _ := fs.Glob(os.DirFS("site"), "*")
	if got := regexp.MustCompile(`-[0-9a-f]{16}`).ReplaceAllString(fmt.Sprint(names), ""); got != want {
		t.Errorf("the folder holds %v", names)
	}
	const home = "<h1>My home page</h1>"
	if err := os.WriteFile("data/index.html", []byte(home), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := ship.Web(t.Context(), ".", "", "data")
	if index, _ := os.ReadFile("data/index.html"); !errors.Is(err, vfs.ErrOverwrite) || string(index) != home {
		t.Errorf("got %v, and the page is now %.40q", err, index)
	}
}
