//go:build platforms

package platforms

import (
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/xtest"
)

// A player plays the game as a person does: it looks at the display, and presses real keys.
// It waits for the effect of each press before the next, and repeats none, so a lost press fails the test.
type player struct {
	t       *testing.T
	display *xtest.Display
	// area is the part of the display that the game has.
	area image.Rectangle
	// lastSeen is the whole display, as of the last look.
	lastSeen image.Image
}

func newPlayer(t *testing.T, display *xtest.Display) *player {
	p := &player{t: t, display: display}
	t.Cleanup(func() {
		if t.Failed() {
			p.keepScreenshot("failed")
		}
	})
	return p
}

// look returns the game's picture.
func (p *player) look() image.Image {
	p.lastSeen = p.display.Capture("root")
	return gamePicture(p.lastSeen, p.area)
}

// keepScreenshot writes the last look into the folder that SORTIE_SCREENSHOTS names, if it names one.
func (p *player) keepScreenshot(moment string) {
	folder := os.Getenv("SORTIE_SCREENSHOTS")
	if folder == "" || p.lastSeen == nil {
		return
	}
	name := strings.ReplaceAll(p.t.Name(), "/", "-") + "-" + moment + ".png"
	must(p.t, vfs.WriteFile(filepath.Join(folder, name), func(w io.Writer) error { return png.Encode(w, p.lastSeen) }))
}

// press holds a key, such as "Return" or "ctrl+r", for as long as a finger does.
func (p *player) press(key string) {
	p.display.Run("xdotool", "keydown", key, "sleep", "0.08", "keyup", key)
}

// await returns the first picture that shows a landmark.
func (p *player) await(l landmark) (picture image.Image) {
	p.t.Helper()
	xtest.Eventually(p.t, "the screen shows "+l.name, func() bool {
		picture = p.look()
		return l.isIn(picture)
	})
	return picture
}

// pressFor presses a key once, and waits for the landmark that it leads to.
func (p *player) pressFor(key string, l landmark) image.Image {
	p.t.Helper()
	p.press(key)
	return p.await(l)
}

// awaitTitle waits until the title's menu has the focus on any row but one, and returns the row.
func (p *player) awaitTitle(notRow int) (row int) {
	p.t.Helper()
	xtest.Eventually(p.t, "the title's menu shows a new row", func() bool {
		picture := p.look()
		for row = range titleRows {
			if row != notRow && titleFocus(row).isIn(picture) {
				return true
			}
		}
		return false
	})
	return row
}

// choose takes a row of the title's menu, which leads to a landmark.
func (p *player) choose(want int, l landmark) {
	p.t.Helper()
	for row := p.awaitTitle(-1); row != want; row = p.awaitTitle(row) {
		if stepsDown := (want - row + titleRows) % titleRows; stepsDown <= titleRows/2 {
			p.press("Down")
		} else {
			p.press("Up")
		}
	}
	p.pressFor("Return", l)
}

// openVolume goes from the title to the volume, and returns the pixels of its number.
func (p *player) openVolume() []image.Point {
	p.t.Helper()
	p.choose(optionsRow, optionsTabs)
	return volumeDigits.pixels(p.pressFor("Down", volumeRow))
}

// lowerVolume changes a setting of a new player, goes back to the title, and returns the pixels of the old number.
func (p *player) lowerVolume() (full []image.Point) {
	p.t.Helper()
	if bestScore.isIn(p.await(titleFocus(onePlayerRow))) {
		p.t.Fatal("a new player has a best score")
	}
	full = p.openVolume()
	p.press("Left")
	xtest.Eventually(p.t, "the volume changes", func() bool { return !slices.Equal(volumeDigits.pixels(p.look()), full) })
	p.pressFor("Escape", titleFocus(optionsRow))
	return full
}

// playAndPause goes from a new player's title into a game, moves, scores, and pauses.
func (p *player) playAndPause() {
	p.t.Helper()
	p.choose(onePlayerRow, difficultyText)
	p.pressFor("Return", briefingText)
	p.pressFor("Return", soloConsole)
	zero := scoreDigits.pixels(p.await(shipAtStart))

	p.display.Run("xdotool", "keydown", "Left")
	p.await(shipAtLeft)
	p.display.Run("xdotool", "keyup", "Left")
	xtest.Eventually(p.t, "an enemy is shot", func() bool {
		p.press("space")
		return !slices.Equal(scoreDigits.pixels(p.look()), zero)
	})
	p.keepScreenshot("play")
	p.pressFor("Escape", pauseMenu)
}

// playFullscreen goes from the pause menu to flying on the whole display.
// It returns the area that the game had before.
func (p *player) playFullscreen() (window image.Rectangle) {
	p.t.Helper()
	window = p.area
	p.area = p.lastSeen.Bounds()
	p.pressFor("F11", pauseMenu)
	p.pressFor("p", soloConsole)
	p.keepScreenshot("fullscreen")
	return window
}

// checkKept wants a title with a best score, and a volume that is no longer full.
func (p *player) checkKept(full []image.Point) {
	p.t.Helper()
	p.await(bestScore)
	p.keepScreenshot("kept")
	if volume := p.openVolume(); len(volume) == 0 || slices.Equal(volume, full) {
		p.t.Error("the volume was not kept")
	}
}
