package browser

import "syscall/js"

// PeerOptions describe a [Peer]. The functions run on the browser's thread, and must not wait for it.
type PeerOptions struct {
	// STUNURL is empty for no STUN server.
	STUNURL string
	// Label and ID are those of the data channel, which the other end makes too.
	Label string
	ID    int
	// MaxMessage is the size of the largest message. A larger one is dropped.
	MaxMessage int

	OnCandidate func(candidate string)
	OnOpen      func()
	OnMessage   func(message []byte)
}

// Peer is an RTCPeerConnection with one data channel, which neither orders nor resends.
// Descriptions and candidates are in the text of SDP.
type Peer struct {
	connection js.Value
	data       js.Value
	listeners  listeners
}

// NewPeer returns a connection. It fails where the browser has WebRTC turned off.
func NewPeer(options PeerOptions) (*Peer, error) {
	var servers []any
	if options.STUNURL != "" {
		servers = append(servers, map[string]any{"urls": options.STUNURL})
	}
	p := &Peer{}
	err := try(func() {
		p.connection = js.Global().Get("RTCPeerConnection").New(map[string]any{"iceServers": servers})
		p.data = p.connection.Call("createDataChannel", options.Label, map[string]any{
			"ordered":        false,
			"maxRetransmits": 0,
			"negotiated":     true,
			"id":             options.ID,
		})
	})
	if err != nil {
		return nil, err
	}
	p.data.Set("binaryType", "arraybuffer")
	p.listeners.add(p.connection, "icecandidate", func(event js.Value) {
		if candidate := event.Get("candidate"); candidate.Truthy() {
			options.OnCandidate(candidate.Get("candidate").String())
		}
	})
	p.listeners.add(p.data, "open", func(js.Value) { options.OnOpen() })
	p.listeners.add(p.data, "message", func(event js.Value) {
		if message, ok := binaryMessage(event, options.MaxMessage); ok {
			options.OnMessage(message)
		}
	})
	return p, nil
}

// CreateOffer returns the description with which this end starts a negotiation.
func (p *Peer) CreateOffer() (sdp string, err error) {
	return p.describe("createOffer")
}

// CreateAnswer returns this end's description, once the other's offer is set.
func (p *Peer) CreateAnswer() (sdp string, err error) {
	return p.describe("createAnswer")
}

func (p *Peer) describe(method string) (sdp string, err error) {
	description, err := await(p.connection, method)
	if err != nil {
		return "", err
	}
	return description.Get("sdp").String(), nil
}

// SetLocalDescription takes this end's "offer" or "answer", and starts to gather candidates.
func (p *Peer) SetLocalDescription(sdpType, sdp string) error {
	_, err := await(p.connection, "setLocalDescription", map[string]any{"type": sdpType, "sdp": sdp})
	return err
}

// SetRemoteDescription takes the other end's "offer" or "answer".
func (p *Peer) SetRemoteDescription(sdpType, sdp string) error {
	_, err := await(p.connection, "setRemoteDescription", map[string]any{"type": sdpType, "sdp": sdp})
	return err
}

// AddCandidate takes an address of the other end.
func (p *Peer) AddCandidate(candidate string) error {
	_, err := await(p.connection, "addIceCandidate", map[string]any{"candidate": candidate, "sdpMid": "0", "sdpMLineIndex": 0})
	return err
}

// BufferedAmount returns how many bytes wait to be sent.
func (p *Peer) BufferedAmount() uint64 {
	return uint64(p.data.Get("bufferedAmount").Int())
}

// Send queues a message. It fails unless the data channel is open.
func (p *Peer) Send(message []byte) error {
	return send(p.data, message)
}

// Close ends the connection. None of the options' functions is called after it.
func (p *Peer) Close() {
	p.listeners.removeAll()
	p.data.Call("close")
	p.connection.Call("close")
}
