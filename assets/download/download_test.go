package download

import (
	"context"
	"embed"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
)

//go:embed testdata/data
var embedded embed.FS

// fakeParts has each part arrive when it is first read.
type fakeParts struct{ arrived map[int]bool }

func (f *fakeParts) has(part int) bool              { return f.arrived[part] }
func (*fakeParts) waitForAll(context.Context) error { return nil }

func (f *fakeParts) read(part, offset int, p []byte) {
	f.arrived[part] = true
	copy(p, []string{"first", "..later..."}[part][offset:])
}

func TestOnlyReadingALaterFileWaitsForIt(t *testing.T) {
	source := &fakeParts{map[int]bool{}}
	data, err := fs.Sub(laterFS{embedded, source}, "testdata/data")
	if err != nil {
		t.Fatal(err)
	}
	files := vfs.From(data)
	all, err := files.Scan("*")
	if err != nil || len(all) != 2 || all[0].Size() != 5 {
		t.Fatalf("the files are %v, %v", all, err)
	}
	if Ready(files, "LATER.txt") || !Ready(files, "now.txt") || !Ready(files, "absent.txt") || len(source.arrived) != 0 {
		t.Error("before any read, only the later file should be unready")
	}
	if got, err := files.ReadFile("later.txt"); string(got) != "later" || !Ready(files, "later.txt") {
		t.Errorf("it holds %q, %v", got, err)
	}
	if err := fstest.TestFS(data, "now.txt", "later.txt"); err != nil {
		t.Error(err)
	}
}

func TestWithoutAPageTheFilesAreAllEmbedded(t *testing.T) {
	if files := Later(embedded, "testdata/data/now.txt"); files != fs.FS(embedded) || Wait(t.Context()) != nil {
		t.Errorf("the files are a %T", files)
	}
}
