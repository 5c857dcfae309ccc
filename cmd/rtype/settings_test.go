package main

import (
	"image"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/runtime/runtimetest"
)

// openOptions goes from the title to a tab of the options.
func (v *visitor) openOptions(tab int) {
	v.buttons(up, up, up, accept)
	v.reach("options")
	v.buttons(times(tab, right)...)
}

func TestOptionsTakeEffectAndLast(t *testing.T) {
	files := home(t)
	v := visit(t, files, "")
	v.openOptions(0)
	v.buttons(down, left, left, left, left, left, down, left, down, left, down)
	v.buttons(right, down, accept, down, accept, down, accept, down, accept, down, down)
	v.buttons(right, down, accept, down, down, left, left, left, left, left, down, accept, down, left, back)
	v.reach("title")
	want := profile.Settings{
		Sound:  profile.Sound{Master: 50, Music: 80, Effects: 90},
		Screen: profile.Screen{Fullscreen: true, WholePixels: true, CRT: true},
		Assist: profile.Assist{Autofire: [2]bool{true, false}, Speed: 50, LessFlash: true, Shake: 90},
	}
	for _, v := range []*visitor{v, visit(t, files, "-stage 1")} {
		rt, window := v.engine.Runtime, v.device.Window()
		if v.profile.Settings != want || rt.MasterVolume() != 0.25 || !window.Fullscreen || window.VSync || v.view.Options.Shake != 0.9 ||
			!v.game.Session.Crew.Members[0].Autofire || !v.game.LessFlash() {
			t.Errorf("the settings are %+v, the volume %v and the window %+v", v.profile.Settings, rt.MasterVolume(), window)
		}
		v.device.Resize(1000, 600)
		before := v.engine.Ticks()
		v.frames(10)
		if ticks := v.engine.Ticks() - before; rt.Viewport().X.X != 2 || (ticks < 7) != (v.menus.Page() == "flight") {
			t.Errorf("%s: %d ticks in 10 frames, at the scale %v", v.menus.Page(), ticks, rt.Viewport().X.X)
		}
	}
}

func TestBothPlayersRebindKeysAndButtons(t *testing.T) {
	files := home(t)
	v := visit(t, files, "")
	bindings := func(v *visitor) []string {
		c := v.game.Controls
		return []string{v.bindings(0, c.Up), v.bindings(0, c.Down), v.bindings(1, c.Up), v.bindings(0, c.Pause)}
	}
	defaults := bindings(v)
	v.openOptions(3)
	rebind := func(key input.Key) {
		v.buttons(accept)
		v.keys(key)
	}
	v.buttons(down)
	rebind(input.KeyS) // swaps with down
	rebind(input.KeyF1)
	rebind(input.KeyEscape)
	v.buttons(right)
	rebind(input.KeyArrowUp) // is all that the second player has
	rebind(input.KeyP)       // stops pausing
	v.buttons(right, input.PadWest, input.PadWest, accept)
	v.ticks(300) // gives up
	v.buttons(up, right, down, right, right, accept, input.PadNorth, right, accept)
	v.setPad(driver.Pad{ID: 1, Axes: [input.PadAxisCount]float32{input.AxisRightY: -1}}, 2)
	want := []string{
		"[pad:LeftY- key:S key:P touch:LeftY-]", "[key:W pad:Down pad:LeftY+ touch:LeftY+]",
		"[pad:North pad:RightY- key2:ArrowUp]", "[key:Escape pad:Start touch:Start]",
	}
	again := visit(t, files, "-stage 1")
	if got := bindings(again); !slices.Equal(got, want) || v.menus.Page() != "options" {
		t.Fatalf("got %q, want %q", got, want)
	}
	again.ticks(90)
	_, before := again.game.Ship(0)
	again.device.PressKey(input.KeyP)
	again.frames(5)
	if _, after := again.game.Ship(0); after.Y > before.Y-5 {
		t.Errorf("the new key took the ship from %v to %v", before, after)
	}
	v.buttons(input.PadLeftStick, down, down, down, down, down, down, accept)
	if got := bindings(visit(t, files, "")); !slices.Equal(got, defaults) {
		t.Errorf("restored %q", got)
	}
}

// veteran returns the files of a player who has changed every setting, and has scores.
func veteran(t *testing.T) *vfs.Stack {
	files := home(t)
	must(t, os.CopyFS(files.Mounts()[0].Name, os.DirFS("internal/profile/testdata/v1")))
	return files
}

func TestAScriptedRunIsTheSameForEveryPlayer(t *testing.T) {
	dir := t.TempDir()
	run(t, "-demo -uncapped -seed 1 -ticks 700 -record "+dir+"/replay -save "+dir+"/save", time.Millisecond)
	for _, args := range []string{"-ticks 20", "-uncapped -ticks 1900", "-demo -uncapped -ticks 700", "-uncapped -replay " + dir + "/replay", "-load " + dir + "/save -ticks 720"} {
		result := func(files *vfs.Stack, frameTime time.Duration) (string, image.Image) {
			rt, device, l := openAs(t, files, args+" -seed 1 -report -screenshot "+dir+"/last.png")
			device.SetFrameTime(frameTime)
			var out strings.Builder
			must(t, play(rt, l, &out))
			return out.String(), readPNG(t, dir+"/last.png")
		}
		files := veteran(t)
		want, wantPicture := result(nil, 11*time.Millisecond)
		got, picture := result(files, 70*time.Millisecond)
		if got != want || runtimetest.Difference(picture, wantPicture, 0) != 0 {
			t.Errorf("%s: got %s and want %s, or the pictures differ", args, got, want)
		}
		after, _ := engine.Fingerprint(files)
		if before, _ := engine.Fingerprint(veteran(t)); after != before {
			t.Errorf("%s changed the player's files", args)
		}
	}
}

func TestTheGameStartsWithNoHomeOrWithDamagedFiles(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, "")
	}
	if files, err := userFiles(); files != nil || err == nil {
		t.Errorf("with no home, the files are %v", files)
	}
	files := home(t)
	for _, name := range []string{"settings.json", "scores.json", "controls.json"} {
		must(t, os.WriteFile(filepath.Join(files.Mounts()[0].Name, name), []byte("{damaged"), 0o600))
	}
	rt, _, l := openAs(t, files, "-ticks 3")
	var log strings.Builder
	l.log = slog.New(slog.NewTextHandler(&log, nil))
	must(t, play(rt, l, io.Discard))
	if kept, _ := files.Scan("*.kept-1.json"); len(kept) != 3 || strings.Count(log.String(), ".json:1") != 3 {
		t.Errorf("kept %d files, and said %s", len(kept), &log)
	}
}
