package room

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestAConnectorTriesTheUsualPortAndThenAny(t *testing.T) {
	var tried []string
	var c Connector
	c.Host(func(_ context.Context, where string, _ ...Options) (*Link, error) {
		tried = append(tried, where)
		return nil, ErrCannotServe
	}, "", Options{})
	_, err := c.Await()
	if !errors.Is(err, ErrCannotServe) || !slices.Equal(tried, []string{":7777", ":0"}) {
		t.Errorf("it tried %q, and gave %v", tried, err)
	}
	if link, err := c.Poll(); link != nil || err != nil || c.Connecting() {
		t.Errorf("afterwards it gives %v and %v", link, err)
	}
}

func TestLeavingCancelsAConnectorsAttempt(t *testing.T) {
	cancelled := make(chan struct{})
	var c Connector
	c.Join(func(ctx context.Context, _ string, _ ...Options) (*Link, error) {
		<-ctx.Done()
		close(cancelled)
		return nil, ctx.Err()
	}, "code", Options{})
	if link, err := c.Poll(); link != nil || err != nil || !c.Connecting() {
		t.Errorf("while it connects it gives %v and %v", link, err)
	}
	c.Leave()
	<-cancelled
	if _, err := c.Poll(); err != nil || c.Connecting() {
		t.Errorf("a cancelled attempt gives %v", err)
	}
}
