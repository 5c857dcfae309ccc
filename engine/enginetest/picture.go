package enginetest

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/runtime/runtimetest"
)

const updateVariable = "SORTIE_UPDATE"

// Tolerance says how far two pictures may differ and still match.
type Tolerance struct {
	// Levels is how much, out of 255, each channel of any pixel may differ.
	Levels int
	// Fraction is the share of the pixels, from 0 to 1, that may differ by more.
	Fraction float64
}

// CheckPicture compares what has been drawn, at the logical resolution, with a
// reference PNG file such as "testdata/title.png". If they differ the test fails
// and goes on, and the picture is saved beside the reference, as
// "testdata/title.failed.png", until it next matches.
//
// To write each reference that is missing or does not match:
//
//	SORTIE_UPDATE=1 go test ./...
func (g *Game) CheckPicture(file string) {
	g.t.Helper()
	g.CheckImage(file, g.Runtime.Screenshot())
}

// CheckImage is [Game.CheckPicture] for any image: a part of a screenshot, a
// WindowScreenshot with its overlay, or the pixels of a render target.
func (g *Game) CheckImage(file string, got image.Image) {
	g.t.Helper()
	if !strings.EqualFold(filepath.Ext(file), ".png") {
		panic(fmt.Sprintf("enginetest: %q is not a PNG file; give a path such as \"testdata/title.png\"", file))
	}
	failed := file[:len(file)-len(".png")] + ".failed.png"
	mismatch := g.Tolerance.compare(got, file)
	switch {
	case mismatch == nil:
	case os.Getenv(updateVariable) == "1":
		if err := savePNG(file, got); err != nil {
			g.t.Fatal(err)
		}
		g.t.Logf("wrote %s", file)
	default:
		g.t.Errorf("%s: %v\nLook at %s. If it is right, run the test with %s=1.", file, mismatch, failed, updateVariable)
		if err := savePNG(failed, got); err != nil {
			g.t.Error(err)
		}
		return
	}
	if err := os.Remove(failed); err != nil && !errors.Is(err, fs.ErrNotExist) {
		g.t.Error(err)
	}
}

// compare says how got fails to match a file.
func (t Tolerance) compare(got image.Image, file string) error {
	reference, err := os.Open(file)
	if err != nil {
		return err
	}
	defer reference.Close()
	want, err := png.Decode(reference)
	if err != nil {
		return err
	}
	size := got.Bounds().Size()
	if wanted := want.Bounds().Size(); size != wanted {
		return fmt.Errorf("the picture is %dx%d, and the reference %dx%d", size.X, size.Y, wanted.X, wanted.Y)
	}
	if fraction := runtimetest.Difference(got, want, t.Levels); fraction > t.Fraction {
		return fmt.Errorf("%.0f pixels (%.2g%%) are off by more than %d levels", fraction*float64(size.X*size.Y), 100*fraction, t.Levels)
	}
	return nil
}

func savePNG(file string, picture image.Image) error {
	return save(file, func(w io.Writer) error { return png.Encode(w, picture) })
}

func save(file string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return vfs.WriteFile(file, write)
}
