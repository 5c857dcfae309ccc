package netplay

import (
	"math"
	"slices"

	"github.com/sortie/sortie/engine"
)

// forever is the last tick of a tenure that has not ended.
const forever = math.MaxUint64

// maxMembers is the most machines in a match.
const maxMembers = 256

// match is the state that every member keeps alike, by applying the room's announcements in their one order.
type match struct {
	// token tells this match from any other, and stays the same if it has to be founded again.
	token    uint64
	identity identity
	// epoch counts the changes to tenures. A datagram that was sent after one is not read before it.
	epoch      uint64
	maxPlayers int
	// wait is the number of players that the first tick waits for, or 0 once they are in.
	wait int

	members []*member // in order of peer
	tenures []tenure
	// used holds the players that anyone has been, and freeFrom the first tick at which each can be someone new.
	used     engine.PlayerSet
	freeFrom [engine.MaxPlayers]uint64
	// settled is the last tick of the tenures that have ended, or the tick at which the match was founded.
	settled uint64
}

// member is a machine in a match.
type member struct {
	peer PeerID
	name string
	// wants holds the seats that it would like to play with, and prefers the players that it has been before.
	wants, prefers engine.PlayerSet
	// from is the first tick that it gives inputs for, or 0 if it only watches. It was admitted in epoch since.
	from, since uint64
	// departure is set from the decision to go on without it until its last tick is agreed.
	departure *departure

	// contact is this machine's own dealings with it, which are not shared.
	contact
}

// departure is the poll that finds the last tick of a player who has gone: the latest
// whose input all the others hold. No later one can have become final anywhere.
type departure struct {
	awaiting []PeerID
	// last is the lowest answer so far, or forever.
	last uint64
}

// tenure says that a seat of a machine is a player for a range of ticks.
type tenure struct {
	// peer is 0 once the machine has left the match.
	peer         PeerID
	seat, player int
	from, until  uint64
}

func (t *tenure) covers(tick uint64) bool { return t.from <= tick && tick <= t.until }

// playing reports whether the match waits for m's inputs and confirmations.
func (m *member) playing() bool { return m.from != 0 }

// active reports whether m is playing and is expected to go on.
func (m *member) active() bool { return m.playing() && m.departure == nil }

func (m *match) member(peer PeerID) *member {
	for _, candidate := range m.members {
		if candidate.peer == peer {
			return candidate
		}
	}
	return nil
}

// senior returns the active member that has been in the room longest, or nil.
func (m *match) senior() *member {
	for _, candidate := range m.members {
		if candidate.active() {
			return candidate
		}
	}
	return nil
}

func (m *match) hasPlayers() bool { return slices.ContainsFunc(m.members, (*member).playing) }

// add makes a machine a member that watches, in place of any member with its peer.
func (m *match) add(peer PeerID, name string) *member {
	m.members = slices.DeleteFunc(m.members, func(old *member) bool { return old.peer == peer })
	added := &member{peer: peer, name: name}
	at := 0
	for at < len(m.members) && m.members[at].peer < peer {
		at++
	}
	m.members = slices.Insert(m.members, at, added)
	return added
}

// seatsOf returns the seats of a machine that are players with no end in sight, and those players.
func (m *match) seatsOf(peer PeerID) (seats, players engine.PlayerSet) {
	for _, t := range m.tenures {
		if t.peer == peer && t.until == forever {
			seats = seats.With(t.seat)
			players = players.With(t.player)
		}
	}
	return seats, players
}

// vacancy returns the player that a new seat of who would be from a tick on, or -1. A player
// that who has been comes first, and then one that nobody has been, so that those who drop out can come back.
func (m *match) vacancy(who *member, from uint64) int {
	var free engine.PlayerSet
	for player := range m.maxPlayers {
		if m.freeFrom[player] <= from {
			free = free.With(player)
		}
	}
	for _, choice := range [...]engine.PlayerSet{free & who.prefers, free &^ m.used, free} {
		for player := range choice.All() {
			return player
		}
	}
	return -1
}

// needsSeating reports whether seat would change anything.
func (m *match) needsSeating(who *member, from uint64) bool {
	seats, _ := m.seatsOf(who.peer)
	return seats&^who.wants != 0 || who.wants&^seats != 0 && m.vacancy(who, from) >= 0
}

// openingTick returns the tick at which a player can start in a match that has none.
func (m *match) openingTick() uint64 { return max(m.settled+1, slices.Max(m.freeFrom[:])) }

// seat gives a member the seats that it wants from a tick on, as far as there is room, and takes its others away.
func (m *match) seat(who *member, from uint64) {
	m.epoch++
	for i := range m.tenures {
		if t := &m.tenures[i]; t.peer == who.peer && t.until == forever && !who.wants.Has(t.seat) {
			m.end(t, from-1)
		}
	}
	seated, _ := m.seatsOf(who.peer)
	for seat := range (who.wants &^ seated).All() {
		player := m.vacancy(who, from)
		if player < 0 {
			break
		}
		m.tenures = append(m.tenures, tenure{peer: who.peer, seat: seat, player: player, from: from, until: forever})
		m.used = m.used.With(player)
		m.freeFrom[player] = forever
		if !who.playing() {
			who.from = from
			who.since = m.epoch
			who.next = from
			who.confirmed = from - 1
		}
	}
	if m.playerCount() >= m.wait {
		m.wait = 0
	}
}

func (m *match) playerCount() int {
	count := 0
	for _, t := range m.tenures {
		if t.until == forever {
			count++
		}
	}
	return count
}

// end makes last the last tick of a tenure, unless it ends sooner.
func (m *match) end(t *tenure, last uint64) {
	if t.until == forever {
		// A tick passes with nobody in the place, so that the game sees one player leave and another join.
		m.freeFrom[t.player] = max(last+2, t.from)
	}
	t.until = min(t.until, last)
}

// remove takes a member out, with last as the last tick that has its inputs.
func (m *match) remove(who *member, last uint64) {
	if who.playing() {
		m.epoch++
		m.settled = max(m.settled, last)
	}
	for i := range m.tenures {
		if t := &m.tenures[i]; t.peer == who.peer {
			m.end(t, last)
			t.peer = 0
		}
	}
	m.members = slices.DeleteFunc(m.members, func(other *member) bool { return other == who })
	m.excuse(who.peer)
}

// beginDeparture starts the poll for a playing member's last tick.
func (m *match) beginDeparture(who *member) {
	who.departure = &departure{last: forever}
	m.excuse(who.peer)
	for _, other := range m.members {
		if other.active() {
			who.departure.awaiting = append(who.departure.awaiting, other.peer)
		}
	}
}

// excuse stops every poll from waiting for a peer.
func (m *match) excuse(peer PeerID) {
	for _, other := range m.members {
		if other.departure != nil {
			other.departure.answered(peer)
		}
	}
}

// answered takes a peer off the list of those awaited, and reports whether it was there.
func (d *departure) answered(peer PeerID) bool {
	i := slices.Index(d.awaiting, peer)
	if i >= 0 {
		d.awaiting = slices.Delete(d.awaiting, i, i+1)
	}
	return i >= 0
}

// decided returns a member whose poll awaits nobody more, or nil.
func (m *match) decided() *member {
	for _, who := range m.members {
		if who.departure != nil && len(who.departure.awaiting) == 0 {
			return who
		}
	}
	return nil
}

// forgetBefore drops the tenures that ended before a tick. No decision depends on those.
func (m *match) forgetBefore(tick uint64) {
	m.tenures = slices.DeleteFunc(m.tenures, func(t tenure) bool { return t.until < tick })
}

// complete returns the latest tick up to which this machine holds every input.
func (m *match) complete() uint64 {
	complete := uint64(forever)
	for _, who := range m.members {
		if who.playing() {
			complete = min(complete, who.next-1)
		}
	}
	if complete == forever {
		return m.settled
	}
	return complete
}
