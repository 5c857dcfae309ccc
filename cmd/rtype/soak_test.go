package main

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

var soakTicks = flag.Uint64("soak", 20_000, "the ticks of random input in TestRandomInput")

// monkey presses anything.
type monkey struct {
	*visitor
	random *rand.Rand
	pads   [2]driver.Pad
}

var likelyKeys = []input.Key{
	input.KeyEnter, input.KeySpace, input.KeySpace, input.KeyPeriod, input.KeyX, input.KeySlash, input.KeyW, input.KeyA, input.KeyS, input.KeyD,
	input.KeyArrowUp, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowRight,
}

func (m *monkey) act() {
	r, d := m.random, m.device
	key := likelyKeys[r.IntN(len(likelyKeys))]
	pad := &m.pads[r.IntN(len(m.pads))]
	switch n := r.IntN(100); {
	case n < 30:
		d.TapKey(key)
	case n < 38:
		d.PressKey(key)
	case n < 60:
		d.ReleaseKey(key)
	case n < 66:
		d.TapKey(input.Key(r.IntN(int(input.KeyCount))))
	case n < 68:
		d.TapKey(input.KeyEscape)
	case n < 76:
		pad.Buttons[r.IntN(int(input.PadButtonCount))] = true
	case n < 80:
		pad.Axes[r.IntN(int(input.AxisLeftTrigger))] = 2*r.Float32() - 1
	case n < 90:
		*pad = driver.Pad{ID: pad.ID}
	case n < 93:
		d.MoveMouse(geom.V(520*r.Float32()-20, 310*r.Float32()-20))
		d.PressMouse(input.MouseLeft)
	case n < 97:
		d.ReleaseMouse(input.MouseLeft)
	case n < 99:
		d.Type(string(rune(r.IntN(0x180))))
	default:
		d.SetFocused(r.IntN(4) > 0)
	}
	d.SetPads(m.pads[:]...)
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// TestRandomInput goes through the devices, menus included. Everything is
// drawn, but for the pixels. Random play clears no stage, so it is also sent to each, and to the ending.
func TestRandomInput(t *testing.T) {
	m := &monkey{visitor: visit(t, home(t), "-seed 1"), random: rand.New(rand.NewPCG(1, 2)), pads: [2]driver.Pad{{ID: 1}, {ID: 2}}}
	preload(t, m.app)
	m.device.SetFrameTime(2 * time.Second / engine.TickRate)
	e, session := m.engine, m.game.Session
	frames := map[string]int{}
	var heaps []uint64
	for quarter := uint64(1); quarter <= 4; quarter++ {
		for e.Ticks() < *soakTicks*quarter/4 {
			m.act()
			e.Frame()
			e.Runtime.KeepWindowOpen()
			frames[m.menus.Page()]++
			if m.menus.Page() != "flight" {
				continue
			}
			switch m.random.IntN(1500) {
			case 0:
				m.endWith([]rules.Phase{rules.Won, rules.Lost}[m.random.IntN(2)], m.random.IntN(1e6))
			case 1, 2:
				m.engine.Send(0, rules.StartCommand(rules.Setup{Players: session.Players, Difficulty: session.Difficulty, Stage: 1 + m.random.IntN(m.game.Stages.Count())}))
			}
		}
		heaps = append(heaps, liveHeap())
	}
	t.Logf("%d ticks; live heap at each quarter %v; frames %v", e.Ticks(), heaps, frames)
	if heaps[3] > heaps[1]+1<<20 || len(frames) < 12 {
		t.Error("memory grew by a megabyte in the second half, or few pages were seen")
	}
}
