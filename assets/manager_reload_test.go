package assets_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/disktest"
)

func TestReloadReachesDependentsInOrder(t *testing.T) {
	files := mapFS("top", "@left @right", "left", "@base", "right", "@base <extra", "base", "1", "extra", "x", "other", "")
	m := withNotes(t, assets.NewManager(files))
	top := must(assets.Load[note](m, "top"))(t)
	must(assets.Load[note](m, "other"))(t)
	edit := func(name, content, wantReloads, wantText string) {
		t.Helper()
		files[name] = mapFS("", content)[""]
		m.Touch(name)
		got := fmt.Sprint(m.ApplyReloads())
		got = strings.ReplaceAll(got, " <nil>", "")
		if !strings.HasPrefix(got, wantReloads) || noteText(m, top) != wantText {
			t.Fatalf("got %s and %q, want %s and %q", got, noteText(m, top), wantReloads, wantText)
		}
	}
	edit("base", "2", "[{base} {left} {right} {top}]", "2 2 x")
	edit("extra", "y", "[{right} {top}]", "2 2 y")
	edit("base", "broken", "[{base base: word 0 is broken}]", "2 2 y")
	edit("base", "@top", "[{base base: top: dependency cycle: top -> left -> base -> top}]", "2 2 y")
	edit("base", "3", "[{base} {left} {right} {top}]", "3 3 y")
	edit("top", "@new", "[{top top: open new: no such file", "3 3 y")
	edit("new", "@deeper", "[{top top: new: open deeper: no such file", "3 3 y")
	edit("deeper", "4", "[{top}]", "4")
	wantResources(t, m, "top other new deeper")

	m.Files().Mount(&vfs.Mount{FS: mapFS("deeper", "modded"), Priority: 1})
	m.Touch(".")
	m.ApplyReloads()
	if noteText(m, top) != "modded" {
		t.Errorf("got %q after mounting", noteText(m, top))
	}
}

// reloadsAs checks that editing one of the files changes the resource, and that breaking it does not.
func reloadsAs[T any](t *testing.T, name, edited, from, to string, changed func(*assets.Manager, *T) bool) {
	t.Helper()
	files := mapFS(
		"a.png", blankPNG(8, 8),
		"a.wav", "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xbb\x00\x00\x00\x77\x01\x00\x02\x00\x10\x00data\x04\x00\x00\x00AAAA",
		"a.vert", "void main() {}", "a.frag", "// old",
		"a.json", `{"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "a.png"}}`,
		"a.tsx", `<tileset name="a" tilewidth="4" tileheight="4" tilecount="1" columns="1"><image source="a.png" width="8" height="8"/></tileset>`,
		"a.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" source="a.tsx"/>
			<layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>`)
	m := assets.NewManager(files)
	id := must(assets.Load[T](m, name))(t)
	good := strings.Replace(string(files[edited].Data), from, to, 1)
	for _, content := range []string{"\xff", good} {
		files[edited].Data = []byte(content)
		m.Touch(edited)
		reloads := m.ApplyReloads()
		if v, _ := assets.Get(m, id); len(reloads) != 1 || (reloads[0].Err == nil) != (content == good) || changed(m, v) != (content == good) {
			t.Errorf("%s after writing %q: %v", name, content, reloads)
		}
	}
}

func TestBuiltInTypesReload(t *testing.T) {
	reloadsAs(t, "a.wav", "a.wav", "AAAA", "\x00\x00\x00\x00", func(_ *assets.Manager, s *assets.Sound) bool { return s.Samples()[0] == 0 })
	reloadsAs(t, "a.vert", "a.frag", "old", "new", func(_ *assets.Manager, s *assets.Shader) bool { return s.Fragment.Text == "// new" })
	reloadsAs(t, "a.json#f", "a.json", `"w": 2`, `"w": 3`, func(_ *assets.Manager, s *assets.Sprite) bool { return s.Region.Dx() == 3 })
	reloadsAs(t, "a.tmx", "a.tsx", `tilewidth="4"`, `tilewidth="8"`, func(m *assets.Manager, tiles *assets.TileMap) bool {
		sprite, _ := assets.Get(m, tiles.Sprite(1))
		return sprite.Region.Dx() == 8
	})
}

func TestChangeDuringAFirstLoadIsNotLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := mapFS("a", "old")
		m := assets.NewManager(files)
		open, _ := gate(m)
		p := assets.Preload(t.Context(), m, assets.Names[note]("a"))
		synctest.Wait()
		files["a"] = mapFS("", "new")[""]
		m.Touch("a")
		m.ApplyReloads()
		close(open)
		check(t, p.Wait())
		m.ApplyReloads()
		if assets.Of[note](m).Get("a").Text != "new" {
			t.Error("the change was lost")
		}
	})
}

func TestWatchSurvivesEveryWayOfSaving(t *testing.T) {
	root, mods := filepath.Join(t.TempDir(), "data"), t.TempDir()
	file := filepath.Join(root, "art", "Ship.png")
	write := func(file, content string) error {
		return errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(content), 0o666))
	}
	check(t, write(file, blankPNG(1, 1)))
	m := withNotes(t, assets.NewManager(vfs.New(vfs.Dir(mods), &vfs.Mount{FS: os.DirFS(root)})))
	sprite, _ := assets.Get(m, must(assets.Load[assets.Sprite](m, "art/ship.png"))(t))
	check(t, m.Watch())
	// await runs frames until the texture has the width, and the last reload the error.
	await := func(t *testing.T, width int, message string) {
		t.Helper()
		var last error
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			for _, reload := range m.ApplyReloads() {
				last = reload.Err
			}
			if texture, _ := assets.Get(m, sprite.Texture); texture.Width == width && strings.Contains(fmt.Sprint(last), message) {
				return
			}
		}
		t.Fatalf("no texture of width %d with error %q; the last error is %v", width, message, last)
	}
	check(t, write(file, blankPNG(2, 1)))
	await(t, 2, "")
	for width := 3; width <= 4; width++ {
		check(t, errors.Join(write(file+"~", blankPNG(width, 1)), os.Rename(file+"~", file)))
		await(t, width, "")
	}
	check(t, write(file, blankPNG(5, 1)[:50]))
	await(t, 4, "cut short")
	t.Run("all is deleted and written again", func(t *testing.T) {
		check(t, os.RemoveAll(root))
		await(t, 4, "no such file")
		check(t, write(file, blankPNG(6, 1)))
		await(t, 6, "")
	})
	check(t, errors.Join(write(filepath.Join(root, "new", "Ship.png"), blankPNG(7, 1)),
		os.Rename(filepath.Dir(file), filepath.Join(root, "old")), os.Rename(filepath.Join(root, "new"), filepath.Dir(file))))
	await(t, 7, "")
	check(t, write(file, blankPNG(8, 1)))
	await(t, 8, "")
	check(t, write(filepath.Join(mods, "art", "Ship.png"), blankPNG(9, 1)))
	await(t, 9, "")

	t.Run("through a link", func(t *testing.T) {
		late := filepath.Join(root, "notes", "late")
		check(t, write(late, blankPNG(10, 1)))
		disktest.Symlink(t, filepath.Join("notes", "late"), filepath.Join(root, "link.png"))
		sprite, _ = assets.Get(m, must(assets.Load[assets.Sprite](m, "link.png"))(t))
		check(t, write(late, blankPNG(11, 1)))
		await(t, 11, "")
	})
}
