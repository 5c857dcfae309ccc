package netplay

import "github.com/sortie/sortie/engine"

// maxTenures is the most tenures in a match: far more than can begin and end while inputs are kept.
const maxTenures = 1024

// tickOrForever writes a tick count, or forever.
func (w *writer) tickOrForever(tick uint64) {
	if w.flag(tick != forever) {
		w.number(tick)
	}
}

func (r *reader) tickOrForever() uint64 {
	if !r.flag() {
		return forever
	}
	return r.tick()
}

func (w *writer) set(s engine.PlayerSet) { w.fixed(uint64(s), engine.MaxPlayers) }

func (r *reader) set() engine.PlayerSet { return engine.PlayerSet(r.fixed(engine.MaxPlayers)) }

// match writes the state that all members share.
func (w *writer) match(m *match) {
	w.fixed(m.token, 64)
	w.identity(m.identity)
	w.number(m.epoch)
	w.number(uint64(m.maxPlayers))
	w.number(uint64(m.wait))
	w.set(m.used)
	for _, tick := range m.freeFrom {
		w.tickOrForever(tick)
	}
	w.number(m.settled)
	w.number(uint64(len(m.members)))
	for _, who := range m.members {
		w.member(who)
	}
	w.number(uint64(len(m.tenures)))
	for _, t := range m.tenures {
		w.number(uint64(t.peer))
		w.number(uint64(t.seat))
		w.number(uint64(t.player))
		w.number(t.from)
		w.tickOrForever(t.until)
	}
}

func (r *reader) match() *match {
	m := &match{token: r.fixed(64), identity: r.identity(), epoch: r.tick()}
	m.maxPlayers = r.count(engine.MaxPlayers)
	m.wait = r.count(engine.MaxPlayers)
	m.used = r.set()
	for player := range m.freeFrom {
		m.freeFrom[player] = r.tickOrForever()
	}
	m.settled = r.tick()
	var previous PeerID
	for range r.count(maxMembers) {
		who := r.member()
		r.bad = r.bad || who.peer <= previous
		previous = who.peer
		m.members = append(m.members, who)
	}
	var taken engine.PlayerSet
	for range r.count(maxTenures) {
		t := tenure{peer: r.peer(), seat: r.count(engine.MaxPlayers - 1), player: r.count(engine.MaxPlayers - 1)}
		t.from = r.tick()
		t.until = r.tickOrForever()
		owner := m.member(t.peer)
		r.bad = r.bad || t.peer != 0 && (owner == nil || !owner.playing())
		if t.until == forever {
			r.bad = r.bad || t.peer == 0 || taken.Has(t.player)
			taken = taken.With(t.player)
		}
		m.tenures = append(m.tenures, t)
	}
	for player, free := range m.freeFrom {
		r.bad = r.bad || taken.Has(player) != (free == forever)
	}
	return m
}

func (w *writer) member(who *member) {
	w.number(uint64(who.peer))
	w.text(who.name)
	w.set(who.wants)
	w.set(who.prefers)
	w.number(who.from)
	w.number(who.since)
	if !w.flag(who.departure != nil) {
		return
	}
	w.tickOrForever(who.departure.last)
	w.number(uint64(len(who.departure.awaiting)))
	for _, peer := range who.departure.awaiting {
		w.number(uint64(peer))
	}
}

func (r *reader) member() *member {
	who := &member{peer: r.peer(), name: r.text(MaxNameLength), wants: r.set(), prefers: r.set(), from: r.tick(), since: r.tick()}
	if !r.flag() {
		return who
	}
	who.departure = &departure{last: r.tickOrForever()}
	for range r.count(engine.MaxPlayers) {
		who.departure.awaiting = append(who.departure.awaiting, r.peer())
	}
	return who
}
