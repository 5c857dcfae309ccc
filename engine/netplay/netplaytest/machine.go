package netplaytest

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// Machine is one copy of the game, on a headless runtime that paints no pixels until SetDrawing says so.
type Machine struct {
	// Device is its keyboard, mouse and gamepads.
	*headless.Device
	Engine  *engine.Engine
	Session *netplay.Session

	// FrameRate is its frames in a second of its own clock. It starts at 60.
	FrameRate float64
	// ClockRate is the seconds of its own clock in a true one. It starts at 1.
	ClockRate float64

	network *Network
	number  int
	link    *link
	// clock is its own time, which it last read at the true time lastFrame.
	clock, lastFrame, nextFrame time.Duration
	crashed                     bool
}

// A Game builds a game on a runtime, and puts it online over the link with [netplay.Install].
type Game func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error)

// Add starts a machine that enters the room now. Unless config has a Log of its own, each warning,
// such as that of a repaired desync, fails the test. So does an engine that stops with an error.
func (n *Network) Add(config runtime.Config, game Game) *Machine {
	n.t.Helper()
	m := &Machine{FrameRate: engine.TickRate, ClockRate: 1, network: n, number: len(n.machines), lastFrame: n.now}
	if config.Log == nil {
		config.Log = slog.New(slog.NewTextHandler(failer{n.t, m}, &slog.HandlerOptions{Level: slog.LevelWarn}))
	}
	rt, device, err := headless.New(config)
	if err != nil {
		n.t.Fatalf("starting the runtime of %v: %v", m, err)
	}
	n.t.Cleanup(func() {
		if err := rt.Close(); err != nil {
			n.t.Errorf("closing the runtime of %v: %v", m, err)
		}
	})
	m.Device = device
	m.SetDrawing(false)
	m.link = &link{machine: m}
	m.link.connect(0)
	if m.Engine, m.Session, err = game(rt, m.link); err != nil {
		n.t.Fatalf("building the game of %v: %v", m, err)
	}
	m.nextFrame = n.now + time.Duration(n.random.Int64N(int64(time.Second/engine.TickRate)))
	n.machines = append(n.machines, m)
	return m
}

// failer turns each line of a machine's log into a failure.
type failer struct {
	t       testing.TB
	machine *Machine
}

func (f failer) Write(line []byte) (int, error) {
	f.t.Errorf("%v logged a warning: %s", f.machine, strings.TrimSpace(string(line)))
	return len(line), nil
}

// String names the machine by its place in the order of [Network.Add], from 0.
func (m *Machine) String() string { return fmt.Sprintf("machine %d", m.number) }

// CutOff takes the machine off the network for a time. Its datagrams are lost in both directions, and its reliable messages wait.
func (m *Machine) CutOff(d time.Duration) { m.link.cutUntil = max(m.link.cutUntil, m.network.now+d) }

// Freeze stops the machine's frames for a time, as a hitch or a debugger does. For a
// browser's hidden tab, call Hide first.
func (m *Machine) Freeze(d time.Duration) { m.nextFrame = max(m.nextFrame, m.network.now+d) }

// Reconnect breaks the machine's connection to the room, which it enters again after a time.
func (m *Machine) Reconnect(after time.Duration) {
	m.link.disconnect()
	m.link.connect(after)
}

// Crash ends the machine with no goodbye. The room notices after the given time.
func (m *Machine) Crash(noticed time.Duration) {
	m.crashed = true
	m.CutOff(noticed)
	m.link.hangUp()
}

func (m *Machine) running() bool { return !m.crashed && !m.Engine.Stopped() }

// frame runs one frame. A machine that stops leaves the match, as a game that returns from Run does.
func (m *Machine) frame() {
	n := m.network
	n.t.Helper()
	m.clock += time.Duration(float64(n.now-m.lastFrame) * m.ClockRate)
	m.lastFrame = n.now
	m.SetFrameTime(time.Duration(float64(time.Second) / m.FrameRate))
	m.nextFrame = n.now + time.Duration(float64(time.Second)/m.FrameRate/m.ClockRate)
	m.Engine.Frame()
	if !m.Engine.Stopped() {
		return
	}
	m.Session.Close()
	if err := m.Engine.Err(); err != nil {
		n.t.Errorf("%v stopped: %v", m, err)
	}
}

func (m *Machine) describe() string {
	if m.crashed {
		return fmt.Sprintf("%v: crashed", m)
	}
	return fmt.Sprintf("%v: %v at tick %d, with players %08b; %+v", m, m.Session.State(), m.Engine.Ticks(), m.Engine.LocalPlayers(), m.Session.Stats())
}
