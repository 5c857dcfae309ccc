package main

import (
	"runtime"
	"testing"

	"github.com/sortie/sortie/internal/media/generated"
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
	if err := generated.Files(made).Check("../../data"); err != nil {
		t.Errorf("run go generate ./examples/dungeon/...:\n%v", err)
	}
}
