//go:build headless

package main

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// longestGame is more ticks than the bot needs.
const longestGame = 12 * 60 * engine.TickRate

// player is the game under test, with its menus.
type player struct {
	*enginetest.Game
	t *testing.T
	m *menus
}

func folder(t *testing.T) *vfs.Mount {
	saves := vfs.Dir(t.TempDir())
	saves.Writable = true
	return saves
}

// launch starts the game at its title. It paints no pixels until a test asks for a picture.
func launch(t *testing.T, saves vfs.WriteFS) player {
	p := load(t, saves)
	p.waitFor("title")
	return p
}

// load makes the game, and runs no frame of it.
func load(t *testing.T, saves vfs.WriteFS) player {
	p := player{Game: enginetest.New(t, config), t: t}
	p.SetDrawing(false)
	p.Tolerance.Fraction = 0.002
	g, err := newGame(p.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	if p.m, err = newMenus(g, saves); err != nil {
		t.Fatal(err)
	}
	p.RunEngine(g.Engine)
	return p
}

// begin starts a new game.
func begin(t *testing.T) player {
	p := launch(t, folder(t))
	p.Tap(input.KeyEnter)
	p.waitFor("play")
	return p
}

func (p player) waitFor(scene string) {
	p.t.Helper()
	p.Until("the scene "+scene, 600, func() bool {
		return p.m.scenes.Top() != nil && p.m.scenes.Top().Name == scene && !p.m.scenes.Changing()
	})
	p.Step(2)
}

func (p player) press(keys ...input.Key) {
	for _, key := range keys {
		p.Tap(key)
		p.Step(2)
	}
}

// playUntil runs ticks with no frames, which is far quicker.
func (p player) playUntil(what string, done func() bool) {
	p.t.Helper()
	for limit := p.m.Ticks() + longestGame; !done(); p.m.StepPlayer() {
		if p.m.Ticks() > limit || p.m.Stopped() {
			p.t.Fatalf("no %s by tick %d, in the room %q with %v: %v", what, p.m.Ticks(), roomOf(p.m.game), p.m.flags.Values, p.m.Err())
		}
	}
}

func (p player) play(ticks uint64) {
	p.t.Helper()
	end := p.m.Ticks() + ticks
	p.playUntil("end", func() bool { return p.m.Ticks() >= end })
}

func (p player) flag(name string) func() bool { return func() bool { return p.m.flags.Has(name) } }

// skipTo goes straight to a room.
func (p player) skipTo(room string) {
	p.m.travel(room)
	p.m.WorldReplaced()
	p.play(2)
}

func (p player) checkPicture(file string) {
	p.t.Helper()
	p.SetDrawing(true)
	p.Step(1)
	p.CheckPicture(file)
	p.SetDrawing(false)
}

func (p player) hero(player int) (*geom.Transform, *Health) {
	for _, row := range p.m.heroes.All() {
		if at, hero, health, _ := row.Get(); hero.Player == player {
			return at, health
		}
	}
	p.t.Fatalf("player %d has no hero", player)
	return nil, nil
}

func roomOf(g *game) string {
	_, _, room := g.rooms.First()
	return room.Name
}

func TestTheBotPlaysToTheEndAcrossASave(t *testing.T) {
	saves := folder(t)
	first := launch(t, saves)
	first.press(input.KeyEnter)
	first.waitFor("play")
	addBot(first.m.game)
	first.playUntil("horde", func() bool { return first.m.flags.Get("monsters") >= 200 })
	first.play(500)
	first.checkPicture("picture.png")
	first.press(input.KeyEscape, input.KeyArrowRight, input.KeyArrowDown, input.KeyEnter)
	saved := first.m.World.Checksum()

	second := launch(t, saves)
	second.press(input.KeyArrowDown, input.KeyArrowDown, input.KeyEnter, input.KeyArrowDown)
	second.Tap(input.KeyEnter)
	if second.m.World.Checksum() != saved {
		t.Fatalf("the menus did not bring back the saved game: this is tick %d, in the room %q", second.m.Ticks(), roomOf(second.m.game))
	}
	addBot(second.m.game)
	for _, p := range []player{first, second} {
		p.playUntil("ending", p.flag("won"))
	}
	t.Logf("the bot took %d ticks", first.m.Ticks())
	if first.m.World.Checksum() != second.m.World.Checksum() {
		t.Errorf("the loaded game ended differently: %v", first.m.World.Diff(second.m.World))
	}
	for _, item := range []string{"bombs", "charm", "blade", "flame"} {
		if !first.m.flags.Has(item) {
			t.Errorf("the bot never found the %s", item)
		}
	}
	second.waitFor("title")
	if second.m.Ticks() != 0 || second.m.flags.Has("flame") {
		t.Error("the title has kept the old game")
	}
}

func TestTwoBotsPlayToTheEndUnderTheSyncTest(t *testing.T) {
	p := begin(t)
	p.m.Actions.Seat(1, 0)
	addBot(p.m.game)
	p.SyncTest(p.m.Engine)
	p.playUntil("ending", p.flag("won"))
	t.Logf("the bots took %d ticks", p.m.Ticks())
}

func TestEnteringARoomDoesNoHarm(t *testing.T) {
	p := begin(t)
	p.skipTo("hall")
	for _, room := range []string{"gallery", "cellar", "nest", "hall", "village"} {
		at, _ := p.hero(0)
		at.Position = geom.V(700, 550) // from where the way to the gallery's door crosses three chains
		ecs.Get[collide.Collider](p.m.World, p.m.heroes.At(0)).Last = at.Position
		p.skipTo(room)
		p.play(300)
		if _, health := p.hero(0); health.Points != 10 {
			t.Fatalf("a hero who stands in the door of the %s has %d points", room, health.Points)
		}
	}
}

func TestAFallenHeroRisesBesideAFriendOrStartsTheRoomAgain(t *testing.T) {
	p := begin(t)
	p.m.Actions.Seat(1, 0)
	p.skipTo("hall")
	_, _, room := p.m.rooms.First()
	entered := room.Entered
	fell := func(players ...int) {
		for _, player := range players {
			p.fell(player)
		}
		p.playUntil("rising", func() bool {
			_, health := p.hero(players[0])
			return health.Points > 0
		})
		p.play(2)
		_, _, room = p.m.rooms.First()
	}
	fell(1)
	if _, health := p.hero(1); health.Points != 4 || room.Entered != entered {
		t.Errorf("beside a friend, it rose with %d points, in a room entered at tick %d", health.Points, room.Entered)
	}
	fell(0, 1)
	if _, health := p.hero(1); health.Points != 10 || room.Entered == entered {
		t.Errorf("after both fell, it rose with %d points, in a room entered at tick %d", health.Points, room.Entered)
	}
}

func TestASecondPlayerJoinsAndTheScreenSplitsWhenTheyPart(t *testing.T) {
	p := begin(t)
	p.skipTo("gallery")
	p.press(input.KeySpace, input.KeyPeriod)
	if heroes, shots := p.m.heroes.Count(), len(p.m.cameras.Shots()); heroes != 2 || shots != 1 {
		t.Fatalf("%d heroes are in %d views", heroes, shots)
	}
	at, _ := p.hero(1)
	at.Position = geom.V(820, 430)
	p.play(200)
	p.checkPicture("testdata/split.png")
}

func TestTheElderSpeaksEachLanguage(t *testing.T) {
	p := begin(t)
	addBot(p.m.game)
	p.playUntil("question", func() bool {
		line, _ := p.m.scripts.Showing(0)
		return line.Text.Key == "elder.afraid"
	})
	p.m.RemoveController("bot")
	p.Step(90)
	for _, tag := range []string{"en", "ja", "ar"} {
		if err := p.m.words.Set(tag); err != nil {
			t.Fatal(err)
		}
		p.Step(30)
		p.checkPicture("testdata/elder-" + tag + ".png")
	}
	p.press(input.KeyArrowDown, input.KeyEnter)
	if !p.m.flags.Has("brave") || p.m.flags.Get("potion") != 1 {
		t.Errorf("the second answer gave %v", p.m.flags.Values)
	}
}

func TestTheBagMufflesTheWorldAndPoursTea(t *testing.T) {
	p := begin(t)
	p.skipTo("cellar")
	p.m.flags.Set("potion", 2)
	p.m.flags.Set("coin", 23)
	p.m.flags.Set("bombs", 1)
	_, health := p.hero(0)
	health.Points = 1
	p.Runtime.SetMusicVolume(0)
	at, _ := p.hero(0)
	at.Position.Y -= 60 // beside a brazier
	p.Step(240)
	open := hiss(p.Listen(30))
	p.press(input.KeyEscape)
	p.Step(30)
	if muffled := hiss(p.Listen(30)); muffled == 0 || muffled > open/4 {
		t.Errorf("the fire's hiss went from %v to %v", open, muffled)
	}
	p.press(input.KeyArrowDown)
	p.Step(60)
	p.checkPicture("testdata/bag.png")
	p.press(input.KeyEnter)
	if _, health := p.hero(0); health.Points != 9 || p.m.flags.Get("potion") != 1 || p.m.Paused {
		t.Errorf("after the tea the hero has %d points, and the bag %v", health.Points, p.m.flags.Values)
	}
}

// hiss measures the high frequencies of a sound, by how sharply it bends at each sample.
func hiss(sound enginetest.Sound) (sum float32) {
	const channels = 2
	for i := 2 * channels; i < len(sound); i++ {
		sum += geom.Abs(sound[i] - 2*sound[i-channels] + sound[i-2*channels])
	}
	return sum
}

func TestFingersAlonePlay(t *testing.T) {
	p := launch(t, folder(t))
	p.Touch(geom.V(240, 158))
	p.waitFor("play")
	p.Until("the end of the first scene", 300, func() bool {
		p.Step(10)
		p.Touch(geom.V(240, 230))
		return p.m.flags.Has("stolen") && !p.m.scripts.Busy(0)
	})
	p.Touch(p.m.touch.Center(input.PadSouth))
	p.Touch(p.m.touch.Center(input.PadEast))
	if _, _, hero, _, _ := p.m.heroes.First(); p.m.heroes.Count() != 1 || hero.SwingEnd == 0 || hero.RollEnd == 0 {
		t.Errorf("the buttons did not swing and roll: %+v", hero)
	}
	p.Touch(p.m.touch.Center(input.PadStart))
	p.waitFor("pause")
	p.checkPicture("testdata/bag-touch.png") // It says nothing of keys.
}

func TestAThumbOnTheSwordsButtonAnswersNoQuestion(t *testing.T) {
	p := begin(t)
	p.Touch(geom.V(300, 60))
	sword := p.m.touch.Center(input.PadSouth)
	addBot(p.m.game)
	p.playUntil("question", saying(p.m.game, "elder.afraid"))
	p.m.RemoveController("bot")
	p.Step(90)
	p.Touch(sword)
	p.Step(5)
	if !saying(p.m.game, "elder.afraid")() {
		t.Error("the on-screen controls are there during a choice")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	p := begin(t)
	p.skipTo("gallery")
	p.Step(600)
	if n := testing.AllocsPerRun(100, func() { p.Step(1) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// TestTheFilesAgree finds what a game would meet only on a path that the bot does not take.
func TestTheFilesAgree(t *testing.T) {
	p := launch(t, folder(t))
	manager := p.Runtime.Assets()
	prefabs, _ := fs.Glob(files, "prefabs/*") // The patterns are valid.
	scripts, _ := fs.Glob(files, "scripts/*")
	for _, file := range prefabs {
		if p.m.prefab(strings.TrimSuffix(path.Base(file), ".json")) == 0 {
			t.Error(p.m.Err())
		}
	}
	keys := slices.Clone(items)
	for _, file := range scripts {
		id, err := assets.Load[sequence.Script](manager, file)
		if err != nil {
			t.Fatal(err)
		}
		script, _ := assets.Get(manager, id)
		if err := p.m.scripts.Check(script); err != nil {
			t.Error(err)
		}
		for text := range script.Texts() {
			keys = append(keys, text.Key)
		}
	}
	for _, key := range keys {
		if !p.m.words.Has(key) {
			t.Errorf("no message %q", key)
		}
	}
	for _, tag := range []string{"ja", "ar"} {
		if problems, err := locale.Check(manager, "text/"+tag+".lang.json"); err != nil || len(problems) > 0 {
			t.Error(err, problems)
		}
	}
	p.skipTo("throne")
	if _, _, moth := ecs.NewQuery2[Monster, Health](p.m.World).First(); moth.Points != bossHealth {
		t.Errorf("the moth has %d points, and its bar shows %d", moth.Points, bossHealth)
	}
}
