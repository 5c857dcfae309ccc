package main

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

// items are what the bag can hold. Each is the name of a flag, of an icon and of a message.
var items = []string{"potion", "coin", "bombs", "key", "blade", "charm", "flame"}

var fade = stack.Fade(40, shade)

// The tabs of the pause menu.
const (
	bagTab = iota
	savesTab
	onlineTab
	settingsTab
)

func (m *menus) titleScene() *stack.Scene {
	return &stack.Scene{Name: "title", Draw: m.drawTitle, Enter: func() {
		if m.Shared() { // A page that an invitation has opened is still connecting, and must go on.
			m.online.Leave()
		}
		m.World.Restore(&m.start)
		m.WorldReplaced()
		m.Actions.LetJoin(m.attack, 0)
		m.Actions.UnseatAll()
		m.Paused = true
		m.touch.Hidden = true
	}}
}

func (m *menus) drawTitle() {
	m.u.Begin(geom.R(180, 140, 120, 130))
	defer m.u.End()
	m.u.Page("title")
	m.Runtime.DrawSprite(m.backdrop, geom.Vec{})
	m.Runtime.DrawSprite(m.logo, geom.V(120, 24))
	continued := m.slots.Continue(m.u)
	if m.u.Button(m.words.Text("menu.new")) || continued {
		m.play()
	}
	for i, key := range [...]string{"menu.saves", "menu.online", "menu.settings"} {
		if m.u.Button(m.words.Text(key)) {
			m.tab = savesTab + i
			m.scenes.Push(m.pauseScene(), stack.Cut())
		}
	}
	if m.u.Button(m.words.Text("menu.quit")) {
		m.Stop(nil)
	}
	m.online.ShowJoining(m.u)
}

func (m *menus) play() { m.scenes.Reset(m.playScene(), fade) }

func (m *menus) playScene() *stack.Scene {
	setPaused := func(paused bool, cutoff float32) {
		m.Paused = paused
		m.touch.Hidden = paused
		m.Runtime.Bus("world").SetLowPass(cutoff)
		m.Runtime.Bus("music").SetLowPass(cutoff)
	}
	resume := func() { setPaused(false, 0) }
	return &stack.Scene{Name: "play", Enter: resume, Uncover: resume, Leave: resume,
		Cover: func() { setPaused(true, 500) },
		Update: func() {
			m.Actions.LetJoin(m.attack, maxPlayers)
			_, _, room := m.rooms.First()
			m.slots.Checkpoint(room.Entered)
			switch {
			case m.flags.Has("won"):
				m.scenes.Reset(m.titleScene(), stack.Fade(240, gold))
			case m.FrameInput().Pressed(m.pause):
				m.tab = bagTab
				m.scenes.Push(m.pauseScene(), stack.Cut())
			}
		},
	}
}

// pauseScene is over the play, or over the title while no tick has run.
func (m *menus) pauseScene() *stack.Scene {
	m.u.FocusOn("pause", 0)
	return &stack.Scene{Name: "pause", Draw: m.drawPause, Update: func() {
		if m.FrameInput().Pressed(m.pause) {
			m.scenes.Pop(stack.Cut())
		}
	}}
}

func (m *menus) drawPause() {
	u, say := m.u, m.words.Text
	u.Begin(geom.Rect{})
	defer u.End()
	u.Page("pause")
	m.slots.LoadOnly = m.Ticks() == 0
	if m.Ticks() == 0 {
		m.Runtime.DrawSprite(m.backdrop, geom.Vec{})
	}
	u.Fill(m.Runtime.VisibleArea(), shade.Fade(0.6))
	u.BeginPanel(geom.R(50, 20, 380, 232))
	u.Tabs(&m.tab, say("menu.bag"), say("menu.saves"), say("menu.online"), say("menu.settings"))
	u.Push(m.tab)
	done := false
	switch m.tab {
	case bagTab:
		done = m.showBag()
	case savesTab:
		done = m.slots.Show(u)
	case onlineTab:
		u.Paragraph(say("menu.together"))
		m.online.Show(u)
	case settingsTab:
		m.settings.Show(u)
		u.Switch(say("menu.merge"), &m.cameras.Merge, say("ui.off"), say("ui.on"))
	}
	u.Pop()
	u.Split(u.Anchor(u.Rest(), ui.Bottom, geom.V(u.Rest().Size().X, u.Theme.RowHeight)), 0, 0)
	if u.Button(say("menu.resume")) || done {
		m.scenes.Reset(m.playScene(), stack.Cut())
	} else if u.Pressed(ui.Back) {
		m.scenes.Pop(stack.Cut())
	}
	if u.Button(say("menu.title")) {
		m.scenes.Reset(m.titleScene(), fade)
	}
	u.EndPanel()
}

// showBag reports whether the player has chosen something that the game must run to do.
func (m *menus) showBag() (done bool) {
	u, about := m.u, " "
	u.Grid(len(items), 0)
	for _, item := range items {
		count := int(m.flags.Get(item))
		if count == 0 {
			u.Slot(0, 0, false)
			continue
		}
		if u.Slot(m.names.Icons[item], count, false) && item == "potion" {
			m.Send(0, engine.Command{Kind: drinkCommand})
			done = true
		}
		if u.Last().Focused {
			about = m.words.Markup(item)
		}
	}
	u.EndGrid()
	u.RichText(about)
	if !m.Runtime.MouseIsTouch() {
		u.Paragraph(m.words.Text("menu.keys"))
	}
	if u.Button(m.words.Text("menu.retry")) {
		m.Send(0, engine.Command{Kind: retryCommand})
		done = true
	}
	return done
}
