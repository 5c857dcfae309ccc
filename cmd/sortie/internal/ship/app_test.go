//go:build linux

package ship

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

func outputIn(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// The app holds a program for Linux, so that the test can run it.
func TestAnAppIsReadByOtherToolsAndFindsItsData(t *testing.T) {
	const title = `../Tom & <Jerry>: "é"`
	programs, err := platform("linux/"+runtime.GOARCH).compile(t.Context(), []string{"./testdata/reader"})
	if err != nil {
		t.Fatal(err)
	}
	drawn, err := monogram("Tom")
	if err != nil {
		t.Fatal(err)
	}
	id := identity{importPath: "example.com/my_games/reader", name: "reader", title: title, version: "v1.2-beta", icon: drawn}
	data := []file{{name: "data/a.txt", data: []byte("found")}, {name: "data/b.txt"}}
	archive, err := Dist{Name: "my"}.pack("darwin/arm64", append(macApp(id, programs[0], data), linksInto(id.appName(), data)...))
	dir := t.TempDir()
	if err == nil {
		err = archive.save(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	outputIn(t, dir, samples.Program(t, "tar"), "--strip-components=1", "-xf", archive.name)
	app := filepath.Join(dir, `-Tom & <Jerry> - "é".app`)

	if got := outputIn(t, dir, "./reader") + outputIn(t, dir, "cat", "data/a.txt"); got != "foundfound" {
		t.Errorf("through the links, the program and the data give %q", got)
	}
	moved := filepath.Join(t.TempDir(), "Moved.app")
	if err := os.Rename(app, moved); err != nil {
		t.Fatal(err)
	}
	if got := outputIn(t, dir, filepath.Join(moved, "Contents/MacOS/reader")); got != "found" {
		t.Errorf("the app alone gives %q", got)
	}

	plistutil := samples.Program(t, "plistutil")
	outputIn(t, dir, plistutil, "-i", filepath.Join(moved, "Contents/Info.plist"), "-o", "binary.plist")
	properties := strings.Join(strings.Fields(outputIn(t, dir, plistutil, "-i", "binary.plist")), " ")
	for key, value := range map[string]string{
		"CFBundleName": `../Tom &amp; &lt;Jerry&gt;: "é"`, "CFBundleExecutable": "reader", "CFBundleIconFile": "reader.icns",
		"CFBundleIdentifier": "com.example.my-games.reader", "CFBundleShortVersionString": "1.2", "CFBundlePackageType": "APPL",
	} {
		if !strings.Contains(properties, "<key>"+key+"</key> <string>"+value+"</string>") {
			t.Errorf("%s is not %s in %s", key, value, properties)
		}
	}

	outputIn(t, dir, samples.Program(t, "icns2png"), "--extract", filepath.Join(moved, "Contents/Resources/reader.icns"))
	// This reader is older than the other sizes, and passes over them.
	for _, side := range []int{256, 512, 1024} {
		extracted, _ := os.ReadFile(filepath.Join(dir, fmt.Sprintf("reader_%dx%[1]dx32.png", side)))
		picture, err := png.Decode(bytes.NewReader(extracted))
		if err != nil {
			t.Fatalf("the icon of %d pixels: %v", side, err)
		}
		r, g, b, a := picture.At(side/2, side/8).RGBA()
		if got, want := fmt.Sprint(r, g, b, a), fmt.Sprint(drawn.resized(side).At(side/2, side/8).RGBA()); got != want {
			t.Errorf("the icon of %d pixels has the colour %s, want %s", side, got, want)
		}
	}
}
