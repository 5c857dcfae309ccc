package main

import (
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

// These tests look at the stored files while the game is still running, as a page that is reloaded would.

func wantScores(t *testing.T, files *vfs.Stack, want ...profile.Entry) {
	t.Helper()
	if got := profile.Open(files).Scores.Normal; !slices.Equal(got, want) {
		t.Errorf("the stored scores are %v, want %v", got, want)
	}
}

func TestASettingIsStoredAsItChanges(t *testing.T) {
	files := home(t)
	v := visit(t, files, "")
	v.openOptions(0)
	v.buttons(down, left)
	v.keys(input.KeyF11)
	if s := profile.Open(files).Settings; s.Sound.Master != 90 || !s.Screen.Fullscreen || v.menus.Page() != "options" {
		t.Errorf("on the page %s, the stored settings are %+v", v.menus.Page(), s)
	}
}

func TestAScoreIsStoredWhenThePageIsHiddenAndHasOneRowToTheEnd(t *testing.T) {
	files := home(t)
	v := visit(t, files, "-stage 1")
	for _, score := range []int{300, 300, 800} {
		v.endWith(rules.Playing, score)
		v.frames(1)
		v.device.Hide()
		wantScores(t, files, profile.Entry{Initials: "1P", Score: score, Stage: 1})
	}
	v.endWith(rules.Lost, 900)
	v.ticks(rules.OutcomeTicks)
	wantScores(t, files, profile.Entry{Initials: "1P", Score: 900, Stage: 1})
	v.keys(input.KeyEnter)
	v.reach("initials")
	v.device.Type("jo")
	v.frames(1)
	wantScores(t, files, profile.Entry{Initials: "JO", Score: 900, Stage: 1})
	v.keys(input.KeyBackspace, input.KeyBackspace, input.KeyEnter)
	v.reach("scores")
	v.menus.Close()
	wantScores(t, files, profile.Entry{Initials: "1P", Score: 900, Stage: 1})

	v.keys(input.KeyEscape)
	v.reach("title")
	for _, page := range []string{"difficulty", "briefing", "flight"} {
		v.keys(input.KeyEnter)
		v.reach(page)
	}
	v.endWith(rules.Playing, 100)
	v.frames(1)
	v.keys(input.KeyEscape)
	wantScores(t, files, profile.Entry{Initials: "1P", Score: 900, Stage: 1}, profile.Entry{Initials: "1P", Score: 100, Stage: 1})
}

func TestTwoGamesAtOnceKeepEachOthersKeys(t *testing.T) {
	files := home(t)
	one, two := visit(t, files, ""), visit(t, files, "")
	for i, v := range []*visitor{one, two} {
		v.openOptions(3 + i)
		v.buttons(down, accept)
		v.keys([]input.Key{input.KeyI, input.KeyNumpad8}[i])
	}
	v := visit(t, files, "")
	if first, second := v.bindings(0, v.game.Controls.Up), v.bindings(1, v.game.Controls.Up); !strings.Contains(first, "key:I") || !strings.Contains(second, "key2:Numpad8") {
		t.Errorf("the players go up with %s and %s", first, second)
	}
}

func TestBlockedStorageIsTold(t *testing.T) {
	opts, err := parseOptions([]string{"-ticks", "3"}, io.Discard)
	must(t, err)
	l, err := prepare(opts, nil, errors.New("the browser says no"))
	must(t, err)
	var log strings.Builder
	l.log = slog.New(slog.NewTextHandler(&log, nil))
	rt, _ := openLaunch(t, l)
	a, err := assemble(rt, l)
	must(t, err)
	must(t, a.engine.Run())
	if !strings.Contains(a.menus.Notice(), "will not be kept") || !strings.Contains(log.String(), "says no") {
		t.Errorf("it showed %q, and logged %q", a.menus.Notice(), &log)
	}
}

func TestNoDefaultKeyIsAModifierOrHasTwoMeaningsInFlight(t *testing.T) {
	v := visit(t, nil, "")
	seen := map[engine.Binding]bool{}
	flight := v.game.Controls.Flight()
	for _, action := range append(flight[:], v.game.Controls.Pause) {
		for _, b := range v.engine.Actions.BindingsOn(engine.LeftKeys|engine.RightKeys, action) {
			modifier := slices.ContainsFunc([]string{"Shift", "Control", "Alt", "Meta", "Tab", "Lock"}, func(name string) bool {
				return strings.Contains(b.String(), name)
			})
			if modifier || seen[b.OnRightKeys()] {
				t.Errorf("%v is a default", b)
			}
			seen[b.OnRightKeys()] = true
		}
	}
	if len(seen) < 16 {
		t.Errorf("found only %d keys", len(seen))
	}
}

func TestLeavingFullscreenPausesAndIsStored(t *testing.T) {
	files := home(t)
	v := visit(t, files, "-stage 1")
	v.keys(input.KeyF11)
	v.device.LeaveFullscreen()
	v.frames(2)
	if v.menus.Page() != "pause" || profile.Open(files).Settings.Screen.Fullscreen {
		t.Errorf("the page is %s, and the settings %+v", v.menus.Page(), profile.Open(files).Settings)
	}
}

func TestQuittingAGameAsksAndKeepFlyingFlies(t *testing.T) {
	v := visit(t, nil, "-stage 1")
	for page, keys := range map[string][]input.Key{"quit": {input.KeyQ}, "abandon": {input.KeyArrowUp, input.KeyEnter}} {
		v.keys(input.KeyEscape)
		v.keys(keys...)
		v.reach(page)
		v.keys(input.KeyEnter)
		v.reach("flight")
		if v.engine.Paused || !v.engine.Runtime.IsWindowOpen() {
			t.Fatalf("%s: Keep flying left the game paused or closed", page)
		}
	}
	v.keys(input.KeyEscape, input.KeyQ, input.KeyArrowDown, input.KeyEnter)
	if v.engine.Runtime.IsWindowOpen() {
		t.Error("the game did not quit")
	}
}

func TestAPressThatAMenuTookDoesNotFire(t *testing.T) {
	const fingerFrames = 40
	for _, key := range []input.Key{input.KeySpace, input.KeyZ, input.KeyPeriod} {
		v := visit(t, nil, "-stage 1")
		shots := 0
		ecs.OnAdd(v.engine.World, func(_ ecs.Entity, shot *rules.Shot) {
			if shot.Muzzle != 0 { // an enemy's has none
				shots++
			}
		})
		v.keys(input.KeyEscape)
		v.hold(key, fingerFrames)
		v.engine.World.DespawnBatch(ecs.NewQuery(v.engine.World))
		v.endWith(rules.Continue)
		v.ticks(60)
		v.hold(key, fingerFrames)
		if shots != 0 || v.menus.Page() != "flight" {
			t.Errorf("%v: %d shots, on the page %s", key, shots, v.menus.Page())
		}
		v.hold(key, 3)
		if shots != 1 {
			t.Errorf("%v: the next press fired %d shots", key, shots)
		}
	}
}
