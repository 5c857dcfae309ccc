package netplay

import (
	"fmt"
	"slices"
)

const (
	// checksumInterval is the ticks from one compared checksum to the next.
	checksumInterval = 4
	// keptChecksums is how many of its own a machine keeps, to compare with those that arrive late.
	keptChecksums = 64
	// keptDesyncs is how many reports a session keeps: the first ones, which are nearest to the cause.
	keptDesyncs = 8
)

// Desync reports that this machine's world came to differ from the others', and was replaced by theirs.
type Desync struct {
	// Agreed is the last tick at which the worlds were seen to agree, and Noticed the first at which they were seen not to.
	Agreed, Noticed uint64
	// Tick is that of the two worlds that were compared.
	Tick uint64
	// Difference names the first entity, component and field that differs, with their value and then ours.
	Difference string
	// Ours and Theirs are the two worlds, as saved games in JSON.
	Ours, Theirs []byte
}

// Error describes the desync in one line.
func (d Desync) Error() string {
	return fmt.Sprintf("the world went out of sync between ticks %d and %d, and was repaired; at tick %d, theirs and ours: %s",
		d.Agreed, d.Noticed, d.Tick, d.Difference)
}

// Desyncs returns a report for each of the first few times that this machine's
// world was repaired. Each is also logged as a warning.
func (s *Session) Desyncs() []Desync { return slices.Clone(s.desyncs) }

// remoteChecksum is a checksum of another machine's that has not been compared yet.
type remoteChecksum struct {
	tick uint64 // 0 if there is none
	sum  uint32
}

// checksums holds this machine's latest checksums of final ticks.
type checksums struct {
	ring [keptChecksums]remoteChecksum
	// latest is the tick of the newest, agreed that of the last that matched, and noticed that of the first that did not.
	latest, agreed, noticed uint64
}

func (c *checksums) at(tick uint64) *remoteChecksum {
	return &c.ring[tick/checksumInterval%keptChecksums]
}

// noteChecksum is called for each tick as it becomes final.
func (s *Session) noteChecksum() {
	if tick := s.engine.Ticks(); tick%checksumInterval == 0 {
		*s.checksums.at(tick) = remoteChecksum{tick, uint32(s.engine.World.Checksum())}
		s.checksums.latest = tick
	}
}

// writeChecksum writes this machine's latest checksum, if it is the senior player, with whom everyone compares.
func (s *Session) writeChecksum(w *writer, complete uint64) {
	if w.flag(s.rollback != nil && s.checksums.latest != 0 && s.match.senior() == s.me) {
		w.signed(int64(complete - s.checksums.latest))
		w.fixed(uint64(s.checksums.at(s.checksums.latest).sum), 32)
	}
}

func (s *Session) readChecksum(r *reader, from *member, complete uint64) {
	if !r.flag() {
		return
	}
	theirs := remoteChecksum{tick: complete - uint64(r.signed(maxLedgerTicks)), sum: uint32(r.fixed(32))}
	// One that is waiting for this machine to reach its tick stays, or a machine that lags would never compare any.
	if waiting := from.checksum.tick; !r.bad && (waiting == 0 || waiting > theirs.tick) {
		from.checksum = theirs
	}
}

// compareChecksums starts a repair if this machine's world differs from the senior player's.
func (s *Session) compareChecksums() {
	senior := s.match.senior()
	if senior == nil || senior.checksum.tick == 0 || senior.checksum.tick > s.checksums.latest {
		return
	}
	theirs := senior.checksum
	senior.checksum = remoteChecksum{}
	switch ours := s.checksums.at(theirs.tick); {
	case ours.tick != theirs.tick || s.download.donor != 0:
	case ours.sum == theirs.sum:
		s.checksums.agreed = max(s.checksums.agreed, theirs.tick)
	default:
		s.checksums.noticed = theirs.tick
		s.fetchWorld(senior.peer, s.rollback.Final())
	}
}

// repair replaces this machine's final world with another's of the same tick, and reports how they differ.
func (s *Session) repair(d download) {
	present := s.engine.Ticks()
	s.rollback.Close()
	s.rollback = nil
	report := Desync{Agreed: s.checksums.agreed, Noticed: s.checksums.noticed, Tick: d.tick}
	// A world that cannot be saved is still worth repairing, and its report lacks only this.
	report.Ours, _ = s.saveWorld()
	report.Theirs = s.takeWorld(d)
	if report.Theirs == nil {
		return
	}
	report.Difference = "they agree again, so the difference was in something short-lived"
	if difference := s.engine.World.DiffSnapshot(&s.replaced); difference != nil {
		report.Difference = difference.String()
	}
	s.stats.Repairs++
	if len(s.desyncs) < keptDesyncs {
		s.desyncs = append(s.desyncs, report)
		s.warn(report)
	}
	for s.engine.Ticks() < present && s.rollback.CanStep() {
		s.step()
	}
}
