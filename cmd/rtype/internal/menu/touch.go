package menu

import (
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Touch returns the controls on the screen.
func (m *Menus) Touch() *touch.Controls { return m.touch }

// arrangeTouch shows the on-screen controls in flight alone, and keeps the drag in step with the ship's speed.
func (m *Menus) arrangeTouch() {
	c := m.touch
	c.Hidden = m.page != m.pages.flight
	c.Font = m.pen.Font
	c.Color = bright
	fire, pod := c.Button(input.PadSouth), c.Button(input.PadEast)
	fire.Hidden = m.options.Watching
	pod.Hidden = m.options.Watching
	c.Left.Hidden = m.options.Watching
	if m.onTouch() {
		fire.Label = m.touchLabel(actionFire)
		pod.Label = m.touchLabel(actionPod)
		m.suggestTurning()
	}
	// Until a ship flies, any speed will do that makes the stick a dragged one.
	c.Left.DragSpeed = max(c.Left.DragSpeed, 1)
	if ship, _ := m.game.Ship(m.touchPlayer()); ship != nil {
		c.Left.DragSpeed = m.game.TopSpeed(ship)
	}
}

// touchPlayer returns the player whose ship the screen flies.
func (m *Menus) touchPlayer() int {
	if m.session.Players == 1 {
		return 0
	}
	return m.engine.PlayerAt(0)
}

// touchLabel returns what an action's control on the screen is called.
func (m *Menus) touchLabel(action int) string {
	if action < actionFire {
		return m.say("touch.drag")
	}
	return m.say(actionNames[action])
}

// byHand returns the key of the words for a player with keys or a gamepad, or of those for one who uses the screen.
func (m *Menus) byHand(buttons, finger string) string {
	if m.onTouch() {
		return finger
	}
	return buttons
}

// suggestTurning writes in the bar above the picture, outside flight, while the phone is held upright.
func (m *Menus) suggestTurning() {
	window := m.rt.WindowPixels()
	if window.X >= window.Y || m.page == m.pages.flight {
		return
	}
	const above, size = 36, 16
	view := m.rt.Viewport()
	m.rt.PushState()
	m.rt.ResetCamera()
	m.rt.SetOverlayTarget()
	style := runtime.TextStyle{Font: m.pen.Font, Size: size * view.Y.Y, Tint: quiet.Tint(), Align: runtime.AlignCenter}
	m.rt.DrawText(m.say("touch.turn"), view.Apply(geom.V(middle, -above)), style)
	m.rt.PopState()
}
