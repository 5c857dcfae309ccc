//go:build headless

package main

import (
	"os"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// saying reports whether the dialogue box has a line.
func saying(g *game, key string) func() bool {
	return func() bool {
		line, _ := g.scripts.Showing(g.PlayerAt(0))
		return line.Text.Key == key
	}
}

// fell takes the last of a hero's health.
func (p player) fell(player int) {
	_, health := p.hero(player)
	health.Points = 0
	health.SafeUntil = p.m.Ticks() + health.Recovery
}

func (p player) inRoom(name string) func() bool {
	return func() bool { return roomOf(p.m.game) == name }
}

func TestAPlayerWhoNeverSavesCanContinue(t *testing.T) {
	saves := folder(t)
	p := launch(t, saves)
	p.press(input.KeyEnter)
	p.waitFor("play")
	addBot(p.m.game)
	p.playUntil("hall", p.inRoom("hall"))
	p.play(20 * engine.TickRate)
	p.m.RemoveController("bot")
	p.press(input.KeyEscape)
	left := p.m.World.Checksum()
	p.Click(geom.V(320, 236)) // Title screen
	p.waitFor("title")
	p.checkPicture("testdata/title.png")
	p.Tap(input.KeyEnter)
	if p.m.World.Checksum() != left {
		t.Fatalf("the title's first button led to tick %d, in the room %q", p.m.Ticks(), roomOf(p.m.game))
	}

	// This game ends with no warning, as a page does.
	p.waitFor("play")
	p.skipTo("gallery")
	p.press(input.KeyEscape, input.KeyArrowRight, input.KeyArrowDown, input.KeyEnter, input.KeyEscape) // into slot 1
	p.skipTo("nest")
	p.Step(2)
	next := launch(t, saves)
	next.press(input.KeyArrowDown, input.KeyArrowDown, input.KeyEnter)
	next.checkPicture("testdata/slots.png") // The gallery has the longest name.
	next.press(input.KeyEscape, input.KeyArrowUp, input.KeyArrowUp, input.KeyEnter)
	if roomOf(next.m.game) != "nest" {
		t.Errorf("the next run continues in the %s", roomOf(next.m.game))
	}
}

func TestASaveAtAnAwkwardMomentGoesOnAlike(t *testing.T) {
	p, loaded := begin(t), begin(t)
	addBot(p.m.game)
	addBot(loaded.m.game)
	saves := folder(t)
	check := func(moment string) {
		t.Helper()
		if err := p.m.registry.SaveGame(p.m.World, saves, "moment.save.json"); err != nil {
			t.Fatal(err)
		}
		if _, err := loaded.m.registry.LoadGame(loaded.m.World, saves, "moment.save.json"); err != nil {
			t.Fatal(err)
		}
		loaded.m.WorldReplaced()
		p.play(200)
		loaded.play(200)
		if p.m.World.Checksum() != loaded.m.World.Checksum() {
			t.Errorf("a game saved %s went on differently: %v", moment, p.m.World.Diff(loaded.m.World))
		}
	}
	p.play(220)
	check("in the cutscene")
	p.playUntil("question", saying(p.m.game, "elder.afraid"))
	check("at a choice")
	p.playUntil("hall", p.inRoom("hall"))
	check("on the stairs")
	p.fell(0)
	p.play(10)
	check("while fallen")
}

// The fixture is a player's file. Never make it again: a change that breaks it needs a migration.
func TestAStoredSlotPlaysToTheEnd(t *testing.T) {
	p := launch(t, folder(t))
	if _, err := p.m.registry.LoadGame(p.m.World, os.DirFS("testdata/saves"), "slot1.save.json"); err != nil {
		t.Fatal(err)
	}
	p.m.WorldReplaced()
	if !saying(p.m.game, "moth.wake")() || p.m.flags.Get("coin") != 23 {
		t.Fatalf("the slot opened in the %s, with %v", roomOf(p.m.game), p.m.flags.Values)
	}
	addBot(p.m.game)
	p.playUntil("ending", p.flag("won"))
}

func TestTheStoryOutlastsAFallAtTheWorstMoments(t *testing.T) {
	p := begin(t)
	addBot(p.m.game)
	p.skipTo("nest")
	p.fell(0)
	p.skipTo("throne")
	if _, health := p.hero(0); health.Points == 0 {
		t.Fatal("a hero who fell on the stairs has not risen")
	}
	p.playUntil("duel", p.flag("duel"))
	hero := p.m.heroes.At(0)
	if layer := ecs.Get[sprite.Sprite](p.m.World, hero).Layer; layer != 1 {
		t.Errorf("the hero is in layer %d, where the moth's wings can hide them", layer)
	}
	p.playUntil("victory", func() bool { return !p.m.flags.Has("boss") })
	p.fell(0)
	p.playUntil("flame", saying(p.m.game, "found.flame"))
	p.m.Send(0, engine.Command{Kind: retryCommand})
	p.playUntil("ending", p.flag("won"))
}

func TestABlowFreesACrateFromACorner(t *testing.T) {
	p := begin(t)
	p.skipTo("hall")
	var crate ecs.Entity
	for e, row := range ecs.NewQuery1[sequence.Visitor](p.m.World).All() {
		if row.Get().Kind == "crate" {
			crate = e
		}
	}
	corner := geom.V(48*16-7, 34*16-7)
	at, _ := p.hero(0)
	at.Position = corner.Sub(geom.V(20, 16))
	p.Hold(2, input.KeyS, input.KeyD)
	p.Tap(input.KeySpace) // at the pot that is there
	p.Step(30)
	ecs.Get[geom.Transform](p.m.World, crate).Position = corner
	p.Step(2)
	p.Tap(input.KeySpace)
	p.Step(40)
	const heroWidth = 10
	if gap := corner.Sub(p.m.positionOf(crate)); max(gap.X, gap.Y) < heroWidth {
		t.Errorf("the crate is %v from the walls, so no hero can get behind it", gap)
	}
}

func TestGuestsComeAndGoInTheMiddleOfTheStory(t *testing.T) {
	m := newMatch(t)
	m.join(asItIs)
	host := m.games[0]
	m.Run(2 * time.Second)
	inCutscene := m.join(asItIs)
	m.Until("the talk", time.Minute, saying(host, "elder.hello"))
	m.join(asItIs)
	m.Until("a choice", time.Minute, saying(host, "elder.afraid"))
	inCutscene.Session.Close()
	m.Until("the hall", 2*time.Minute, func() bool { return roomOf(host) == "hall" && roomOf(m.games[2]) == "hall" })
	if heroes, potions := host.heroes.Count(), host.flags.Get("potion"); heroes != 2 || potions != 2 {
		t.Errorf("%d heroes have come, with %d cups of tea", heroes, potions)
	}
}
