package room

import (
	"errors"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
	"github.com/sortie/sortie/engine/netplay/room/server"
	"github.com/sortie/sortie/testrig/nettest"
)

func TestDatagramsMoveToADirectPath(t *testing.T) {
	s := startServer(t, server.Options{})
	maker, guest := pair(t, s.URL())
	guest.reach(maker, "at once")
	awaitRoute(t, maker, guest, netplay.Direct)
	eventually(t, "datagrams pass the server by", func() bool {
		before := counter(t, s, "relayed_messages_total")
		maker.reach(guest, strings.Repeat(strconv.Itoa(before%10), netplay.MaxDatagram))
		guest.reach(maker, strconv.Itoa(before))
		return counter(t, s, "relayed_messages_total") == before
	})
	eventually(t, "the server has answered STUN", func() bool { return counter(t, s, "stun_answers_total") > 0 })

	data := maker.connection().pathTo(guest.id).channel.Load().connection.(*pionPeer).data
	if data.Ordered() || *data.MaxRetransmits() != 0 {
		t.Error("the channel orders or resends")
	}
}

func TestDatagramsGoBothWaysWhileAPathIsInDoubt(t *testing.T) {
	maker, guest := pair(t, "127.0.0.1:0")
	awaitRoute(t, maker, guest, netplay.Direct)
	path := maker.connection().pathTo(guest.id)
	// A real echo may come at any moment and end the doubt, so the test tries until none does.
	eventually(t, "a working path asks for the relay too", func() bool {
		ch := path.channel.Load()
		ch.lastEcho.Store(int64(time.Since(ch.created) - doubtAfter))
		return !path.send([]byte("both ways")) && path.works()
	})
}

func TestRelayOnlyOpensNoChannel(t *testing.T) {
	s := startServer(t, server.Options{})
	shy := host(t, s.URL(), relayOnly)
	a := join(t, shy.Invitation())
	b := join(t, shy.Invitation())
	awaitRoute(t, a, b, netplay.Direct)
	for _, m := range []*machine{a, b} {
		shy.expect(netplay.PeerJoined, m.id)
		if shy.connection().pathTo(m.id) != nil || m.connection().pathTo(shy.id) != nil || m.Route(shy.id) != netplay.Relay {
			t.Errorf("member %d has a path to one that is relay-only", m.id)
		}
	}
	a.reach(shy, "by relay")
}

func TestDatagramsFallBackWhileUDPIsBlocked(t *testing.T) {
	t.Parallel()
	if !nettest.Inside(t) {
		return
	}
	unblock := nettest.BlockUDP(t)
	maker, guest := pair(t, "127.0.0.1:0")
	maker.reach(guest, "blocked from the start")
	time.Sleep(failAfter)
	awaitRoute(t, maker, guest, netplay.Relay)
	unblock()
	awaitRoute(t, maker, guest, netplay.Direct)

	unblock = nettest.BlockUDP(t)
	guest.reach(maker, "blocked in play")
	awaitRoute(t, maker, guest, netplay.Relay)
	maker.reach(guest, "still blocked")
	unblock()
	awaitRoute(t, maker, guest, netplay.Direct)
}

func TestAnOutageOfFiveSecondsEndsNothing(t *testing.T) {
	t.Parallel()
	if !nettest.Inside(t) {
		return
	}
	maker, guest := pair(t, "127.0.0.1:0")
	awaitRoute(t, maker, guest, netplay.Direct)
	unblock := nettest.BlockAll(t)
	guest.Send(maker.id, []byte("sent in the outage"))
	time.Sleep(5 * time.Second)
	unblock()
	maker.expect(netplay.Message, guest.id)
	maker.Send(guest.id, nil)
	guest.expect(netplay.Message, maker.id)
	awaitRoute(t, maker, guest, netplay.Direct)
}

func TestALinkComesBackAfterALongSilence(t *testing.T) {
	t.Parallel()
	if !nettest.Inside(t) {
		return
	}
	s := startServer(t, server.Options{})
	maker := host(t, s.URL())
	unblock := nettest.BlockAll(t)
	if err := maker.expect(netplay.Disconnected, 0).Err; !errors.Is(err, ErrConnectionLost) {
		t.Errorf("disconnected with %v", err)
	}
	unblock()
	maker.expect(netplay.Connected, 2)
	// The old connection is no longer in the room, or it would be announced first.
	maker.Announce(nil)
	maker.expect(netplay.Announcement, 2)
}

func TestARoomOnAllAddressesInvitesToTheNetwork(t *testing.T) {
	t.Parallel()
	if !nettest.Inside(t) {
		return
	}
	for _, command := range []string{
		"link add docker0 type veth peer name eth0", "link set docker0 up", "link set eth0 up",
		"address add 172.17.0.1/16 dev docker0", "address add 192.168.1.5/24 dev eth0",
	} {
		nettest.IP(t, command)
	}
	eventually(t, "the interface runs", func() bool {
		card, err := net.InterfaceByName("eth0")
		return err == nil && card.Flags&net.FlagRunning != 0
	})
	maker, guest := pair(t, ":0")
	if !strings.HasPrefix(maker.Invitation(), "http://192.168.1.5:") {
		t.Errorf("the invitation is %s", maker.Invitation())
	}
	awaitRoute(t, maker, guest, netplay.Direct)
}

func TestOnlySomeAddressesMayBeContacted(t *testing.T) {
	for text, want := range map[string][2]bool{ // from a room elsewhere, and from one on this machine
		"203.0.113.5:50000":     {true, false},
		"192.168.1.5:50000":     {true, false},
		"[2001:db8::1]:50000":   {true, false},
		"127.0.0.1:50000":       {false, true},
		"[::1]:50000":           {false, true},
		"192.168.1.1:53":        {false, false},
		"127.0.0.1:53":          {false, false},
		"224.0.0.251:5353":      {false, false},
		"255.255.255.255:50000": {false, false},
		"169.254.0.1:50000":     {false, false},
		"[fe80::1]:50000":       {false, false},
		"0.0.0.0:50000":         {false, false},
	} {
		address := netip.MustParseAddrPort(text)
		if got := [2]bool{otherMachines.mayContact(address), thisMachine.mayContact(address)}; got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}

	// The channel has no WebRTC connection, so it can only ignore the candidate or panic.
	ch := &channel{path: &directPath{connection: &connection{scope: otherMachines}}, hasRemote: true}
	ch.addCandidate(netip.MustParseAddrPort("127.0.0.1:50000"))
	if ch.candidates != 0 {
		t.Error("a stranger may name this machine's loopback")
	}
}

func TestAPeerCanNameOnlyAFewAddresses(t *testing.T) {
	// The test stops the guest's own path, and makes its signals.
	maker := host(t, "127.0.0.1:0")
	guest := join(t, maker.Invitation())
	maker.expect(netplay.PeerJoined, guest.id)
	guest.expect(netplay.PeerJoined, maker.id)
	awaitRoute(t, maker, guest, netplay.Direct)
	path := guest.connection().pathTo(maker.id)
	path.close()

	const attempt = 100
	path.sendSignal(wire.Signal{Kind: wire.Offer, Attempt: attempt, Description: wire.Description{Username: "user", Password: strings.Repeat("p", 22)}})
	var contacted atomic.Int32
	for range maxCandidates + 6 {
		socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			t.Fatal(err)
		}
		defer socket.Close()
		go func() {
			if _, err := socket.Read(make([]byte, 1500)); err == nil {
				contacted.Add(1)
			}
		}()
		path.sendSignal(wire.Signal{Kind: wire.Candidate, Attempt: attempt, Address: socket.LocalAddr().(*net.UDPAddr).AddrPort()})
	}
	eventually(t, "the first addresses are tried", func() bool { return contacted.Load() >= maxCandidates })
	time.Sleep(500 * time.Millisecond)
	if got := contacted.Load(); got != maxCandidates {
		t.Errorf("%d addresses were tried", got)
	}
}

func TestADescriptionSurvivesSDP(t *testing.T) {
	want := wire.Description{Fingerprint: [32]byte{0: 0x0a, 31: 0xff}, Username: "a+b/", Password: strings.Repeat("p", 22)}
	got, err := describe(buildSDP(sdpOffer, want))
	if err != nil || got != want {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOnlyUDPCandidatesWithAnIPAddressAreTold(t *testing.T) {
	for candidate, want := range map[string]string{
		"candidate:1 1 udp 2113937151 192.0.2.7 5000 typ srflx raddr 0.0.0.0 rport 0 generation 0": "192.0.2.7:5000",
		"candidate:0 1 UDP 2122252543 2001:db8::1 5000 typ host":                                   "[2001:db8::1]:5000",
		"candidate:1 1 tcp 1518280447 192.0.2.7 9 typ host tcptype active":                         "",
		"candidate:1 1 udp 2113937151 a1b2.local 5000 typ host":                                    "",
		"candidate:1 1 udp 2113937151 192.0.2.7 65536 typ host":                                    "",
		"": "", // the end of the candidates
	} {
		got, ok := candidateAddress(candidate)
		if ok != (want != "") || ok && got.String() != want {
			t.Errorf("%q gives %v, %v; want %q", candidate, got, ok, want)
		}
	}
}

// idleConnection returns a connection of member 2 that has no socket, and knows of member 1.
func idleConnection(t *testing.T) *connection {
	c := &connection{self: 2, relayOnly: true, inbox: newInbox(), outbox: wire.NewOutbox(), life: t.Context()}
	c.peers = map[netplay.PeerID]*directPath{1: {connection: c, peer: 1, cancel: func() {}}}
	return c
}

func FuzzDirectMessage(f *testing.F) {
	f.Add([]byte{directDatagram, 5})
	f.Add([]byte{directProbe})
	f.Add([]byte{directEcho})
	f.Add(append([]byte{directDatagram}, make([]byte, netplay.MaxDatagram+1)...))
	f.Fuzz(func(t *testing.T, message []byte) {
		c := idleConnection(t)
		ch := &channel{path: c.peers[1], incoming: rate.NewLimiter(rate.Inf, 0)}
		ch.receive(message)
		event, ok := c.inbox.next()
		if ok && (event.Kind != netplay.Datagram || event.Peer != 1 || len(event.Data) > netplay.MaxDatagram) {
			t.Errorf("got %+v", event)
		}
		if err := c.peerLeft(1); err != nil {
			t.Fatal(err)
		}
		ch.receive(message)
		c.inbox.next()
		if event, ok := c.inbox.next(); ok {
			t.Errorf("got %+v after its sender left", event)
		}
	})
}

func FuzzFramesFromAServer(f *testing.F) {
	joined := wire.Frame{Kind: wire.KindJoined, Peer: 3, Data: wire.Flag(false)}.Append(nil)
	f.Add(wire.Frame{Kind: wire.KindLeft, Peer: 3}.Append(joined))
	f.Add(wire.Frame{Kind: wire.KindSignal, Peer: 1, Data: []byte{3, 0, 1, 200, 0, 127, 0, 0, 1}}.Append(nil))
	f.Add(wire.Reason(200).Frame().Append(nil))
	f.Fuzz(func(t *testing.T, batch []byte) {
		c := idleConnection(t)
		for {
			frame, rest, err := wire.CutFrame(batch)
			if err != nil || c.handle(frame) != nil {
				break
			}
			batch = rest
		}
		// Whatever the server says, nobody joins twice or leaves without being there.
		present := map[netplay.PeerID]bool{1: true}
		for event, ok := c.inbox.next(); ok; event, ok = c.inbox.next() {
			joins := event.Kind == netplay.PeerJoined
			if !joins && event.Kind != netplay.PeerLeft {
				continue
			}
			if present[event.Peer] == joins || event.Peer == c.self {
				t.Fatalf("got %+v", event)
			}
			present[event.Peer] = joins
		}
	})
}
