package server

import (
	"errors"
	"net"
	"net/netip"
	"strconv"

	"github.com/pion/stun/v4"
	"golang.org/x/time/rate"
)

// maxSTUNRequest is the most bytes of a request that are read. Those of WebRTC have 20 to about 100.
const maxSTUNRequest = 548

// listenForSTUN opens the UDP address that was asked for. With none, it opens that of the
// TCP listener, or any port if the listener's was picked at random and is taken for UDP.
func listenForSTUN(asked, askedForTCP string, tcp netip.AddrPort) (*net.UDPConn, error) {
	if asked != "" {
		return listenUDP(asked)
	}
	host, port, _ := net.SplitHostPort(askedForTCP) // The listener has accepted it.
	socket, err := listenUDP(net.JoinHostPort(host, strconv.Itoa(int(tcp.Port()))))
	if err != nil && port == "0" {
		return listenUDP(askedForTCP)
	}
	return socket, err
}

func listenUDP(address string) (*net.UDPConn, error) {
	resolved, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	return net.ListenUDP("udp", resolved)
}

// answerSTUN tells each machine that asks what its address looks like from outside, until the socket closes.
// A request's source can be forged to aim the answers at a victim, so they are few and as short as STUN allows.
func (s *Server) answerSTUN() {
	strangers := rate.NewLimiter(strangerSTUNRate, strangerSTUNBurst)
	request := make([]byte, maxSTUNRequest)
	for {
		size, from, err := s.stun.ReadFromUDPAddrPort(request)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue // Windows reports an oversized request, or a refused answer, here.
		}
		answer := stunAnswer(request[:size], unmap(from))
		if answer == nil {
			continue
		}
		asker := s.sources.of(from.Addr())
		if !asker.stunAnswers.Allow() || (asker.connections.Load() == 0 && !strangers.Allow()) {
			continue
		}
		if _, err := s.stun.WriteToUDPAddrPort(answer, from); err == nil {
			s.counters.stunAnswers.Add(1)
		}
	}
}

// stunAnswer returns the answer to a binding request, and nil for anything else.
func stunAnswer(request []byte, from netip.AddrPort) []byte {
	var message stun.Message
	if stun.Decode(request, &message) != nil || message.Type != stun.BindingRequest {
		return nil
	}
	address := stun.XORMappedAddress{IP: from.Addr().AsSlice(), Port: int(from.Port())}
	answer, err := stun.Build(stun.NewTransactionIDSetter(message.TransactionID), stun.BindingSuccess, address)
	if err != nil {
		return nil
	}
	return answer.Raw
}
