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

func TestTheDataIsUpToDate(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the committed files were made on amd64, and other processors round differently")
	}
	files, err := build()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, err := os.ReadFile("../../data/" + name)
		same := err == nil && bytes.Equal(got, want)
		if !same && path.Ext(name) == ".png" {
			// Compression changes between releases of Go.
			old, _ := png.Decode(bytes.NewReader(got))
			fresh, _ := png.Decode(bytes.NewReader(want))
			same = reflect.DeepEqual(old, fresh)
		}
		if !same {
			t.Errorf("%s is stale: run go generate ./cmd/rtype", name)
		}
	}
}
