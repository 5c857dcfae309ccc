//go:build platforms

package platforms

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/soundtest"
	"github.com/sortie/sortie/testrig/winetest"
	"github.com/sortie/sortie/testrig/xtest"
)

func TestWindowsUnderWine(t *testing.T) {
	wine := winetest.Start(t)
	t.Run("files", func(t *testing.T) { testFilesUnderWine(t, wine.For(t)) })
	t.Run("sound", func(t *testing.T) { testSoundUnderWine(t, wine) })
	for _, b := range backends {
		t.Run(b.name+"/replay", func(t *testing.T) {
			replay, want := recordGame(t)
			if got := reportOf(t, wine.Command(b.windows.build(t, game)), "-replay", winetest.Path(replay)); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
		t.Run(b.name+"/real keys", func(t *testing.T) { playUnderWine(t, wine.For(t), b.windows.build(t, game)) })
		t.Run(b.name+"/conformance", func(t *testing.T) {
			cmd := wine.Command(b.windows.buildTests(t, b.pkg), conformanceFlags...)
			cmd.Dir = filepath.Join(root, b.pkg)
			output, err := wine.Display.RunTests(cmd)
			checkTests(t, output, err, "TestConformance")
		})
	}
}

// beyondWine gives the tests of files that Wine 8 cannot pass, and why.
var beyondWine = map[string]string{
	"TestAMountedZipCanBeReplaced":                                       "it cannot replace an open file, as NTFS can",
	"TestWatchSurvivesEveryWayOfSaving/all_is_deleted_and_written_again": "it cannot delete a watched folder, as NTFS can",
	"TestProgramDirUnderTheGoCommandIsBesideTheSource":                   "the test is compiled on Linux, so its source has no Windows path",
}

func testFilesUnderWine(t *testing.T, wine *winetest.Wine) {
	var excluded []string
	for name, why := range beyondWine {
		excluded = append(excluded, name)
		notRun(t, name+" under Wine", why)
	}
	slices.Sort(excluded)
	run := func(pattern string, packages []string, required ...string) {
		flags := []string{"-v", "-vet=off", "-count=1", "-exec=wine", "-run=" + pattern, "-skip=" + strings.Join(excluded, "|")}
		cmd := windowsEbiten.goCommand("test", slices.Concat(flags, winetest.GoTestFlags(t, root, packages...), packages)...)
		cmd.Env = slices.Concat(wine.Env, windowsEbiten.environment(), []string{"SORTIE_FULL=", "SORTIE_SAMPLES="})
		runTests(t, cmd, required...)
	}
	run(".", []string{"./assets/vfs", "./assets/internal/watch", game + "/internal/profile", game + "/internal/mods"},
		"TestUpdatesFromSeveralProcessesAllCount", "TestASaveWaitsForAnotherProgramToCloseTheFile")
	run("Watch|Reload|^TestSavedGameContinues|Version1|FailedSave", []string{"./assets", "./engine/scene"},
		"TestWatchSurvivesEveryWayOfSaving", "TestSavedGameContinuesInAFreshProcess")
}

// testSoundUnderWine listens to the game, which plays through Windows's interface. Both backends use the same code for that.
func testSoundUnderWine(t *testing.T, wine *winetest.Wine) {
	socket := filepath.Join(t.TempDir(), "sound")
	soundtest.StartServer(t, socket)
	playing := wine.Command(windowsEbiten.build(t, game), "-demo", "-seed", "1")
	recorder := exec.Command(samples.Program(t, "parec"), "-d", "out.monitor", "--raw", "--format=float32le", "--rate=48000", "--channels=1", "--latency-msec=50")
	recording, err := recorder.StdoutPipe()
	must(t, err)
	for _, cmd := range []*exec.Cmd{playing, recorder} {
		cmd.Env = append(cmd.Environ(), "PULSE_SERVER=unix:"+socket)
		must(t, cmd.Start())
		t.Cleanup(func() {
			must(t, cmd.Process.Kill())
			_ = cmd.Wait() // Its error is the kill.
		})
	}
	const halfSecond = 4 * 48000 / 2 // bytes
	block := make([]byte, halfSecond)
	var peak float64
	xtest.Eventually(t, "the game is heard", func() bool {
		_, err := io.ReadFull(recording, block)
		must(t, err)
		peak = soundtest.Peak(soundtest.Floats(block))
		return peak > 0.05
	})
	t.Logf("the peak is %.2f", peak)
}

func playUnderWine(t *testing.T, wine *winetest.Wine, program string) {
	stored := filepath.Join(wine.AppData(), "ember-lance")
	must(t, os.RemoveAll(stored))
	p := newPlayer(t, wine.Display)

	closeGame := p.startUnderWine(wine, program)
	fullVolume := p.lowerVolume()
	p.playAndPause()
	window := p.playFullscreen()
	p.pressFor("Escape", pauseMenu)
	p.area = window
	p.pressFor("F11", pauseMenu)
	closeGame()
	for _, name := range []string{"settings.json", "scores.json"} {
		_, err := os.Stat(filepath.Join(stored, name))
		must(t, err)
	}

	closeGame = p.startUnderWine(wine, program)
	p.checkKept(fullVolume)
	closeGame()
}

// startUnderWine starts the game and finds its window. It returns a function that closes the window.
func (p *player) startUnderWine(wine *winetest.Wine, program string) (closeGame func()) {
	t := p.t
	t.Helper()
	var messages bytes.Buffer
	cmd := wine.Command(program, "-seed", "1")
	cmd.Stderr = &messages
	must(t, cmd.Start())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	t.Cleanup(func() { _ = cmd.Process.Kill() }) // It has exited already, unless the test failed.

	window := p.display.Player(gameTitle)
	xtest.Eventually(t, "the window shows the title", func() bool {
		p.area = windowArea(t, window)
		return titleFocus(onePlayerRow).isIn(p.look())
	})
	return func() {
		t.Helper()
		window.RequestClose()
		xtest.Eventually(t, "the game ends", func() bool { return len(exited) > 0 })
		if err := <-exited; err != nil {
			t.Fatalf("%v\n%s", err, &messages)
		}
	}
}

// windowArea returns where a window is on its display, without its frame.
func windowArea(t *testing.T, window *xtest.Player) image.Rectangle {
	description := window.Run("xwininfo", "-id", window.ID)
	number := func(label string) (n int) {
		_, rest, _ := strings.Cut(description, label)
		_, err := fmt.Sscan(rest, &n)
		must(t, err)
		return n
	}
	corner := image.Pt(number("Absolute upper-left X:"), number("Absolute upper-left Y:"))
	return image.Rect(0, 0, number("Width:"), number("Height:")).Add(corner)
}
