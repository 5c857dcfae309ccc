package server

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/pion/stun/v4"
)

func TestSTUNIsAnsweredAtALimitedRate(t *testing.T) {
	s := start(t, Options{})
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(s.STUNAddr()))
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	ask := func(wait time.Duration) (answered bool) {
		request := stun.MustBuild(stun.TransactionID, stun.BindingRequest)
		if _, err := socket.Write(request.Raw); err != nil || socket.SetReadDeadline(time.Now().Add(wait)) != nil {
			t.Fatal(err)
		}
		answer := &stun.Message{Raw: make([]byte, 1500)}
		if _, err := answer.ReadFrom(socket); err != nil {
			return false
		}
		var address stun.XORMappedAddress
		if address.GetFrom(answer) != nil || address.String() != socket.LocalAddr().String() || answer.TransactionID != request.TransactionID {
			t.Fatalf("the answer is %v, with %v", answer, address)
		}
		return true
	}
	if !ask(patience) {
		t.Fatal("no answer")
	}
	// These use up the address's answers for minutes, however slowly the test runs.
	answers := s.sources.of(netip.MustParseAddr("127.0.0.1")).stunAnswers
	for range 20 {
		answers.ReserveN(time.Now(), stunBurst)
	}
	if ask(200 * time.Millisecond) {
		t.Error("answered past the limit")
	}
}

func TestPlayersAreToldTheSTUNPort(t *testing.T) {
	for _, options := range []Options{{}, {STUN: "127.0.0.1:0"}, {STUN: NoSTUN}, {STUN: NoSTUN, STUNPort: 3478}} {
		s := start(t, options)
		_, members := fill(t, s.URL(), 1)
		want := options.STUNPort + s.STUNAddr().Port()
		if got := members[0].STUNPort; got != want || s.STUNAddr().IsValid() == (options.STUN == NoSTUN) {
			t.Errorf("%+v: told %d, and listening at %v", options, got, s.STUNAddr())
		}
	}
}

func FuzzSTUN(f *testing.F) {
	f.Add(stun.MustBuild(stun.TransactionID, stun.BindingRequest).Raw)
	f.Add(stun.MustBuild(stun.TransactionID, stun.BindingRequest, stun.NewSoftware("a browser"), stun.Fingerprint).Raw)
	f.Fuzz(func(t *testing.T, request []byte) {
		for from, growth := range map[string]int{"127.0.0.1:9": 12, "[::1]:9": 24} {
			answer := stunAnswer(request, netip.MustParseAddrPort(from))
			if len(answer) > len(request)+growth {
				t.Errorf("%d bytes are answered with %d", len(request), len(answer))
			}
			// Otherwise two servers could be set to answer each other for ever.
			if stunAnswer(answer, netip.MustParseAddrPort(from)) != nil {
				t.Error("an answer is answered")
			}
		}
	})
}
