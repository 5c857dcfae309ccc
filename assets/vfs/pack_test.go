package vfs_test

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
)

func TestPackOfLongSilenceCanBeRead(t *testing.T) {
	const size = 130 << 20
	m := diskMount(t, "silence.wav")
	check(t, os.Truncate(filepath.Join(m.Name, "silence.wav"), size))
	files, err := vfs.New(m).Scan("**")
	check(t, err)
	var archive bytes.Buffer
	check(t, vfs.Pack(&archive, files, nil))
	if archive.Len() > size/400 {
		t.Errorf("the archive has %d bytes", archive.Len())
	}

	packed, err := vfs.Zip("data.zip", bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	check(t, err)
	f, err := packed.Open("data/silence.wav")
	check(t, err)
	if n, err := io.Copy(io.Discard, f); n != size || err != nil {
		t.Errorf("read %d bytes, and %v", n, err)
	}
}

func TestAMountedZipCanBeReplaced(t *testing.T) {
	file := filepath.Join(t.TempDir(), "data.zip")
	pack := func(contents string) {
		files, err := vfs.From(fstest.MapFS{"a": {Data: []byte(contents)}}).Scan("**")
		check(t, err)
		check(t, vfs.WriteFile(file, func(w io.Writer) error { return vfs.Pack(w, files, nil) }))
	}
	pack("old")
	mounted, err := vfs.OpenZip(file)
	check(t, err)
	defer mounted.Close()
	pack("new")
	wantFile(t, vfs.New(mounted), "data/a", "old")
}

func TestCloudFilesAreRead(t *testing.T) {
	s := vfs.From(fstest.MapFS{"cloud": {Data: []byte("kept"), Mode: fs.ModeIrregular}, "pipe": {Mode: fs.ModeNamedPipe}})
	wantFile(t, s, "cloud", "kept")
	_, err := s.ReadFile("pipe")
	wantError(t, err, nil, "not a regular file")
}
