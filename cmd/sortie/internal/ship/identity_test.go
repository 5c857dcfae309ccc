package ship

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// packageOf makes a main package of some files, which links the window backend.
func packageOf(t *testing.T, files map[string]string) mainPackage {
	t.Helper()
	pkg := mainPackage{ImportPath: "example.com/comet/v2", Dir: t.TempDir(), Deps: []string{windowPackage}}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(pkg.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if filepath.Ext(name) == ".go" {
			pkg.GoFiles = append(pkg.GoFiles, name)
		}
	}
	return pkg
}

func TestIdentityComesFromTheSource(t *testing.T) {
	const head = "package main\nimport \"" + runtimePackage + "\"\n"
	const renamed = "package main\nimport (\"runtime\"; rt \"" + runtimePackage + "\")\n"
	for _, c := range []struct {
		code, title, version string
		game                 bool
	}{
		{head + `var c = runtime.Config{Width: 3, Title: "Comet"}`, "Comet", "0.0.0", true},
		{head + "const name, version = `Co`, `1.2`\nfunc main() { auto.Run(runtime.Config{Title: name + \"met\"}, nil) }", "Comet", "1.2", true},
		{head + "const title = `Comet`\nfunc (l launch) config() runtime.Config { return runtime.Config{Title: title} }", "Comet", "0.0.0", true},
		{"\ufeff" + strings.ReplaceAll(head+"//sortie:console\nconst Version = `3`\n", "\n", "\r\n"), "comet", "3", false},
		{renamed + `var a, b = Book{Title: "no"}, rt.Config{Title: "Comet"}`, "Comet", "0.0.0", true},
		{head + "const version = 7\nvar name = `x`\nvar c = runtime.Config{Title: name}", "comet", "0.0.0", true},
	} {
		id, err := packageOf(t, map[string]string{"main.go": c.code}).identify()
		if err != nil || id.name != "comet" || id.title != c.title || id.version != c.version || id.game != c.game {
			t.Errorf("%s\ngives %q, %q, %q, game %v, %v", c.code, id.name, id.title, id.version, id.game, err)
		}
	}
}

func encoded(t *testing.T, picture image.Image) string {
	t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnIconIsCentredAndPixelArtStaysSharp(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	wide := image.NewRGBA(image.Rect(0, 0, 4, 2))
	wide.Set(1, 0, red)
	wide.Set(2, 0, blue)
	id, err := packageOf(t, map[string]string{"main.go": "package main", "Icon.PNG": encoded(t, wide)}).identify()
	if err != nil {
		t.Fatal(err)
	}
	large := id.icon.resized(256)
	for at, want := range map[image.Point]color.RGBA{{127, 64}: red, {128, 127}: blue, {127, 63}: {}, {128, 128}: {}} {
		if got := large.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}
}

func TestABadIconIsNamed(t *testing.T) {
	for want, content := range map[string]string{
		"icon.png: png: invalid format": "\xff\xd8\xff a JPEG file",
		"icon.png is 4097x1":            encoded(t, image.NewGray(image.Rect(0, 0, maxIconSide+1, 1))),
	} {
		_, err := packageOf(t, map[string]string{"main.go": "package main", iconName: content}).identify()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGameWithNoIconGetsOneOfItsOwn(t *testing.T) {
	seen := map[string]string{}
	for _, title := range []string{"Comet", "meadow", "彗星"} {
		drawn, err := monogram(title)
		if err != nil {
			t.Fatal(err)
		}
		small := drawn.resized(64)
		white := bytes.Count(small.Pix, []byte{255, 255, 255, 255})
		if white < 64 || small.RGBAAt(0, 0).A != 0 || small.RGBAAt(32, 8).A != 255 {
			t.Errorf("the icon of %q is not a sign on a rounded tile", title)
		}
		if other, same := seen[string(small.Pix)]; same {
			t.Errorf("%q and %q have one icon", title, other)
		}
		seen[string(small.Pix)] = title
	}
}
