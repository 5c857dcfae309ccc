package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// captureTicks is how long the game waits for a new key or button. So a gamepad can cancel without a button for that.
const captureTicks = 4 * engine.TickRate

// capture is how far a rebinding has got.
type capture uint8

const (
	idle    capture = iota
	arming          // until the press that began it is over, and the sticks are centred
	waiting         // for the new key or button
	ending          // until that one is over
)

// controls is the state of the pages of keys.
type controls struct {
	labels  [rules.MaxPlayers][actionCount][slotCount]string
	capture capture
	slot    slot
}

func (m *Menus) drawControls(player int) {
	const left, top, width, pitch = 104, 101, 82, 17
	m.pen.Center("Keyboard", left+width, 86, cyan)
	m.pen.Center([...]string{"First gamepad", "Second gamepad"}[player], left+3*width, 86, cyan)
	hint := "Enter: change it     Delete: clear it"
	if m.mouse.padLast {
		hint = "A: change it     X: clear it"
	}
	for action, name := range actionNames {
		y := float32(top + pitch*action)
		m.pen.Left(name, 54, y+3, pale)
		for column, label := range m.controls.labels[player][action] {
			s := slot{player, action, column}
			cell := geom.R(float32(left+width*column), y, width, rowHeight)
			state := m.hotspot(cell, hint)
			if state.Focused {
				m.stretch(m.art.bar, cell)
			} else {
				m.stretch(m.art.well, geom.R(cell.Min.X+2, y, width-4, rowHeight))
			}
			m.pen.Center(label, cell.Center().X, y+3, m.color(state.Focused))
			if state.Clicked {
				m.controls.capture = arming
				m.controls.slot = s
				m.page.age = 0
			} else if state.Focused && m.listening && m.clearPressed() {
				m.changeBindings(func() string { return m.unbind(s) })
			}
		}
	}
	m.u.Place(geom.R(left, top+pitch*actionCount+1, slotCount*width, rowHeight))
	if m.button("Restore the defaults", "For both players") {
		m.profile.ChangeControls(m.engine.Actions, m.engine.Actions.Reset)
		m.readBindings()
	}
}

func (m *Menus) clearPressed() bool {
	pressed := m.rt.KeyWentDown(input.KeyDelete) || m.rt.KeyWentDown(input.KeyBackspace)
	for pad := range input.MaxPads {
		pressed = pressed || m.rt.PadWentDown(pad, input.PadWest)
	}
	return pressed
}

func (m *Menus) ageCapture() {
	if m.controls.capture != idle && m.page.age > captureTicks {
		m.controls.capture = idle
	}
}

func (m *Menus) drawCapture() {
	c := &m.controls
	if c.capture == idle {
		return
	}
	if m.u == m.live {
		m.stepCapture()
	}
	if c.capture == arming || c.capture == waiting {
		m.shade(0.6)
		m.panel(geom.R(middle-116, 96, 232, 72), m.u.Join(playerNames[c.slot.player], " ", actionNames[c.slot.action]))
		m.pen.Center([...]string{"Press a key", "Press a button, or push a stick"}[c.slot.column/padSlot], middle, 124, bright)
		meter := geom.R(middle-75, 144, 150, 6)
		m.cells(m.art.empty, meter)
		meter.Max.X -= 150 * m.page.age / captureTicks
		m.cells(m.art.filled, meter)
	}
}

func (m *Menus) stepCapture() {
	c := &m.controls
	switch b, pressed := engine.Capture(m.rt); {
	case c.capture == arming && !pressed:
		c.capture = waiting
	case c.capture == ending && !pressed:
		c.capture = idle
	case c.capture != waiting || !pressed:
	case b != engine.Key(input.KeyEscape) && b.Device() != input.Pointer && (b.Device() == input.Pads) == c.slot.onPad():
		c.capture = ending
		m.changeBindings(func() string { return m.bind(c.slot, b) })
	default:
		c.capture = ending
		m.play(m.sounds.back)
	}
}
