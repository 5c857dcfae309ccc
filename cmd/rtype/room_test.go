//go:build !js

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/engine/netplay/room/server"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/testrig/xtest"
)

// These tests use real rooms, on loopback.

// process is the game as its command line runs it, in real time.
type process struct {
	stdout bytes.Buffer
	stderr *bufio.Reader
	done   chan error
}

func spawn(t *testing.T, args string) *process {
	l := prepareLogging(t, nil, args, t.Output())
	reader, writer := io.Pipe()
	l.stderr = writer
	p := &process{stderr: bufio.NewReader(reader), done: make(chan error, 1)}
	go func() {
		rt, device, err := headless.New(l.config())
		if err == nil {
			device.SetDrawing(false)
			err = errors.Join(play(&pacedRuntime{rt}, l, &p.stdout), rt.Close())
		}
		writer.CloseWithError(err)
		p.done <- err
	}()
	return p
}

// pacedRuntime lets real time pass in each frame, for the network's sake.
type pacedRuntime struct{ runtime.IRuntime }

func (p *pacedRuntime) UpdateWindow() {
	p.IRuntime.UpdateWindow()
	time.Sleep(time.Second / 60)
}

func readInvitation(t *testing.T, stderr *bufio.Reader) string {
	t.Helper()
	for {
		line, err := stderr.ReadString('\n')
		must(t, err)
		if invitation, ok := strings.CutPrefix(line, "invitation: "); ok {
			return strings.TrimSpace(invitation)
		}
	}
}

func (p *process) wait(t *testing.T) error {
	t.Helper()
	select {
	case err := <-p.done:
		return err
	case <-time.After(2 * xtest.Patience):
		t.Fatal("the game has not stopped")
		return nil
	}
}

func standingServer(t *testing.T, options server.Options) string {
	s, err := server.Listen("127.0.0.1:0", options)
	must(t, err)
	t.Cleanup(s.Close)
	return s.URL()
}

func TestTwoDemosPlayAMatchFromTheCommandLine(t *testing.T) {
	for name, c := range map[string]struct{ where, flags string }{
		"served by the host": {"127.0.0.1:0", " -relay -net 150ms,20ms,5%"},
		"on a server":        {standingServer(t, server.Options{}), " -stage 2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const common = " -demo -ticks 240 -report"
			host := spawn(t, "-host "+c.where+common+c.flags)
			guest := spawn(t, "-join "+readInvitation(t, host.stderr)+common)
			must(t, errors.Join(host.wait(t), guest.wait(t)))
			one := parseReport(t, host.stdout.Bytes())
			two := parseReport(t, guest.stdout.Bytes())
			if one.Checksum != two.Checksum || one.Ticks != 240 || one.Lives != 6 || (one.Stage == 2) != strings.Contains(c.flags, "-stage") {
				t.Errorf("the host reported %+v, and the guest %+v", one, two)
			}
			for _, r := range []report{one, two} {
				if r.Net.SentBytes == 0 || r.Net.Repairs != 0 || strings.Contains(c.flags, "-relay") && r.Net.Route != "relay" {
					t.Errorf("got %+v", r.Net)
				}
			}
			var fields struct{ Net map[string]json.RawMessage }
			must(t, json.Unmarshal(host.stdout.Bytes(), &fields))
			if got := slices.Sorted(maps.Keys(fields.Net)); !slices.Equal(got, []string{"repairs", "rollbacks", "route", "sent_bytes", "stalled_ticks"}) {
				t.Errorf(`"net" has the fields %q`, got)
			}
		})
	}
}

// closedPort returns a loopback address that has just stopped listening.
func closedPort(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return listener.Addr().String()
}

func TestAFlagThatCannotConnectFailsBeforePlay(t *testing.T) {
	for args, want := range map[string]error{
		"-join http://" + closedPort(t) + "/nonsense":                  room.ErrInvitation,
		"-join " + standingServer(t, server.Options{}) + "K7M2P-XW4HD": room.ErrNoRoom,
		"-host http://" + closedPort(t):                                room.ErrUnreachable,
	} {
		p := spawn(t, args+" -report")
		if err := p.wait(t); !errors.Is(err, want) || p.stdout.Len() > 0 {
			t.Errorf("%s: got %v, and %q", args, err, &p.stdout)
		}
	}
}

// await runs the frames of some visitors until the first is on a page.
func await(page string, visitors ...*visitor) {
	first := visitors[0]
	first.t.Helper()
	for start := time.Now(); first.menus.Page() != page; time.Sleep(time.Millisecond) {
		if time.Since(start) > xtest.Patience {
			first.t.Fatalf("the page is %q, want %q", first.menus.Page(), page)
		}
		for _, v := range visitors {
			v.frames(1)
		}
	}
	first.frames(2)
}

func TestPlayersMeetThroughTheMenusAndAreToldWhatWentWrong(t *testing.T) {
	address := standingServer(t, server.Options{})
	toOnline := func() *visitor {
		l := prepareLogging(t, home(t), "", io.Discard)
		v := visitWith(t, l)
		v.keys(input.KeyArrowDown, input.KeyArrowDown, input.KeyEnter)
		v.reach("online")
		v.keys(input.KeyArrowUp, input.KeyEnter)
		v.device.Type(address)
		v.keys(input.KeyK, input.KeyEnter, input.KeyArrowDown)
		return v
	}
	join := func(v *visitor, invitation string) {
		v.device.Copy(invitation)
		v.device.PressKey(input.KeyControlLeft)
		v.keys(input.KeyV)
		v.device.ReleaseKey(input.KeyControlLeft)
		v.keys(input.KeyEnter)
	}
	host := toOnline()
	host.keys(input.KeyEnter)
	await("lobby", host)
	host.keys(input.KeyArrowDown, input.KeyArrowDown, input.KeyEnter)
	invitation := host.device.Clipboard()
	if !strings.HasPrefix(invitation, address) {
		t.Fatalf("the clipboard holds %q", invitation)
	}

	guest := toOnline()
	guest.keys(input.KeyArrowDown, input.KeyEnter)
	guest.reach("join")
	join(guest, "K7M2P-XW4HD")
	await("failure", guest)
	if text := guest.menus.Explanation(); !strings.Contains(text, "no such room") || !strings.Contains(text, "Check the code") {
		t.Errorf("the guest was told %q", text)
	}
	guest.frames(60)
	guest.keys(input.KeyEnter)
	guest.reach("join")
	join(guest, strings.ToLower(invitation[strings.LastIndex(invitation, "/")+1:]))
	await("lobby", guest, host)

	third := toOnline()
	third.keys(input.KeyArrowDown, input.KeyEnter)
	third.reach("join")
	join(third, invitation)
	await("failure", third, host, guest)
	if text := third.menus.Explanation(); !strings.Contains(text, "full") {
		t.Errorf("a third player was told %q", text)
	}
}

func TestTheMenusServeOnTheUsualPortOrElseOnAFreeOne(t *testing.T) {
	l := prepareLogging(t, nil, "", failOnWrite{t})
	var tried []string
	l.hostRoom = func(ctx context.Context, where string, options ...room.Options) (*room.Link, error) {
		tried = append(tried, where)
		if len(tried) == 1 {
			return nil, room.ErrCannotServe
		}
		return room.Host(ctx, "127.0.0.1:0", options...)
	}
	v := visitWith(t, l)
	v.keys(input.KeyArrowDown, input.KeyArrowDown, input.KeyEnter)
	v.reach("online")
	v.keys(input.KeyEnter)
	await("lobby", v)
	if !slices.Equal(tried, []string{":7777", ":0"}) {
		t.Errorf("it tried %q", tried)
	}
}

func TestAHostGivesItsPageToWhoeverOpensTheInvitation(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte("the page"), 0o600))
	l := prepareLogging(t, nil, "-host 127.0.0.1:0 -web "+folder, failOnWrite{t})
	l.stderr = io.Discard
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, visitWith(t, l).match.Invitation(), http.NoBody)
	must(t, err)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	if page, err := io.ReadAll(response.Body); string(page) != "the page" {
		t.Errorf("got %q, %v", page, err)
	}
}
