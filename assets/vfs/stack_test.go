package vfs_test

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/disktest"
)

//go:embed doc.go
var embedded embed.FS

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, target error, parts ...string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		t.Fatalf("got error %v, want %v", err, target)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
}

func wantFile(t *testing.T, s *vfs.Stack, name, want string) {
	t.Helper()
	if got, err := s.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("ReadFile(%q) = %q, %v; want %q", name, got, err, want)
	}
}

// In these mounts each file holds its own name.

func memoryMount(_ testing.TB, names ...string) *vfs.Mount {
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	return &vfs.Mount{FS: files, Name: "memory"}
}

func diskMount(t testing.TB, names ...string) *vfs.Mount {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, memoryMount(t, names...).FS))
	return vfs.Dir(dir)
}

var mountKinds = map[string]func(testing.TB, ...string) *vfs.Mount{"memory": memoryMount, "disk": diskMount, "zip": zipMount}

func paths(t rapid.TB, s *vfs.Stack, pattern string) []string {
	files, err := s.Scan(pattern)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Path)
	}
	return names
}

func TestStackIsAFileSystem(t *testing.T) {
	music := zipMount(t, "title.ogg", "boss/one.txt")
	music.Prefix = "sound/bgm"
	s := vfs.New(diskMount(t, "a.txt", "sound/hit.wav", "maps/1.tmx"), memoryMount(t, "a.txt", "maps/2.tmx"), music,
		&vfs.Mount{FS: embedded, Prefix: "source"})
	check(t, fstest.TestFS(s.Strict(), "a.txt", "sound/hit.wav", "maps/1.tmx", "maps/2.tmx", "sound/bgm/boss/one.txt", "source/doc.go"))
	check(t, fstest.TestFS(vfs.New().Strict()))

	// The stack itself differs only in the spellings that the naming rule accepts.
	faults := strings.Split(fstest.TestFS(s, "a.txt").Error(), "\n")[1:]
	for _, fault := range faults {
		if !strings.HasSuffix(fault, "succeeded, want error") {
			t.Error(fault)
		}
	}
}

func TestOrderOfMounts(t *testing.T) {
	first, second, mod := memoryMount(t, "a"), diskMount(t, "a", "b"), zipMount(t, "b")
	mod.Priority = 1
	s := vfs.New(first, second, mod)
	wantMount := func(name string, want *vfs.Mount) vfs.Info {
		t.Helper()
		info, err := s.Locate(name)
		if err != nil || info.Mount != want || info.Size() != 1 {
			t.Fatalf("%s is from %v (%v), want %v", name, info.Mount, err, want)
		}
		return info
	}
	wantMount("a", first)
	if name := wantMount("b", mod).DiskName(); name != "" {
		t.Errorf("a zip entry has the disk name %q", name)
	}
	if !slices.Equal(s.Mounts(), []*vfs.Mount{mod, first, second}) || !s.Dismount(mod) || s.Dismount(mod) {
		t.Error("wrong mounts")
	}
	if name := wantMount("b", second).DiskName(); name != filepath.Join(second.Name, "b") {
		t.Errorf("the disk name is %q", name)
	}
}

func TestNamingRule(t *testing.T) {
	for kind, mount := range mountKinds {
		t.Run(kind, func(t *testing.T) {
			m := mount(t, "Art/Ship.PNG", "Art/x.png", "Cafe\u0301.txt")
			m.Prefix = "Data"
			s := vfs.New(m, memoryMount(t, "Data/Art/X.png", "Data/art/only.png"))
			for _, name := range []string{"Data/Art/Ship.PNG", `Data\Art\Ship.PNG`, "./data/./ART/ship.png", `.\data\sound\..\art\ship.png`} {
				wantFile(t, s, name, "Art/Ship.PNG")
			}
			wantFile(t, s, "Data/Art/x.png", "Art/x.png")
			wantFile(t, s, "Data/Art/X.png", "Data/Art/X.png")
			wantFile(t, s, "Data/Art/only.png", "Data/art/only.png")
			wantFile(t, s, "data/CAF\u00c9.txt", "Cafe\u0301.txt")
			_, err := s.Open("Data/Art/x.PNG")
			wantError(t, err, vfs.ErrAmbiguous, "Data/Art/X.png, Data/Art/x.png")
			_, err = s.Open("Data/Art/shop.png")
			wantError(t, err, fs.ErrNotExist, m.Name, "memory", `nearest name is "Data/Art/Ship.PNG"`)
			_, err = s.Open("ship.png")
			wantError(t, err, fs.ErrNotExist, `"Data/Art/Ship.PNG"`)
			_, err = s.Open("Data/Art/x.png/y")
			wantError(t, err, fs.ErrNotExist)
			for _, name := range []string{"", "../x", `Data\..\..\x`, "/Data", `C:\x`, "a\x00", strings.Repeat("a", 5000), strings.Repeat("a/", 70)} {
				_, err := s.Open(name)
				wantError(t, err, fs.ErrInvalid)
			}
			if entries, err := s.ReadDir(`.\DATA`); len(entries) != 3 || !s.Contains(`data\art\SHIP.png`) || s.Contains("x.png") {
				t.Errorf("listed %v, %v", entries, err)
			}
		})
	}
}

func TestADiskPassesOverNamesThatWindowsReserves(t *testing.T) {
	names := []string{"what?.png", "a:b.png", "art/aux", "con/a.png", "nul", `"quoted".txt`, "a*.png", "dot."}
	s := vfs.New(diskMount(t, "art/ship.png", "a.png", "dot"), memoryMount(t, names...))
	for _, name := range names {
		wantFile(t, s, name, name)
	}
}

func TestNewFileIsFoundAfterAMiss(t *testing.T) {
	m := diskMount(t, "a")
	check(t, os.Chtimes(m.Name, time.Time{}, time.Now().Add(-time.Hour)))
	s := vfs.New(m)
	for _, name := range []string{"b", "c"} {
		if s.Contains(strings.ToUpper(name)) {
			t.Fatal("found a file that is not there")
		}
		check(t, os.WriteFile(filepath.Join(m.Name, name), []byte(name), 0o666))
		wantFile(t, s, strings.ToUpper(name), name)
	}
}

func TestLinksStayInside(t *testing.T) {
	outer := diskMount(t, "secret", "root/a/file", "root/b/other").Name
	root := filepath.Join(outer, "root")
	for link, target := range map[string]string{
		"inside": "a/file", "out": "../secret", "up": "..", "absolute": filepath.Join(outer, "secret"), "a/b": "../b", "b/a": "../a",
	} {
		disktest.Symlink(t, target, filepath.Join(root, link))
	}
	writable := vfs.Dir(root)
	writable.Writable = true
	for _, s := range []*vfs.Stack{vfs.New(writable), vfs.From(os.DirFS(root))} {
		wantFile(t, s, "inside", "root/a/file")
		wantFile(t, s, "a/b/other", "root/b/other")
		for _, name := range []string{"out", "OUT", "up/secret", "absolute"} {
			_, err := s.ReadFile(name)
			wantError(t, err, nil, name, "escapes")
			wantError(t, s.WriteFile(name, text("changed")), nil)
		}
		if got := paths(t, s, "**/file"); !slices.Equal(got, []string{"a/file", "b/a/file"}) {
			t.Errorf("scanned %q", got)
		}
	}
	wantFile(t, vfs.New(vfs.Dir(outer)), "secret", "secret")
}

func TestScan(t *testing.T) {
	s := vfs.New(diskMount(t, "a.png", "art/B.PNG", "art/x/c.png"), zipMount(t, "a.png", "art/d.txt"))
	for pattern, want := range map[string]string{
		"*.png": "a.png", "**/*.png": "a.png art/B.PNG art/x/c.png", `.\ART\**`: "art/B.PNG art/d.txt art/x/c.png",
		"art/?.[pt]*": "art/B.PNG art/d.txt", "**/x/**": "art/x/c.png", "a.png/**": "", "none/*": "",
	} {
		if got := strings.Join(paths(t, s, pattern), " "); got != want {
			t.Errorf("Scan(%q) = %q, want %q", pattern, got, want)
		}
	}
	_, err := s.Scan("[")
	wantError(t, err, path.ErrBadPattern)
}

// matches is the plain, slow definition of a pattern.
func matches(pattern, name []string) bool {
	if len(pattern) == 0 || len(name) == 0 {
		return len(pattern) == len(name)
	}
	if pattern[0] == "**" {
		return matches(pattern[1:], name) || matches(pattern, name[1:]) || matches(pattern[1:], name[1:])
	}
	ok, _ := path.Match(pattern[0], name[0])
	return ok && matches(pattern[1:], name[1:])
}

func TestScanAgreesWithItsDefinition(t *testing.T) {
	names := rapid.SliceOfNDistinct(rapid.StringMatching(`([ab]/){0,4}[fg]`), 1, 12, rapid.ID)
	patterns := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "f", "*", "**", "**"}), 1, 5)
	rapid.Check(t, func(r *rapid.T) {
		all, pattern := names.Draw(r, "names"), patterns.Draw(r, "pattern")
		got := paths(r, vfs.New(zipMount(t, all...)), path.Join(pattern...))
		want := slices.DeleteFunc(all, func(name string) bool { return !matches(pattern, strings.Split(name, "/")) })
		slices.Sort(want)
		if !slices.Equal(got, want) {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}

//go:embed testdata
var embeddedFolder embed.FS

// Otherwise each name in another letter case would cost as much as listing its folder.
func TestASubOfEmbeddedFilesIsListedOnce(t *testing.T) {
	lookUp := func(files fs.FS) float64 {
		s := vfs.From(files)
		return testing.AllocsPerRun(3, func() {
			if !s.Contains("PACK-V1.ZIP") {
				t.Error("not found")
			}
		})
	}
	sub, err := fs.Sub(embeddedFolder, "testdata")
	check(t, err)
	if kept, fresh := lookUp(sub), lookUp(struct{ fs.ReadDirFS }{sub.(fs.ReadDirFS)}); kept >= fresh {
		t.Errorf("%v allocations, and %v for a file system that may change", kept, fresh)
	}
}
