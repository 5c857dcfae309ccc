package engine_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

func TestActionsReadEveryDevice(t *testing.T) {
	e, device := start(t, 1)
	left := e.Actions.Define("left", engine.Key(input.KeyA), engine.Axis(input.AxisLeftX, -1))
	right := e.Actions.Define("right", engine.Axis(input.AxisLeftX, 1))
	fire := e.Actions.Define("fire", engine.Mouse(input.MouseLeft), engine.Button(input.PadSouth).OnPad(1))
	in := e.Input()

	first := driver.Pad{ID: 7, Axes: [6]float32{-0.8}, Buttons: [input.PadButtonCount]bool{input.PadSouth: true}}
	device.SetPads(first)
	e.Frame()
	if in.Held(fire) || !in.Pressed(left) || in.Axis(left, right) > -0.74 || in.Axis(left, right) < -0.76 {
		t.Errorf("with the first pad: %+v", in)
	}
	if b, ok := engine.Capture(e.Runtime); !ok || b != engine.Button(input.PadSouth) {
		t.Errorf("captured %v", b)
	}
	device.SetPads(driver.Pad{ID: 7}, driver.Pad{ID: 9, Buttons: first.Buttons})
	e.Frame()
	if !in.Pressed(fire) || !in.Released(left) {
		t.Errorf("with the second pad: %+v", in)
	}
	device.SetPads()
	device.PressMouse(input.MouseLeft)
	frames(e, 2)
	if !in.Held(fire) || in.Pressed(fire) {
		t.Errorf("with the mouse: %+v", in)
	}
}

func defined() (*engine.Actions, engine.Action, engine.Action) {
	a := &engine.Actions{}
	return a, a.Define("fire", engine.Key(input.KeyZ)), a.Define("jump", engine.Key(input.KeyX))
}

func TestVersion1BindingsLoadAndSaveWhole(t *testing.T) {
	a, fire, jump := defined()
	if err := a.Load(os.DirFS("testdata"), "bindings-v1.json"); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(a.Bindings(fire), a.Bindings(jump)); got != "[key:Space mouse:Left pad:South pad2:LeftX-] [key:X]" {
		t.Errorf("loaded %s", got)
	}
	mount := vfs.Dir(t.TempDir())
	mount.Writable = true
	files := vfs.New(mount)
	if err := a.Load(files, "keys.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with nothing saved: %v", err)
	}
	a.Rebind(jump)
	if err := a.Save(files, "keys.json"); err != nil {
		t.Fatal(err)
	}
	b, _, _ := defined()
	if err := b.Load(files, "keys.json"); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(b.Bindings(jump), b.Bindings(b.Define("later"))); got != "[] [key:L]" {
		t.Errorf("an unbound action and one that was unknown came back as %s", got)
	}
}

func TestBindingFilesAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff{\"Version\": 1,\r\n\"actions\": {\"Fire\": [\"KEY:space\"]}}": "",
		`{"version": 1, "actions": {"fire": ["key:Spcae"]}}`:                  `k.json:1:28: action "fire": no key is called "Spcae"`,
		`{"version": 1, "actions": {"fire": [" key : Space "]}}`:              "",
		`{"version": 1, "actions": {"fire": [], "Fire": ["key:A"]}}`:          `k.json:1:40: action "Fire" is given twice`,
		`{"version": 1, "action": {"fire": ["key:Space"]}}`:                   `k.json:1:16: unknown field "action"`,
		`{"version": 3, "actions": [], "pads": 1}`:                            `k.json:1:13: "version" is 3`,
		`{"version": 0}`:  `k.json:1:13: "version" is 0`,
		`{"actions": {}}`: `k.json: it has no "version"`,
		"{\n\"version\"}": "k.json:2:",
	} {
		a, fire, _ := defined()
		err := a.Load(fstest.MapFS{"k.json": {Data: []byte(text)}}, "k.json")
		if want == "" && (err != nil || a.Bindings(fire)[0] != engine.Key(input.KeySpace)) ||
			want != "" && (err == nil || !strings.HasPrefix(err.Error(), want) || a.Bindings(fire)[0] != engine.Key(input.KeyZ)) {
			t.Errorf("%s: got %v and %v, want %q", text, a.Bindings(fire), err, want)
		}
	}
}

func FuzzBinding(f *testing.F) {
	for _, seed := range []string{"key:Z", "mouse:Back", "pad8:RightTrigger+", "pad:Start", "pad9:x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var b, again engine.Binding
		if b.UnmarshalText([]byte(text)) != nil {
			return
		}
		if err := again.UnmarshalText([]byte(b.String())); err != nil || again != b {
			t.Errorf("%q reads as %v, and that as %v: %v", text, b, again, err)
		}
	})
}
