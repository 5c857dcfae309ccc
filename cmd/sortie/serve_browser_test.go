package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/nettest"
	"github.com/sortie/sortie/testrig/xtest"
)

// awaitEcho sends a datagram to the probe in the browser again and again, until it comes back.
func awaitEcho(t *testing.T, link *room.Link, browser netplay.PeerID, text string) {
	t.Helper()
	xtest.Eventually(t, "the browser sends back "+text, func() bool {
		link.SendDatagram(browser, []byte(text))
		for {
			event, ok := skipTo(link, netplay.Datagram)
			if !ok || string(event.Data) == text {
				return ok
			}
		}
	})
}

func awaitRouteToBrowser(t *testing.T, b *browsertest.Browser, link *room.Link, self, browser netplay.PeerID, route netplay.Route) {
	t.Helper()
	xtest.Eventually(t, "the desktop's route is "+route.String(), func() bool { return link.Route(browser) == route })
	b.Await(fmt.Sprintf("routeTo(%d) == %q", self, route))
}

func TestServeJoinsDesktopsAndABrowser(t *testing.T) {
	if !nettest.Inside(t) {
		return
	}
	web := t.TempDir()
	if _, err := execute("web", "-o", web, "../../engine/netplay/room/internal/probe"); err != nil {
		t.Fatal(err)
	}
	server, _ := startServe(t, "--web", web)
	b := browsertest.Start(t, 320, 240, 1)

	t.Log("The browser opens an invitation. It makes the offer to one desktop, and answers that of another.")
	first := hostRoom(t, server, room.Options{})
	b.Visit(first.Invitation())
	b.AwaitLog("connected as 2")
	third := joinRoom(t, first.Invitation(), room.Options{})
	awaitRouteToBrowser(t, b, first, 1, 2, netplay.Direct)
	awaitRouteToBrowser(t, b, third, 3, 2, netplay.Direct)
	xtest.Eventually(t, "datagrams pass the server by", func() bool {
		before := serveCounter(t, server, "relayed_messages_total")
		awaitEcho(t, first, 2, fmt.Sprintf("%*d", netplay.MaxDatagram, before))
		awaitEcho(t, third, 2, fmt.Sprint(before))
		return serveCounter(t, server, "relayed_messages_total") == before
	})
	third.Close()
	largest := bytes.Repeat([]byte{0xfe}, netplay.MaxMessage)
	first.Send(2, largest)
	if !bytes.Equal(awaitEvent(t, first, netplay.Message).Data, largest) {
		t.Error("the largest message came back changed")
	}

	t.Log("A hidden tab falls behind, and comes back when it is shown.")
	b.Away(func() {
		xtest.Eventually(t, "the hidden tab drops out", func() bool {
			for range 4 {
				first.Announce(largest)
			}
			// Waiting for the page's thread keeps a slow browser from being cut off by the server first.
			browsertest.Eval[bool](b, "true")
			event, ok := skipTo(first, netplay.PeerLeft)
			return ok && event.Peer == 2
		})
	})
	b.AwaitLog("disconnected: " + room.ErrFellBehind.Error())
	b.AwaitLog("connected as 4")
	awaitRouteToBrowser(t, b, first, 1, 4, netplay.Direct)

	t.Log("UDP is blocked in play.")
	nettest.BlockUDP(t)
	awaitRouteToBrowser(t, b, first, 1, 4, netplay.Relay)
	awaitEcho(t, first, 4, "after the block")
	first.Remove(4)
	b.AwaitLog("closed: " + room.ErrRemoved.Error())
	if console := b.Console(); strings.Contains(console, "Uncaught") || strings.Contains(console, "released function") {
		t.Error("the page had an error")
	}

	t.Log("The browser makes a room, with UDP blocked from the start.")
	b.Visit(server)
	b.Await("window.invitation")
	guest := joinRoom(t, browsertest.Eval[string](b, "invitation"), room.Options{})
	awaitEcho(t, guest, 1, "by relay")
	awaitRouteToBrowser(t, b, guest, 2, 1, netplay.Relay)

	t.Log("The browser is told why it is refused.")
	b.Visit(server + "ACDEF-23456")
	b.AwaitLog("failed: " + room.ErrNoRoom.Error())
}
