package room

import (
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

func (c *connection) peerJoined(member wire.Member) error {
	c.mu.Lock()
	_, known := c.peers[member.ID]
	count := len(c.peers)
	c.mu.Unlock()
	if known || member.ID <= c.self || count >= wire.MaxMembers {
		return ErrVersion
	}
	if err := c.inbox.put(netplay.Event{Kind: netplay.PeerJoined, Peer: member.ID}); err != nil {
		return err
	}
	c.addPeer(member)
	return nil
}

// addPeer notes a member, and starts to look for a direct path to it if both allow that.
func (c *connection) addPeer(member wire.Member) {
	var path *directPath
	if !c.relayOnly && !member.RelayOnly {
		path = startDirectPath(c, member.ID)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.peers[member.ID] = path
}

func (c *connection) peerLeft(peer netplay.PeerID) error {
	c.mu.Lock()
	path, known := c.peers[peer]
	delete(c.peers, peer)
	c.mu.Unlock()
	if !known {
		return ErrVersion
	}
	path.close()
	return c.inbox.put(netplay.Event{Kind: netplay.PeerLeft, Peer: peer})
}

// pathTo returns the direct path to a peer, or nil.
func (c *connection) pathTo(peer netplay.PeerID) *directPath {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.peers[peer]
}

// receiveDirect delivers a datagram that did not pass the server, unless its sender has left or this machine has.
func (c *connection) receiveDirect(from netplay.PeerID, message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.peers[from] != nil {
		c.inbox.putDatagram(from, message)
	}
}

func (c *connection) forgetPeers() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.peers)
}
