package room

import (
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// The types of a description, as WebRTC names them.
const (
	sdpOffer  = "offer"
	sdpAnswer = "answer"
)

// sdpFormat describes a connection with only data channels, as RFC 8841 has it.
const sdpFormat = `v=0
o=- 1 1 IN IP4 0.0.0.0
s=-
t=0 0
a=group:BUNDLE 0
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=mid:0
a=ice-options:trickle
a=ice-ufrag:%s
a=ice-pwd:%s
a=fingerprint:sha-256 %s
a=setup:%s
a=sctp-port:5000
`

// buildSDP turns what a peer has said of itself into the form that WebRTC takes.
func buildSDP(sdpType string, description wire.Description) string {
	role := "actpass"
	if sdpType == sdpAnswer {
		role = "active" // which pion and browsers choose when they answer
	}
	fingerprint := strings.ReplaceAll(fmt.Sprintf("% X", description.Fingerprint), " ", ":")
	sdp := fmt.Sprintf(sdpFormat, description.Username, description.Password, fingerprint, role)
	return strings.ReplaceAll(sdp, "\n", "\r\n")
}

// describe picks what a peer needs out of this machine's own SDP.
func describe(sdp string) (wire.Description, error) {
	attribute := func(prefix string) string {
		_, rest, _ := strings.Cut(sdp, "\na="+prefix)
		value, _, _ := strings.Cut(rest, "\n")
		return strings.TrimSpace(value)
	}
	description := wire.Description{Username: attribute("ice-ufrag:"), Password: attribute("ice-pwd:")}
	fingerprint, err := hex.DecodeString(strings.ReplaceAll(attribute("fingerprint:sha-256"), ":", ""))
	if err != nil || len(fingerprint) != len(description.Fingerprint) {
		return wire.Description{}, errors.New("the local description has no SHA-256 fingerprint")
	}
	copy(description.Fingerprint[:], fingerprint)
	return description, nil
}

// buildCandidate returns a peer's address in the form that WebRTC takes. Candidates are numbered from 1
// as they come, which is best first. One on a private network is preferred, as it needs no router.
func buildCandidate(number int, address netip.AddrPort) string {
	// The priority is that of RFC 8445 section 5.1.2.1.
	typePreference := 100
	if address.Addr().IsPrivate() {
		typePreference = 126
	}
	priority := typePreference<<24 | (65535-number)<<8 | 255
	return fmt.Sprintf("candidate:%d 1 udp %d %s %d typ host", number, priority, address.Addr(), address.Port())
}

// candidateAddress returns the address of a candidate in the form of RFC 8839 section 5.1.
// It reports false unless that is an IP address and a UDP port.
func candidateAddress(candidate string) (netip.AddrPort, bool) {
	const transportField, addressField, portField = 2, 4, 5
	fields := strings.Fields(candidate)
	if len(fields) <= portField || !strings.EqualFold(fields[transportField], "udp") {
		return netip.AddrPort{}, false
	}
	// Some browsers put an IPv6 address in brackets.
	address, addressErr := netip.ParseAddr(strings.Trim(fields[addressField], "[]"))
	port, portErr := strconv.ParseUint(fields[portField], 10, 16)
	return netip.AddrPortFrom(address.Unmap(), uint16(port)), addressErr == nil && portErr == nil
}

// addressScope says which addresses a direct path may use.
type addressScope uint8

const (
	// otherMachines is every unicast address but those of loopback and of a single link,
	// where the private services of a machine, or of the cloud that runs it, listen.
	otherMachines addressScope = iota
	// thisMachine is loopback alone. It is for a room whose server is there.
	thisMachine
)

// firstUnprivilegedPort is the lowest port that a peer may name. The system's services are below it.
const firstUnprivilegedPort = 1024

func (s addressScope) includes(address netip.Addr) bool {
	if s == thisMachine {
		return address.IsLoopback()
	}
	return address.IsGlobalUnicast()
}

// mayContact reports whether a peer, who may be a stranger, is allowed to have this machine send to an address.
func (s addressScope) mayContact(address netip.AddrPort) bool {
	return s.includes(address.Addr()) && address.Port() >= firstUnprivilegedPort
}
