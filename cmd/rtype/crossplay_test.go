//go:build linux

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay/room/server"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/testrig/nettest"
	"github.com/sortie/sortie/testrig/xtest"
)

var (
	guestInLobby = landmark{"the guest in the lobby", image.Rect(320, 118, 380, 126), runtime.RGB(0x9aadc8)}
	guestReady   = landmark{"the guest ready", image.Rect(320, 118, 380, 126), lettering.Cyan}
	// The ships start at x 64, and these are at the left edge.
	hostMoved  = landmark{"the host's ship at the edge", image.Rect(0, 92, 32, 116), lettering.Pale}
	guestMoved = landmark{"the guest's ship at the edge", image.Rect(0, 140, 32, 164), lettering.Pale}
)

// linkIsDirect reads the lobby's line about the link, which reaches this far left only when it says "through the server".
func linkIsDirect(picture image.Image) bool {
	written := func(area image.Rectangle) bool {
		return shows(picture, area, lettering.Cyan) || shows(picture, area, lettering.Gold) || shows(picture, area, lettering.Alarm)
	}
	return written(image.Rect(200, 147, 280, 155)) && !written(image.Rect(100, 147, 146, 155))
}

func TestADesktopAndABrowserPlayAMatch(t *testing.T) {
	if !nettest.Inside(t) {
		return
	}
	address := standingServer(t, server.Options{Web: os.DirFS(buildPage(t))})
	program := xtest.Build(t, "ebiten", ".")
	t.Run("direct", func(t *testing.T) { playAcross(t, program, address, "direct") })
	nettest.BlockUDP(t)
	t.Run("UDP blocked", func(t *testing.T) { playAcross(t, program, address, "relay") })
}

// playAcross has a desktop host a room on a server, and a browser open its invitation. Both fly and fire with real keys.
func playAcross(t *testing.T, program, address, route string) {
	display := xtest.Start(t)
	replay := filepath.Join(t.TempDir(), "match.replay")
	var out bytes.Buffer
	cmd := display.Command(program, "-host", address, "-report", "-record", replay)
	cmd.Stdout = &out
	pipe, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Process.Kill() }) // it has exited already, unless the test failed
	stderr := bufio.NewReader(pipe)
	invitation := readInvitation(t, stderr)
	desktop := display.Player(title)
	window := func() image.Image { return display.Capture(desktop.ID) }
	press := func(key input.Key) {
		desktop.PressKey(key)
		time.Sleep(100 * time.Millisecond)
		desktop.ReleaseKey(key)
	}

	b := openTab(t)
	b.visit(invitation + "?arg=-report")
	b.await(guestInLobby)
	if route == "direct" {
		xtest.Eventually(t, "both links are direct", func() bool { return linkIsDirect(window()) && linkIsDirect(b.picture()) })
	}
	b.Tap("Enter")
	awaitLandmark(t, window, guestReady)
	press(input.KeyEnter)
	desktop.PressKey(input.KeyA)
	b.Key("ArrowLeft", true)
	// Each sees the other's ship move.
	awaitLandmark(t, window, guestMoved)
	b.Tap("Space")
	press(input.KeySpace)
	b.await(hostMoved)
	b.Key("ArrowLeft", false)
	b.Frames(30)

	b.Tap("Escape", "KeyQ", "ArrowDown", "Enter")
	b.AwaitLog(`"checksum"`)
	guest := parseReport(t, []byte(regexp.MustCompile(`\{"backend".*\}`).FindString(b.Console())+"\n"))
	xtest.Eventually(t, "the desktop shows that the guest has left", func() bool {
		return shows(window(), image.Rect(330, 260, 390, 268), lettering.Dim)
	})
	must(t, cmd.Process.Signal(os.Interrupt))
	_, err = io.Copy(t.Output(), stderr)
	must(t, err)
	must(t, cmd.Wait())
	host := parseReport(t, out.Bytes())
	t.Logf("the desktop: %+v; the browser: %+v", host, guest)
	for _, net := range []netReport{host.Net, guest.Net} {
		if net.Route != route || net.Repairs != 0 {
			t.Errorf("got %+v, want the route %s and no repair", net, route)
		}
	}
	checkAgainstReplay(t, replay, guest)
}

// checkAgainstReplay plays the desktop's recording up to the browser's last tick. Both
// players must have fired in it, and it must lead to the browser's world.
func checkAgainstReplay(t *testing.T, replay string, guest report) {
	a, _ := start(t, fmt.Sprint("-uncapped -replay ", replay, " -ticks ", guest.Ticks))
	e := a.engine
	var fired engine.PlayerSet
	for !e.Stopped() {
		e.StepPlayer()
		for player := range rules.MaxPlayers {
			if a.game.Session.InPlay() && e.InputOf(player).Pressed(a.game.Controls.Fire) {
				fired = fired.With(player)
			}
		}
	}
	must(t, e.Err())
	if got := a.report(); got.Ticks != guest.Ticks || got.Checksum != guest.Checksum || fired.Len() != rules.MaxPlayers {
		t.Errorf("the desktop had %+v and shots from the players %b, where the browser had %+v", got, fired, guest)
	}
}
