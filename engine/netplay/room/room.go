package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"strings"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

const (
	// DefaultSize is how many machines a room holds, unless [Options.Size] says otherwise.
	DefaultSize = 16
	// MaxSize is the largest [Options.Size].
	MaxSize = wire.MaxRoomSize

	// hostTries is how many codes Host tries. Behind a proxy each code may lead to another
	// server, and so past one that is down, stopping or full.
	hostTries = 12
)

// Options adjust [Join] and [Host]. The zero value suits most games.
type Options struct {
	// RelayOnly sends everything through the room's server. No other member then learns
	// this machine's IP address, except one that serves the room itself.
	RelayOnly bool
	// Server is the link of the standing server to use when Join is given a bare code, or Host
	// an empty address. In a browser the default is the server that the page came from.
	Server string
	// TLS replaces the settings for HTTPS, such as which certificates to trust. A browser ignores it.
	TLS TLSConfig

	// Size is how many machines a new room holds, those of spectators included. The default is [DefaultSize].
	Size int
	// PublicURL is how others reach a room that this program serves, such as "http://203.0.113.5:7777"
	// when a router forwards that port. The default has this machine's address on its own network.
	PublicURL string
	// Web is the game's page, as "sortie web" writes it. A room that this program serves
	// gives it to whoever opens the invitation in a browser.
	Web fs.FS
}

func oneOf(given []Options) Options {
	var options Options
	switch len(given) {
	case 0:
	case 1:
		options = given[0]
	default:
		panic("room: pass at most one Options")
	}
	if options.Size < 0 || options.Size > MaxSize {
		panic(fmt.Sprintf("room: Options.Size is %d: give 1 to %d, or 0 for the default", options.Size, MaxSize))
	}
	pageServer, _ := Page()
	options.Server = cmp.Or(options.Server, pageServer)
	options.Size = cmp.Or(options.Size, DefaultSize)
	return options
}

// Join enters the room of an invitation, which is a link or, with [Options.Server], a bare code.
// It waits for the server's answer, for 15 seconds at most. Once it has returned, ctx no longer matters.
func Join(ctx context.Context, invitation string, options ...Options) (*Link, error) {
	chosen := oneOf(options)
	room, err := parseInvitation(invitation, chosen.Server)
	if err != nil {
		return nil, err
	}
	link := newLink(room, chosen)
	if err := link.start(ctx, 0); err != nil {
		return nil, err
	}
	return link, nil
}

// Host makes a room and enters it. It waits as [Join] does.
//
// If where is a link such as "https://play.example.com/", the room is on that standing server, and
// outlives its maker. An empty where means [Options.Server].
//
// If where is an address such as ":7777", this program serves the room there, over TCP and UDP, until
// the link is closed. Port 0 picks a free one. A browser cannot serve.
func Host(ctx context.Context, where string, options ...Options) (*Link, error) {
	chosen := oneOf(options)
	where = strings.TrimSpace(where)
	if where != "" && !strings.Contains(where, "://") {
		if _, _, err := net.SplitHostPort(where); err != nil {
			return nil, plainError{ErrAddress, err}
		}
		return hostHere(ctx, where, chosen)
	}
	server, err := parseServer(cmp.Or(where, chosen.Server))
	if err != nil {
		return nil, err
	}
	return hostOn(ctx, server, chosen)
}

// hostOn makes a room on a standing server. The maker picks the code, so that a proxy
// can send this request to the same server as those of the guests.
func hostOn(ctx context.Context, server url.URL, options Options) (*Link, error) {
	var err error
	for range hostTries {
		link := newLink(invitation{server: server, code: wire.NewCode()}, options)
		err = link.start(ctx, options.Size)
		if err == nil {
			return link, nil
		}
		mayBeBehindProxy := errors.Is(err, ErrBusy) || errors.Is(err, errBadGateway)
		if !mayBeBehindProxy {
			break
		}
	}
	return nil, err
}
