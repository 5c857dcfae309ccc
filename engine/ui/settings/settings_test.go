package settings_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/settings"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

type player struct {
	*enginetest.Game
	words *locale.Locale
	page  *settings.Page
	file  string
}

// open shows the page of a player whose file has some contents, or who has none if they are nil.
func open(t *testing.T, contents []byte) player {
	folder := t.TempDir()
	p := player{file: filepath.Join(folder, "settings.json")}
	if contents != nil {
		if err := os.WriteFile(p.file, contents, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	language := &fstest.MapFile{Data: []byte(`{"messages": {"a": "b"}}`)}
	p.Game = enginetest.New(t, runtime.Config{Width: 300, Height: 200, Files: fstest.MapFS{"text/en.lang.json": language, "text/ja.lang.json": language, "text/ar.lang.json": language}})
	p.SetDrawing(false)
	var err error
	if p.words, err = locale.Load(p.Runtime, "text"); err != nil {
		t.Fatal(err)
	}
	saves := vfs.Dir(folder)
	saves.Writable = true
	p.page = settings.Open(p.Runtime, p.words, saves)
	e, u := engine.New(p.Runtime, 1), ui.New(p.Runtime, ui.DefaultTheme(1))
	e.Add(engine.Overlay, "page", func() {
		u.Direction = p.words.Direction()
		u.Begin(geom.R(0, 0, 300, 200))
		p.page.Show(u)
		u.End()
	})
	p.RunEngine(e)
	p.Step(2)
	return p
}

// change steps through Arabic to Japanese, turns the volume down, and returns the file.
func (p player) change(t *testing.T) []byte {
	for _, key := range []input.Key{input.KeyArrowRight, input.KeyArrowRight, input.KeyArrowDown, input.KeyArrowLeft} {
		p.Tap(key)
		p.Step(1)
	}
	return read(t, p.file)
}

func read(t testing.TB, file string) []byte {
	contents, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

const fixture = "testdata/v1/settings.json"

func TestChangesAreSavedAndComeBack(t *testing.T) {
	saved := open(t, nil).change(t)
	if want := read(t, fixture); !bytes.Equal(saved, want) {
		t.Errorf("saved %s, want %s", saved, want)
	}
	edited := "\ufeff// mine\r\n" + strings.ReplaceAll(strings.Replace(string(saved), "master", "Master", 1), "\n", "\r\n")
	for _, contents := range []string{string(saved), edited} {
		p := open(t, []byte(contents))
		if p.page.Err() != nil || p.words.Language().Tag != "ja" || p.Runtime.MasterVolume() != 0.81 {
			t.Errorf("%q gave %s at a volume of %v: %v", contents, p.words.Language().Tag, p.Runtime.MasterVolume(), p.page.Err())
		}
	}
}

func TestAFileThatCannotBeReadIsLeftAlone(t *testing.T) {
	for contents, cause := range map[string]string{
		`{"version": 2, "sound": 3}`: `"version" is 2`,
		`{"sound": {"master": 50}`:   "settings.json:1",
		`{"tongue": "ja"}`:           "tongue",
	} {
		p := open(t, []byte(contents))
		if err := p.page.Err(); err == nil || !strings.Contains(err.Error(), cause) || p.Runtime.MasterVolume() != 1 {
			t.Errorf("%s gave %v", contents, err)
		}
		if after := p.change(t); string(after) != contents || p.words.Language().Tag != "ja" {
			t.Errorf("%s became %s, in the language %s", contents, after, p.words.Language().Tag)
		}
	}
}
