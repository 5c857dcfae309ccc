package main

import (
	"bytes"
	"image/png"
	"os"
	"path"
	"reflect"
	"runtime"
	"testing"
)

func TestThePicturesAndMapsAreUpToDate(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the committed files were made on amd64, and other processors round differently")
	}
	made := files{}
	if err := made.addMaps("../../plans"); err != nil {
		t.Fatal(err)
	}
	if err := made.addArt(); err != nil {
		t.Fatal(err)
	}
	for name, want := range made {
		got, err := os.ReadFile("../../data/" + name)
		if err != nil {
			t.Error(err)
		} else if !bytes.Equal(got, want) && (path.Ext(name) != ".png" || !samePixels(got, want)) {
			t.Errorf("%s is stale: run go generate ./examples/dungeon/...", name)
		}
	}
}

// samePixels compares two PNG files, whose compression changes between releases of Go.
func samePixels(a, b []byte) bool {
	first, err := png.Decode(bytes.NewReader(a))
	if err != nil {
		return false
	}
	second, err := png.Decode(bytes.NewReader(b))
	return err == nil && reflect.DeepEqual(first, second)
}
