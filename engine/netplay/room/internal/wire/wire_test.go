package wire

import (
	"bytes"
	"encoding/hex"
	"errors"
	"net/netip"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/netplay"
)

var (
	someTicket      = Ticket{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}
	someHello       = Hello{NewRoomSize: 16, RelayOnly: true, Ticket: someTicket}
	someWelcome     = Welcome{Self: 259, Ticket: someTicket, STUNPort: 3478, Locked: true, Others: []Member{{ID: 1}, {ID: 258, RelayOnly: true}}}
	someDescription = Description{Fingerprint: [32]byte{0: 0xaa, 31: 0xbb}, Username: "user", Password: strings.Repeat("p", 22)}
	someSignals     = map[string]Signal{
		"offer":      {Kind: Offer, Attempt: 2, Description: someDescription},
		"answer":     {Kind: Answer, Attempt: 2, Description: someDescription},
		"candidate4": {Kind: Candidate, Attempt: 2, Address: netip.MustParseAddrPort("127.0.0.1:50000")},
		"candidate6": {Kind: Candidate, Attempt: 2, Address: netip.MustParseAddrPort("[::1]:50000")},
	}
)

// fixture returns the encoded frames of version 1, by name.
func fixture(t testing.TB) map[string][]byte {
	text, err := os.ReadFile("testdata/version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	frames := map[string][]byte{}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Fields(line)
		frames[fields[0]], err = hex.DecodeString(strings.Join(fields[1:], ""))
		if err != nil {
			t.Fatal(err)
		}
	}
	return frames
}

func TestVersion1IsWrittenAndReadAsItsFixture(t *testing.T) {
	frames := map[string]Frame{
		"hello":        someHello.Frame(),
		"welcome":      someWelcome.Frame(),
		"heartbeat":    {Kind: KindHeartbeat},
		"joined":       {Kind: KindJoined, Peer: 7, Data: Flag(true)},
		"peer_left":    {Kind: KindLeft, Peer: 7},
		"datagram":     {Kind: KindDatagram, Peer: 7, Data: []byte("hi")},
		"message":      {Kind: KindMessage, Peer: 7, Data: []byte("hi")},
		"announcement": {Kind: KindAnnouncement, Peer: 7, Data: []byte("hi")},
		"lock":         {Kind: KindLock, Data: Flag(true)},
		"remove":       {Kind: KindRemove, Peer: 7},
		"owner":        {Kind: KindOwner, Data: Flag(true)},
	}
	for reason := ReasonVersion; reason < ReasonCount; reason++ {
		frames[reason.String()] = reason.Frame()
	}
	for name, signal := range someSignals {
		frames[name] = Frame{Kind: KindSignal, Peer: 7, Data: signal.Encode()}
		if got, err := ParseSignal(frames[name].Data); err != nil || got != signal {
			t.Errorf("%s reads as %+v, %v", name, got, err)
		}
	}
	stored := fixture(t)
	for name, frame := range frames {
		if got := frame.Append(nil); !bytes.Equal(got, stored[name]) {
			t.Errorf("%s is written as %x, want %x", name, got, stored[name])
		}
		got, rest, err := CutFrame(stored[name])
		if err != nil || len(rest) > 0 || got.Kind != frame.Kind || got.Peer != frame.Peer || !bytes.Equal(got.Data, frame.Data) {
			t.Errorf("%s reads as %+v, %v", name, got, err)
		}
	}
	if got, err := ParseHello(frames["hello"]); err != nil || got != someHello {
		t.Errorf("the hello reads as %+v, %v", got, err)
	}
	if got, err := ParseWelcome(frames["welcome"]); err != nil || !reflect.DeepEqual(got, someWelcome) {
		t.Errorf("the welcome reads as %+v, %v", got, err)
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	for name, batch := range map[string][]byte{
		"empty":           nil,
		"unknown":         Frame{Kind: 99}.Append(nil),
		"cut short":       someHello.Frame().Append(nil)[:headerSize+3],
		"no flag":         Frame{Kind: KindLock}.Append(nil),
		"a long datagram": Frame{Kind: KindDatagram, Data: make([]byte, netplay.MaxDatagram+1)}.Append(nil),
		"a long message":  Frame{Kind: KindMessage, Data: make([]byte, netplay.MaxMessage+1)}.Append(nil),
	} {
		if _, _, err := CutFrame(batch); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := ParseHello(Hello{NewRoomSize: MaxRoomSize + 1}.Frame()); err == nil {
		t.Error("a room may be too large")
	}
	if _, err := ParseWelcome(Welcome{Self: 9, Others: []Member{{ID: 2}, {ID: 2}}}.Frame()); err == nil {
		t.Error("a welcome may list a member twice")
	}
	injection := Signal{Kind: Offer, Description: Description{Username: "user\r\na=candidate", Password: someDescription.Password}}
	if _, err := ParseSignal(injection.Encode()); err == nil {
		t.Error("a peer may add a line to the SDP")
	}
}

func TestCodesUseEveryCharacterEvenly(t *testing.T) {
	const codes = 24_000
	counts := map[rune]int{}
	for range codes {
		code := NewCode()
		if typed, ok := ParseCode(strings.ToLower(string(code))); !ok || typed != code {
			t.Fatalf("%s reads as %q", code, typed)
		}
		for _, r := range code {
			counts[r]++
		}
	}
	for _, r := range alphabet {
		// The mean is 10,000, and 700 is seven standard deviations.
		if counts[r] < 9300 || counts[r] > 10_700 {
			t.Errorf("%c came %d times", r, counts[r])
		}
	}
}

func TestAnOutboxWritesWholeFramesInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const limit = 200 << 10
		outbox := NewOutbox()
		var want, got []byte
		for i, size := range rapid.SliceOf(rapid.IntRange(0, netplay.MaxMessage)).Draw(t, "sizes") {
			frame := Frame{Kind: KindMessage, Peer: netplay.PeerID(i), Data: make([]byte, size)}
			fits := len(want)+frame.Size() <= limit
			if outbox.Put(frame, limit) != fits {
				t.Fatalf("frame %d fits: %v", i, fits)
			}
			if fits {
				want = frame.Append(want)
			}
		}
		if !outbox.Close() || outbox.Close() || outbox.Put(Frame{Kind: KindHeartbeat}, 2*limit) {
			t.Fatal("the outbox does not close once")
		}
		outbox.Drain(func(batch []byte) {
			got = append(got, batch...)
			for rest := batch; len(rest) > 0; {
				var err error
				_, rest, err = CutFrame(rest)
				if err != nil || len(batch) > MaxBatch {
					t.Fatalf("a batch of %d bytes: %v", len(batch), err)
				}
			}
		})
		if !bytes.Equal(got, want) {
			t.Fatal("other bytes were written than were put")
		}
	})
}

// FuzzFrame covers CutFrame, ParseHello and ParseWelcome.
func FuzzFrame(f *testing.F) {
	for _, frame := range fixture(f) {
		f.Add(frame)
	}
	f.Fuzz(func(t *testing.T, batch []byte) {
		frame, rest, err := CutFrame(batch)
		if err != nil {
			return
		}
		if !bytes.Equal(append(frame.Append(nil), rest...), batch) {
			t.Errorf("%+v is written differently", frame)
		}
		if hello, err := ParseHello(frame); err == nil {
			if again, err := ParseHello(hello.Frame()); err != nil || again != hello {
				t.Errorf("%+v reads back as %+v, %v", hello, again, err)
			}
		}
		if welcome, err := ParseWelcome(frame); err == nil {
			if again, err := ParseWelcome(welcome.Frame()); err != nil || !reflect.DeepEqual(again, welcome) {
				t.Errorf("%+v reads back as %+v, %v", welcome, again, err)
			}
		}
	})
}

func FuzzSignal(f *testing.F) {
	for _, signal := range someSignals {
		f.Add(signal.Encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		signal, err := ParseSignal(data)
		if err != nil {
			return
		}
		if strings.ContainsAny(signal.Description.Username+signal.Description.Password, "\r\n :") || signal.Address.Addr().Is4In6() {
			t.Errorf("%+v was accepted", signal)
		}
		if again, err := ParseSignal(signal.Encode()); err != nil || again != signal {
			t.Errorf("%+v reads back as %+v, %v", signal, again, err)
		}
	})
}

func FuzzCode(f *testing.F) {
	f.Add("k7mzp – xw4hd")
	f.Fuzz(func(t *testing.T, text string) {
		code, ok := ParseCode(text)
		if !ok {
			return
		}
		if again, _ := ParseCode(string(code)); again != code || strings.Trim(string(code), alphabet) != "-" {
			t.Errorf("%q reads as %q, and that as %q", text, code, again)
		}
	})
}
