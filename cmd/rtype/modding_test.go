package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/testrig/xtest"
)

// gamePage returns a page of docs/game.
func gamePage(t *testing.T, name string) string {
	text, err := os.ReadFile("../../docs/game/" + name)
	must(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// guideFiles returns the files that the guide has its reader save in mymod.
func guideFiles(t *testing.T) fstest.MapFS {
	files := fstest.MapFS{}
	for _, match := range regexp.MustCompile("(?s)Save this as `mymod/(.*?)`.*?```json\n(.*?)```").FindAllStringSubmatch(gamePage(t, "modding.md"), -1) {
		files[match[1]] = &fstest.MapFile{Data: []byte(match[2])}
	}
	return files
}

func writeZip(t *testing.T, path string, files fstest.MapFS) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(t, w.AddFS(files))
	must(t, w.Close())
	must(t, os.WriteFile(path, archive.Bytes(), 0o600))
}

func TestTheModdingGuideWorks(t *testing.T) {
	files := guideFiles(t)
	commands := regexp.MustCompile(`(?m)^rtype (.*)`).FindAllStringSubmatch(gamePage(t, "modding.md"), -1)
	if len(files) != 2 || len(commands) != 3 {
		t.Fatalf("the guide has %d files and %d commands", len(files), len(commands))
	}
	t.Chdir(t.TempDir())
	opts, err := parseOptions(strings.Fields(commands[0][1]), io.Discard)
	must(t, err)
	must(t, execute(opts))
	dumped, _ := engine.Fingerprint(os.DirFS("mymod"))
	if want, _ := engine.Fingerprint(data()); dumped != want {
		t.Error("the dump is not the built-in data")
	}
	must(t, os.CopyFS("mymod", files))

	v := visit(t, nil, commands[1][1])
	v.ticks(300)
	hornets := 0
	for _, row := range ecs.NewQuery1[rules.Enemy](v.engine.World).All() {
		if row.Get().Score == 777 {
			hornets++
		}
	}
	if title := v.game.Stage().Title(); hornets != 5 || title != "The Hornets' Nest" || v.menus.Page() != "flight" {
		t.Errorf("%d hornets in %q", hornets, title)
	}

	writeZip(t, "shared.zip", files)
	won := run(t, commands[2][1]+" -seed 1 -record replay", time.Millisecond)
	if zipped := run(t, "-assets shared.zip -stage 5 -demo -uncapped -seed 1", time.Millisecond); won.State != "won" || won.Stage != 5 || zipped != won {
		t.Errorf("the folder gave %+v, and the archive %+v", won, zipped)
	}
	run(t, "-assets mymod -stage 5 -ticks 1 -save saved", time.Millisecond)
	if rt, _, l := open(t, "-ticks 2 -load saved"); !strings.Contains(fmt.Sprint(play(rt, l, io.Discard)), "saved in stage 5") {
		t.Error("a game saved in the mod's stage loads without the mod")
	}
	if replayed := run(t, "-assets mymod -uncapped -replay replay", time.Millisecond); replayed != won {
		t.Errorf("played back %+v, want %+v", replayed, won)
	}
}

func TestTheModdingGuideNamesEveryComponent(t *testing.T) {
	registry, err := os.ReadFile("internal/rules/registry.go")
	must(t, err)
	guide := gamePage(t, "modding.md") + gamePage(t, "enemies.md")
	names := regexp.MustCompile(`\(r, "(\w+)"\)`).FindAllSubmatch(registry, -1)
	for _, name := range names {
		if !strings.Contains(guide, "`"+string(name[1])+"`") {
			t.Errorf("neither modding.md nor enemies.md in docs/game names the component %s", name[1])
		}
	}
	if len(names) == 0 {
		t.Error("found no components")
	}
}

// startModded starts the game with a mod, and returns what it logs.
func startModded(t *testing.T, path string) (app, *strings.Builder) {
	l, err := prepare(options{assets: path}, nil, nil)
	must(t, err)
	var log strings.Builder
	l.log = slog.New(slog.NewTextHandler(&log, nil))
	rt, device := openLaunch(t, l)
	device.SetDrawing(false)
	a, err := assemble(rt, l)
	must(t, err)
	return a, &log
}

func TestAStageAddedToARunningGameIsPlayed(t *testing.T) {
	files, folder := guideFiles(t), t.TempDir()
	a, log := startModded(t, folder)
	save := func(name string, data []byte) {
		must(t, os.MkdirAll(filepath.Join(folder, filepath.Dir(name)), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
		for range 40 {
			a.engine.Frame()
		}
	}
	save("stages/5.tmj", []byte(`{"type": `))
	if a.game.Stages.Count() != 4 || strings.Count(log.String(), "level=WARN") != 1 || !strings.Contains(log.String(), "5.tmj") {
		t.Fatalf("a broken map gave %d stages, and the log %q", a.game.Stages.Count(), log)
	}
	save("stages/5.tmj", files["stages/5.tmj"].Data)
	if !strings.Contains(log.String(), "hornet.json") {
		t.Errorf("the log does not name the missing prefab: %q", log)
	}
	save("prefabs/hornet.json", files["prefabs/hornet.json"].Data)
	a.game.Start(rules.Setup{Stage: 5})
	a.engine.Frame()
	if a.game.Stage().Title() != "The Hornets' Nest" || a.check() != nil {
		t.Errorf("the stage is %q: %v", a.game.Stage().Title(), a.check())
	}
}

func TestABadFileOfAModStopsTheStart(t *testing.T) {
	for _, name := range []string{"stages/4.tmj", "prefabs/sovereign.json", "prefabs/splash.json", "music/ending.opus", "sounds/alarm.wav"} {
		folder := t.TempDir()
		must(t, os.CopyFS(folder, fstest.MapFS{name: {Data: []byte("{?")}}))
		rt, _, l := open(t, "-ticks 1 -assets "+folder)
		if err := play(rt, l, io.Discard); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAModReloadsAndItsMistakesAreExplained(t *testing.T) {
	const name = "prefabs/hornet.json"
	hornet := string(guideFiles(t)[name].Data)
	for _, path := range []string{filepath.Join(t.TempDir(), "mod"), filepath.Join(t.TempDir(), "mod.zip")} {
		save := func(old, edit string) {
			text := []byte(strings.Replace(hornet, old, edit, 1))
			if filepath.Ext(path) == ".zip" {
				writeZip(t, path, fstest.MapFS{name: {Data: text}})
				return
			}
			must(t, os.MkdirAll(filepath.Join(path, "prefabs"), 0o700))
			must(t, os.WriteFile(filepath.Join(path, name), text, 0o600))
		}
		save("Aimed", "Amed")
		a, log := startModded(t, path)
		rt := a.engine.Runtime
		id, err := assets.Load[scene.Prefab](rt.Assets(), name)
		must(t, err)
		await := func(logged string, score int) {
			xtest.Eventually(t, fmt.Sprintf("%s: the log has %q, and the score is %d", path, logged, score), func() bool {
				for range 16 {
					a.engine.Frame()
				}
				enemy := ecs.Get[rules.Enemy](a.engine.World, scene.NewSpawner(a.engine.World, rt.Assets()).Spawn(id))
				return strings.Contains(log.String(), logged) && enemy.Score == score
			})
		}
		await("hornet.json:10", 777)
		save("777", `55555, "Helth": 1`)
		await("Helth", 55555)
		save("777", "?")
		await("keeping the old", 55555)
	}
}

func TestAStageThatTheGameLacksIsRefused(t *testing.T) {
	rt, _, l := open(t, "-stage 98")
	if err := play(rt, l, io.Discard); err == nil || !strings.Contains(err.Error(), "stages are 1 to") {
		t.Errorf("got %v", err)
	}
}

func TestAModThatCannotBePlayedIsRefused(t *testing.T) {
	guide := guideFiles(t)
	stage := func(old, edit string) string {
		return strings.Replace(string(guide["stages/5.tmj"].Data), old, edit, 1)
	}
	for _, c := range []struct{ name, text, want string }{
		{"prefabs/ship.json", `{}`, "Ship, Transform, Velocity, Sprite, Animation"},
		{"prefabs/ship-2.json", `{"version": 1, "Transform": {}, "Ship": {"Speed": 2}}`, "Velocity, Sprite, Animation"},
		{"prefabs/ship-2.json", `{"prefab": "prefabs/ship.json", "Ship": {"Speed": 0}}`, "Speed is 0"},
		{"prefabs/warden.json", `{"Boss": {}}`, "a boss needs these components: Transform, Enemy, Collider"},
		{"prefabs/kestrel-level.json", `{"Transform": {}, "Enemy": {"Health": 1}}`, "Collider"},
		{"stages/5.tmj", stage(`{"name": "title"`, `{"name": "speed", "type": "float", "value": 1e-9}, {"name": "title"`), "the speed is 1e-09"},
		{"stages/5.tmj", stage(`"value": 8`, `"value": 2000000000`), "wave 3 lasts"},
		{"stages/5.tmj", stage(`"name": "checkpoint"`, `"properties": [{"name": "ticks", "type": "int", "value": 999999999}], "name": "stop"`), "mark 4 stops"},
	} {
		folder := t.TempDir()
		must(t, os.CopyFS(folder, fstest.MapFS{c.name: {Data: []byte(c.text)}, "prefabs/hornet.json": guide["prefabs/hornet.json"]}))
		rt, _, l := open(t, "-ticks 1 -assets "+folder)
		if err := play(rt, l, io.Discard); err == nil || !strings.Contains(err.Error(), c.name+": ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

// editedShip returns the folder of a mod that changes some text of ship.json.
func editedShip(t *testing.T, old, edit string) string {
	ship, err := fs.ReadFile(data(), "prefabs/ship.json")
	must(t, err)
	folder := t.TempDir()
	must(t, os.CopyFS(folder, fstest.MapFS{"prefabs/ship.json": {Data: bytes.Replace(ship, []byte(old), []byte(edit), 1)}}))
	return folder
}

func TestAGameWhoseShipVanishesByItselfEnds(t *testing.T) {
	folder := editedShip(t, `"Velocity": {},`, `"Velocity": {}, "Effect": {"Life": 5},`)
	if r := run(t, "-demo -uncapped -ticks 5000 -assets "+folder, time.Millisecond); r.State != "lost" {
		t.Errorf("got %+v", r)
	}
}

func TestHiddenFilesInAModChangeNothing(t *testing.T) {
	folder, replay := t.TempDir(), filepath.Join(t.TempDir(), "replay")
	must(t, os.CopyFS(folder, guideFiles(t)))
	args := "-uncapped -assets " + folder
	want := run(t, args+" -demo -stage 5 -ticks 200 -record "+replay, time.Millisecond)
	junk := &fstest.MapFile{Data: []byte("\x00junk")}
	must(t, os.CopyFS(folder, fstest.MapFS{
		".DS_Store": junk, ".git/HEAD": junk, "prefabs/._hornet.json": junk, "prefabs/hornet.json~": junk, "stages/Thumbs.db": junk, "README.md": junk,
	}))
	if got := run(t, args+" -replay "+replay, time.Millisecond); got != want {
		t.Errorf("played back %+v, want %+v", got, want)
	}
}
