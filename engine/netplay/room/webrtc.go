//go:build !js

package room

import (
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
)

// pionPeer is a [peerConnection] on the desktop.
type pionPeer struct {
	connection *webrtc.PeerConnection
	data       *webrtc.DataChannel
}

// newPeerConnection returns a connection that calls the channel's sendCandidate, opened and receive.
func newPeerConnection(ch *channel, stunURL string, scope addressScope) (peerConnection, error) {
	var config webrtc.Configuration
	if stunURL != "" {
		config.ICEServers = []webrtc.ICEServer{{URLs: []string{stunURL}}}
	}
	connection, err := newAPI(scope).NewPeerConnection(config)
	if err != nil {
		return nil, err
	}
	data, err := connection.CreateDataChannel(dataChannelLabel, &webrtc.DataChannelInit{
		Ordered:        new(false),
		MaxRetransmits: new(uint16(0)),
		Negotiated:     new(true),
		ID:             new(uint16(dataChannelID)),
	})
	if err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	connection.OnICECandidate(func(candidate *webrtc.ICECandidate) {
		if candidate != nil {
			ch.sendCandidate(candidate.ToJSON().Candidate)
		}
	})
	data.OnOpen(ch.opened)
	data.OnMessage(func(message webrtc.DataChannelMessage) { ch.receive(message.Data) })
	return &pionPeer{connection, data}, nil
}

// newAPI returns a maker of connections that use only UDP, only addresses in its scope, and no multicast.
func newAPI(scope addressScope) *webrtc.API {
	inScope := func(ip net.IP) bool {
		address, _ := netip.AddrFromSlice(ip)
		return scope.includes(address.Unmap())
	}
	// A peer also adds a candidate with each address that it sends from.
	var remoteCandidates atomic.Int32

	settings := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}}
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetIncludeLoopbackCandidate(scope == thisMachine)
	settings.SetIPFilter(inScope)
	settings.SetRemoteIPFilter(func(ip net.IP) bool { return inScope(ip) && remoteCandidates.Add(1) <= 4*maxCandidates })
	settings.SetSCTPMaxMessageSize(maxDirectMessage)
	settings.SetSCTPMaxReceiveBufferSize(256 << 10)
	settings.SetSCTPRTOMax(time.Second) // The default would keep a channel quiet for long after an outage.
	return webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(&webrtc.MediaEngine{}))
}

func (p *pionPeer) CreateOffer() (sdp string, err error) {
	offer, err := p.connection.CreateOffer(nil)
	return offer.SDP, err
}

func (p *pionPeer) CreateAnswer() (sdp string, err error) {
	answer, err := p.connection.CreateAnswer(nil)
	return answer.SDP, err
}

func (p *pionPeer) SetLocalDescription(sdpType, sdp string) error {
	return p.connection.SetLocalDescription(webrtc.SessionDescription{Type: webrtc.NewSDPType(sdpType), SDP: sdp})
}

func (p *pionPeer) SetRemoteDescription(sdpType, sdp string) error {
	return p.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.NewSDPType(sdpType), SDP: sdp})
}

func (p *pionPeer) AddCandidate(candidate string) error {
	return p.connection.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate, SDPMid: new("0"), SDPMLineIndex: new(uint16(0))})
}

func (p *pionPeer) BufferedAmount() uint64 {
	return p.data.BufferedAmount()
}

func (p *pionPeer) Send(message []byte) error {
	return p.data.Send(message)
}

func (p *pionPeer) Close() {
	// These fail only for what never opened, or has closed already.
	_ = p.data.Close()
	_ = p.connection.Close()
}
