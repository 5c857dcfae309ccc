package server

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// counters are what the server is holding, and what it has done since it started.
type counters struct {
	sockets atomic.Int64
	members atomic.Int64
	backlog atomic.Int64

	roomsMade        atomic.Int64
	entries          atomic.Int64
	relayedFrames    atomic.Int64
	relayedBytes     atomic.Int64
	droppedDatagrams atomic.Int64
	slowReaders      atomic.Int64
	stunAnswers      atomic.Int64
	refusedSockets   atomic.Int64
	refusals         [wire.ReasonCount]atomic.Int64
}

// serveCounters writes the counters in the text format of Prometheus. None names a room or an address.
func (s *Server) serveCounters(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	rooms := len(s.rooms)
	s.mu.Unlock()

	var text strings.Builder
	write := func(kind, name string, value int64) {
		fmt.Fprintf(&text, "# TYPE sortie_%s %s\nsortie_%[1]s %[3]d\n", name, kind, value)
	}
	c := &s.counters
	write("gauge", "rooms", int64(rooms))
	write("gauge", "members", c.members.Load())
	write("gauge", "sockets", c.sockets.Load())
	write("gauge", "backlog_bytes", c.backlog.Load())
	write("counter", "rooms_made_total", c.roomsMade.Load())
	write("counter", "entries_total", c.entries.Load())
	write("counter", "relayed_messages_total", c.relayedFrames.Load())
	write("counter", "relayed_bytes_total", c.relayedBytes.Load())
	write("counter", "dropped_datagrams_total", c.droppedDatagrams.Load())
	write("counter", "slow_readers_total", c.slowReaders.Load())
	write("counter", "stun_answers_total", c.stunAnswers.Load())
	write("counter", "refused_sockets_total", c.refusedSockets.Load())
	text.WriteString("# TYPE sortie_refusals_total counter\n")
	for reason := wire.ReasonVersion; reason <= wire.ReasonRemoved; reason++ {
		fmt.Fprintf(&text, "sortie_refusals_total{reason=%q} %d\n", reason, c.refusals[reason].Load())
	}
	writeText(w, text.String())
}
