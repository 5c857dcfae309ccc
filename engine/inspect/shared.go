package inspect

import (
	"math"
	"time"
)

// While the world is shared online, nothing but the ticks that all machines run
// may change it. The inspector then only watches.

const sharedNotice = "Online: the world can be watched, but not edited, paused or rewound"

// whenPrivate runs a change of the world or its time at the end of the frame, unless the world is shared.
func (in *Inspector) whenPrivate(change func()) {
	in.later = append(in.later, func() {
		if in.engine.Shared() {
			in.notice.show(sharedNotice, true)
			return
		}
		change()
	})
}

// refreshPrefabs carries reloaded prefabs into the world. One that is shared gets them once it no longer is.
func (in *Inspector) refreshPrefabs() {
	if !in.engine.Shared() {
		in.spawner.Refresh()
	}
}

// yieldToSession lets go of time and of the undo list, which a shared world has moved on from.
func (in *Inspector) yieldToSession() {
	if in.engine.Shared() {
		in.clock.runNormally()
		in.form.pick = nil
		in.editor.forget()
	}
}

// networkRows is the number of rows that networkFacts shows.
const networkRows = 7

// traffic measures what a session sends and receives, in bytes a second.
type traffic struct {
	sent, received int
	// The measurement under way began at these totals, and has lasted so long.
	sentBefore, receivedBefore int64
	elapsed                    time.Duration
	started                    bool
}

func (in *Inspector) sampleTraffic() {
	t, now := &in.stats.traffic, in.engine.NetStats()
	if !in.engine.Shared() {
		*t = traffic{}
		return
	}
	if t.started {
		t.elapsed += in.rt.FrameTime()
		if t.elapsed < time.Second {
			return
		}
		t.sent = int(math.Round(float64(now.SentBytes-t.sentBefore) / t.elapsed.Seconds()))
		t.received = int(math.Round(float64(now.ReceivedBytes-t.receivedBefore) / t.elapsed.Seconds()))
	}
	t.sentBefore, t.receivedBefore = now.SentBytes, now.ReceivedBytes
	t.elapsed = 0
	t.started = true
}

func (in *Inspector) networkFacts() {
	u, net, t := in.ui, in.engine.NetStats(), &in.stats.traffic
	in.fact("Round trip", u.Join(u.Float(millis(net.RoundTrip), 0), " ms, ", net.Route))
	in.fact("Input delay", u.Join(u.Int(net.InputDelay), " ticks"))
	in.fact("Rollbacks", u.Join(u.Int(net.Rollbacks), ", of ", u.Int(net.RepeatedTicks), " ticks"))
	in.fact("Stalls", u.Join(u.Int(net.StalledTicks), " ticks"))
	in.fact("Repairs", u.Int(net.Repairs))
	in.fact("Sent", u.Join(in.bytes(t.sent), "/s"))
	in.fact("Received", u.Join(in.bytes(t.received), "/s"))
}
