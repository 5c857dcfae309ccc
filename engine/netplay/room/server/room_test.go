package server

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

func TestNobodyCanSendAsAnother(t *testing.T) {
	s := start(t, Options{})
	_, members := fill(t, s.URL(), 3)
	victim, witness, forger := members[0], members[1], members[2]

	forger.send(wire.Frame{Kind: wire.KindAnnouncement, Peer: victim.Self})
	if got := witness.expect(wire.KindAnnouncement).Peer; got != forger.Self {
		t.Errorf("an announcement came from %d", got)
	}
	for _, kind := range []wire.Kind{wire.KindDatagram, wire.KindMessage, wire.KindSignal} {
		forger.send(wire.Frame{Kind: kind, Peer: witness.Self, Data: []byte("abc")})
		if got := witness.expect(kind).Peer; got != forger.Self {
			t.Errorf("a frame of kind %d came from %d", kind, got)
		}
	}
	forger.send(wire.Frame{Kind: wire.KindJoined, Peer: 9, Data: wire.Flag(false)})
	forger.expect(wire.KindAnnouncement)
	forger.expectEnd(wire.ReasonMalformed)
	if got := witness.expect(wire.KindLeft).Peer; got != forger.Self {
		t.Errorf("member %d left", got)
	}
}

func TestNoSignalPassesToOrFromRelayOnly(t *testing.T) {
	s := start(t, Options{})
	code := wire.NewCode()
	shy := dial(t, s.URL(), code).enter(wire.Hello{NewRoomSize: 2, RelayOnly: true})
	other := dial(t, s.URL(), code).enter(wire.Hello{})
	shy.expect(wire.KindJoined)
	for _, pair := range [][2]*client{{shy, other}, {other, shy}} {
		pair[0].send(wire.Frame{Kind: wire.KindSignal, Peer: pair[1].Self, Data: []byte("abc")})
		pair[0].send(wire.Frame{Kind: wire.KindMessage, Peer: pair[1].Self})
		pair[1].expect(wire.KindMessage)
	}
}

func TestOnlyARealTicketOpensALockedRoom(t *testing.T) {
	s := start(t, Options{})
	code, members := fill(t, s.URL(), 3)
	_, elsewhere := fill(t, s.URL(), 1)
	owner, dropped, quitter := members[0], members[1], members[2]
	dial(t, s.URL(), code).refused(wire.Hello{}, wire.ReasonFull)
	dial(t, s.URL(), code).refused(wire.Hello{NewRoomSize: 9}, wire.ReasonBusy)
	owner.send(wire.Frame{Kind: wire.KindLock, Data: wire.Flag(true)})
	quitter.expect(wire.KindLock)
	quitter.send(wire.Frame{Kind: wire.KindLeft})
	quitter.expectEnd(wire.ReasonLeft)

	nearly := dropped.Ticket
	nearly[len(nearly)-1]++
	for _, ticket := range []wire.Ticket{{}, nearly, elsewhere[0].Ticket, quitter.Ticket} {
		dial(t, s.URL(), code).refused(wire.Hello{Ticket: ticket}, wire.ReasonLocked)
	}

	// A ticket is good for one member at a time: using it ends the connection that had it.
	back := dial(t, s.URL(), code).enter(wire.Hello{Ticket: dropped.Ticket})
	if back.Self != 4 || !slices.Equal(back.Others, []wire.Member{{ID: owner.Self}}) {
		t.Errorf("came back as %d, with %v", back.Self, back.Others)
	}
}

func TestNobodyTakesARoomOverWhileItsOwnerIsAway(t *testing.T) {
	s := start(t, Options{})
	code, members := fill(t, s.URL(), 2)
	owner, usurper := members[0], members[1]
	owner.hangUp()
	if !usurper.expect(wire.KindOwner).Flag() {
		t.Error("nobody stands in for the owner")
	}
	usurper.expect(wire.KindLeft)
	usurper.send(wire.Frame{Kind: wire.KindRemove, Peer: owner.Self})
	usurper.send(wire.Frame{Kind: wire.KindLock, Data: wire.Flag(true)})
	usurper.expect(wire.KindLock)

	back := dial(t, s.URL(), code).enter(wire.Hello{Ticket: owner.Ticket})
	if !back.Owner || usurper.expect(wire.KindOwner).Flag() {
		t.Error("the owner has not got the room back")
	}
	usurper.expect(wire.KindJoined)
	back.send(wire.Frame{Kind: wire.KindRemove, Peer: back.Self})
	back.send(wire.Frame{Kind: wire.KindRemove, Peer: usurper.Self})
	usurper.expectEnd(wire.ReasonRemoved)
}

func TestHoardedTicketsFillARoomOnlyTwiceOver(t *testing.T) {
	s := start(t, Options{})
	code := wire.NewCode()
	owner := dial(t, s.URL(), code).enter(wire.Hello{NewRoomSize: 2})
	var tickets []wire.Ticket
	for range 6 {
		visitor := dial(t, s.URL(), code).enter(wire.Hello{})
		tickets = append(tickets, visitor.Ticket)
		visitor.hangUp()
		owner.expect(wire.KindJoined)
		owner.expect(wire.KindLeft)
	}
	for _, ticket := range tickets[3:] {
		dial(t, s.URL(), code).enter(wire.Hello{Ticket: ticket})
	}
	for _, ticket := range tickets[:3] {
		dial(t, s.URL(), code).refused(wire.Hello{Ticket: ticket}, wire.ReasonFull)
	}
}

func TestAnotherVersionIsToldSo(t *testing.T) {
	s := start(t, Options{})
	future := dial(t, s.URL(), wire.NewCode())
	future.send(wire.Frame{Kind: wire.KindHello, Data: []byte{wire.Version + 1, 0xff, 0xff}})
	future.expectEnd(wire.ReasonVersion)
}

func TestAnEmptyRoomWaitsForAWhile(t *testing.T) {
	s := start(t, Options{})
	code, members := fill(t, s.URL(), 1)
	members[0].hangUp()
	eventually(t, "the maker has gone", func() bool { return s.counters.members.Load() == 0 })
	dial(t, s.URL(), code).enter(wire.Hello{})

	// The timer of the time when it was empty may fire all the same.
	s.mu.Lock()
	r := s.rooms[code]
	s.mu.Unlock()
	r.expire(members[0].Self)
	dial(t, s.URL(), code).refused(wire.Hello{}, wire.ReasonFull)
}

func TestASilentConnectionIsDropped(t *testing.T) {
	t.Parallel()
	s := start(t, Options{})
	speechless := dial(t, s.URL(), wire.NewCode())
	_, members := fill(t, s.URL(), 2)
	alive, silent := members[0], members[1]
	go func() {
		for t.Context().Err() == nil {
			alive.send(wire.Frame{Kind: wire.KindHeartbeat})
			time.Sleep(time.Second)
		}
	}()
	if got := alive.expect(wire.KindLeft).Peer; got != silent.Self {
		t.Errorf("member %d left", got)
	}
	if frame, err := speechless.read(); err == nil {
		t.Errorf("with no hello came %+v", frame)
	}
}

func TestShutdownLetsMatchesFinish(t *testing.T) {
	s := start(t, Options{})
	code := wire.NewCode()
	maker := dial(t, s.URL(), code).enter(wire.Hello{NewRoomSize: 2})
	stopped := make(chan struct{})
	go func() {
		s.Shutdown(t.Context())
		close(stopped)
	}()
	eventually(t, "the health check fails", func() bool {
		response, _ := get(t, s.URL()+"healthz")
		return response.StatusCode == http.StatusServiceUnavailable
	})
	dial(t, s.URL(), wire.NewCode()).refused(wire.Hello{NewRoomSize: 2}, wire.ReasonBusy)
	guest := dial(t, s.URL(), code).enter(wire.Hello{})
	maker.expect(wire.KindJoined)
	maker.hangUp()
	guest.hangUp()
	<-stopped
}

func TestShutdownTellsThoseWhoStay(t *testing.T) {
	s := start(t, Options{})
	_, members := fill(t, s.URL(), 2)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	go s.Shutdown(ended)
	for _, m := range members {
		m.expectEnd(wire.ReasonClosed)
	}
	s.Close()
	if c := &s.counters; c.members.Load() != 0 || c.backlog.Load() != 0 {
		t.Errorf("%d members and %d bytes are left", c.members.Load(), c.backlog.Load())
	}
}

func TestCountersCount(t *testing.T) {
	s := start(t, Options{})
	code, members := fill(t, s.URL(), 2)
	members[0].send(wire.Frame{Kind: wire.KindAnnouncement, Data: []byte("hello")})
	members[1].expect(wire.KindAnnouncement)
	dial(t, s.URL(), code).refused(wire.Hello{}, wire.ReasonFull)
	_, text := get(t, s.URL()+"metrics")
	for _, want := range []string{"rooms 1", "members 2", "relayed_messages_total 2", "relayed_bytes_total 10", `refusals_total{reason="full"} 1`} {
		if !strings.Contains(text, "\nsortie_"+want+"\n") {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// FuzzFramesFromAMember lets the last of three members send anything, and checks what the others get.
func FuzzFramesFromAMember(f *testing.F) {
	for kind := wire.KindHello; kind <= wire.KindOwner; kind++ {
		f.Add(wire.Frame{Kind: kind, Peer: 1}.Append(nil))
		f.Add(wire.Frame{Kind: kind, Peer: 1, Data: []byte{1}}.Append(nil))
	}
	f.Fuzz(func(t *testing.T, batch []byte) {
		const sender netplay.PeerID = 3
		limits := DefaultLimits()
		s := &Server{options: Options{Limits: limits}, sources: newSourceTable(limits)}
		r := &room{server: s, size: 3}
		for range r.size {
			r.admit(&connection{server: s, source: &source{}, outbox: wire.NewOutbox()}, wire.Hello{})
		}
		members := slices.Clone(r.members)
		members[sender-1].connection.outbox.Close() // With no socket, it must not be given a farewell timer.
		for {
			frame, rest, err := wire.CutFrame(batch)
			if err != nil {
				break
			}
			batch = rest
			if _, err := r.handle(members[sender-1], frame); err != nil {
				break
			}
		}
		if r.locked || !members[0].present() || !members[1].present() {
			t.Fatal("a guest has acted as the owner")
		}
		outbox := members[1].connection.outbox
		outbox.Close()
		outbox.Drain(func(sent []byte) {
			for len(sent) > 0 {
				frame, rest, err := wire.CutFrame(sent)
				if err != nil || (frame.Kind != wire.KindWelcome && frame.Peer != sender) {
					t.Fatalf("member 2 got %+v, %v", frame, err)
				}
				sent = rest
			}
		})
	})
}
