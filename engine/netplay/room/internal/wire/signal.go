package wire

import (
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
	"regexp"
)

const (
	signalHeaderSize = 3
	maxSignalSize    = 640
)

// credentials matches an ICE username fragment and password, as RFC 8839 section 5.4 has them, around a colon.
var credentials = regexp.MustCompile(`^([A-Za-z0-9+/]{4,256}):([A-Za-z0-9+/]{22,256})$`)

// SignalKind says what a [Signal] is.
type SignalKind uint8

// The kinds of signal.
const (
	Offer SignalKind = iota + 1
	Answer
	Candidate
)

// Signal is one step in opening a WebRTC connection between two members. It holds only
// the values that differ between connections, so no stranger's SDP reaches a WebRTC stack.
type Signal struct {
	Kind SignalKind
	// Attempt numbers the offers between two members. An answer and its candidates repeat it.
	Attempt uint16
	// Description is set in an [Offer] and an [Answer].
	Description Description
	// Address is set in a [Candidate]. It is for UDP.
	Address netip.AddrPort
}

// Description is what a WebRTC connection needs to know of its other end.
type Description struct {
	// Fingerprint is the SHA-256 hash of the DTLS certificate.
	Fingerprint [sha256.Size]byte
	// Username and Password are the ICE credentials.
	Username string
	Password string
}

// Encode returns the data of a [KindSignal] frame.
func (s Signal) Encode() []byte {
	data := binary.BigEndian.AppendUint16([]byte{byte(s.Kind)}, s.Attempt)
	if s.Kind == Candidate {
		data = binary.BigEndian.AppendUint16(data, s.Address.Port())
		return append(data, s.Address.Addr().AsSlice()...)
	}
	data = append(data, s.Description.Fingerprint[:]...)
	return append(data, s.Description.Username+":"+s.Description.Password...)
}

// ParseSignal decodes the data of a [KindSignal] frame.
func ParseSignal(data []byte) (Signal, error) {
	if len(data) < signalHeaderSize {
		return Signal{}, ErrMalformed
	}
	signal := Signal{Kind: SignalKind(data[0]), Attempt: binary.BigEndian.Uint16(data[1:])}
	body := data[signalHeaderSize:]
	var ok bool
	switch signal.Kind {
	case Offer, Answer:
		signal.Description, ok = parseDescription(body)
	case Candidate:
		signal.Address, ok = parseAddress(body)
	}
	if !ok {
		return Signal{}, ErrMalformed
	}
	return signal, nil
}

func parseDescription(body []byte) (Description, bool) {
	if len(body) < sha256.Size {
		return Description{}, false
	}
	match := credentials.FindSubmatch(body[sha256.Size:])
	if match == nil {
		return Description{}, false
	}
	return Description{Fingerprint: [sha256.Size]byte(body), Username: string(match[1]), Password: string(match[2])}, true
}

func parseAddress(body []byte) (netip.AddrPort, bool) {
	if len(body) < 2 {
		return netip.AddrPort{}, false
	}
	address, ok := netip.AddrFromSlice(body[2:])
	return netip.AddrPortFrom(address.Unmap(), binary.BigEndian.Uint16(body)), ok
}
