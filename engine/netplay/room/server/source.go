package server

import (
	"hash/maphash"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"
)

// ipv6SiteBits is the length of the prefix that counts as one address, as a home is commonly given a whole /56.
const ipv6SiteBits = 56

// source is what one address is using.
type source struct {
	tries       *rate.Limiter
	stunAnswers *rate.Limiter
	sockets     atomic.Int64 // TCP connections
	connections atomic.Int64 // WebSockets
	backlog     atomic.Int64 // bytes that wait for its members
}

// sourceTable finds the source of an address. Addresses share 65,536 sources by a secret
// hash, which bounds both the table and the rate at which the whole world can try codes.
type sourceTable struct {
	seed  maphash.Seed
	tries int

	mu      sync.Mutex
	sources map[uint16]*source
}

func newSourceTable(limits Limits) *sourceTable {
	return &sourceTable{seed: maphash.MakeSeed(), tries: limits.Tries, sources: map[uint16]*source{}}
}

func (t *sourceTable) of(address netip.Addr) *source {
	address = address.Unmap()
	if address.Is6() {
		address = netip.PrefixFrom(address, ipv6SiteBits).Masked().Addr()
	}
	key := uint16(maphash.Comparable(t.seed, address.As16()))

	t.mu.Lock()
	defer t.mu.Unlock()
	found := t.sources[key]
	if found == nil {
		found = &source{tries: rate.NewLimiter(tryRate, t.tries), stunAnswers: rate.NewLimiter(stunRate, stunBurst)}
		t.sources[key] = found
	}
	return found
}

func (s *Server) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(s.options.Proxies, func(proxy netip.Prefix) bool {
		return proxy.Contains(address.WithZone(""))
	})
}

// clientAddress returns the address that a request came from. Each proxy appends the address
// that it heard from to X-Forwarded-For, so the last one that is not a proxy's cannot be forged.
func (s *Server) clientAddress(request *http.Request) netip.Addr {
	remote, _ := netip.ParseAddrPort(request.RemoteAddr) // net/http wrote it
	address := remote.Addr().Unmap()
	hops := strings.Split(strings.Join(request.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		previous, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.isProxy(address) {
			break
		}
		address = previous.Unmap().WithZone("")
	}
	return address
}

// limitedListener closes each TCP connection that is over a limit, before reading from it.
type limitedListener struct {
	net.Listener
	server *Server
}

func (l *limitedListener) Accept() (net.Conn, error) {
	s := l.server
	limits := s.options.Limits
	for {
		socket, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		address := socket.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
		from := s.sources.of(address)
		serverFull := s.counters.sockets.Load() >= int64(socketsPerConnection*limits.Connections)
		addressFull := from.sockets.Load() >= int64(socketsPerConnection*limits.ConnectionsPerAddress)
		if serverFull || (addressFull && !s.isProxy(address)) {
			s.counters.refusedSockets.Add(1)
			socket.Close()
			continue
		}
		s.counters.sockets.Add(1)
		from.sockets.Add(1)
		release := sync.OnceFunc(func() {
			s.counters.sockets.Add(-1)
			from.sockets.Add(-1)
		})
		return countedSocket{TCPConn: socket.(*net.TCPConn), release: release}, nil
	}
}

// countedSocket gives its place back when it is closed.
type countedSocket struct {
	*net.TCPConn
	release func()
}

func (c countedSocket) Close() error {
	c.release()
	return c.TCPConn.Close()
}
