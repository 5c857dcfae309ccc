package netplay

import "time"

const (
	// copies is the number of datagrams in a row that carry each input. If all are
	// lost, the receiver asks for everything since the last that it has.
	copies = 4
	// statusInterval is how often a datagram also carries the sender's clock, tick and checksum.
	statusInterval = 100 * time.Millisecond
	// resendInterval is how often a machine with nothing new sends again, while there is something that the other may lack.
	resendInterval = 15 * time.Millisecond
	// detourAfter is how long a peer may be silent before it is also sent datagrams by the reliable way, and how often.
	detourAfter = 250 * time.Millisecond

	// Epochs, ticks and times travel as their low bits.
	epochBits  = 8
	epochRange = 1 << epochBits
	tickBits   = 16
)

// contact is what this machine knows of another member, from its datagrams.
type contact struct {
	// next is the first tick for which its input is missing here, or, for this machine, has not been given.
	next uint64
	// confirmed is the tick up to which it has said that it holds everyone's inputs.
	confirmed uint64
	// acknowledged is the first tick for which it lacks this machine's input.
	acknowledged uint64
	// lacking means that it has asked for all the inputs from acknowledged on, and gap that this machine must ask it.
	lacking, gap bool
	// introduced means that it has been heard from, so acknowledged is its own word.
	introduced bool

	heardAt, sentAt, statusAt, detourAt time.Duration
	// sentEnds holds the tick after the last input in each of the latest datagrams to it, the oldest first.
	sentEnds [copies]uint64
	// sentConfirmed is the confirmation in the latest datagram to it.
	sentConfirmed uint64

	clock
	suspicion suspicion
	checksum  remoteChecksum
	upload    upload
}

// meet starts this machine's dealings with a member.
func (s *Session) meet(who *member) {
	who.heardAt = s.now
	who.statusAt = s.now - statusInterval
	// A newcomer starts from another machine's final tick, which is not far from this one's.
	who.acknowledged = s.lastFinal()
}

// expand returns the number nearest to near that has the given low bits.
func expand(low, near uint64, bits int) uint64 {
	ahead := (low - near) & (1<<bits - 1)
	if ahead >= 1<<(bits-1) && near+ahead >= 1<<bits {
		return near + ahead - 1<<bits
	}
	return near + ahead
}

// sendDatagrams sends each member what it is due.
func (s *Session) sendDatagrams() {
	complete := s.match.complete()
	for _, who := range s.match.members {
		if who == s.me || who.departure != nil || !s.owes(who, complete) {
			continue
		}
		if s.now-who.heardAt > detourAfter && s.now-who.detourAt > detourAfter {
			who.detourAt = s.now
			w := s.begin(kindDatagram)
			s.writeDatagram(w, who, complete)
			s.send(who.peer, w)
			continue
		}
		s.writer.reset()
		s.writeDatagram(&s.writer, who, complete)
		s.stats.SentBytes += int64(len(s.writer.bytes))
		s.link.SendDatagram(who.peer, s.writer.bytes)
	}
}

// owes reports whether a datagram to a member is due.
func (s *Session) owes(who *member, complete uint64) bool {
	switch {
	case s.now-who.statusAt >= statusInterval:
		return true
	case s.me.playing() && who.introduced && s.me.next != who.sentEnds[copies-1]:
		return true
	}
	unheard := s.me.playing() && (who.introduced && who.acknowledged < s.me.next || who.sentConfirmed != complete)
	return (unheard || who.gap) && s.now-who.sentAt >= resendInterval+s.frame/2
}

// writeDatagram writes the epoch, the confirmation, the acknowledgement, perhaps the status, and this machine's latest inputs.
func (s *Session) writeDatagram(w *writer, to *member, complete uint64) {
	to.sentAt = s.now
	to.sentConfirmed = complete
	w.fixed(s.match.epoch, epochBits)
	w.fixed(complete, tickBits)
	if w.flag(to.playing()) {
		w.number(to.next - 1 - complete)
		w.flag(to.gap)
	}
	if w.flag(s.now-to.statusAt >= statusInterval) {
		to.statusAt = s.now
		s.writeClock(w, to, complete)
		s.writeChecksum(w, complete)
	}
	first := s.firstToSend(to)
	// An input is written as its difference from the one before, so that one must still be here.
	if w.flag(s.me.playing() && to.introduced && first > s.ledger.first) {
		w.signed(int64(first - complete))
		end := s.writeRun(w, s.self, first, s.me.next, fromLedger, MaxDatagram)
		copy(to.sentEnds[:], to.sentEnds[1:])
		to.sentEnds[copies-1] = end
	}
}

// firstToSend returns the first tick of the inputs that the next datagram to a member carries.
func (s *Session) firstToSend(to *member) uint64 {
	first := max(to.acknowledged, s.me.from)
	if !to.lacking {
		first = max(first, to.sentEnds[0])
	}
	return min(first, s.me.next)
}

func (s *Session) readDatagram(peer PeerID, r *reader) {
	if s.match == nil {
		return
	}
	from := s.match.member(peer)
	if from == nil || from == s.me || from.departure != nil {
		return
	}
	from.heardAt = s.now
	epoch := expand(r.fixed(epochBits), s.match.epoch, epochBits)
	complete := expand(r.fixed(tickBits), s.match.complete(), tickBits)
	if r.bad || epoch > s.match.epoch {
		// It follows an announcement that is still on its way here. What it holds will be sent again.
		return
	}
	if r.flag() {
		acknowledged, lacking := complete+1+r.number(maxLedgerTicks), r.flag()
		if !r.bad && s.me.playing() && epoch >= s.me.since {
			from.acknowledged = acknowledged
			from.lacking = lacking
			from.introduced = true
		}
	}
	if r.flag() {
		s.readClock(r, from, complete)
		s.readChecksum(r, from, complete)
	}
	if r.bad || !from.playing() || epoch < from.since {
		return
	}
	from.confirmed = max(from.confirmed, complete)
	if r.flag() {
		s.readInputs(r, from, complete+uint64(r.signed(maxLedgerTicks)))
	}
}

func (s *Session) readInputs(r *reader, from *member, first uint64) {
	switch {
	case r.bad || first <= s.ledger.first:
	case first > from.next:
		from.gap = true
	default:
		next := s.readRun(r, from.peer, first, from.next, fromLedger)
		from.gap = from.gap && next == from.next
		from.next = next
	}
}
