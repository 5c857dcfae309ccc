package main

import (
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
	if err := files.Check("../../data"); err != nil {
		t.Errorf("run go generate ./cmd/rtype:\n%v", err)
	}
}
