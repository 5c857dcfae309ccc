package vfs_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets/vfs"
)

// zipOf deflates every other entry.
func zipOf(t testing.TB, names ...string) []byte {
	var file bytes.Buffer
	z := zip.NewWriter(&file)
	for i, name := range names {
		w, err := z.CreateHeader(&zip.FileHeader{Name: name, Method: uint16(i%2) * zip.Deflate})
		check(t, err)
		if !strings.HasSuffix(name, "/") {
			check(t, text(name)(w))
		}
	}
	check(t, z.Close())
	return file.Bytes()
}

func openZip(name string, data []byte) (*vfs.Mount, error) {
	return vfs.Zip(name, bytes.NewReader(data), int64(len(data)))
}

func zipMount(t testing.TB, names ...string) *vfs.Mount {
	m, err := openZip("test.zip", zipOf(t, names...))
	check(t, err)
	m.Prefix = ""
	return m
}

func TestZipsAsPeopleMakeThem(t *testing.T) {
	for maker, names := range map[string][]string{
		"plain":          {"x/", "x/é.ogg", "y.ogg"},
		"Finder":         {"x/e\u0301.ogg", "y.ogg", "__MACOSX/", "__MACOSX/._y.ogg", "x/._z", ".DS_Store"},
		"Finder, folder": {"bgm/", "bgm/x/é.ogg", "bgm/y.ogg", "__MACOSX/bgm/._y.ogg"},
		"Windows":        {`x\`, "x\\\x82.ogg", "y.ogg"},
		"tar":            {"./", "./x/é.ogg", "/y.ogg"},
	} {
		m, err := openZip(filepath.Join("downloads", "bgm.zip"), zipOf(t, names...))
		check(t, err)
		s := vfs.New(m)
		got := paths(t, s, "**")
		if vfs.Fold(strings.Join(got, " ")) != "bgm/x/é.ogg bgm/y.ogg" || !s.Contains("bgm/x/é.ogg") {
			t.Errorf("%s: got %q", maker, got)
		}
		check(t, fstest.TestFS(s.Strict(), got...))
	}
}

func TestBadZips(t *testing.T) {
	_, err := openZip("a.zip", zipOf(t, `..\evil`))
	wantError(t, err, vfs.ErrOutside, "a.zip", "evil")
	_, err = openZip("a.zip", zipOf(t, "a", "a/b"))
	wantError(t, err, nil, "both a file and a folder")
	data := zipOf(t, "some text")
	_, err = openZip("a.zip", data[:len(data)-9])
	wantError(t, err, zip.ErrFormat, "a.zip", "cut short")
	data[30+len("some text")]++
	m, err := openZip("a.zip", data)
	check(t, err)
	_, err = vfs.New(m).ReadFile("a/some text")
	wantError(t, err, zip.ErrChecksum)
}

func TestAbsurdEntriesCostLittle(t *testing.T) {
	for _, header := range []zip.FileHeader{
		{Method: zip.Deflate, CompressedSize64: 1 << 20, UncompressedSize64: 1 << 62},
		{Method: zip.Deflate, CompressedSize64: 1 << 20, UncompressedSize64: 1000 << 20},
		{Method: zip.Deflate, CompressedSize64: 1 << 20, UncompressedSize64: 400 << 20},
		{Method: zip.Store, CompressedSize64: 900 << 20, UncompressedSize64: 900 << 20},
		{Method: zip.Store, CompressedSize64: 1 << 20, UncompressedSize64: 900 << 20},
	} {
		var file bytes.Buffer
		z := zip.NewWriter(&file)
		header.Name = "big"
		w, err := z.CreateRaw(&header)
		check(t, err)
		check(t, errors.Join(text(strings.Repeat("\xff", 1<<20))(w), z.Close()))
		m, err := openZip("a.zip", file.Bytes())
		check(t, err)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = vfs.New(m).ReadFile("a/big")
		runtime.ReadMemStats(&after)
		wantError(t, err, nil, "a/big")
		if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 {
			t.Errorf("%v: allocated %d bytes", err, used)
		}
	}
}

func TestEntryThatReallyIsHugeIsRefusedUnread(t *testing.T) {
	var file bytes.Buffer
	z := zip.NewWriter(&file)
	w, err := z.Create("zeros")
	check(t, err)
	zeros := make([]byte, 1<<20)
	for range 129 {
		_, err = w.Write(zeros)
		check(t, err)
	}
	check(t, z.Close())
	m, err := openZip("a.zip", file.Bytes())
	check(t, err)
	_, err = vfs.New(m).Open("a/zeros")
	wantError(t, err, vfs.ErrTooLarge, "a/zeros", "store it uncompressed")
}

func packed(t *testing.T, s *vfs.Stack) []byte {
	files, err := s.Scan("**")
	check(t, err)
	var archive bytes.Buffer
	check(t, vfs.Pack(&archive, files, nil))
	return archive.Bytes()
}

func TestPackDependsOnlyOnNamesAndContents(t *testing.T) {
	disk := diskMount(t, "a.txt", "a/b.png", "é.json")
	file := filepath.Join(disk.Name, "a.txt")
	check(t, errors.Join(os.Chmod(file, 0o700), os.Chtimes(file, time.Time{}, time.Unix(1e9, 0))))
	archive := packed(t, vfs.New(disk))
	if !bytes.Equal(archive, packed(t, vfs.New(zipMount(t, "é.json", "a/b.png", "a.txt")))) {
		t.Error("the archives differ")
	}
	z, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	check(t, err)
	check(t, fstest.TestFS(z, "a.txt", "a/b.png", "é.json"))
}

func TestPackStoresWhatIsCompressedAlready(t *testing.T) {
	methods := map[string]uint16{"a.png": zip.Store, "a.kra": zip.Store, "a.ora": zip.Store, "a.OPUS": zip.Store, "a.wav": zip.Deflate}
	files := fstest.MapFS{}
	for name := range methods {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	archive := packed(t, vfs.From(files))
	z, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	check(t, err)
	got := map[string]uint16{}
	for _, f := range z.File {
		got[f.Name] = f.Method
	}
	if !maps.Equal(got, methods) {
		t.Errorf("the methods are %v, want %v", got, methods)
	}
}

func TestPackOfVersion1StillOpens(t *testing.T) {
	m, err := vfs.OpenZip("testdata/pack-v1.zip")
	check(t, err)
	defer m.Close()
	s := vfs.New(m)
	if got := paths(t, s, "**"); !slices.Equal(got, []string{"pack-v1/art/dot.igxi", "pack-v1/hello.txt"}) {
		t.Fatalf("got %q", got)
	}
	wantFile(t, s, "pack-v1/hello.txt", "hello\n")
	f, err := s.Open("pack-v1/art/dot.igxi")
	check(t, err)
	defer f.Close()
	texel := make([]byte, 4)
	if _, err := f.(io.ReaderAt).ReadAt(texel, 26); err != nil || !bytes.Equal(texel, []byte{1, 2, 3, 4}) {
		t.Errorf("read %v, %v", texel, err)
	}
}

func FuzzZip(f *testing.F) {
	f.Add(zipOf(f, "a/b", `c\d`, "e/"), "A/b")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		m, err := openZip("z.zip", data)
		if err != nil {
			return
		}
		m.Prefix = ""
		s := vfs.New(m)
		_, _ = s.Scan(name)
		if _, err := s.ReadFile(name); err != nil && err.Error() == "" {
			t.Fatal("empty error")
		}
		for _, found := range paths(t, s, "**") {
			if clean, err := vfs.Clean(found); err != nil || clean != found || !s.Contains(found) {
				t.Fatalf("listed %q, which does not open", found)
			}
			_, _ = s.ReadFile(found)
		}
	})
}

func BenchmarkOpenInZip(b *testing.B) {
	for _, size := range []int{100, 100_000} {
		names := make([]string, size)
		for i := range names {
			names[i] = fmt.Sprintf("art/Sprite-%06d.png", i)
		}
		file := filepath.Join(b.TempDir(), "a.zip")
		check(b, os.WriteFile(file, zipOf(b, names...), 0o666))
		m, err := vfs.OpenZip(file)
		check(b, err)
		b.Cleanup(func() { m.Close() })
		m.Prefix = ""
		s := vfs.New(m)
		var spread, upper []string
		for i := range 100 {
			spread = append(spread, names[i*size/100/2*2+i%2])
			upper = append(upper, strings.ToUpper(spread[i]))
		}
		for i, opened := range [][]string{spread, upper, names} {
			b.Run(fmt.Sprint(size, "/", []string{"hundred", "other-case", "all"}[i]), func(b *testing.B) {
				s.Contains(opened[0])
				for i := 0; b.Loop(); i = (i + 7919) % len(opened) {
					f, err := s.Open(opened[i])
					check(b, err)
					f.Close()
				}
			})
		}
	}
}
