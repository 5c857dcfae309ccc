//go:build !js

package room

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/coder/websocket"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
	"github.com/sortie/sortie/engine/netplay/room/server"
)

// TLSConfig is the type of [Options.TLS].
type TLSConfig = *tls.Config

func pageAddress() string {
	return ""
}

// hostHere starts a server for one room, and enters it like any other member.
func hostHere(ctx context.Context, address string, options Options) (*Link, error) {
	code := wire.NewCode()
	embedded, err := server.Listen(address, server.Options{Web: options.Web, OnlyRoom: string(code)})
	if err != nil {
		return nil, plainError{ErrCannotServe, err}
	}
	link, err := enterEmbedded(ctx, embedded, code, options)
	if err != nil {
		embedded.Close()
	}
	return link, err
}

func enterEmbedded(ctx context.Context, embedded *server.Server, code wire.Code, options Options) (*Link, error) {
	public, err := parseServer(cmp.Or(options.PublicURL, embedded.URL()))
	if err != nil {
		return nil, err
	}
	// Loopback stays up when the machine's network does not.
	local := embedded.Addr()
	if local.Addr().IsUnspecified() {
		local = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), local.Port())
	}
	link := newLink(invitation{server: url.URL{Scheme: "http", Host: local.String(), Path: "/"}, code: code}, options)
	link.shown.server = public
	link.stopServer = embedded.Close
	if err := link.start(ctx, options.Size); err != nil {
		return nil, err
	}
	return link, nil
}

// dialSocket opens the room's WebSocket.
func (l *Link) dialSocket(ctx context.Context) (*websocket.Conn, error) {
	transport := &http.Transport{TLSClientConfig: l.options.TLS, DisableKeepAlives: true}
	if l.stopServer == nil {
		transport.Proxy = http.ProxyFromEnvironment
	}
	client := &http.Client{
		Transport: transport,
		// A redirection could lead to a host that the player did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	socket, response, err := websocket.Dial(ctx, l.room.String(), &websocket.DialOptions{HTTPClient: client})
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case err == nil:
		return socket, nil
	case untrusted:
		return nil, plainError{ErrCertificate, err}
	case response == nil:
		return nil, plainError{ErrUnreachable, err}
	case response.StatusCode >= http.StatusInternalServerError:
		return nil, plainError{ErrUnreachable, errors.Join(errBadGateway, err)}
	default:
		return nil, plainError{ErrNotAServer, err}
	}
}

// closeSocket closes a WebSocket without waiting for the other end.
func closeSocket(socket *websocket.Conn) {
	_ = socket.CloseNow() // It fails only when closed already.
}
