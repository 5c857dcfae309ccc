package netplay

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxAddedDelay is the most round trip, and the most jitter, that [ParseConditions] accepts.
const maxAddedDelay = 10 * time.Second

// Conditions describe a poor network. The zero value is a perfect one.
// A *Conditions is a flag.Value.
type Conditions struct {
	// RoundTrip is the mean time there and back. A message takes half of it each way.
	RoundTrip time.Duration
	// Jitter is the spread of a message's time one way: it arrives up to half of this early or late.
	Jitter time.Duration
	// Loss is the share of datagrams that are lost in each direction, from 0 to 1.
	Loss float64
}

// ParseConditions reads a round trip, a jitter and a loss, as in "150ms,20ms,5%".
// The loss may be left out, and then the jitter too.
func ParseConditions(text string) (Conditions, error) {
	var c Conditions
	fields := strings.Split(strings.ToLower(text), ",")
	if len(fields) > 3 {
		return c, fmt.Errorf("network conditions %q: too many values; write them like 150ms,20ms,5%%", text)
	}
	var err error
	c.RoundTrip, err = parseDelay("round trip", fields[0])
	if err == nil && len(fields) > 1 {
		c.Jitter, err = parseDelay("jitter", fields[1])
	}
	if err == nil && len(fields) > 2 {
		c.Loss, err = parseLoss(fields[2])
	}
	if err != nil {
		return Conditions{}, fmt.Errorf("network conditions %q: %w; write them like 150ms,20ms,5%%", text, err)
	}
	return c, nil
}

func parseDelay(name, text string) (time.Duration, error) {
	delay, err := time.ParseDuration(strings.TrimSpace(text))
	if err != nil || delay < 0 || delay > maxAddedDelay {
		return 0, fmt.Errorf("the %s is not a time from 0ms to %v", name, maxAddedDelay)
	}
	return delay, nil
}

func parseLoss(text string) (float64, error) {
	number, hasSign := strings.CutSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	inRange := percent >= 0 && percent <= 100
	// Without its sign, 0.05 could mean 5% or 0.05%.
	if err != nil || !inRange || (!hasSign && percent != 0) {
		return 0, errors.New("the loss is not a share from 0% to 100%")
	}
	return percent / 100, nil
}

// String returns the form that [ParseConditions] reads.
func (c Conditions) String() string {
	return fmt.Sprintf("%v,%v,%.6g%%", c.RoundTrip, c.Jitter, c.Loss*100)
}

// Set replaces the conditions with what [ParseConditions] reads from text.
func (c *Conditions) Set(text string) error {
	parsed, err := ParseConditions(text)
	if err != nil {
		return err
	}
	*c = parsed
	return nil
}

// Degrade returns a link that adds the conditions to all that link sends and receives,
// so that a game can be tried on a poor network. Degrade one end only: the conditions of two add up.
// Datagrams are lost and overtake each other; everything else is only delayed, and keeps its order.
//
// The result has no goroutine. What it holds back goes on during its calls, so call Receive every frame.
func Degrade(link Link, c Conditions) Link {
	if c == (Conditions{}) {
		return link
	}
	return &degraded{Link: link, conditions: c, now: time.Now, random: rand.Float64}
}

type degraded struct {
	Link
	conditions Conditions
	now        func() time.Time
	random     func() float64 // from 0 to 1
	outgoing   delayLine
	incoming   delayLine
	// unseenDrops counts the times that the link went down, and whose ending Connected the caller has
	// not received yet. Until it has, what it sends is from its old PeerID, and must not go out under a new one.
	unseenDrops int
	down        bool // whether the last of Connected and Disconnected that the caller received was Disconnected
}

func (d *degraded) SendDatagram(to PeerID, message []byte) {
	d.send(Event{Kind: Datagram, Peer: to, Data: message})
}

func (d *degraded) Send(to PeerID, message []byte) {
	d.send(Event{Kind: Message, Peer: to, Data: message})
}

func (d *degraded) Announce(message []byte) {
	d.send(Event{Kind: Announcement, Data: message})
}

func (d *degraded) send(event Event) {
	if d.unseenDrops == 0 {
		d.hold(&d.outgoing, event)
	}
	d.flush(d.now())
}

func (d *degraded) Receive() (Event, bool) {
	for {
		event, ok := d.Link.Receive()
		if !ok {
			break
		}
		if event.Kind == Disconnected {
			d.unseenDrops++
			d.outgoing = delayLine{}
		}
		d.hold(&d.incoming, event)
	}
	now := d.now()
	d.flush(now)
	event, ok := d.incoming.pop(now)
	if event.Kind == Disconnected {
		d.down = true
	}
	if event.Kind == Connected && d.down {
		d.down = false
		d.unseenDrops--
	}
	return event, ok
}

// Close first sends what is held back, so that a last message is not lost.
func (d *degraded) Close() error {
	d.flush(d.now().Add(d.conditions.RoundTrip + d.conditions.Jitter))
	return d.Link.Close()
}

// hold loses an event, or puts a copy of it on a line.
func (d *degraded) hold(line *delayLine, event Event) {
	if event.Kind == Datagram && d.random() < d.conditions.Loss {
		return
	}
	jitter := time.Duration((d.random() - 0.5) * float64(d.conditions.Jitter))
	event.Data = bytes.Clone(event.Data)
	line.push(event, d.now().Add(d.conditions.RoundTrip/2+jitter))
}

// flush sends the messages that are due by the given time.
func (d *degraded) flush(now time.Time) {
	for {
		event, ok := d.outgoing.pop(now)
		if !ok {
			return
		}
		switch event.Kind {
		case Datagram:
			d.Link.SendDatagram(event.Peer, event.Data)
		case Message:
			d.Link.Send(event.Peer, event.Data)
		default:
			d.Link.Announce(event.Data)
		}
	}
}

// delayLine holds events until they are due.
type delayLine struct {
	waiting        []delayedEvent // by due time, and then by arrival
	lastReliable   time.Time      // when the last event that is not a datagram is due
	lastMembership time.Time      // when the last event that is not a message of any kind is due
}

type delayedEvent struct {
	event Event
	due   time.Time
}

func (l *delayLine) push(event Event, due time.Time) {
	switch event.Kind {
	case Datagram:
		// A datagram must not come before the news of its sender.
		due = later(due, l.lastMembership)
	case Message, Announcement:
		due = later(due, l.lastReliable)
		l.lastReliable = due
	default:
		// Changes of membership that came together stay together, and follow all that came before.
		if len(l.waiting) > 0 {
			last := l.waiting[len(l.waiting)-1]
			due = later(due, last.due)
			if event.Kind == PeerJoined && (last.event.Kind == Connected || last.event.Kind == PeerJoined) {
				due = last.due
			}
		}
		l.lastReliable = due
		l.lastMembership = due
	}
	at := len(l.waiting)
	for at > 0 && l.waiting[at-1].due.After(due) {
		at--
	}
	l.waiting = slices.Insert(l.waiting, at, delayedEvent{event, due})
}

func (l *delayLine) pop(now time.Time) (Event, bool) {
	if len(l.waiting) == 0 || l.waiting[0].due.After(now) {
		return Event{}, false
	}
	event := l.waiting[0].event
	l.waiting[0] = delayedEvent{}
	l.waiting = l.waiting[1:]
	return event, true
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
