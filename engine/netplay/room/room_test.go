package room

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/coder/websocket"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
	"github.com/sortie/sortie/engine/netplay/room/server"
)

const someCode = "ACDEF-23456"

func startHTTP(t *testing.T, handler http.HandlerFunc) string {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s.URL + "/"
}

// answering returns the link of a server that answers a hello with the given bytes.
func answering(t *testing.T, answer []byte) string {
	return startHTTP(t, func(w http.ResponseWriter, request *http.Request) {
		socket, err := websocket.Accept(w, request, nil)
		if err != nil {
			return
		}
		defer closeSocket(socket)
		for err == nil {
			_, _, err = socket.Read(t.Context())
			err = errors.Join(err, socket.Write(t.Context(), websocket.MessageBinary, answer))
		}
	})
}

func TestJoiningFailsInPlainWords(t *testing.T) {
	s := startServer(t, server.Options{})
	full := host(t, s.URL(), Options{Size: 1})
	unplugged := newCable(t, s)
	unplugged.unplug()
	wary := startServer(t, server.Options{Limits: server.Limits{Tries: 1}})
	host(t, wary.URL())
	crowded := startServer(t, server.Options{Limits: server.Limits{Connections: 1}})
	host(t, crowded.URL())

	for invitation, want := range map[string]error{
		"hello":                              ErrInvitation,
		s.URL():                              ErrInvitation,
		someCode:                             ErrNoServer,
		s.URL() + someCode:                   ErrNoRoom,
		full.Invitation():                    ErrFull,
		unplugged.through(full.Invitation()): ErrUnreachable,
		wary.URL() + someCode:                ErrTooManyTries,
		crowded.URL() + someCode:             ErrBusy,

		startHTTP(t, http.NotFound) + someCode:                          ErrNotAServer,
		answering(t, []byte("hello")) + someCode:                        ErrNotAServer,
		answering(t, wire.ReasonVersion.Frame().Append(nil)) + someCode: ErrVersion,
	} {
		_, err := Join(t.Context(), invitation)
		if !errors.Is(err, want) || err.Error() != want.Error() {
			t.Errorf("%s: got %v, want %v", invitation, err, want)
		}
	}
}

func TestHostingFailsInPlainWords(t *testing.T) {
	s := startServer(t, server.Options{Limits: server.Limits{Rooms: 1}})
	host(t, s.URL())
	embedded := host(t, "127.0.0.1:0")
	for where, want := range map[string]error{
		"":                            ErrNoServer,
		"7777":                        ErrAddress,
		"ftp://127.0.0.1/":            ErrAddress,
		s.Addr().String():             ErrCannotServe,
		s.URL():                       ErrBusy,
		embedded.room.server.String(): ErrBusy, // It keeps only its own room.
	} {
		if _, err := Host(t.Context(), where); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", where, err, want)
		}
	}
}

func TestJoiningCanBeCancelled(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		if socket, err := silent.Accept(); err == nil {
			context.AfterFunc(t.Context(), func() { socket.Close() })
		}
		cancel()
	}()
	if _, err := Join(ctx, silent.Addr().String()+"/"+someCode); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALinkOutlivesTheContextOfItsMaking(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	link, err := Host(ctx, "127.0.0.1:0", relayOnly)
	cancel()
	maker := enter(t, link, err)
	guest := join(t, maker.Invitation())
	maker.next()
	guest.next()
	maker.reach(guest, "still here")
}

func TestARedirectionIsNotFollowed(t *testing.T) {
	var visited atomic.Bool
	elsewhere := startHTTP(t, func(http.ResponseWriter, *http.Request) { visited.Store(true) })
	named := startHTTP(t, http.RedirectHandler(elsewhere+someCode, http.StatusFound).ServeHTTP)
	if _, err := Join(t.Context(), named+someCode); !errors.Is(err, ErrNotAServer) || visited.Load() {
		t.Errorf("got %v, and the other host was visited: %v", err, visited.Load())
	}
}

func TestRoomsWorkOverHTTPS(t *testing.T) {
	// This one is started only for its certificate.
	donor := httptest.NewTLSServer(nil)
	defer donor.Close()
	s := startServer(t, server.Options{TLS: &tls.Config{Certificates: donor.TLS.Certificates}})
	if _, err := Host(t.Context(), s.URL()); !errors.Is(err, ErrCertificate) {
		t.Errorf("with an unknown certificate: %v", err)
	}
	trusted := x509.NewCertPool()
	trusted.AddCert(donor.Certificate())
	maker, guest := pair(t, s.URL(), Options{RelayOnly: true, TLS: &tls.Config{RootCAs: trusted}})
	maker.reach(guest, "secret")
}

func TestAnEmbeddedRoomServesThePage(t *testing.T) {
	maker := host(t, "127.0.0.1:0", Options{Web: fstest.MapFS{"index.html": {Data: []byte("the game")}}})
	if page := get(t, maker.Invitation()); page != "the game" {
		t.Errorf("the invitation opens %q", page)
	}
}

func TestThePublicURLIsOnlyShown(t *testing.T) {
	maker := host(t, "127.0.0.1:0", Options{PublicURL: "127.0.0.2:1"})
	if got := maker.Invitation(); !strings.HasPrefix(got, "http://127.0.0.2:1/") || !strings.HasSuffix(got, maker.Code()) {
		t.Errorf("the invitation is %s", got)
	}
}
