package main

import (
	"fmt"
	"os"
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/online"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/netplay/room"
)

// scriptedTimeout is how long a scripted run waits for a silent player. Nobody minds a stall
// there, and on a busy machine a shorter wait would drop a player and change the result.
const scriptedTimeout = 20 * time.Second

// startsOnline reports whether the command line makes or joins a room.
func (o options) startsOnline() bool { return o.host != "" || o.join != "" }

func (l launch) onlineOptions() online.Options {
	settings := l.profile.Settings.Online
	options := online.Options{
		Host:        l.hostRoom,
		Join:        l.joinRoom,
		Room:        room.Options{RelayOnly: l.relay || settings.RelayOnly, Server: settings.Server},
		Conditions:  l.net,
		Fingerprint: l.fingerprint,
		WaitForBoth: l.demo,
	}
	if l.scripted() {
		options.StopOnFailure = true
		options.Timeout = scriptedTimeout
	}
	if l.web != "" {
		options.Room.Web = os.DirFS(l.web)
	}
	return options
}

// connect makes or joins the room of -host or -join, and waits until it is entered.
// In a browser that was opened by an invitation, it begins to join that room.
func (a *app) connect(l launch) error {
	_, pageInvitation := room.Page()
	switch {
	case l.link != nil:
		return a.match.Play(l.link, rules.Setup{Stage: l.stage})
	case l.host != "":
		a.match.Host(l.host, rules.Setup{Stage: l.stage})
		if err := a.match.Await(); err != nil {
			return fmt.Errorf("-host %s: %w", l.host, err)
		}
		fmt.Fprintln(l.stderr, "invitation:", a.match.Invitation())
	case l.join != "":
		a.match.Join(l.join)
		if err := a.match.Await(); err != nil {
			return fmt.Errorf("-join %s: %w", l.join, err)
		}
	case pageInvitation != "" && l.replay == "":
		a.match.Join(pageInvitation)
	}
	return nil
}
