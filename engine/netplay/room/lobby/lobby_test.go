//go:build !js

package lobby_test

import (
	"errors"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/engine/netplay/room/lobby"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// machine is a game that shows only the lobby's page.
type machine struct {
	*headless.Device
	*lobby.Lobby
	engine  *engine.Engine
	entries int
	// atTitle shows only the dialog for joining.
	atTitle bool
}

func newMachine(t *testing.T) *machine {
	rt, device, err := headless.New(runtime.Config{Width: 300, Height: 200})
	if err != nil {
		t.Fatal(err)
	}
	device.SetDrawing(false)
	components.NewRegistry(rt.Assets())
	m := &machine{Device: device, engine: engine.New(rt, 1)}
	m.Lobby = lobby.Install(m.engine, netplay.Options{Game: "test", Timeout: time.Minute}, room.Options{RelayOnly: true})
	m.OnEnter = func() { m.entries++ }
	u := ui.New(rt, ui.DefaultTheme(1))
	m.engine.Add(engine.Overlay, "page", func() {
		u.Begin(geom.R(0, 0, 300, 200))
		if m.atTitle {
			m.ShowJoining(u)
		} else {
			m.Show(u)
		}
		u.End()
	})
	t.Cleanup(func() {
		m.Close()
		_ = rt.Close()
	})
	return m
}

func (m *machine) press(keys ...input.Key) {
	for _, key := range keys {
		m.engine.Frame()
		m.TapKey(key)
		m.engine.Frame()
	}
}

// until shows frames, and lets real time pass for the network's sake.
func until(t *testing.T, what string, done func() bool, machines ...*machine) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
		for _, m := range machines {
			m.engine.Frame()
		}
	}
}

func TestAGuestPastesAnInvitationAndOutlastsTheRoom(t *testing.T) {
	host, guest := newMachine(t), newMachine(t)
	host.engine.World.Spawn(geom.At(1, 2))
	host.Host("127.0.0.1:0")
	until(t, "the room", func() bool { return host.Invitation() != "" }, host)

	guest.Copy(" " + host.Invitation() + "\n")
	guest.press(input.KeyTab, input.KeyTab, input.KeyEnter, input.KeyTab, input.KeyEnter)
	until(t, "two players", func() bool { return guest.engine.Players().Len() == 2 && guest.entries > 0 }, host, guest)
	if guest.engine.World.Len() != 1 || guest.entries != 1 || host.entries != 0 {
		t.Errorf("the guest has %d entities; OnEnter ran %d times, and %d at the host", guest.engine.World.Len(), guest.entries, host.entries)
	}

	host.Leave()
	until(t, "the end of the match", func() bool { return guest.Session() == nil }, host, guest)
	ticks := guest.engine.Ticks()
	guest.engine.Frame()
	if guest.Err() == nil || guest.engine.Shared() || guest.engine.Stopped() || guest.engine.Ticks() == ticks {
		t.Errorf("the guest does not go on alone, knowing why: %v", guest.Err())
	}
}

func TestABadInvitationIsReported(t *testing.T) {
	m := newMachine(t)
	m.Join("?")
	until(t, "the failure", func() bool { return m.Err() != nil }, m)
	if !errors.Is(m.Err(), room.ErrInvitation) || m.entries != 0 {
		t.Error(m.Err())
	}
}

func TestAFailureAtTheTitleStaysUntilItIsDismissed(t *testing.T) {
	m := newMachine(t)
	m.atTitle = true
	m.Join("?")
	until(t, "the failure", func() bool { return m.Err() != nil }, m)
	m.engine.Frame()
	m.press(input.KeyEnter)
	if m.Err() != nil {
		t.Error("no dialog has taken the press")
	}
}

func TestEnterJoinsByWhatIsTyped(t *testing.T) {
	m := newMachine(t)
	m.press(input.KeyTab)
	until(t, "the caret", func() bool {
		_, typing := m.TextCaret()
		return typing
	}, m)
	m.Type("?")
	m.press(input.KeyEnter)
	until(t, "the answer", func() bool { return errors.Is(m.Err(), room.ErrInvitation) }, m)
}
