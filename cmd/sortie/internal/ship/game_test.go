package ship_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/xtest"
)

// pass waits for at least so many of the game's ticks, however slowly the browser draws.
func pass(b *browsertest.Browser, ticks int) {
	browsertest.Eval[bool](b, fmt.Sprintf(`(async () => {
		for (let left = %d, last = await new Promise(requestAnimationFrame); left > 0; ) {
			const now = await new Promise(requestAnimationFrame);
			left -= Math.min(4, (now - last) * 0.06);
			last = now;
		}
	})()`, ticks))
}

// choose goes down a menu, accepts, and waits for the next one.
func choose(b *browsertest.Browser, row int) {
	for range row {
		b.Tap("ArrowDown")
	}
	b.Tap("Enter")
	pass(b, 50)
}

func stored[T any](t *testing.T, b *browsertest.Browser, name string) (value T) {
	t.Helper()
	item := `localStorage.getItem("sortie/1/ember-lance/` + name + `")`
	b.Await(item)
	if err := json.Unmarshal([]byte(browsertest.Eval[string](b, "atob("+item+")")), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestEmberLanceInABrowser(t *testing.T) {
	const game = "../../../rtype"
	s := publish(t, game, "Ember Lance")
	flags := []string{"-demo", "-uncapped", "-seed=1", "-ticks=1800", "-report"}
	desktop := exec.Command(xtest.Build(t, "headless", game), flags...)
	desktop.Env = append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir())
	report, err := desktop.Output()
	result := regexp.MustCompile(`"ticks":1800.*"checksum":"\w+"`).Find(report)
	if result == nil {
		t.Fatalf("the headless game said %q, %v", report, err)
	}

	b := browsertest.Start(t, 480, 270, 1)
	checkWhatComesBeforeTheTitle(t, b, s.dir)
	open := func() {
		b.Visit(s.address + "?arg=-seed=1")
		b.Await("window.sortiePage?.frames?.() > 1")
		// The page's frames go on while the game waits for a part, and pass would count them.
		browsertest.Eval[bool](b, "sortiePage.playsOffline")
		pass(b, 50)
	}
	lowerVolume := func() int {
		choose(b, 5) // Options
		b.Tap("ArrowDown", "ArrowLeft")
		b.Capture("options")
		b.Tap("Escape")
		pass(b, 50)
		return stored[struct{ Sound struct{ Master int } }](t, b, "settings.json").Sound.Master
	}

	open()
	b.Capture("title")
	first := lowerVolume()
	b.Await("heard.peak > 0.05")

	open()
	choose(b, 0) // One player
	choose(b, 0) // Normal
	choose(b, 0) // past the briefing
	for i := range 12 {
		key := [...]string{"ArrowUp", "ArrowDown", "ArrowDown", "ArrowUp"}[i%4]
		b.Key(key, true)
		pass(b, 15)
		b.Key(key, false)
		for range 4 {
			b.Key("Space", true)
			b.Key("Space", false)
			pass(b, 8)
		}
	}
	b.Capture("flight")
	b.Away(func() {}) // which pauses
	pass(b, 20)
	b.Capture("paused")
	choose(b, 3) // End game
	choose(b, 1) // End it
	b.Tap("KeyW", "KeyE", "KeyB")
	choose(b, 0)
	type entry struct {
		Initials string
		Score    int
	}
	if got := stored[struct{ Normal []entry }](t, b, "scores.json").Normal; len(got) != 1 || got[0].Initials != "WEB" || got[0].Score <= 0 {
		t.Errorf("the stored scores are %v", got)
	}
	b.Capture("scores")
	wantNoUncaughtError(t, b)

	open()
	if second := lowerVolume(); first >= 100 || second >= first {
		t.Errorf("the volume went from 100 to %d and, on the next visit, to %d", first, second)
	}

	b.Visit(s.address + "?arg=" + strings.Join(flags, "&arg="))
	b.AwaitLog(string(result))
}
