package room

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/server"
)

func TestMessagesArriveFromTheirSender(t *testing.T) {
	maker, guest := pair(t, "127.0.0.1:0", relayOnly)
	if maker.id != 1 || guest.id != 2 {
		t.Fatalf("the members are %d and %d", maker.id, guest.id)
	}
	guest.reach(maker, strings.Repeat("d", netplay.MaxDatagram))
	guest.Send(99, []byte("for nobody"))
	for _, size := range []int{0, 1, netplay.MaxMessage} {
		message := bytes.Repeat([]byte{7}, size)
		guest.Send(maker.id, message)
		clear(message) // The link must have copied it.
		if got := maker.expect(netplay.Message, guest.id).Data; !bytes.Equal(got, bytes.Repeat([]byte{7}, size)) {
			t.Errorf("a message of %d bytes came as %d, or changed", size, len(got))
		}
	}
	guest.Announce([]byte("last words"))
	guest.Close()
	maker.expect(netplay.Announcement, guest.id)
	maker.expect(netplay.PeerLeft, guest.id)
}

func TestAllMembersSeeOneOrder(t *testing.T) {
	const stayers, visitors, announcements = 4, 12, 200
	first := host(t, startServer(t, server.Options{}).URL(), relayOnly)
	members := []*machine{first}
	for range stayers - 1 {
		members = append(members, join(t, first.Invitation(), relayOnly))
	}
	for _, m := range members {
		for _, other := range members {
			if other != m {
				m.expect(netplay.PeerJoined, other.id)
			}
		}
	}

	var talking sync.WaitGroup
	for _, m := range members {
		talking.Go(func() {
			for i := range announcements {
				m.Announce(fmt.Append(nil, i))
				time.Sleep(50 * time.Microsecond)
			}
		})
	}
	for range visitors {
		visitor := join(t, first.Invitation(), relayOnly)
		visitor.Announce([]byte("passing"))
		visitor.Close()
	}
	talking.Wait()

	var want []string
	for _, m := range members {
		var got []string
		for range stayers*announcements + 3*visitors {
			event := m.next()
			got = append(got, fmt.Sprint(event.Kind, event.Peer, string(event.Data)))
		}
		if want == nil {
			want = got
		}
		if !slices.Equal(got, want) {
			t.Errorf("member %d saw another order than member 1", m.id)
		}
	}
}

func TestAWorldReachesSeveralJoinersAtOnce(t *testing.T) {
	const joiners, parts, window = 7, 96, 8 // 3 MiB each, with 256 KiB in flight
	maker := host(t, "127.0.0.1:0", relayOnly)
	var guests []*machine
	for range joiners {
		guests = append(guests, join(t, maker.Invitation(), relayOnly))
	}
	sent := map[netplay.PeerID]int{}
	sendPart := func(to netplay.PeerID) {
		if sent[to] < parts {
			maker.Send(to, bytes.Repeat([]byte{byte(sent[to])}, netplay.MaxMessage))
			sent[to]++
		}
	}
	for _, guest := range guests {
		maker.expect(netplay.PeerJoined, guest.id)
		for range joiners {
			guest.expect(netplay.PeerJoined, 0)
		}
		for range window {
			sendPart(guest.id)
		}
	}
	for part := range parts {
		for _, guest := range guests {
			data := guest.expect(netplay.Message, maker.id).Data
			if bytes.Count(data, []byte{byte(part)}) != netplay.MaxMessage {
				t.Fatalf("part %d is wrong for member %d", part, guest.id)
			}
			sendPart(guest.id)
		}
	}
}

func TestARoomOnAStandingServerOutlivesItsMaker(t *testing.T) {
	s := startServer(t, server.Options{})
	maker, guest := pair(t, s.URL(), relayOnly)
	if !maker.IsOwner() || guest.IsOwner() {
		t.Error("the maker is not the one owner")
	}
	maker.Close()
	guest.expect(netplay.PeerLeft, maker.id)
	if !guest.IsOwner() {
		t.Error("the guest has not become the owner")
	}
	typed := strings.ToLower(strings.ReplaceAll(guest.Code(), "-", " "))
	late := join(t, typed, Options{Server: s.URL(), RelayOnly: true})
	guest.expect(netplay.PeerJoined, 3)
	late.expect(netplay.PeerJoined, guest.id)
}

func TestAnEmbeddedRoomClosesWithItsHost(t *testing.T) {
	maker, guest := pair(t, "127.0.0.1:0", relayOnly)
	maker.Send(guest.id, []byte("goodbye"))
	maker.Close()
	maker.Wait()
	guest.expect(netplay.Message, maker.id)
	guest.expect(netplay.PeerLeft, maker.id)
	if err := guest.expect(netplay.Closed, 0).Err; !errors.Is(err, ErrRoomClosed) {
		t.Errorf("closed with %v", err)
	}
	// Its ports are free again.
	host(t, maker.room.server.Host)
}

func TestOnlyTheOwnerLocksAndRemoves(t *testing.T) {
	maker, guest := pair(t, "127.0.0.1:0", relayOnly)
	guest.SetLocked(true)
	guest.Remove(maker.id)
	guest.Announce(nil)
	maker.expect(netplay.Announcement, guest.id)
	guest.expect(netplay.Announcement, guest.id)
	if maker.Locked() {
		t.Fatal("a guest locked the room")
	}

	maker.SetLocked(true)
	eventually(t, "the guest knows of the lock", guest.Locked)
	maker.Remove(guest.id)
	maker.expect(netplay.PeerLeft, guest.id)
	if err := guest.expect(netplay.Closed, 0).Err; !errors.Is(err, ErrRemoved) {
		t.Errorf("closed with %v", err)
	}
	if _, err := Join(t.Context(), maker.Invitation()); !errors.Is(err, ErrLocked) {
		t.Errorf("joining a locked room: %v", err)
	}

	maker.SetLocked(false)
	eventually(t, "the room is open", func() bool { return !maker.Locked() })
	join(t, maker.Invitation())
}

func TestALinkComesBackIntoALockedAndFullRoom(t *testing.T) {
	s := startServer(t, server.Options{})
	line := newCable(t, s)
	maker := host(t, s.URL(), Options{Size: 2, RelayOnly: true})
	guest := join(t, line.through(maker.Invitation()), relayOnly)
	maker.expect(netplay.PeerJoined, 2)
	guest.expect(netplay.PeerJoined, 1)

	line.unplug()
	maker.expect(netplay.PeerLeft, 2)
	join(t, maker.Invitation(), relayOnly)
	maker.expect(netplay.PeerJoined, 3)
	maker.SetLocked(true)
	eventually(t, "the room is locked", maker.Locked)
	line.plug()
	maker.expect(netplay.PeerJoined, 4)

	// The link is back, but its game does not know yet that it was away.
	eventually(t, "the link is up", func() bool { return guest.current.Load() != nil })
	guest.Send(maker.id, []byte("from the old self"))
	if err := guest.expect(netplay.Disconnected, 0).Err; !errors.Is(err, ErrConnectionLost) {
		t.Errorf("disconnected with %v", err)
	}
	guest.expect(netplay.Connected, 4)
	guest.expect(netplay.PeerJoined, 1)
	guest.expect(netplay.PeerJoined, 3)
	guest.Send(maker.id, []byte("from the new self"))
	if got := maker.expect(netplay.Message, 4).Data; string(got) != "from the new self" {
		t.Errorf("got %q", got)
	}
	if !guest.Locked() {
		t.Error("the guest does not know of the lock")
	}
}

func TestAMemberRemovedWhileAwayStaysOut(t *testing.T) {
	s := startServer(t, server.Options{})
	line := newCable(t, s)
	maker := host(t, s.URL(), relayOnly)
	guest := join(t, line.through(maker.Invitation()), relayOnly)
	guest.expect(netplay.PeerJoined, maker.id)
	maker.expect(netplay.PeerJoined, guest.id)
	line.unplug()
	maker.expect(netplay.PeerLeft, guest.id)
	maker.Remove(guest.id)
	maker.Announce(nil)
	maker.expect(netplay.Announcement, maker.id)
	line.plug()
	guest.expect(netplay.Disconnected, 0)
	if err := guest.expect(netplay.Closed, 0).Err; !errors.Is(err, ErrRemoved) {
		t.Errorf("closed with %v", err)
	}
}

func TestALinkClosesWhenItsRoomHasGone(t *testing.T) {
	s := startServer(t, server.Options{Limits: server.Limits{EmptyRoomLife: time.Millisecond}})
	line := newCable(t, s)
	maker := host(t, line.through(s.URL()), relayOnly)
	line.unplug()
	maker.expect(netplay.Disconnected, 0)
	eventually(t, "the room has expired", func() bool { return counter(t, s, "rooms") == 0 })
	line.plug()
	if err := maker.expect(netplay.Closed, 0).Err; !errors.Is(err, ErrRoomClosed) {
		t.Errorf("closed with %v", err)
	}
}

func TestAGameThatStopsReceivingIsDisconnected(t *testing.T) {
	maker, hidden := pair(t, "127.0.0.1:0", relayOnly)
	// Each announcement comes back before the next is sent, so only the hidden game's inbox can fill.
	sent := 0
	for left := false; !left; sent++ {
		if sent > 4*maxInbox/netplay.MaxMessage {
			t.Fatal("the hidden game is still in the room")
		}
		maker.Announce(bytes.Repeat([]byte{byte(sent)}, netplay.MaxMessage))
		left = maker.next().Kind == netplay.PeerLeft
	}
	time.Sleep(3 * firstReturnPause)
	if hidden.current.Load() != nil {
		t.Error("the link came back while its game was away")
	}

	received := 0
	event := hidden.next()
	for ; event.Kind == netplay.Announcement; event = hidden.next() {
		if bytes.Count(event.Data, []byte{byte(received)}) != netplay.MaxMessage {
			t.Fatalf("announcement %d is corrupt", received)
		}
		received++
	}
	if received*netplay.MaxMessage > maxInbox || event.Kind != netplay.Disconnected || !errors.Is(event.Err, ErrFellBehind) {
		t.Fatalf("after %d announcements came %+v", received, event)
	}
	hidden.expect(netplay.Connected, 3)
}

func TestUnreadDatagramsAreBounded(t *testing.T) {
	in := newInbox()
	for range 100_000 {
		in.putDatagram(1, make([]byte, 40))
	}
	if err := in.put(netplay.Event{Kind: netplay.PeerLeft}); err != nil || in.filling.size > maxInboxDatagrams+eventSize {
		t.Errorf("%d bytes wait, and an event after them gives %v", in.filling.size, err)
	}
}

func TestSteadyReceivingAllocatesNothing(t *testing.T) {
	in := newInbox()
	message := make([]byte, 40)
	frame := func() {
		in.putDatagram(1, message)
		in.putDatagram(2, message)
		for ok := true; ok; {
			_, ok = in.next()
		}
	}
	frame()
	frame()
	if allocations := testing.AllocsPerRun(100, frame); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestMisusePanicsWithTheRemedy(t *testing.T) {
	maker := host(t, "127.0.0.1:0")
	for remedy, misuse := range map[string]func(){
		"at most 1100":  func() { maker.SendDatagram(2, make([]byte, netplay.MaxDatagram+1)) },
		"at most 32768": func() { maker.Announce(make([]byte, netplay.MaxMessage+1)) },
		"call Close":    maker.Wait,
		"give 1 to 64":  func() { host(t, "127.0.0.1:0", Options{Size: MaxSize + 1}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, remedy) {
					t.Errorf("got %q, want %q in it", got, remedy)
				}
			}()
			misuse()
		}()
	}
}
