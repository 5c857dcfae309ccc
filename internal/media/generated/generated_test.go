package generated

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
)

func picture(t *testing.T, width int, level png.CompressionLevel) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: level}
	if err := encoder.Encode(&file, image.NewGray(image.Rect(0, 0, width, 8))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestCheckFindsWhatDiffersFromWhatWasWritten(t *testing.T) {
	folder := t.TempDir()
	written := Files{"maps/a.tmj": []byte("a"), "b.png": picture(t, 8, png.NoCompression)}
	if err := written.Write(folder); err != nil {
		t.Fatal(err)
	}
	alike := Files{"maps/a.tmj": []byte("a"), "b.png": picture(t, 8, png.BestCompression)}
	if err := alike.Check(folder); err != nil {
		t.Error(err)
	}
	for name, contents := range (Files{"maps/a.tmj": []byte("b"), "b.png": picture(t, 9, png.NoCompression), "missing": nil}) {
		if err := (Files{name: contents}).Check(folder); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
