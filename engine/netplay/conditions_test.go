package netplay

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestConditionsAreParsed(t *testing.T) {
	usual := Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}
	for text, want := range map[string]Conditions{
		"150ms,20ms,5%":      usual,
		"0.15s , 20MS , 5 %": usual,
		"150ms":              {RoundTrip: usual.RoundTrip},
		"0,0,0":              {},
	} {
		if got, err := ParseConditions(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"":                "round trip",
		"150":             "round trip",
		"1h":              "round trip",
		"150ms,-1ms":      "jitter",
		"150ms,20ms,0.05": "loss",
		"150ms,20ms,101%": "loss",
		"150ms,20ms,NaN%": "loss",
		"1ms,2ms,3%,4":    "too many",
	} {
		if _, err := ParseConditions(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q in it", text, err, cause)
		}
	}
}

func FuzzConditions(f *testing.F) {
	f.Add("150ms,20ms,5%")
	f.Fuzz(func(t *testing.T, text string) {
		var first, second Conditions
		if first.Set(text) != nil {
			return
		}
		if err := second.Set(first.String()); err != nil || second.RoundTrip != first.RoundTrip || second.Jitter != first.Jitter {
			t.Errorf("%q reads as %v, and that as %v, %v", text, first, second, err)
		}
	})
}

// mirrorLink receives at once whatever is sent on it.
type mirrorLink struct {
	events []Event
}

func (m *mirrorLink) reflect(kind EventKind, peer PeerID, message []byte) {
	m.events = append(m.events, Event{Kind: kind, Peer: peer, Data: slices.Clone(message)})
}

func (m *mirrorLink) SendDatagram(to PeerID, message []byte) { m.reflect(Datagram, to, message) }
func (m *mirrorLink) Send(to PeerID, message []byte)         { m.reflect(Message, to, message) }
func (m *mirrorLink) Announce(message []byte)                { m.reflect(Announcement, 0, message) }
func (m *mirrorLink) Route(PeerID) Route                     { return Relay }
func (m *mirrorLink) Close() error                           { return nil }

func (m *mirrorLink) Receive() (Event, bool) {
	if len(m.events) == 0 {
		return Event{}, false
	}
	event := m.events[0]
	m.events = m.events[1:]
	return event, true
}

// degradedMirror returns a poor link to a mirror, and a function that lets a millisecond pass and returns what came.
func degradedMirror(c Conditions) (link Link, mirror *mirrorLink, step func() []Event) {
	now := time.Unix(0, 0)
	mirror = &mirrorLink{}
	link = &degraded{Link: mirror, conditions: c, now: func() time.Time { return now }, random: rand.New(rand.NewPCG(1, 2)).Float64}
	return link, mirror, func() (events []Event) {
		now = now.Add(time.Millisecond)
		for event, ok := link.Receive(); ok; event, ok = link.Receive() {
			events = append(events, event)
		}
		return events
	}
}

func TestDegradeDelaysEverythingAndLosesOnlyDatagrams(t *testing.T) {
	const sent = 2000
	link, _, step := degradedMirror(Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1})
	var datagrams, reliable, delays []int
	// The peer's number carries the time of sending.
	for now := range sent + 200 {
		if now < sent {
			link.SendDatagram(PeerID(now), nil)
			link.Send(PeerID(now), nil)
		}
		for _, event := range step() {
			delays = append(delays, now+1-int(event.Peer))
			if event.Kind == Datagram {
				datagrams = append(datagrams, int(event.Peer))
			} else {
				reliable = append(reliable, int(event.Peer))
			}
		}
	}
	if len(reliable) != sent || !slices.IsSorted(reliable) {
		t.Errorf("%d reliable messages came, in order: %v", len(reliable), slices.IsSorted(reliable))
	}
	// Each passes twice, so 81% are left.
	if share := 100 * len(datagrams) / sent; share < 78 || share > 84 || slices.IsSorted(datagrams) {
		t.Errorf("%d%% of datagrams came, in order: %v", share, slices.IsSorted(datagrams))
	}
	if least, most := slices.Min(delays), slices.Max(delays); least < 130 || least > 138 || most < 165 || most > 174 {
		t.Errorf("the round trips took %d to %d ms", least, most)
	}
}

func TestDegradeKeepsTheRulesOfMembership(t *testing.T) {
	_, mirror, step := degradedMirror(Conditions{RoundTrip: 100 * time.Millisecond, Jitter: 100 * time.Millisecond})
	for round := range 50 {
		want := []EventKind{Connected, PeerJoined, PeerJoined, Datagram, PeerLeft, Disconnected}
		for _, kind := range want {
			mirror.reflect(kind, 1, nil)
		}
		var got []EventKind
		for range 200 {
			for _, event := range step() {
				got = append(got, event.Kind)
			}
			if len(got) == 1 || len(got) == 2 {
				t.Fatalf("round %d: the members did not come together with Connected", round)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: got %v", round, got)
		}
	}
}

func TestDegradeSendsWhatItHoldsWhenClosed(t *testing.T) {
	link, mirror, _ := degradedMirror(Conditions{RoundTrip: time.Second, Jitter: time.Second})
	message := []byte("goodbye")
	link.Announce(message)
	clear(message)
	if err := link.Close(); err != nil || len(mirror.events) != 1 || string(mirror.events[0].Data) != "goodbye" {
		t.Errorf("sent %+v, %v", mirror.events, err)
	}
}

func TestDegradeSendsNothingOfAnOldSelf(t *testing.T) {
	link, mirror, step := degradedMirror(Conditions{RoundTrip: 100 * time.Millisecond})
	link.Announce([]byte("held when the link drops"))
	mirror.reflect(Disconnected, 0, nil)
	mirror.reflect(Connected, 2, nil)
	var got []Event
	for len(got) == 0 {
		got = step()
		if len(got) == 0 {
			link.Announce([]byte("sent before the game knows"))
		}
	}
	link.Announce([]byte("new"))
	for range 200 {
		got = append(got, step()...)
	}
	if len(got) != 3 || string(got[2].Data) != "new" {
		t.Errorf("got %+v", got)
	}
}
