// Package server is where the players of package room meet. It keeps rooms, relays
// their messages, answers STUN and serves a game's page, and knows nothing of any game.
// "sortie serve" runs one, and so does room.Host.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// NoSTUN is the value of [Options.STUN] for a server that opens no UDP port.
const NoSTUN = "off"

// Options set up a [Server]. The zero value is plain HTTP with no page.
type Options struct {
	// Web is the game's page: the files that "sortie web" writes.
	Web fs.FS
	// TLS, which must have a certificate, makes the server speak HTTPS.
	TLS *tls.Config
	// Proxies are the addresses whose X-Forwarded-For header is believed.
	Proxies []netip.Prefix
	// STUN is the UDP address at which to answer STUN, or [NoSTUN]. The default is the server's own address.
	STUN string
	// STUNPort is the port that players are told to ask, on the host by which they
	// reached the server. The default is that of STUN.
	STUNPort uint16
	// OnlyRoom, if set, is the code of the one room that may be made.
	OnlyRoom string
	// Limits bound what strangers can make the server hold.
	Limits Limits
	// Log receives refusals and failed connections, at most five a second, and never a room's code.
	// The default is no log.
	Log *slog.Logger
}

// Server is a running server. Its methods may be called at the same time.
type Server struct {
	options  Options
	listener net.Listener
	stun     *net.UDPConn // nil without STUN
	http     *http.Server
	sources  *sourceTable
	counters counters
	logRate  *rate.Limiter
	running  sync.WaitGroup // the goroutines that Close waits for
	stop     sync.Once

	// mu is locked before the mu of any room.
	mu          sync.Mutex
	rooms       map[wire.Code]*room
	connections map[*connection]struct{}
	draining    bool // no room may be made
	closed      bool // no connection may be made
}

// Listen starts a server at a TCP address such as ":8080". Port 0 picks a free one.
func Listen(address string, options Options) (*Server, error) {
	options.Limits = options.Limits.withDefaults()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	s := &Server{
		options:     options,
		listener:    listener,
		sources:     newSourceTable(options.Limits),
		logRate:     rate.NewLimiter(5, 50),
		rooms:       map[wire.Code]*room{},
		connections: map[*connection]struct{}{},
	}
	if options.STUN != NoSTUN {
		s.stun, err = listenForSTUN(options.STUN, address, s.Addr())
		if err != nil {
			return nil, errors.Join(fmt.Errorf("for STUN: %w", err), listener.Close())
		}
		s.options.STUNPort = cmp.Or(options.STUNPort, s.STUNAddr().Port())
		s.running.Go(s.answerSTUN)
	}
	s.http = &http.Server{
		Handler:        s.routes(),
		ReadTimeout:    handshakeTimeout,
		WriteTimeout:   downloadTimeout,
		IdleTimeout:    handshakeTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       log.New(httpLog{s}, "", 0),
	}
	var accepted net.Listener = &limitedListener{Listener: listener, server: s}
	if options.TLS != nil {
		accepted = tls.NewListener(accepted, options.TLS)
	}
	s.running.Go(func() {
		if err := s.http.Serve(accepted); !errors.Is(err, http.ErrServerClosed) {
			s.warn("stopped listening", "error", err)
		}
	})
	return s, nil
}

// Addr returns the TCP address that the server listens at.
func (s *Server) Addr() netip.AddrPort {
	return unmap(s.listener.Addr().(*net.TCPAddr).AddrPort())
}

// STUNAddr returns the UDP address at which the server answers STUN, or the zero value.
func (s *Server) STUNAddr() netip.AddrPort {
	if s.stun == nil {
		return netip.AddrPort{}
	}
	return unmap(s.stun.LocalAddr().(*net.UDPAddr).AddrPort())
}

// URL returns where others can find the server, such as "http://192.168.1.5:8080/".
// If it listens on all of the machine's addresses, the URL has the one on the local network.
func (s *Server) URL() string {
	address := s.Addr()
	if address.Addr().IsUnspecified() {
		address = netip.AddrPortFrom(bestAddress(localAddresses()), address.Port())
	}
	if s.options.TLS != nil {
		return "https://" + address.String() + "/"
	}
	return "http://" + address.String() + "/"
}

// Shutdown stops the server gracefully. It fails the health check and refuses new rooms at once,
// lets the rooms go on until all their members have gone or ctx ends, and then calls Close.
func (s *Server) Shutdown(ctx context.Context) {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()

	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	for s.counters.members.Load() > 0 && ctx.Err() == nil {
		<-poll.C
	}
	s.Close()
}

// Close delivers what is on its way, tells every member that their room has closed, and frees the ports.
// It takes a few seconds at most, and only when somebody does not answer.
func (s *Server) Close() {
	s.stop.Do(func() {
		s.mu.Lock()
		s.draining = true
		s.closed = true
		for _, r := range s.rooms {
			r.close()
		}
		clear(s.rooms)
		for c := range s.connections {
			c.end(wire.ReasonClosed)
		}
		s.mu.Unlock()

		ctx, cancel := context.WithTimeout(context.Background(), farewellTimeout)
		defer cancel()
		if s.http.Shutdown(ctx) != nil {
			s.http.Close()
		}
		if s.stun != nil {
			s.stun.Close()
		}
		s.running.Wait()
	})
}

// warn logs a problem, unless strangers are causing so many that they would fill a disk.
func (s *Server) warn(message string, attributes ...any) {
	if s.options.Log != nil && s.logRate.Allow() {
		s.options.Log.Warn(message, attributes...)
	}
}

// httpLog passes the complaints of net/http, which can quote a stranger, to the log as a value.
type httpLog struct{ server *Server }

func (l httpLog) Write(line []byte) (int, error) {
	l.server.warn("request failed", "error", strings.TrimSpace(string(line)))
	return len(line), nil
}

func unmap(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}
