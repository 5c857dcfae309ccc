package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// captureTicks is how long the game waits for a new key or button. So a gamepad can cancel without a button for that.
const captureTicks = 4 * engine.TickRate

// controlsPage is the state of the pages of keys.
type controlsPage struct {
	table   controls.Table
	labels  [rules.MaxPlayers][actionCount][controls.Columns]string
	capture controls.Capture
	slot    controls.Slot
	// onSlot says that one of the slots has the focus.
	onSlot bool
}

// clearButton lets the mouse or a finger empty the slot that is waiting for a key.
var clearButton = geom.R(middle-40, 156, 80, rowHeight)

func (m *Menus) drawControls(player int) {
	const left, top, width, pitch = 108, 101, 82, 17
	c := &m.controls
	m.pen.Center(m.say("controls.keyboard"), left+width, 86, cyan)
	m.pen.Center(m.say([...]string{"controls.firstPad", "controls.secondPad"}[player]), left+3*width, 86, cyan)
	for action, name := range actionNames {
		y := float32(top + pitch*action)
		m.pen.Left(m.say(name), 46, y+3, pale)
		for column, label := range c.labels[player][action] {
			slot := controls.Slot{Player: player, Row: action, Column: column}
			cell := geom.R(float32(left+width*column), y, width, rowHeight)
			state := m.u.Interact(cell)
			if state.Focused {
				m.highlight(cell)
				c.onSlot = true
			} else {
				m.well(geom.R(cell.Min.X+2, y, width-4, rowHeight))
			}
			m.u.Caption(ui.PartRow, label, cell, runtime.AlignCenter, state)
			if state.Clicked {
				c.capture.Start()
				c.slot = slot
				m.page.age = 0
			} else if state.Focused && m.u.Pressed(ui.Alternate) {
				m.unbind(slot)
			}
		}
	}
	m.u.Place(geom.R(left, top+pitch*actionCount+1, controls.Columns*width, rowHeight))
	if m.button("controls.restore", "common.bothPlayers") {
		m.profile.ChangeControls(m.engine.Actions, m.engine.Actions.Reset)
		m.readBindings()
	}
}

func (m *Menus) ageCapture() {
	if m.page.age > captureTicks {
		m.controls.capture.Cancel()
	}
}

func (m *Menus) drawCapture() {
	c := &m.controls
	if !c.capture.Waiting() {
		return
	}
	panel, prompt := geom.R(middle-116, 96, 232, 72), "controls.pressKey"
	if c.slot.OnPad() {
		prompt = "controls.pressButton"
	}
	if m.pointing() {
		panel.Max.Y += rowHeight
	}
	m.shade(0.6)
	m.titledPanel(panel, m.u.Join(playerNames[c.slot.Player], " ", m.say(actionNames[c.slot.Row])))
	m.pen.Center(m.say(prompt), middle, 124, bright)
	meter := geom.R(middle-75, 144, 150, 6)
	m.cells(m.art.empty, meter)
	meter.Max.X -= 150 * m.page.age / captureTicks
	m.cells(m.art.filled, meter)
	if m.pointing() {
		m.u.Box(ui.PartTab, clearButton, ui.State{Selected: true})
		m.u.Text(m.say("controls.clear"), clearButton, runtime.AlignCenter, pale)
	}
}

// stepCapture takes the key or button that a slot is waiting for. Escape, a click and a tap cancel.
func (m *Menus) stepCapture() {
	c := &m.controls
	if !c.capture.Active() {
		return
	}
	if at, pressed := m.pointerPress(); pressed && c.capture.Waiting() {
		c.capture.Cancel()
		if clearButton.Contains(at) {
			m.unbind(c.slot)
		} else {
			m.play(m.u.Theme.Sounds.Back)
		}
		return
	}
	b, captured := c.capture.Step(m.rt)
	switch {
	case !captured:
	case b != engine.Key(input.KeyEscape) && b.Device() != input.Pointer && (b.Device() == input.Pads) == c.slot.OnPad():
		m.changeBindings(func() string { return m.bind(c.slot, b) })
	default:
		m.play(m.u.Theme.Sounds.Back)
	}
}

// pointerPress returns where a mouse button or a finger has just gone down.
func (m *Menus) pointerPress() (at geom.Vec, pressed bool) {
	for _, event := range m.rt.Events() {
		if event.Kind == input.MousePressed || event.Kind == input.TouchBegan {
			return event.Position, true
		}
	}
	return at, false
}
