package netplay

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sortie/sortie/engine/objectio"
)

// Limits on a world that is sent to another machine.
const (
	// MaxWorld is its most bytes as a saved game.
	MaxWorld = 16 << 20
	// maxPackedWorld is its most bytes when compressed.
	maxPackedWorld = 8 << 20
)

const (
	chunkBytes = MaxMessage - 64
	// uploadWindow is the most bytes of a world that may be on their way to one peer.
	uploadWindow = 256 << 10
	// uploadInterval is the least time between two worlds for one peer, as saving one holds up a frame.
	uploadInterval = time.Second
	// downloadPatience is how long a download may make no progress.
	downloadPatience = 10 * time.Second
)

// upload is the sending of this machine's world to a member.
type upload struct {
	// nonce is that of the request, or 0. The world must be of the tick earliest or later.
	nonce, earliest uint64
	// packed is the compressed world of that tick, once it has been saved.
	packed         []byte
	tick           uint64
	sent, received int
}

// download is the receiving of another machine's world, to join or to repair this one's.
type download struct {
	// donor is 0 if there is no download.
	donor           PeerID
	nonce, earliest uint64
	progressAt      time.Duration
	packed          []byte
	tick            uint64
	done            bool
}

func (s *Session) fetchWorld(donor PeerID, earliest uint64) {
	s.download = download{donor: donor, nonce: s.newNonce(), earliest: earliest, progressAt: s.now}
	w := s.begin(kindFetch)
	w.number(s.download.nonce)
	w.number(earliest)
	s.send(donor, w)
}

func (s *Session) readFetch(peer PeerID, r *reader) {
	nonce, earliest := r.tick(), r.tick()
	if r.bad || s.match == nil {
		return
	}
	if who := s.match.member(peer); who != nil {
		who.upload = upload{nonce: nonce, earliest: earliest}
	}
}

// serveWorlds goes on with each upload.
func (s *Session) serveWorlds() {
	var packed []byte
	var err error
	final := s.rollback.Final()
	for _, who := range s.match.members {
		u := &who.upload
		asker := s.neighbour(who.peer)
		if u.nonce != 0 && u.packed == nil && final >= u.earliest && asker != nil && s.now >= asker.nextUpload {
			if packed == nil && err == nil {
				s.rollback.WithFinalWorld(func() { packed, err = s.packWorld() })
			}
			u.packed = packed
			u.tick = final
			asker.nextUpload = s.now + uploadInterval
			if err != nil {
				s.warn(fmt.Errorf("%w: %w", ErrWorld, err))
				s.refuse(who.peer, u.nonce, err.Error())
				u.nonce = 0
			}
		}
		s.sendChunks(who)
	}
}

func (s *Session) sendChunks(to *member) {
	u := &to.upload
	for u.sent < len(u.packed) && u.sent-u.received < uploadWindow {
		chunk := u.packed[u.sent:min(u.sent+chunkBytes, len(u.packed))]
		u.sent += len(chunk)
		w := s.begin(kindChunk)
		w.number(u.nonce)
		w.number(u.tick)
		w.flag(u.sent == len(u.packed))
		w.blob(chunk)
		s.send(to.peer, w)
	}
	if u.packed != nil && u.sent == len(u.packed) {
		*u = upload{}
	}
}

func (s *Session) readChunk(peer PeerID, r *reader) {
	d := &s.download
	nonce, tick, last, chunk := r.tick(), r.tick(), r.flag(), r.blob(chunkBytes)
	// Only the last chunk may be short, so that a download has a bounded number of them.
	short := !last && len(chunk) < chunkBytes
	if r.bad || short || peer != d.donor || nonce != d.nonce || d.done {
		return
	}
	if len(d.packed)+len(chunk) > maxPackedWorld {
		s.end(fmt.Errorf("%w: %w", ErrWorld, errWorldTooLarge))
		return
	}
	d.packed = append(d.packed, chunk...)
	d.tick = tick
	d.done = last
	d.progressAt = s.now
	w := s.begin(kindReceipt)
	w.number(nonce)
	w.number(uint64(len(d.packed)))
	s.send(peer, w)
}

func (s *Session) readReceipt(peer PeerID, r *reader) {
	nonce, received := r.tick(), r.count(maxPackedWorld)
	if r.bad || s.match == nil {
		return
	}
	if who := s.match.member(peer); who != nil && who.upload.nonce == nonce {
		who.upload.received = received
	}
}

// finishDownload loads a world that has arrived, when it can, and gives up on one that will not arrive.
func (s *Session) finishDownload() {
	d := s.download
	failed := !d.done && s.match.member(d.donor) == nil || s.now-d.progressAt > downloadPatience
	switch {
	case d.donor == 0:
	case failed || d.done && (d.tick < d.earliest || !s.ledger.covers(d.tick)):
		if s.rollback == nil {
			s.startOver()
		} else {
			// The next checksum that differs starts another repair.
			s.download = download{}
		}
	case !d.done:
	case s.rollback == nil && d.tick <= s.match.complete():
		s.download = download{}
		s.takeWorld(d)
	case s.rollback != nil && d.tick == s.rollback.Final():
		s.download = download{}
		s.repair(d)
	}
}

// takeWorld replaces the world with one that has been downloaded, and starts to tick from
// it. It returns that world as a saved game, or nil if it has had to end the session.
func (s *Session) takeWorld(d download) []byte {
	saved, err := unpackWorld(d.packed)
	if err == nil {
		err = s.loadWorld(saved, d.tick)
	}
	if err != nil {
		s.end(fmt.Errorf("%w: %w", ErrWorld, err))
		return nil
	}
	s.engine.WorldReplaced()
	s.startTicking()
	return saved
}

// loadWorld leaves the world as it was if the new one will not do.
func (s *Session) loadWorld(saved []byte, tick uint64) (err error) {
	w := s.engine.World
	w.Snapshot(&s.replaced)
	defer func() {
		if err != nil {
			w.Restore(&s.replaced)
		}
	}()
	loaded, err := s.options.Registry.ParseGame(w, "the received world", saved)
	switch {
	case err != nil:
		return err
	case len(loaded.Warnings) > 0 && !loaded.Exact:
		return loaded.Warnings[0]
	case !loaded.Exact:
		return errors.New("it does not load as it was saved; every component and resource of the world must be registered, and none ignored")
	case s.engine.Ticks() != tick:
		return fmt.Errorf("it is of tick %d, and was sent as that of tick %d", s.engine.Ticks(), tick)
	case s.options.Check != nil:
		return s.options.Check()
	}
	return nil
}

var errWorldTooLarge = fmt.Errorf("it is over the limit of %d MiB, or %d MiB when compressed", MaxWorld>>20, maxPackedWorld>>20)

func (s *Session) saveWorld() ([]byte, error) {
	var saved bytes.Buffer
	err := s.options.Registry.WriteGame(s.engine.World, &saved, objectio.JSON)
	return saved.Bytes(), err
}

func (s *Session) packWorld() ([]byte, error) {
	saved, err := s.saveWorld()
	if err != nil {
		return nil, err
	}
	packed := pack(saved)
	if len(saved) > MaxWorld || len(packed) > maxPackedWorld {
		return nil, errWorldTooLarge
	}
	return packed, nil
}

func pack(saved []byte) []byte {
	var packed bytes.Buffer
	// These fail only for a level that does not exist, or a writer that fails.
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = packer.Write(saved)
	_ = packer.Close()
	return packed.Bytes()
}

func unpackWorld(packed []byte) ([]byte, error) {
	saved, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxWorld+1))
	if len(saved) > MaxWorld {
		return nil, errWorldTooLarge
	}
	return saved, err
}
