package room

import (
	"context"
	"errors"
	"strings"

	"github.com/sortie/sortie/assets/download"
)

// usualAddress is where a room is served unless another place is named, so that a port can be forwarded beforehand.
const usualAddress = ":7777"

// Dialer enters a room, as [Host] and [Join] do.
type Dialer func(ctx context.Context, where string, options ...Options) (*Link, error)

// Connector enters rooms in the background, one at a time, so that a game's menus go on meanwhile.
// In a browser it first waits for the game's files: waiting for one in a room would hold up the other players.
//
// The zero value is ready. Use it from one goroutine. Package lobby adds the session and a page.
type Connector struct {
	// entering gets the result of the attempt in progress, which cancel stops.
	entering chan outcome
	cancel   context.CancelFunc

	link *Link
	// closed are the links that may still be saying goodbye.
	closed []*Link
}

// outcome is how an attempt to enter a room has ended.
type outcome struct {
	link *Link
	err  error
}

// Host leaves any room, and begins to make one with host, which is [Host] except in tests. If where is empty
// and there is no standing server, this program serves the room, at port 7777 or else at any that is free.
func (c *Connector) Host(host Dialer, where string, options Options) {
	pageServer, _ := Page()
	c.begin(func(ctx context.Context) (*Link, error) {
		if where != "" || options.Server != "" || pageServer != "" {
			return host(ctx, where, options)
		}
		link, err := host(ctx, usualAddress, options)
		if errors.Is(err, ErrCannotServe) {
			return host(ctx, ":0", options)
		}
		return link, err
	})
}

// Join leaves any room, and begins to enter that of an invitation with join, which is [Join] except in tests.
func (c *Connector) Join(join Dialer, invitation string, options Options) {
	c.begin(func(ctx context.Context) (*Link, error) {
		return join(ctx, strings.TrimSpace(invitation), options)
	})
}

func (c *Connector) begin(connect func(context.Context) (*Link, error)) {
	c.Leave()
	ctx, cancel := context.WithCancel(context.Background())
	entering := make(chan outcome)
	c.entering = entering
	c.cancel = cancel
	go func() {
		if download.Wait(ctx) != nil {
			return // The attempt was cancelled.
		}
		link, err := connect(ctx)
		select {
		case entering <- outcome{link, err}:
		case <-ctx.Done():
			if err == nil {
				_ = link.Close() // it never fails
			}
		}
	}()
}

// Connecting reports whether an attempt has begun, and has neither given its result nor been cancelled.
func (c *Connector) Connecting() bool { return c.entering != nil }

// Poll returns an attempt's link or its error, once. At all other times both are nil. Call it in every frame.
func (c *Connector) Poll() (*Link, error) {
	select {
	case result := <-c.entering:
		return c.finish(result)
	default:
		return nil, nil
	}
}

// Await is [Connector.Poll] that blocks until the attempt is over. It panics if there is none.
func (c *Connector) Await() (*Link, error) {
	if !c.Connecting() {
		panic("room: Await has nothing to wait for; call the connector's Host or Join first")
	}
	return c.finish(<-c.entering)
}

func (c *Connector) finish(result outcome) (*Link, error) {
	c.Cancel()
	c.link = result.link
	return result.link, result.err
}

// Invitation returns the link by which others join, or "" outside a room.
func (c *Connector) Invitation() string {
	if c.link == nil {
		return ""
	}
	return c.link.Invitation()
}

// Cancel gives up the attempt in progress, if there is one.
func (c *Connector) Cancel() {
	if c.Connecting() {
		c.cancel()
		c.entering = nil
	}
}

// Leave gives up connecting, or closes the room's link. Close the session that plays over it first.
func (c *Connector) Leave() {
	c.Cancel()
	if c.link != nil {
		_ = c.link.Close() // it never fails
		c.closed = append(c.closed, c.link)
		c.link = nil
	}
}

// Close is Leave for the end of the program: it waits until the others have been told.
func (c *Connector) Close() {
	c.Leave()
	for _, link := range c.closed {
		link.Wait()
	}
	c.closed = nil
}
